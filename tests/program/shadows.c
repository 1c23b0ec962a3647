// Where shadows fall on a white floor that is seen from above, with 4 pixels to a metre.
#include "support/scenes.h"

enum {
    SIDE = 128
};

#define NIGHT "sunlight = 0\n"
#define SLANTING_SUN "sun = 0 1 1\nsunlight = 0.8\n"

// 1 m high, with its far edge at x = 2.1.
#define WALL "[object wall]\nshape = box\nextent = 0.2 1 6\nposition = 2 0.5 0\n"

static const image *draw_floor(const char *sections) {
    player opened = open_scene(
        scratch_file("floor.scene",
                     "format = 1\n[camera]\nposition = 0 1000 0.5\ntarget = 0 0 0\nfov = 1.8333\n"
                     "[object floor]\nsurface = plain\ncolor = #ffffff\n[stage]\nskylight = 0\n"
                     "bloom = 0\nvisibility = 1e7\ntone_map = clip\n%s",
                     sections),
        NULL);
    run(rig_of(&opened), 1);
    const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    player_close(&opened);
    return picture;
}

static double light_at(const image *picture, double x, double z) {
    return pow(pixel_at(picture, (int)(SIDE / 2.0 + 4 * x), (int)(SIDE / 2.0 + 4 * z))[0] / 255.0,
               2.2);
}

// The sun is 45 degrees up, so what is 6 m high has its shadow 6 m away.
static void check_three_puffs(int billows) {
    scratch_file("puff.soot",
                 "format = 1\n[particles p]\nburst = %d\nlife = 9\ngravity = 0\nshape = sphere\n"
                 "radius = 0.8\nsize = 2.5\nshading = smoke\nthickness = %g\n",
                 billows, 12.0 / billows);
    const image *picture =
        draw_floor(SLANTING_SUN "[place a]\neffect = puff.soot\nposition = -10 6 0\n"
                                "[place b]\neffect = puff.soot\nposition = 0 6 0\n"
                                "[place c]\neffect = puff.soot\nposition = 10 6 0\n");
    const double lit = light_at(picture, 0, 12);
    for (int x = -10; x <= 10; x += 10) {
        assert_between(light_at(picture, x, -6) / lit, 0, 0.5);
        assert_near(light_at(picture, x + 5, -6) / lit, 1, 0.06);
        assert_near(light_at(picture, x, 6) / lit, 1, 0.06);
    }
}

TEST(every_small_smoke_has_a_shadow) {
    check_three_puffs(4);
}

TEST(every_large_smoke_has_a_shadow) {
    check_three_puffs(600);
}

// By similar triangles, a light 2 m up throws the wall's shadow to x = 4.2.
static void check_wall_shadow(const image *picture) {
    assert_between(light_at(picture, -3.1, 0), 0.02, 0.95);
    assert_between(light_at(picture, 3.1, 0) / light_at(picture, -3.1, 0), 0, 0.2);
    assert_near(light_at(picture, 5.1, 0) / light_at(picture, -5.1, 0), 1, 0.15);
}

TEST(a_lamp_casts_shadows) {
    scratch_file("none.soot", "format = 1\n[particles p]\nrate = 0\n");
    check_wall_shadow(draw_floor(NIGHT WALL "[place it]\neffect = none.soot\n[lamp bulb]\n"
                                            "position = 0 2 0\nradius = 0.1\nintensity = 10\n"));
}

TEST(a_fire_casts_shadows) {
    scratch_file("ember.soot",
                 "format = 1\n[particles p]\nburst = 1\nlife = 9\ngravity = 0\nsize = 0.3\n"
                 "blend = additive\nbrightness = 10\nlight = 30\n");
    check_wall_shadow(draw_floor(NIGHT WALL "[place it]\neffect = ember.soot\nposition = 0 2 0\n"));
}

TEST(heads_of_hair_that_are_far_apart_each_have_a_shadow) {
    scratch_file("head.soot", "format = 1\n[hair h]\nstrands = 64\nhairs = 4000\n");
    const image *picture =
        draw_floor(SLANTING_SUN "[place a]\neffect = head.soot\nposition = -11 5 0\nscale = 12\n"
                                "[place b]\neffect = head.soot\nposition = 11 5 0\nscale = 12\n");
    const double lit = light_at(picture, 0, 12);
    assert_between(light_at(picture, -11, -5) / lit, 0, 0.6);
    assert_between(light_at(picture, 11, -5) / lit, 0, 0.6);
    assert_near(light_at(picture, 0, -5) / lit, 1, 0.02);
}

RUN_TESTS(CASE(every_small_smoke_has_a_shadow), CASE(every_large_smoke_has_a_shadow),
          CASE(a_lamp_casts_shadows), CASE(a_fire_casts_shadows),
          CASE(heads_of_hair_that_are_far_apart_each_have_a_shadow))
