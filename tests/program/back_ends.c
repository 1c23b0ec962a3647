// The processor and OpenGL draw one picture, whatever the threads and whatever was drawn before.
#include "render/lighting.h"
#include "support/scenes.h"

// Neither side is a whole number of tiles, or of any vector's lanes.
static const shot small = {.width = 203, .height = 117, .level = QUALITY_HIGH};

static void assert_same(const image *a, const image *b) {
    assert_memory_equal(a->pixels, b->pixels, 4 * (size_t)a->width * (size_t)a->height);
}

static bool has_instructions(soot_simd simd) {
    soot_world *world = NULL;
    const soot_world_def def = {.size = sizeof def, .simd = simd};
    const bool has = soot_create(&def, &world) == SOOT_OK;
    soot_destroy(world);
    return has;
}

static const image *draw_with(const char *name, int threads, soot_simd simd) {
    const char *sets[] = {"stage.prewarm=0"};
    player opened = open_scene_with(
        name, (options){.sets = {sets, 1}, .seed = UNSET, .threads = threads, .simd = (int)simd});
    run(rig_of(&opened), 0.35);
    const image *picture = take_shot(&opened, small, DRAW_CPU);
    player_close(&opened);
    return picture;
}

TEST(the_bytes_are_the_same_on_any_threads_and_instructions) {
    static const char *const names[] = {"explosion", "torch", "sword", "nalu"};
    static const soot_simd sets[] = {SOOT_SIMD_SCALAR, SOOT_SIMD_SSE2, SOOT_SIMD_NEON};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const image *first = draw_with(names[i], 1, SOOT_SIMD_AUTO);
        for (int set = 0; set < COUNT_OF(sets); set++) {
            if (has_instructions(sets[set])) {
                assert_same(first, draw_with(names[i], 2 + 3 * set, sets[set]));
            }
        }
    }
}

static void change(player *opened, const char *path, const char *value) {
    error problem;
    if (!scene_set(opened->scene, path, value, &problem)) {
        fail_msg("%s", problem.text);
    }
}

// Each change spoils something that a drawer keeps: the sky, the stage or the sun's map.
TEST(a_frame_alone_equals_the_same_frame_after_others) {
    static const char *const changes[][2] = {
        {"stage.bloom", "0.1"},       {"stage.sun", "0.3 0.8 0.2"}, {"stage.clouds", "0.7"},
        {"camera.position", "1 2 6"}, {"box.position", "1 0.5 1"},  {"box.color", "#ff2010"},
        {"box.surface", "wood"},      {"box.surface", "water"},     {"box.extent", "0.2 1 0.2"},
        {"box.visible", "off"},       {"stage.visibility", "20"},   {"stage.view", "white_hot"}};
    const char *path = scratch_file(
        "kept.scene", "format = 1\n[camera]\nposition = 0 2 6\ntarget = 0 1 0\n[object ground]\n"
                      "[object box]\nshape = box\nposition = -1 0.5 0\nextent = 0.5 0.5 0.5\n"
                      "[place it]\neffect = builtin:torch.soot\n");
    for (draw_path by = DRAW_GL; by <= DRAW_CPU; by++) {
        player opened = open_scene(path, NULL);
        take_shot(&opened, small, by);
        for (int i = 0; i < 2 * COUNT_OF(changes); i++) {
            if (i % 2 == 1) {
                change(&opened, changes[i / 2][0], changes[i / 2][1]);
            }
            run(rig_of(&opened), 0.05);
            const image *after_others = take_next_shot(&opened, small, by);
            assert_same(after_others, take_shot(&opened, small, by));
        }
        player_close(&opened);
    }
}

TEST(both_draw_each_quality_and_view_alike) {
    static const struct {
        const char *scene, *set;
        quality level;
        render_pass pass;
        float thrift;
    } cases[] = {{"explosion", NULL, QUALITY_LOW},
                 {"explosion", NULL, QUALITY_MEDIUM},
                 {"explosion", NULL, QUALITY_HIGH, .thrift = 0.3f},
                 {"explosion", "stage.view=white_hot", QUALITY_HIGH},
                 {"fountain", NULL, QUALITY_HIGH, PASS_OVERDRAW}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const shot view = {.width = 320,
                           .height = 180,
                           .level = cases[i].level,
                           .thrift = cases[i].thrift,
                           .pass = cases[i].pass};
        player opened = open_scene(cases[i].scene, cases[i].set, NULL);
        run(rig_of(&opened), 0.5);
        const image *by_gl = take_shot(&opened, view, DRAW_GL);
        assert_between(likeness(by_gl, take_shot(&opened, view, DRAW_CPU)), LEAST_LIKENESS, 200);
        player_close(&opened);
    }
}

static void assert_shader_has(const char *start, const float *numbers, int count) {
    const char *at = strstr(soot_render_lighting_glsl(), start);
    assert_non_null(at);
    at += strlen(start);
    for (int i = 0; i < count; i++) {
        char *end;
        assert_near(strtof(at, &end), numbers[i], 0);
        at = end + 1;
    }
}

TEST(the_hosts_shader_has_the_constants_of_the_c) {
    assert_shader_has("SOOT_HAIR_LAYER_ENDS = vec4(", (const float[]){HAIR_LAYER_ENDS}, 4);
    assert_shader_has("SOOT_BODY_REACH = ", &(float){BODY_REACH}, 1);
    assert_shader_has("SOOT_CUBE_OVERLAP = ", &(float){CUBE_OVERLAP}, 1);
}

RUN_TESTS(CASE(the_bytes_are_the_same_on_any_threads_and_instructions),
          CASE(a_frame_alone_equals_the_same_frame_after_others),
          CASE(both_draw_each_quality_and_view_alike),
          CASE(the_hosts_shader_has_the_constants_of_the_c))
