// Images and meshes come from the host, and its mistakes are named.
#include "support/hosts.h"

static const soot_draw_def head_on = {
    .size = sizeof head_on,
    .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
    .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -0.1f, 0, 0, 0, 0, 1},
    .ambient_light = {1, 1, 1},
    .colors_as_is = true};

static bool find_image(void *calls, const char *asset_name, const char *name, soot_image *found) {
    static const uint8_t green[4] = {0, 255, 0, 255};
    (void)asset_name;
    ++*(int *)calls;
    *found = strcmp(name, "green.png") == 0 ? (soot_image){.pixels = green, .width = 1, .height = 1}
                                            : (soot_image){.file = "no picture", .file_size = 10};
    return strcmp(name, "lost.png") != 0;
}

static bool find_mesh(void *calls, const char *asset_name, const char *name, soot_mesh *found) {
    static const soot_vertex corners[] = {
        {.position = {1, 1, 1}, .normal = {0, 1, 0}, .color = {255}, .openness = 255},
        {.position = {1, -1, -1}, .normal = {0, 1, 0}, .color = {255}, .openness = 255},
        {.position = {-1, 1, -1}, .normal = {0, 1, 0}, .color = {255}, .openness = 255},
        {.position = {-1, -1, 1}, .normal = {0, 1, 0}, .color = {255}, .openness = 255}};
    static const uint32_t faces[] = {0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2};
    (void)asset_name;
    ++*(int *)calls;
    *found = (soot_mesh){.vertices = corners,
                         .indices = faces,
                         .vertex_count = strcmp(name, "red.obj") == 0 ? 4 : 3,
                         .index_count = 12};
    return true;
}

// Returns the middle pixel.
static const uint8_t *draw_with(const char *key, soot_result expected, const char *message) {
    use_context(DESKTOP_GL);
    const rig one =
        rig_layer("burst = 1\nlife = 9\ngravity = 0\nsize = 1\nblend = alpha\n%s\n", key);
    run(one, 0.1);
    int calls = 0;
    soot_renderer *drawer = make_renderer(
        (soot_renderer_def){.find_image = find_image, .find_mesh = find_mesh, .host = &calls});
    const host_target into =
        make_target((host_target){.depth_format = GL_DEPTH_COMPONENT24}, &head_on);
    for (int frame = 0; frame < 2; frame++) {
        assert_int_equal(soot_render(drawer, one.world, &head_on), expected);
        assert_contains(soot_renderer_error(drawer), message);
    }
    assert_int_equal(calls, 1);
    soot_renderer_forget(drawer);
    assert_int_equal(soot_render(drawer, one.world, &head_on), expected);
    assert_int_equal(calls, 2);

    const image *drawn = read_target(&into);
    free_target(&into);
    soot_renderer_destroy(drawer);
    soot_destroy(one.world);
    return pixel_at(drawn, HOST_WIDTH / 2, HOST_HEIGHT / 2);
}

TEST(the_hosts_files_are_asked_for_once_and_drawn) {
    assert_memory_equal(draw_with("texture = green.png", SOOT_OK, ""), ((uint8_t[]){0, 255, 0}), 3);
    const uint8_t *solid = draw_with("mesh = red.obj", SOOT_OK, "");
    assert_true(solid[0] > 100 && solid[1] < 10);
}

TEST(a_bad_file_is_named_and_drawn_as_a_dot) {
    assert_true(draw_with("texture = lost.png", SOOT_NOT_FOUND, "lost.png")[0] > 200);
    assert_true(draw_with("texture = junk.png", SOOT_BAD_TEXT, "junk.png")[0] > 200);
    assert_true(draw_with("mesh = torn.obj", SOOT_BAD_ARGUMENT, "torn.obj")[0] > 200);
}

static soot_gl_function find_nothing(const char *name) {
    (void)name;
    return NULL;
}

TEST(mistakes_are_refused_with_a_reason) {
    use_context(DESKTOP_GL);
    soot_renderer *drawer;
    assert_int_equal(soot_renderer_create(&(soot_renderer_def){.size = sizeof(soot_renderer_def),
                                                               .get_function = find_nothing},
                                          &drawer),
                     SOOT_UNSUPPORTED);
    assert_contains(soot_renderer_error(drawer), "the loader has no gl");
    soot_renderer_destroy(drawer);

    const rig one = rig_layer("burst = 1\n");
    drawer = make_renderer((soot_renderer_def){0});
    assert_int_equal(soot_render_draw(drawer, SOOT_DRAW_ALL), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_render(drawer, NULL, &head_on), SOOT_BAD_ARGUMENT);
    assert_int_equal(soot_render(drawer, one.world, NULL), SOOT_BAD_ARGUMENT);
    assert_int_equal(
        soot_render(drawer, one.world, &(soot_draw_def){.size = sizeof(soot_draw_def)}),
        SOOT_BAD_ARGUMENT);
    assert_contains(soot_renderer_error(drawer), "do not make a camera");
    soot_renderer_destroy(drawer);
    soot_destroy(one.world);
}

RUN_TESTS(CASE(the_hosts_files_are_asked_for_once_and_drawn),
          CASE(a_bad_file_is_named_and_drawn_as_a_dot), CASE(mistakes_are_refused_with_a_reason))
