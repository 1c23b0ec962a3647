// One source serves OpenGL and OpenGL ES.
#include "support/hosts.h"

static void check_alike(player *of, soot_draw_def def) {
    const image *drawn[2];
    for (context_kind kind = DESKTOP_GL; kind <= GL_ES; kind++) {
        use_context(kind);
        drawn[kind] = draw_once(of, &def, (host_target){.depth_format = GL_DEPTH_COMPONENT24});
    }
    const double ink = ink_between(drawn[DESKTOP_GL], 0, HOST_WIDTH);
    assert_true(ink > 0.02);
    assert_near(mean_difference(drawn[DESKTOP_GL], drawn[GL_ES]), 0, 0.03 * ink);
}

TEST(scenes_look_the_same) {
    static const char *const names[] = {"explosion", "fire",     "flares", "blast",  "fires",
                                        "battle",    "flipbook", "cabin",  "portal", "tornado"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        player opened = scene_at(names[i], 1.5);
        soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
        def.quality = i % 2 ? SOOT_QUALITY_MEDIUM : SOOT_QUALITY_HIGH;
        def.impostors = true;
        check_alike(&opened, def);
        player_close(&opened);
    }
}

TEST(every_technique_for_hair_looks_the_same) {
    player opened = scene_at("hair", 0);
    const rig wig = rig_of(&opened);
    int technique;
    assert_ok(soot_find_param(wig.world, wig.effect, "hair.technique", &technique));
    int choice = 0;
    for (;
         soot_set_numbers(wig.world, wig.effect, technique, &(float){(float)choice}, 1) == SOOT_OK;
         choice++) {
        soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
        def.economy = 0.8f;
        check_alike(&opened, def);
    }
    assert_true(choice >= 7);
    player_close(&opened);
}

RUN_TESTS(CASE(scenes_look_the_same), CASE(every_technique_for_hair_looks_the_same))
