// Where a sheet's cells are spent, and the files that tell engines how to play it.
#include "support/exports.h"

// It bursts out within a quarter of a second, and then drifts for ten.
#define BURST                                                                            \
    "format = 1\n[particles cloud]\nburst = 300\nlife = 10\nposition = 0 3 0\nspread = " \
    "180\nspeed = 0..20\ndrag = 12\ngravity = -0.1\nsize = 0.8\n"
#define BALL                                                                                \
    "format = 1\n[particles ball]\nburst = 1\nlife = 2\nposition = 0 1 0\ndirection = 1 0 " \
    "0\nspeed = 8\ndrag = 2\ngravity = 0\nsize = 1\n"

TEST(one_shot_is_cut_where_the_action_ends_and_fades_out) {
    baked made = bake_with(scratch_file("burst.soot", BURST), "--grid 4x4 --size 128x128");
    assert_between(described(&made, "frame_rate", -1), 15, 25);
    assert_true(cell_sum(&made, 1, 3) < 0.7 * cell_sum(&made, 8, 3));
    assert_true(cell_sum(&made, 13, 3) < 0.5 * cell_sum(&made, 9, 3));
    assert_near(cell_sum(&made, 15, 3), 0, 0);
    baked_free(&made);

    made = bake_with(scratch_file("burst.soot", BURST), "--grid 4x4 --size 128x128 --to 8");
    assert_near(described(&made, "frame_rate", -1), 2, 1e-3);
    assert_within_share(cell_sum(&made, 15, 3), cell_sum(&made, 9, 3), 0.1);
    baked_free(&made);
}

TEST(a_loop_is_framed_on_its_flame_and_its_smoke_thins_away) {
    baked made = bake_with(
        scratch_file("camp.soot", "format = 1\n"
                                  "[particles flame]\nrate = 100\nlife = 0.5\nspeed = 1\ngravity = "
                                  "0\nsize = 0.4\nblend = additive\ncolor = #ff8020\n"
                                  "[particles smoke]\nrate = 40\nlife = 4\nspeed = 2\nposition = 0 "
                                  "0.4 0\ngravity = 0\nsize = 0.4\ncolor = #30303080\n"),
        "--loop --grid 2x2 --size 128x128");
    assert_between(described(&made, "world_size", 1), 0.8, 1.6);
    assert_between(described(&made, "clipped", -1), 0, 0.01);
    assert_between(pixel_at(&made.sheet, 32, 7)[3], 1, 0.4 * pixel_at(&made.sheet, 32, 14)[3]);
    baked_free(&made);
}

static int number_in(const cJSON *frame, const char *box, const char *name) {
    const cJSON *item = cJSON_GetObjectItem(cJSON_GetObjectItem(frame, box), name);
    assert_true(cJSON_IsNumber(item));
    return item->valueint;
}

// As an engine would find it: nothing, if it was trimmed away.
static const uint8_t *unpacked_pixel(const image *sheet, const cJSON *frame, int x, int y) {
    static const uint8_t nothing[4];
    x -= number_in(frame, "spriteSourceSize", "x");
    y -= number_in(frame, "spriteSourceSize", "y");
    const bool is_kept = x >= 0 && y >= 0 && x < number_in(frame, "frame", "w") &&
                         y < number_in(frame, "frame", "h");
    return is_kept ? pixel_at(sheet, number_in(frame, "frame", "x") + x,
                              number_in(frame, "frame", "y") + y)
                   : nothing;
}

static cJSON *read_atlas(const baked *of) {
    file_data text = read_beside(of, ".atlas.json");
    cJSON *atlas = cJSON_Parse(text.bytes);
    file_free(&text);
    return atlas;
}

#define UNEVEN_BALL "--grid 4x3 --size 256x192 --times uneven --atlas --godot 3d "

TEST(packed_frames_unpack_to_the_cells_and_keep_their_uneven_times) {
    baked grid = bake_with(scratch_file("ball.soot", BALL), UNEVEN_BALL);
    baked packed = bake_with(scratch_file("ball.soot", BALL), UNEVEN_BALL "--pack");
    assert_true(packed.sheet.width * packed.sheet.height < 0.4 * 256 * 192);
    assert_true(described(&grid, "durations", 9) > 2 * described(&grid, "durations", 0));

    cJSON *atlas = read_atlas(&packed);
    assert_int_equal(number_in(cJSON_GetObjectItem(atlas, "meta"), "size", "w"),
                     packed.sheet.width);
    const cJSON *frames = cJSON_GetObjectItem(atlas, "frames");
    assert_int_equal(cJSON_GetArraySize(frames), 12);
    double time = described(&packed, "start", -1);
    for (int index = 0; index < 12; index++) {
        const cJSON *frame = cJSON_GetArrayItem(frames, index);
        double moment = 0, weight = 0;
        for (int i = 0; i < 64 * 64; i++) {
            const uint8_t *pixel = unpacked_pixel(&packed.sheet, frame, i % 64, i / 64);
            assert_memory_equal(pixel, cell_pixel(&grid, &grid.sheet, index, i), 4);
            moment += (i % 64 + 0.5) / 64 * pixel[3];
            weight += pixel[3];
        }
        if (weight > 2000) {
            const double x = (moment / weight - described(&packed, "pivot", 0)) *
                             described(&packed, "world_size", 0);
            assert_near(x, 4 * (1 - exp(-2 * time)), 0.05);
        }
        time += cJSON_GetNumberValue(cJSON_GetObjectItem(frame, "duration")) / 1000;
    }
    cJSON_Delete(atlas);
    baked_free(&grid);
    baked_free(&packed);
}

static double number_after(const char *text, const char *start, int skipped) {
    assert_contains(text, start);
    char *at = strstr(text, start) + strlen(start);
    for (; skipped > 0; skipped--) {
        at = strchr(at, ',') + 1;
    }
    return strtod(at, NULL);
}

// The ball flies 1 m above its pivot, through the middle of its cells.
TEST(godots_scenes_put_the_pivot_at_their_origin) {
    baked made = bake_with(scratch_file("ball.soot", BALL), UNEVEN_BALL);
    file_data scene_text = read_beside(&made, ".tscn");
    const double pixel = number_after(scene_text.bytes, "pixel_size = ", 0);
    assert_near(64 * pixel, described(&made, "world_size", 0), 1e-3);
    assert_near(pixel * number_after(scene_text.bytes, "offset = Vector2(", 1), 1, 0.05);
    assert_between(pixel * number_after(scene_text.bytes, "offset = Vector2(", 0), 1.5, 2.1);
    assert_contains(scene_text.bytes, "path=\"sheet.png\"");
    file_free(&scene_text);
    baked_free(&made);

    scratch_file("sheet.png.import",
                 "[remap]\nuid=\"uid://abc\"\n[params]\nprocess/fix_alpha_border=true\n");
    made = bake_with(scratch_file("ball.soot", BALL), UNEVEN_BALL "--godot 2d");
    scene_text = read_beside(&made, ".tscn");
    assert_near(pixel * number_after(scene_text.bytes, "offset = Vector2(", 1), -1, 0.05);
    assert_string_equal(cJSON_GetStringValue(cJSON_GetObjectItem(made.description, "blend")),
                        "srgb");
    file_data settings = read_beside(&made, ".png.import");
    assert_contains(settings.bytes, "uid=\"uid://abc\"\n");
    assert_contains(settings.bytes, "process/fix_alpha_border=false");
    file_free(&settings);
    file_free(&scene_text);
    baked_free(&made);
}

RUN_TESTS(CASE(one_shot_is_cut_where_the_action_ends_and_fades_out),
          CASE(a_loop_is_framed_on_its_flame_and_its_smoke_thins_away),
          CASE(packed_frames_unpack_to_the_cells_and_keep_their_uneven_times),
          CASE(godots_scenes_put_the_pivot_at_their_origin))
