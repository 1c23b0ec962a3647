// Looping sheets of effects that never repeat themselves.
#include "support/exports.h"

static double step_between(const baked *of, int from, int to) {
    double sum = 0;
    for (int i = 0; i < 4 * of->side * of->side; i++) {
        sum += abs(cell_pixel(of, &of->sheet, from, i / 4)[i % 4] -
                   cell_pixel(of, &of->sheet, to, i / 4)[i % 4]);
    }
    return sum;
}

static double seam_of(const baked *of) {
    double steps = 0;
    for (int frame = 1; frame < of->frames; frame++) {
        steps += step_between(of, frame - 1, frame) / (of->frames - 1);
    }
    return step_between(of, of->frames - 1, 0) / steps;
}

// The squared steps between neighbouring pixels, for the light that there is. Half each of two
// different pictures has about half as much.
static double crispness(const baked *of, int first, int count) {
    double steps = 0, light = 0;
    for (int frame = first; frame < first + count; frame++) {
        for (int i = 1; i < of->side * of->side; i++) {
            const double red = pow(cell_pixel(of, &of->sheet, frame % of->frames, i)[0], 2.2);
            steps +=
                pow(red - pow(cell_pixel(of, &of->sheet, frame % of->frames, i - 1)[0], 2.2), 2);
            light += red;
        }
    }
    return steps / light;
}

static void assert_loops(const char *scene_path, const char *flags) {
    baked made = bake_with(scene_path, flags);

    // A repeated frame would make it 0.
    assert_between(seam_of(&made), 0.6, 1.5);
    assert_near(described(&made, "seam", -1), seam_of(&made), 0.001);

    const int quarter = made.frames / 4;
    const double at_seam = crispness(&made, made.frames - quarter / 2, quarter);
    assert_between(crispness(&made, made.frames / 2 - quarter / 2, quarter) / at_seam, 0.75, 1.35);
    baked_free(&made);
}

TEST(a_fire_in_gusting_wind_and_its_own_air_loops) {
    assert_loops(
        "fire",
        "--loop --grid 4x4 --size 320x320 --supersample 1 --from 1.5 --set world.wind=0.6,0,0");
}

// The sparks outlive the loop twice over.
TEST(sparks_in_gusts_loop_and_would_not_without_help) {
    scratch_file(
        "sparks.soot",
        "format = 1\n[particles sparks]\nrate = 150\nlife = 1..1.4\nspeed = 1\nspread = 40\n"
        "gravity = 0\ndrag = 1\nturbulence = 0.5\nsize = 0.12\ncolor = #808080\nblend = "
        "additive\n");
    const char *path = scratch_file(
        "gusts.scene",
        "format = 1\n[world]\nwind = 1 0 0\ngust = 1\n[place it]\neffect = sparks.soot\n");
    assert_loops(path, "--loop --grid 6x6 --size 384x384 --fps 60");

    baked cut = bake_with(path, "--grid 6x6 --size 384x384 --fps 60 --from 2");
    assert_between(seam_of(&cut), 2, 100);
    baked_free(&cut);
}

TEST(hair_loops_on_a_clear_ground) {
    baked made = bake_with(
        "hair",
        "--loop --grid 3x2 --size 144x96 --from 1 --fps 10 --quality low --set hair.hairs=1500");
    assert_between(seam_of(&made), 0.5, 1.5);
    for (int frame = 0; frame < made.frames; frame++) {
        assert_between(cell_sum(&made, frame, 3) / (255 * 48 * 48), 0.1, 0.6);
    }
    baked_free(&made);
}

RUN_TESTS(CASE(hair_loops_on_a_clear_ground), CASE(a_fire_in_gusting_wind_and_its_own_air_loops),
          CASE(sparks_in_gusts_loop_and_would_not_without_help))
