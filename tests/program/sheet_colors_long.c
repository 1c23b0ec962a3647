// Baked sheets, laid over a background as an engine would, against pictures drawn directly.
#include "app/output.h"
#include "support/exports.h"

#define ONE_CELL "--grid 1x1 --size 64x64 --from 0.5 --to 0.6 --width 4 --supersample 1 "

#define SMOKE_AND_GLOW                                                                            \
    "format = 1\n[particles smoke]\nburst = 60\nshape = sphere\nradius = 0.5\ngravity = 0\n"      \
    "position = -0.4 0 0\nsize = 0.9\nshading = smoke\nthickness = 0.12\ncolor = #907860\n"       \
    "[particles veil]\nburst = 1\ngravity = 0\nposition = 0 -0.5 0\nsize = 1.6\ncolor = "         \
    "#2040c090\n"                                                                                 \
    "[particles glow]\nburst = 1\ngravity = 0\nposition = 0.4 0.2 0\nsize = 2\ncolor = #ff8020\n" \
    "blend = additive\n"

static double to_light(double level) {
    const double value = level / 255;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double to_level(double light) {
    return 255 * fmin(light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055, 1);
}

static double laid_over(const uint8_t *pixel, int channel, int background, bool in_linear,
                        bool straight) {
    const double alpha = pixel[3] / 255.0, weight = straight ? alpha : 1;
    return in_linear
               ? to_level(weight * to_light(pixel[channel]) + (1 - alpha) * to_light(background))
               : fmin(weight * pixel[channel] + (1 - alpha) * background, 255);
}

// A long lens, 800 m away, in front of a sky of one grey.
static const char *plain_scene(const char *effect, const char *tone_map, int grey, v3 centre) {
    uint8_t sky[4] = {(uint8_t)grey, (uint8_t)grey, (uint8_t)grey, 255};
    assert_true(output_png(scratch_file("sky.png", " "),
                           &(image){.pixels = sky, .width = 1, .height = 1, .opaque = true},
                           &(error){0}));
    return scratch_file(
        "plain.scene",
        "format = 1\n[camera]\nposition = %f %f 800\ntarget = %f %f 0\nfov = 0.286478\n"
        "[stage]\npanorama = sky.png\nbloom = 0\nvisibility = 1e7\ntone_map = %s\n"
        "[place it]\neffect = %s\n",
        centre.x, centre.y, centre.x, centre.y, tone_map, effect);
}

static v3 middle_of(const baked *made) {
    return (v3){(float)(4 * (0.5 - described(made, "pivot", 0))),
                (float)(4 * (described(made, "pivot", 1) - 0.5)), 0};
}

static image render_directly(const char *scene_path) {
    char line[3 * FILE_PATH_MAX];
    const char *path = scratch_file("direct.png", " ");
    snprintf(line, sizeof line, "%s --time 0.5 --size 64x64 -o %s", scene_path, path);
    run_line(&render_command, line);
    return load_png(path);
}

TEST(a_premultiplied_sheet_over_black_grey_and_white_matches_a_direct_render) {
    scratch_file("mixed.soot", SMOKE_AND_GLOW);
    for (int in_linear = 0; in_linear < 2; in_linear++) {
        const char *tone_map = in_linear ? "clip" : "none";
        baked made = bake_with(plain_scene("mixed.soot", tone_map, 0, v3_all(0)), ONE_CELL);
        int glowing = 0;
        for (int i = 0; i < 64 * 64; i++) {
            glowing += made.sheet.pixels[4 * i] > 40 && made.sheet.pixels[4 * i + 3] == 0;
        }
        assert_between(glowing, 20, 1000);

        for (int grey = 0; grey < 256; grey += grey ? 127 : 128) {
            image direct =
                render_directly(plain_scene("mixed.soot", tone_map, grey, middle_of(&made)));
            for (int i = 0; i < 64 * 64 * 3; i++) {
                const double level =
                    laid_over(made.sheet.pixels + 4 * (i / 3), i % 3, grey, in_linear, false);
                const int drawn = direct.pixels[4 * (i / 3) + i % 3];
                assert_near(round(level), drawn, 2);
            }
            image_free(&direct);
        }
        baked_free(&made);
    }
}

// Its glow is six times as bright as a sheet can hold, and covers nothing.
TEST(a_sheet_played_as_a_layer_looks_like_its_source) {
    scratch_file("bright.soot", SMOKE_AND_GLOW "brightness = 6\n");
    for (int for_srgb = 0; for_srgb < 2; for_srgb++) {
        baked made = bake_with(plain_scene("bright.soot", "filmic", 0, v3_all(0)),
                               for_srgb ? ONE_CELL "--blend srgb" : ONE_CELL);
        assert_between(described(&made, "white", -1), 5, 7);
        image direct = render_directly(plain_scene("bright.soot", "filmic", 100, middle_of(&made)));

        scratch_file("played.soot", "format = 1\n[particles sheet]\nburst = 1\ngravity = 0\nsize = "
                                    "4\ntexture = sheet.png\n");
        image played = render_directly(plain_scene("played.soot", "filmic", 100, v3_all(0)));
        for (int i = 0; i < 64 * 64 * 4; i++) {
            assert_near(played.pixels[i], direct.pixels[i], 5);
        }
        image_free(&direct);
        image_free(&played);
        baked_free(&made);
    }
}

TEST(dark_smoke_blended_in_srgb_has_no_pale_fringe) {
    scratch_file(
        "dark.soot",
        "format = 1\n[particles smoke]\nburst = 30\nshape = sphere\nradius = 0.7\ngravity = 0\n"
        "size = 1.2\ncolor = #48444080\ntexture = builtin:sprites/puff.png\n");
    for (int straight = 0; straight < 2; straight++) {
        baked made = bake_with(plain_scene("dark.soot", "clip", 0, v3_all(0)),
                               straight ? ONE_CELL "--blend srgb --alpha straight"
                                        : ONE_CELL "--blend srgb");
        for (int grey = 75; grey < 256; grey += 60) {
            image direct =
                render_directly(plain_scene("dark.soot", "clip", grey, middle_of(&made)));
            for (int i = 0; i < 64 * 64 * 3; i++) {
                const int pixel = 4 * (i / 3);
                assert_near(laid_over(made.sheet.pixels + pixel, i % 3, grey, false, straight),
                            direct.pixels[pixel + i % 3], 7);
            }
            image_free(&direct);
        }
        baked_free(&made);
    }
}

// Such a sheet has, for smoke of light 0.05 and alpha 0.5, the values that are right over black and
// over white.
TEST(a_sheet_that_is_marked_srgb_is_still_read_by_its_own_rule) {
    const uint8_t level = (uint8_t)lround(to_level(0.025));
    uint8_t texel[4] = {level, level, level, (uint8_t)lround(255 - to_level(0.525) + level)};
    assert_true(output_png(
        scratch_file("old.png", " "),
        &(image){.pixels = texel, .width = 1, .height = 1, .baked = {1, SOOT_SHEET_SRGB}},
        &(error){0}));
    scratch_file(
        "old.soot",
        "format = 1\n[particles sheet]\nburst = 1\ngravity = 0\nsize = 4\ntexture = old.png\n");
    image played = render_directly(plain_scene("old.soot", "clip", 128, v3_all(0)));
    assert_near(pixel_at(&played, 32, 32)[0], to_level(0.025 + 0.5 * to_light(128)), 2);
    image_free(&played);
}

TEST(the_built_in_sheet_has_kept_its_mark) {
    image sheet = load_png(BUILTIN "sprites/fireball.png");
    assert_true(sheet.baked.white > 1 && sheet.baked.blend == SOOT_SHEET_LINEAR);
    image_free(&sheet);
}

TEST(white_smoke_on_white_has_no_dark_edge) {
    static const char *const ways[] = {ONE_CELL, ONE_CELL "--blend srgb",
                                       ONE_CELL "--alpha straight",
                                       ONE_CELL "--alpha straight --blend srgb"};
    for (int way = 0; way < COUNT_OF(ways); way++) {
        const bool straight = way >= 2;
        baked made = bake_with(
            scratch_file("white.soot",
                         "format = 1\n[particles smoke]\nburst = 30\nshape = sphere\nradius = "
                         "0.7\nposition = 0 2 0\ngravity = 0\n"
                         "size = 1.2\ncolor = #ffffff80\ntexture = builtin:sprites/puff.png\n"),
            ways[way]);
        int soft = 0;
        for (const uint8_t *pixel = made.sheet.pixels; pixel < made.sheet.pixels + 4 * 64 * 64;
             pixel += 4) {
            soft += pixel[3] > 10 && pixel[3] < 200;
            for (int c = 0; c < 3; c++) {
                assert_between(laid_over(pixel, c, 255, way % 2 == 0, straight), 253, 255);

                // Filtering mixes in the colour of empty pixels too.
                assert_between(pixel[c], straight ? 253 : 0, 255);
            }
        }
        assert_between(soft, 300, 3000);
        baked_free(&made);
    }
}

// The means of a channel over the ball's left, right, top and bottom.
static void measure_sides(const baked *of, const char *name, int channel, double sides[4]) {
    char path[FILE_PATH_MAX + 32];
    snprintf(path, sizeof path, "%s_%s.png", of->stem, name);
    image sheet = load_png(path);
    static const int middles[4][2] = {{18, 32}, {46, 32}, {32, 18}, {32, 46}};
    for (int side = 0; side < 4; side++) {
        sides[side] = 0;
        for (int i = 0; i < 64; i++) {
            const int x = middles[side][0] - 4 + i % 8, y = middles[side][1] - 4 + i / 8;
            sides[side] += pixel_at(&sheet, x, y)[channel] / 64.0;
        }
    }
    image_free(&sheet);
}

TEST(the_further_sheets_know_the_shape_of_a_ball_of_smoke) {
    enum {
        LEFT,
        RIGHT,
        TOP,
        BOTTOM
    };
    baked made =
        bake_with(scratch_file("round.soot", "format = 1\n[particles smoke]\nburst = 1500\nshape = "
                                             "sphere\nradius = 1.2\nposition = 0 3 0\ngravity = 0\n"
                                             "size = 0.5\nshading = smoke\nthickness = 2\n"
                                             "[particles lamp]\nburst = 1\ngravity = 0\nposition = "
                                             "0.87 3 2\nsize = 0.6\nblend = additive\n"),
                  ONE_CELL "--emission --normals --six-way");
    double sides[4];
    measure_sides(&made, "emission", 0, sides);
    assert_true(sides[RIGHT] > 60 && sides[LEFT] == 0);
    measure_sides(&made, "six_way_negative", 3, sides);
    assert_true(sides[RIGHT] > 30 && sides[LEFT] == 0);

    measure_sides(&made, "normal", 0, sides);
    assert_true(sides[LEFT] < 90 && sides[RIGHT] > 165);
    measure_sides(&made, "normal", 1, sides);
    assert_true(sides[BOTTOM] < 90 && sides[TOP] > 165);

    measure_sides(&made, "six_way_positive", 0, sides);
    assert_true(sides[RIGHT] > 3 * sides[LEFT]);
    measure_sides(&made, "six_way_positive", 1, sides);
    assert_true(sides[TOP] > 3 * sides[BOTTOM]);
    measure_sides(&made, "six_way_negative", 0, sides);
    assert_true(sides[LEFT] > 3 * sides[RIGHT]);
    measure_sides(&made, "six_way_negative", 1, sides);
    assert_true(sides[BOTTOM] > 3 * sides[TOP]);

    double from_front[4];
    measure_sides(&made, "six_way_positive", 2, sides);
    measure_sides(&made, "six_way_negative", 2, from_front);
    assert_true(from_front[LEFT] > 3 * sides[LEFT]);
    baked_free(&made);
}

RUN_TESTS(CASE(a_premultiplied_sheet_over_black_grey_and_white_matches_a_direct_render),
          CASE(a_sheet_played_as_a_layer_looks_like_its_source),
          CASE(dark_smoke_blended_in_srgb_has_no_pale_fringe),
          CASE(a_sheet_that_is_marked_srgb_is_still_read_by_its_own_rule),
          CASE(the_built_in_sheet_has_kept_its_mark), CASE(white_smoke_on_white_has_no_dark_edge),
          CASE(the_further_sheets_know_the_shape_of_a_ball_of_smoke))
