// The heat map of overdraw, and pictures that fill part of the output.
#include "app/platform/display.h"
#include "support/scenes.h"

static display screen;

static image draw(player *from, shot picture) {
    error problem = {0};
    image taken = {0};
    if (player_prepare(from, from->scene->camera, &picture, &problem)) {
        renderer_upload(screen.drawer, &picture);
        if (renderer_draw(screen.drawer, &picture, &problem)) {
            renderer_read(screen.drawer, &taken, &problem);
        }
    }
    assert_string_equal(problem.text, "");
    return taken;
}

TEST(overdraw_counts_sprites_and_parts_keep_to_their_place) {
    scratch_file("piles.soot",
                 "format = 1\n[particles few]\nburst = 2\nsize = 1\nposition = -1 0 0\n"
                 "[particles many]\nburst = 32\nsize = 1\nposition = 1 0 0\ncolor = #ffffff10\n");
    player opened =
        open_scene(scratch_file("piles.scene",
                                "format = 1\n[camera]\nposition = 0 0 2\ntarget = 0 0 0\nfov = 90\n"
                                "[place it]\neffect = piles.soot\n"),
                   NULL);
    assert_true(display_open_offscreen(&screen, tested_path(), &(error){0}));
    shot picture = {.width = 32, .height = 32, .level = QUALITY_LOW};
    image alone = draw(&opened, picture);

    picture.canvas_width = 64;
    picture.canvas_height = 32;
    image first = draw(&opened, picture);
    picture.left = 32;
    picture.pass = PASS_OVERDRAW;
    image both = draw(&opened, picture);

    assert_int_equal(both.width, 64);
    for (int y = 0; y < 32; y++) {
        assert_memory_equal(pixel_at(&both, 0, y), pixel_at(&alone, 0, y), 4 * 32);
    }
    for (int c = 0; c < 3; c++) {
        assert_near(pixel_at(&both, 32 + 8, 16)[c], overdraw_colors[1] >> (24 - 8 * c) & 255, 1);
        assert_near(pixel_at(&both, 32 + 24, 16)[c], overdraw_colors[5] >> (24 - 8 * c) & 255, 1);
        assert_int_equal(pixel_at(&both, 32 + 16, 2)[c], pixel_at(&both, 32 + 16, 2)[0]);
    }

    image_free(&alone);
    image_free(&first);
    image_free(&both);
    display_close(&screen);
    player_close(&opened);
}

RUN_TESTS(CASE(overdraw_counts_sprites_and_parts_keep_to_their_place))
