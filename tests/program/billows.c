// Billows, and sprites from a user's sheets, on black with 16 pixels to a metre.
#include "app/output.h"
#include "support/scenes.h"

enum {
    SIDE = 64,
    CELL = 48
};

#define ONE "burst = 1\nsize = 3\n"
#define FROM_THE_EYE "0 0 1"
#define SMOKE ONE "shading = smoke\nthickness = 8\n"
#define CLOUD "burst = 500\nshape = sphere\nradius = 1.2\nsize = 0.9\nshading = smoke\n"

static const image *draw_lit(const char *sun, const char *keys, double time) {
    scratch_file("one.soot", "format = 1\n[particles p]\nlife = 4\ngravity = 0\n%s", keys);
    player opened = open_scene(
        scratch_file("one.scene",
                     "format = 1\n[camera]\nposition = 0 0 100\ntarget = 0 0 0\nfov = 2.2915\n"
                     "[stage]\nsky = #000000\nhorizon = #000000\nsun = %s\nsunlight = 0.6\n"
                     "sun_color = #ffffff\nhills = 0\nclouds = 0\nbloom = 0\nvisibility = 1e7\n"
                     "tone_map = clip\n[place it]\neffect = one.soot\n",
                     sun),
        NULL);
    run(rig_of(&opened), time);
    const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    player_close(&opened);
    return picture;
}

static double change_within(const char *keys, double seconds) {
    return mean_difference(draw_lit("1 1 1", keys, 1), draw_lit("1 1 1", keys, 1 + seconds));
}

TEST(a_billow_at_rest_changes_smoothly_with_age) {
    const double in_a_second = change_within(SMOKE, 1);
    assert_between(in_a_second, 1, 255);
    assert_between(change_within(SMOKE, 1 / 60.0) / in_a_second, 0.005, 0.15);
    assert_near(change_within(SMOKE "roll = 0", 1), 0, 0.01);
}

// The mean of a ring 1.25 m from the middle, over that of the middle.
static double rim_of(const image *picture) {
    double sums[2] = {0};
    for (int i = 0; i < 2 * 64; i++) {
        const double reach = i % 2 ? 20 : 4;
        sums[i % 2] += pixel_at(picture, (int)(SIDE / 2.0 + reach * cos(i)),
                                (int)(SIDE / 2.0 + reach * sin(i)))[1];
    }
    return sums[1] / sums[0];
}

TEST(back_lit_smoke_has_a_bright_rim) {
    const double back_lit = rim_of(draw_lit("0 0.4 -1", CLOUD, 1));
    assert_between(back_lit, 1.5, 1e6);
    assert_between(back_lit / rim_of(draw_lit(FROM_THE_EYE, CLOUD, 1)), 1.3, 1e6);
}

typedef uint8_t two_cells[CELL][2 * CELL][4];

static void write_sheet(const char *name, two_cells pixels) {
    assert_true(output_png(scratch_file(name, "%s", ""),
                           &(image){.pixels = &pixels[0][0][0], .width = 2 * CELL, .height = CELL},
                           &(error){0}));
}

static void write_even_sheet(const char *name, const uint8_t color[4]) {
    two_cells pixels;
    for (int i = 0; i < 2 * CELL * CELL; i++) {
        memcpy(pixels[i % CELL][i / CELL], color, 4);
    }
    write_sheet(name, pixels);
}

TEST(six_way_sheets_are_lit_from_each_side_by_its_channel) {
    static const char *const suns[] = {"1 0 0", "0 1 0", "0 0 -1", "-1 0 0", "0 -1 0", "0 0 1"};
    static const uint8_t sides[2][4] = {{30, 60, 90, 254}, {120, 150, 180, 0}};
    write_even_sheet("positive.png", sides[0]);
    write_even_sheet("negative.png", sides[1]);
    for (int i = 0; i < COUNT_OF(suns); i++) {
        const image *picture = draw_lit(
            suns[i], ONE "texture = positive.png\nsix_way = negative.png\ncolumns = 2\n", 1);

        // A little of the sun itself shows through the middle.
        const int level = pixel_at(picture, SIDE / 4, SIDE / 4)[1], expected = sides[i / 3][i % 3];
        assert_near(255 * pow((level / 255.0 + 0.055) / 1.055, 2.4), expected, 4);
    }
}

// A bar moves a quarter of a sprite to the right from the first sprite to the second.
TEST(a_motion_sheet_moves_a_picture_where_a_fade_would_double_it) {
    two_cells pixels = {{{0}}};
    for (int i = 0; i < 4 * CELL; i++) {
        memset(pixels[i / 4][16 + i % 4], 254, 4);
        memset(pixels[i / 4][CELL + 28 + i % 4], 254, 4);
    }
    write_sheet("bar.png", pixels);
    write_even_sheet("motion.png", (const uint8_t[]){255, 128, 0, 255});

#define BAR ONE "texture = bar.png\ncolumns = 2\nanimation = once\n"
    const image *faded = draw_lit(FROM_THE_EYE, BAR, 2);
    const image *moved = draw_lit(FROM_THE_EYE, BAR "motion = motion.png\nmotion_scale = 0.25", 2);
    for (int x = 26; x <= 38; x += 6) {
        const bool is_halfway = x == 32;
        const int row = SIDE / 2;
        assert_near(pixel_at(faded, x, row)[1], is_halfway ? 0 : 187, 15);
        assert_near(pixel_at(moved, x, row)[1], is_halfway ? 254 : 0, 15);
    }
}

RUN_TESTS(CASE(a_billow_at_rest_changes_smoothly_with_age), CASE(back_lit_smoke_has_a_bright_rim),
          CASE(six_way_sheets_are_lit_from_each_side_by_its_channel),
          CASE(a_motion_sheet_moves_a_picture_where_a_fade_would_double_it))
