// In a plain 8-bit framebuffer, effects look as they do in the program.
#include "support/hosts.h"

// The objects still collide, and all else that only the program has is switched off.
static player bare_scene(const char *name, double seconds) {
    player opened = open_scene(name, "stage.bloom=0", "stage.visibility=1000000", NULL);
    run(rig_of(&opened), seconds);
    for (int i = 0; i < opened.scene->node_count; i++) {
        if (node_is(&opened.scene->nodes[i], &object_table)) {
            ((object_params *)opened.scene->nodes[i].source->values)->visible = false;
        }
    }
    return opened;
}

static void draw_no_casters(void *host, const float matrix[16]) {
    (void)host;
    (void)matrix;
}

static void check_look(const char *name, double seconds) {
    player opened = bare_scene(name, seconds);
    const rig subject = rig_of(&opened);
    const image *whole = take_picture(&opened, HOST_WIDTH, HOST_HEIGHT, QUALITY_HIGH);
    assert_ok(soot_hide(subject.world, subject.effect, true));
    const image *sky = take_picture(&opened, HOST_WIDTH, HOST_HEIGHT, QUALITY_HIGH);
    assert_ok(soot_hide(subject.world, subject.effect, false));

    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    def.draw_casters = draw_no_casters;
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    glActiveTexture(GL_TEXTURE0);
    const host_target into = make_target((host_target){.depth_format = GL_DEPTH_COMPONENT24}, &def);
    glBindTexture(GL_TEXTURE_2D, into.color);
    for (int y = 0; y < HOST_HEIGHT; y++) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, HOST_HEIGHT - 1 - y, HOST_WIDTH, 1, GL_RGBA,
                        GL_UNSIGNED_BYTE, pixel_at(sky, 0, y));
    }
    assert_ok(soot_render(drawer, subject.world, &def));

    // As a share of all that the effect changes.
    assert_near(mean_difference(read_target(&into), whole) / mean_difference(sky, whole), 0, 0.15);
    free_target(&into);
    soot_renderer_destroy(drawer);
    player_close(&opened);
}

TEST(fire_looks_the_same) {
    check_look("fire", 1);
}

TEST(the_explosion_looks_the_same) {
    check_look("explosion", 1.5);
}

TEST(hair_looks_the_same) {
    check_look("hair", 0);
}

TEST(an_impostor_looks_like_what_it_stands_for) {
    player opened =
        scene_at(scratch_file("pair.scene",
                              "format = 1\n[camera]\nposition = 0 3 70\ntarget = 3 3 0\nfov = 16\n"
                              "[place a]\neffect = builtin:fires.soot\ncount = 2\nspacing = 0\n"),
                 3);
    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    const image *full = draw_once(&opened, &def, (host_target){0});
    def.impostors = true;
    const double misfit = mean_difference(full, draw_once(&opened, &def, (host_target){0}));
    assert_between(misfit / ink_between(full, 0, HOST_WIDTH), 1e-3, 0.15);
    player_close(&opened);
}

RUN_TESTS(CASE(fire_looks_the_same), CASE(the_explosion_looks_the_same), CASE(hair_looks_the_same),
          CASE(an_impostor_looks_like_what_it_stands_for))
