// Where and when a baked sheet's cells show things, against the textbook's flight.
#include "support/exports.h"

// In metres from the pivot, by the description alone.
static v3 centre_of_cell(const baked *of, int frame) {
    v3 sum = {0};
    for (int i = 0; i < of->side * of->side; i++) {
        const int column = i % of->side, row = i / of->side;
        const v3 middle = {(float)column + 0.5f, (float)row + 0.5f, 1};
        sum = v3_add_scaled(sum, middle, cell_pixel(of, &of->sheet, frame, i)[3]);
    }
    const v3 share = v3_scale(sum, 1 / (sum.z * (float)of->side));
    return (v3){(float)((share.x - described(of, "pivot", 0)) * described(of, "world_size", 0)),
                (float)((described(of, "pivot", 1) - share.y) * described(of, "world_size", 1)), 0};
}

static void assert_borders_are_empty(const baked *of, int depth) {
    for (int i = 0; i < of->frames * of->side * of->side; i++) {
        const int pixel = i / of->frames, x = pixel % of->side, y = pixel / of->side;
        if (mini(mini(x, y), of->side - 1 - maxi(x, y)) < depth) {
            assert_memory_equal(cell_pixel(of, &of->sheet, i % of->frames, pixel), "\0\0\0", 4);
        }
    }
}

// It also comes toward the eye, which would enlarge it in perspective.
TEST(a_thrown_ball_is_where_the_description_says_from_first_sight_to_last) {
    baked made = bake_with(
        scratch_file(
            "ball.soot",
            "format = 1\n[particles ball]\nburst = 1\nstart = 0.5\nlife = 1\nrepeat = 1.2\n"
            "position = 0 1 0\ndirection = 2 4 4\nspeed = 6\nsize = 0.6\n"),
        "--grid 3x2 --size 194x128 --motion");
    assert_int_equal(made.sheet.width, 192);
    assert_near(described(&made, "start", -1), 0.5, 0.02);
    assert_near(5 / described(&made, "frame_rate", -1), 1, 0.04);
    assert_between(described(&made, "world_size", 0), 2.2, 3.3);
    assert_between(described(&made, "clipped", -1), 0, 0.01);
    assert_int_equal(described(&made, "clean_mip_level", -1), 2);
    assert_borders_are_empty(&made, 4);

    char path[FILE_PATH_MAX + 16];
    snprintf(path, sizeof path, "%s_motion.png", made.stem);
    image motion = load_png(path);
    const double per_level = described(&made, "motion_scale", -1) / 127 *
                             described(&made, "world_size", 0) * described(&made, "frame_rate", -1);

    for (int frame = 0; frame < made.frames; frame++) {
        const double age =
            described(&made, "start", -1) + frame / described(&made, "frame_rate", -1) - 0.5;
        const v3 centre = centre_of_cell(&made, frame);
        assert_near(centre.x, 2 * age, 0.01);
        assert_near(centre.y, 1 + 4 * age - 9.81 / 2 * age * age, 0.01);
        assert_within_share(cell_sum(&made, frame, 3), cell_sum(&made, 2, 3), 0.02);

        int densest = 0;
        for (int i = 0; i < made.side * made.side; i++) {
            densest = cell_pixel(&made, &made.sheet, frame, i)[3] > 200 ? i : densest;
        }
        assert_near((cell_pixel(&made, &motion, frame, densest)[0] - 128) * per_level, 2, 0.05);
        assert_near((cell_pixel(&made, &motion, frame, densest)[1] - 128) * per_level,
                    4 - 9.81 * age, 0.2);
    }
    image_free(&motion);
    baked_free(&made);
}

// The cell keeps 56 of its 64 pixels, less half of a feather of 2 on each side.
TEST(what_does_not_fit_is_reported_and_stays_out_of_the_gutter) {
    baked made = bake_with(
        scratch_file("wall.soot",
                     "format = 1\n[particles wall]\nburst = 1\nsize = 2\nbrightness = 40\n"
                     "texture = builtin:sprites/square.png\n"),
        "--grid 2x1 --size 128x64 --to 0.5 --width 1");
    assert_near(described(&made, "clipped", -1), 1 - pow(54.0 / 64 / 2, 2), 0.06);
    assert_between(described(&made, "overexposed", -1), 0.9, 1);
    assert_borders_are_empty(&made, 4);
    baked_free(&made);
}

// One step of the cycle after the last cell, the sparks are where the first cell has them.
TEST(a_loop_of_drifting_specks_goes_on_across_its_seam) {
    baked made = bake_with(
        scratch_file(
            "drift.soot",
            "format = 1\n[particles speck]\nburst = 1\nstart = 0.1\nrepeat = 1\nlife = 0.999\n"
            "gravity = 0\nspeed = 1\nsize = 0.3\n"),
        "--loop --grid 4x1 --size 256x64 --from 2.5 --to 3.5");
    for (int frame = 0; frame < made.frames; frame++) {
        assert_near(centre_of_cell(&made, frame).y, fmod(0.4 + 0.25 * frame, 1), 0.01);
        assert_within_share(cell_sum(&made, frame, 3), cell_sum(&made, 0, 3), 0.02);
    }
    baked_free(&made);
}

RUN_TESTS(CASE(a_thrown_ball_is_where_the_description_says_from_first_sight_to_last),
          CASE(what_does_not_fit_is_reported_and_stays_out_of_the_gutter),
          CASE(a_loop_of_drifting_specks_goes_on_across_its_seam))
