// The processor and OpenGL draw each built-in scene alike, so that neither can drift.
#include "scene/catalog.h"
#include "support/scenes.h"

static bool is_alike(player *opened, const char *name) {
    const shot view = {.width = 480, .height = 270, .level = QUALITY_HIGH};
    const image *by_gl = take_shot(opened, view, DRAW_GL);
    const double found = likeness(by_gl, take_shot(opened, view, DRAW_CPU));
    print_message("%-12s %.1f dB\n", name, found);
    return found >= LEAST_LIKENESS;
}

TEST(every_scene_is_one_picture) {
    catalog scenes;
    catalog_load(&scenes);
    int unlike = 0;
    for (int i = 0; i < scenes.count; i++) {
        player opened = open_scene(scenes.entries[i].name, NULL);
        run(rig_of(&opened), 1.5);
        unlike += !is_alike(&opened, scenes.entries[i].name);
        player_close(&opened);
    }
    assert_int_equal(unlike, 0);
}

TEST(every_way_to_draw_hair_is_one_picture) {
    static const char *const ways[] = {"lines",   "msaa",   "supersampled",
                                       "blurred", "peeled", "cards"};
    player opened = open_scene("hair", NULL);
    int unlike = 0;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        assert_true(scene_set(opened.scene, "hair.technique", ways[i], &(error){0}));
        unlike += !is_alike(&opened, ways[i]);
    }
    player_close(&opened);
    assert_int_equal(unlike, 0);
}

RUN_TESTS(CASE(every_scene_is_one_picture), CASE(every_way_to_draw_hair_is_one_picture))
