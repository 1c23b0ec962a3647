// Forms and their materials, as they are drawn: white on black, with 16 pixels to a metre.
#include "app/output.h"
#include "support/scenes.h"

enum {
    SIDE = 64
};

#define SQUARE "texture = builtin:sprites/square.png\n"

static const image *draw_with(const char *keys, const char *objects, double time) {
    scratch_file(
        "form.soot",
        "format = 1\n[particles p]\nburst = 1\nlife = 2\ngravity = 0\ncollide = off\nsize = 2\n%s",
        keys);
    player opened = open_scene(
        scratch_file("form.scene",
                     "format = 1\n[camera]\nposition = 0 0 100\ntarget = 0 0 0\nfov = "
                     "2.2915\n[stage]\nsky = #000000\nhorizon = #000000\n"
                     "sun = 0 0 1\nsunlight = 1\nsun_color = #ffffff\nhills = 0\nclouds = 0\nbloom "
                     "= 0\nvisibility = 1e7\ntone_map = clip\n[place it]\neffect = form.soot\n%s",
                     objects),
        NULL);
    run(rig_of(&opened), time);
    const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    player_close(&opened);
    return picture;
}

// In square metres, of the pixels whose channel is over half, to the left of a column.
static double area_of(const image *picture, int channel, int right) {
    int count = 0;
    for (int i = 0; i < right * SIDE; i++) {
        count += pixel_at(picture, i % right, i / right)[channel] > 187;
    }
    return count / 256.0;
}

static double white_area(const char *keys) {
    return area_of(draw_with(keys, "", 1), 1, SIDE);
}

// The left half of a picture twice as wide as it is high is red, and the right half green.
static void write_flag(void) {
    uint8_t pixels[32][64][4] = {{{0}}};
    for (int i = 0; i < 32 * 64; i++) {
        pixels[i / 64][i % 64][i % 64 / 32] = 255;
        pixels[i / 64][i % 64][3] = 254;
    }
    assert_true(output_png(scratch_file("flag.png", "%s", ""),
                           &(image){.pixels = &pixels[0][0][0], .width = 64, .height = 32},
                           &(error){0}));
}

TEST(areas_are_those_of_the_outlines) {
    const double whole = 4 * 0.97 * 0.97;
    assert_within_share(white_area(SQUARE "aspect = 1.5"), 1.5 * whole, 0.06);
    assert_within_share(white_area(SQUARE "facing = fixed\naxis = 0 1.732 1"), whole / 2, 0.06);
    assert_within_share(white_area(SQUARE "form = ring\nband = 0.5"), 0.75 * PI * 0.97, 0.06);
    assert_within_share(white_area(SQUARE "form = cylinder\naspect = 0.5"), 2 * 0.97, 0.06);
    assert_within_share(white_area(SQUARE "feather = 0.2"), PI * 0.81, 0.06);
}

TEST(a_texture_gives_its_aspect_and_tiles_and_scrolls) {
    write_flag();
    const image *fitted = draw_with("texture = flag.png\naspect = texture", "", 0);
    assert_within_share(area_of(fitted, 0, SIDE / 2), 4, 0.04);
    assert_within_share(area_of(fitted, 1, SIDE), 4, 0.04);
    assert_within_share(area_of(draw_with("texture = flag.png\ntiles = 2", "", 0), 0, SIDE / 2), 1,
                        0.13);

    // Half a tile later, the two colours have changed places.
    const char *scrolling = "texture = flag.png\nscroll = 0.5 0 0";
    assert_near(area_of(draw_with(scrolling, "", 0.2), 0, SIDE / 2),
                area_of(draw_with(scrolling, "", 1.2), 1, SIDE / 2), 0.13);
    assert_true(mean_difference(draw_with(scrolling, "", 0.2), draw_with(scrolling, "", 0.7)) > 10);
}

TEST(erosion_dissolves_all_of_it) {
    const double whole = white_area(SQUARE);
    assert_near(white_area(SQUARE "erosion_over_life = 0.02"), whole, 0.05);
    assert_between(white_area(SQUARE "erosion_over_life = 0.4") / whole, 0.15, 0.7);
    assert_near(white_area(SQUARE "erosion_over_life = 1"), 0, 0);
}

#define WALL \
    "[object wall]\nshape = box\nextent = 9 9 2\nposition = %s\nsurface = plain\ncolor = %s\n"

TEST(a_mark_shows_on_its_wall_and_not_through_it) {
    char wall[256];
    snprintf(wall, sizeof wall, WALL, "0 0 -1", "#000000");
    assert_within_share(area_of(draw_with(SQUARE "facing = fixed\naxis = 0 0 1", wall, 0), 1, SIDE),
                        3.76, 0.06);
    assert_near(
        area_of(draw_with(SQUARE "facing = fixed\naxis = 0 0 1\nposition = 0 0 -0.5", wall, 0), 1,
                SIDE),
        0, 0);
}

TEST(refraction_moves_an_edge_behind_it) {
    char wall[256];
    snprintf(wall, sizeof wall, WALL, "-4 0 -5", "#ffffff");
    const double straight =
        area_of(draw_with("brightness = 0\nblend = additive", wall, 0), 1, SIDE);
    const double swollen =
        area_of(draw_with("brightness = 0\nblend = additive\nrefraction = 0.3", wall, 0), 1, SIDE);
    const double shrunk =
        area_of(draw_with("brightness = 0\nblend = additive\nrefraction = -0.3", wall, 0), 1, SIDE);
    assert_near(straight, 10, 0.3);
    assert_true(swollen > straight + 0.1 && shrunk < straight - 0.1);
}

TEST(a_mesh_takes_a_texture_and_blends) {
    write_flag();
    scratch_file("card.obj",
                 "v -0.5 -0.5 0\nv 0.5 -0.5 0\nv 0.5 0.5 0\nv -0.5 0.5 0\nvt 0 0\nvt 1 0\nvt 1 "
                 "1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
#ifndef SOOTLIGHT_HAS_ASSIMP
    skip();
#endif
    static const char *const ways[] = {"solid = on", "solid = off", "blend = additive"};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        char keys[256];
        snprintf(keys, sizeof keys, "mesh = card.obj\nfacing = fixed\ntexture = flag.png\n%s",
                 ways[i]);
        const image *picture = draw_with(keys, "", 0);
        const uint8_t *left = pixel_at(picture, 24, 32), *right = pixel_at(picture, 40, 32);
        assert_true(left[0] > 150 && left[1] < left[0] - 60 && right[1] > 150 &&
                    right[0] < right[1] - 60);
        assert_int_equal(pixel_at(picture, 12, 32)[0], 0);
    }
    const uint8_t whole =
        pixel_at(draw_with("mesh = card.obj\nfacing = fixed\nsolid = off", "", 0), 18, 32)[1];
    const uint8_t half = pixel_at(
        draw_with("mesh = card.obj\nfacing = fixed\nsolid = off\ncolor = #ffffff80", "", 0), 18,
        32)[1];
    assert_near(pow((double)half / whole, 2.2), 0.5, 0.03);
}

RUN_TESTS(CASE(areas_are_those_of_the_outlines),
          CASE(a_texture_gives_its_aspect_and_tiles_and_scrolls), CASE(erosion_dissolves_all_of_it),
          CASE(a_mark_shows_on_its_wall_and_not_through_it),
          CASE(refraction_moves_an_edge_behind_it), CASE(a_mesh_takes_a_texture_and_blends))
