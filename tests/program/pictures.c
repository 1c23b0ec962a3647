// Rendered pictures, checked against what the blending equations give.
#include "app/output.h"
#include "support/scenes.h"

#include <dirent.h>

enum {
    SIDE = 96,
    MIDDLE = SIDE / 2
};

// A flat background, no tone curve, and a camera that sees 2 m across at the origin.
static player open_plain(const char *background, const char *objects, const char *layers) {
    scratch_file("plain.soot", "format = 1\n%s", layers);
    return open_scene(
        scratch_file("plain.scene",
                     "format = 1\n[world]\ngravity = 0 0 0\n[camera]\nposition = 0 0 10\ntarget = "
                     "0 0 0\nfov = 11.421\n"
                     "[stage]\npanorama = none\nsky = %s\nhorizon = %s\nsunlight = 0\nskylight = "
                     "0\nhills = 0\nclouds = 0\nbloom = 0\n"
                     "visibility = 1e7\ntone_map = none\n[place it]\neffect = plain.soot\n%s",
                     background, background, objects),
        NULL);
}

static const image *draw_plain(const char *background, const char *objects, const char *layers,
                               quality level) {
    player opened = open_plain(background, objects, layers);
    const image *picture = take_picture(&opened, SIDE, SIDE, level);
    player_close(&opened);
    return picture;
}

static void assert_pixel(const image *picture, int x, int y, v3 expected) {
    for (int c = 0; c < 3; c++) {
        assert_near(pixel_at(picture, x, y)[c], 255 * v3_axis(expected, c), 2);
    }
}

#define SQUARE "burst = 1\nsize = 1\nsoftness = 0\ntexture = builtin:sprites/square.png\n"

TEST(alpha_and_additive_layers_blend_in_order_of_depth) {
    const image *picture =
        draw_plain("#000000", "",
                   "[particles front]\n" SQUARE "position = 0 0 0.2\ncolor = 0 0 1 0.5\n"
                   "[particles back]\n" SQUARE "position = 0 0 -0.2\ncolor = 1 0 0 0.8\n"
                   "[particles middle]\n" SQUARE "color = 0 1 0 0.6\nblend = additive\n",
                   QUALITY_HIGH);
    assert_pixel(picture, MIDDLE, MIDDLE, (v3){0.4f, 0.3f, 0.5f});

    // 1 m of the 2 m in view.
    assert_pixel(picture, MIDDLE + 20, MIDDLE - 20, (v3){0.4f, 0.3f, 0.5f});
    assert_pixel(picture, MIDDLE + 26, MIDDLE, v3_all(0));
}

TEST(a_puff_fades_out_where_it_meets_a_surface) {
    // A wall that leans through the quad, crossing it at the middle row at 45 degrees.
    const image *picture = draw_plain(
        "#000000",
        "[object wall]\nrotation = 45 0 0\ncolor = #000000\nsurface = plain\ncollide = off\n",
        "[particles p]\nburst = 1\nsize = 2\nsoftness = 0.25\ntexture = "
        "builtin:sprites/square.png\n",
        QUALITY_HIGH);
    for (int row = -30; row < 10; row += 3) {
        const double height = -(row + 0.5) / MIDDLE;
        assert_near(pixel_at(picture, MIDDLE, MIDDLE + row)[0],
                    255 * fmin(fmax(height / (1 - height / 10) / 0.5, 0), 1), 8);
    }
}

TEST(white_on_black_fuses_with_no_dark_square) {
    uint8_t pixels[32][32][4];
    for (int i = 0; i < 32 * 32; i++) {
        const int reach = maxi(abs(2 * (i % 32) - 31), abs(2 * (i / 32) - 31));
        memset(pixels[i / 32][i % 32], reach < 8 ? 255 : reach < 20 ? 129 : 1, 4);
    }
    assert_true(output_png(scratch_file("spot.png", " "), &(image){pixels[0][0], 32, 32, true},
                           &(error){0}));
    const image *picture = draw_plain(
        "#0000ff", "",
        "[particles p]\nburst = 1\nsize = 1.6\nsoftness = 0\ncolor = #ff0000\ntexture = spot.png\n",
        QUALITY_HIGH);
    const v3 background = {0, 0, (float)pixel_at(picture, 1, MIDDLE)[2] / 255};

    // White takes 0.8 of the particle's colour; grey lets 0.9 of its dark half through; black, all.
    const v3 fused = {1, 0.2f, 0.2f};
    assert_pixel(picture, MIDDLE, MIDDLE, fused);
    assert_pixel(picture, MIDDLE + 17, MIDDLE, v3_lerp(fused, background, 0.45f));
    assert_pixel(picture, MIDDLE + 33, MIDDLE, background);
}

TEST(a_spark_is_stretched_along_its_path) {
    player opened = open_plain("#000000", "",
                               "[particles p]\nburst = 1\nsize = 0.1\nspeed = 10\ndirection = 1 0 "
                               "0\nposition = -0.5 0 0\nstretch = 0.1\nbrightness = 9\n");
    run(rig_of(&opened), 0.1);
    const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    assert_true(pixel_at(picture, MIDDLE - 15, MIDDLE)[0] > 100 &&
                pixel_at(picture, MIDDLE + 15, MIDDLE)[0] > 100);
    assert_pixel(picture, MIDDLE, MIDDLE + 4, v3_all(0));
    assert_pixel(picture, MIDDLE + 30, MIDDLE, v3_all(0));
    player_close(&opened);
}

TEST(a_ribbon_is_even_however_few_its_particles) {
    // Each of the five is 0.2 m wide, and they are 0.4 m apart.
    player opened = open_plain("#000000", "velocity = 2 0 0\nposition = -1.2 0 0\n",
                               "[particles p]\nrate = 5\nlife = 9\nsize = 0.2\nribbon = on\ncolor "
                               "= 1 1 1 0.6\nsoftness = 0\ntexture = builtin:sprites/square.png\n");
    run(rig_of(&opened), 1);
    const image *picture = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    for (int x = 2; x < MIDDLE + 27; x++) {
        assert_pixel(picture, x, MIDDLE, v3_all(0.6f));
        assert_pixel(picture, x, MIDDLE + 7, v3_all(0));
    }
    player_close(&opened);
}

TEST(a_sheet_plays_and_fades_from_picture_to_picture) {
    // Red, then green, then blue.
    uint8_t pixels[16][48][4] = {{{0}}};
    for (int i = 0; i < 16 * 48; i++) {
        pixels[i / 48][i % 48][i % 48 / 16] = 255;
        pixels[i / 48][i % 48][3] = 254;
    }
    assert_true(output_png(scratch_file("film.png", " "),
                           &(image){.pixels = pixels[0][0], .width = 48, .height = 16},
                           &(error){0}));
    player opened = open_plain("#000000", "",
                               "[particles p]\nburst = 1\nlife = 2\nsize = 1\ntexture = "
                               "film.png\ncolumns = 3\nanimation = once\n");
    assert_pixel(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE, (v3){1, 0, 0});
    run(rig_of(&opened), 1.25);
    assert_pixel(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE,
                 (v3){0, 0.75f, 0.25f});

    // A loop comes round to where it was.
    set(rig_of(&opened), "p.animation", "loop");
    set(rig_of(&opened), "p.frame_rate", "6");
    const image *before = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    run(rig_of(&opened), 0.25);
    assert_between(mean_difference(before, take_picture(&opened, SIDE, SIDE, QUALITY_HIGH)), 10,
                   255);
    run(rig_of(&opened), 0.25);
    assert_between(mean_difference(before, take_picture(&opened, SIDE, SIDE, QUALITY_HIGH)), 0,
                   0.1);
    player_close(&opened);
}

TEST(debris_is_solid_and_tumbles) {
    player opened = open_plain("#ffffff", "",
                               "[particles p]\nburst = 1\nlife = 9\nsize = 1.5\nspin = 360\nmesh = "
                               "builtin:models/fragment.model\n");
    const image *first = take_picture(&opened, SIDE, SIDE, QUALITY_HIGH);
    assert_between(mean_difference(first, draw_plain("#ffffff", "", "", QUALITY_HIGH)), 1, 100);
    run(rig_of(&opened), 0.25);
    assert_between(mean_difference(first, take_picture(&opened, SIDE, SIDE, QUALITY_HIGH)), 5, 255);
    run(rig_of(&opened), 0.75);
    assert_between(mean_difference(first, take_picture(&opened, SIDE, SIDE, QUALITY_HIGH)), 0, 0.1);
    player_close(&opened);
}

static int thermal_level(const char *view, double kelvin, double emissivity) {
    char layer[256];
    snprintf(layer, sizeof layer, "[particles p]\n" SQUARE "temperature = %g\nemissivity = %g\n",
             kelvin, emissivity);
    player opened = open_plain("#000000", "", layer);
    assert_true(scene_set(opened.scene, "stage.view", view, &(error){0}));
    const int level = pixel_at(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE)[0];
    player_close(&opened);
    return level;
}

TEST(a_thermal_view_follows_plancks_law) {
    // At 10 um, half of 400 K with half of the air's 293.15 K is as bright as 355.4 K.
    const int air = thermal_level("white_hot", 293.15, 1),
              grey_body = thermal_level("white_hot", 400, 0.5);
    assert_near(grey_body, thermal_level("white_hot", 355.4, 1), 1);
    assert_between(grey_body, air + 40, thermal_level("white_hot", 400, 1) - 10);
    assert_near(thermal_level("white_hot", 900, 0), air, 1);
    assert_near(thermal_level("black_hot", 400, 0.5), 255 - grey_body, 1);
}

TEST(smoke_at_half_size_does_not_smear_over_an_edge) {
    const image *picture = draw_plain(
        "#000000",
        "[object post]\nshape = box\nposition = -0.49 0 5\nextent = 1 9 0.01\ncolor = #000000\n",
        "[particles p]\nburst = 200\nshape = sphere\nradius = 0.2\nsize = 2\nshading = "
        "smoke\nthickness = 9\ntemperature = 2500\nglow = 1\n",
        QUALITY_MEDIUM);
    assert_pixel(picture, MIDDLE, MIDDLE, v3_all(0));
    assert_true(pixel_at(picture, MIDDLE + 1, MIDDLE)[0] > 250);
}

TEST(a_panorama_is_wrapped_on_a_sphere) {
    // Ahead along -z is the middle of the image, and +x is three quarters across.
    uint8_t pixels[8][16][4] = {{{0}}};
    for (int i = 0; i < 8 * 16; i++) {
        pixels[i / 16][i % 16][0] = (uint8_t)(16 * (i % 16) + 8);
        pixels[i / 16][i % 16][1] = (uint8_t)(32 * (i / 16) + 16);
    }
    assert_true(
        output_png(scratch_file("sky.png", " "), &(image){pixels[0][0], 16, 8, true}, &(error){0}));
    player opened = open_plain("#000000", "", "");
    assert_true(scene_set(opened.scene, "stage.panorama", "sky.png", &(error){0}));
    assert_pixel(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE,
                 (v3){0.5f, 0.5f, 0});
    assert_true(scene_set(opened.scene, "camera.target", "1 1 10", &(error){0}));
    assert_pixel(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE,
                 (v3){0.75f, 0.25f, 0});
    player_close(&opened);
}

TEST(the_classic_explosion_is_white_inside_yellow_inside_red) {
    player opened = open_scene("classic", NULL);
    run(rig_of(&opened), 2);
    const image *picture = take_picture(&opened, 256, 256, QUALITY_HIGH);
    char bands[8] = "";
    for (int x = 128; x < 256; x++) {
        const uint8_t *pixel = pixel_at(picture, x, 128);
        const int band = pixel[2] > 250                     ? 'w'
                         : pixel[1] > 200 && pixel[2] < 128 ? 'y'
                         : pixel[0] > 100 && pixel[1] < 100 ? 'r'
                         : pixel[0] < 3                     ? 'k'
                                                            : '\0';
        if (band && !strchr(bands, band)) {
            bands[strlen(bands)] = (char)band;
        }
    }
    assert_string_equal(bands, "wyrk");
    player_close(&opened);
}

static double mean_level(const image *picture, int channel) {
    double sum = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        sum += picture->pixels[4 * i + channel];
    }
    return sum / (picture->width * picture->height);
}

// The ground alone, seen from above: the smoke and the fire are out of view.
static double ground_level(const char *layers, int channel) {
    scratch_file("above.soot", "format = 1\n%s", layers);
    player opened = open_scene(scratch_file("above.scene",
                                            "format = 1\n[camera]\nposition = 0 1 0.1\ntarget = 0 "
                                            "0 0\n[stage]\nsun = 0 1 0\n[object ground]\n"
                                            "[place it]\neffect = above.soot\nposition = 0 5 0\n"),
                               NULL);
    const double level = mean_level(take_picture(&opened, 32, 32, QUALITY_HIGH), channel);
    player_close(&opened);
    return level;
}

#define BALL                                                                                      \
    "[particles p]\nburst = 800\nshape = sphere\nradius = 2\nsize = 1\nthickness = 3\nshading = " \
    "smoke\n"

TEST(smoke_shades_the_ground_and_fire_lights_it) {
    const double bare = ground_level("", 0), shaded = ground_level(BALL, 0);
    assert_between(shaded, 0.05 * bare, 0.5 * bare);
    assert_between(ground_level(BALL "temperature = 1800\nglow = 2\nlight = 1\n", 0), shaded + 40,
                   255);
}

#ifdef SOOTLIGHT_HAS_ASSIMP
TEST(a_mesh_is_drawn_with_its_texture_and_its_colour) {
    uint8_t pixels[16][16][4] = {{{0}}};
    for (int i = 0; i < 16 * 16; i++) {
        pixels[i / 16][i % 16][i < 128 ? 0 : 1] = 255;
    }
    assert_true(output_png(scratch_file("flag.png", " "), &(image){pixels[0][0], 16, 16, true},
                           &(error){0}));
    scratch_file("flag.mtl", "newmtl cloth\nKd 1 1 1\nmap_Kd flag.png\nnewmtl paint\nKd 0 0 1\n");
    scratch_file("flag.obj", "mtllib flag.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv "
                             "1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                             "usemtl cloth\nf 1/1 2/2 3/3 4/4\nusemtl paint\nf 2/1 5/2 6/3 3/4\n");

    // A lamp of 5000 at 100 m lights it to a half.
    const image *picture = draw_plain("#000000",
                                      "[object flag]\nshape = mesh\nfile = flag.obj\n[lamp "
                                      "far]\nposition = 0 0 100\nintensity = 5000\n",
                                      "", QUALITY_LOW);
    assert_pixel(picture, MIDDLE / 2, MIDDLE / 2, (v3){0.5f, 0, 0});
    assert_pixel(picture, MIDDLE / 2, 3 * MIDDLE / 2, (v3){0, 0.5f, 0});
    assert_pixel(picture, 3 * MIDDLE / 2, MIDDLE, (v3){0, 0, 0.5f});
}
#else
TEST(a_mesh_is_drawn_with_its_texture_and_its_colour) {
    skip();
}
#endif

TEST(animated_smoke_shows_at_every_moment) {
    player opened = open_plain(
        "#ffffff", "",
        "[particles p]\nburst = 400\nlife = 4\nshape = sphere\nradius = 0.2\nsize = 1\nshading = "
        "smoke\ncolor = #000000\n"
        "texture = builtin:sprites/billows.png\ncolumns = 4\nrows = 4\nanimation = once\n");
    for (int i = 0; i < 7; i++) {
        run(rig_of(&opened), 0.5);
        assert_between(pixel_at(take_picture(&opened, SIDE, SIDE, QUALITY_HIGH), MIDDLE, MIDDLE)[0],
                       0, 60);
    }
    player_close(&opened);
}

TEST(glow_keeps_changing_far_above_white_heat) {
    static const int temperatures[] = {3000, 4500, 6500, 12000, 20000};
    for (int i = 0; i < COUNT_OF(temperatures); i++) {
        const v3 wanted = soot_glow((float)temperatures[i]);
        const float glow = 0.9f / maxf(wanted.x, wanted.z);
        char layer[256];
        snprintf(layer, sizeof layer,
                 "[particles p]\n" SQUARE "color = #000000\ntemperature = %d\nglow = %g\n",
                 temperatures[i], glow);
        assert_pixel(draw_plain("#000000", "", layer, QUALITY_HIGH), MIDDLE, MIDDLE,
                     v3_scale(wanted, glow));
    }
    assert_true(soot_glow(12000).z > soot_glow(12000).x && soot_glow(4500).z < soot_glow(4500).x);
}

TEST(many_large_textures_do_not_blur_the_first) {
    enum {
        LARGE = 1024
    };
    uint8_t *pixels = malloc(4 * LARGE * LARGE);
    for (int i = 0; i < LARGE * LARGE; i++) {
        memset(pixels + 4 * i, i % 2 ? 255 : 0, 3);
        pixels[4 * i + 3] = 254;
    }
    char layers[4096] = "";
    const image *pictures[2];
    for (int i = 0; i < 20; i++) {
        char name[16];
        snprintf(name, sizeof name, "large%d.png", i);
        assert_true(output_png(scratch_file(name, " "), &(image){pixels, LARGE, LARGE, false},
                               &(error){0}));
        snprintf(layers + strlen(layers), sizeof layers - strlen(layers),
                 "[particles p%d]\nburst = 1\nsize = %s\nsoftness = 0\ntexture = %s\n", i,
                 i == 0 ? "80" : "0.001\nposition = 0.9 0.9 1", name);
        if (i == 0 || i == 19) {
            pictures[i > 0] = draw_plain("#000000", "", layers, QUALITY_HIGH);
        }
    }
    free(pixels);
    assert_true(abs(pixel_at(pictures[0], MIDDLE + 1, MIDDLE)[0] -
                    pixel_at(pictures[0], MIDDLE + 5, MIDDLE)[0]) > 100);
    assert_between(mean_difference(pictures[0], pictures[1]), 0, 1);
}

TEST(an_object_casts_a_shadow) {
    double levels[2];
    for (int shadow = 0; shadow < 2; shadow++) {
        player opened = open_scene(
            scratch_file("roof.scene",
                         "format = 1\n[camera]\nposition = 0 1 0.1\ntarget = 0 0 0\n[stage]\nsun = "
                         "1 1 0\n[object ground]\n"
                         "[object ball]\nshape = sphere\nposition = 5 5 0\nshadow = %d\n",
                         shadow),
            NULL);
        levels[shadow] = mean_level(take_picture(&opened, 32, 32, QUALITY_HIGH), 0);
        player_close(&opened);
    }
    assert_between(levels[1], 0.1 * levels[0], 0.5 * levels[0]);
}

enum {
    BLOCKS = 3
};

// The mean light in each block of an image that is laid over black, from another decoder.
static void decode_blocks(const char *path, double blocks[BLOCKS * BLOCKS][3]) {
    char command[3 * FILE_PATH_MAX];
    snprintf(command, sizeof command,
             "ffmpeg -v error -i '%s' -vf format=rgba,scale=%d:%d:flags=neighbor -f rawvideo -",
             path, SIDE, SIDE);
    FILE *stream = popen(command, "r");
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t pixel[4];
        assert_int_equal(fread(pixel, 4, 1, stream), 1);
        for (int c = 0; c < 3; c++) {
            blocks[i / SIDE * BLOCKS / SIDE * BLOCKS + i % SIDE * BLOCKS / SIDE][c] +=
                pixel[c] * pixel[3] / 255.0 * BLOCKS * BLOCKS / (SIDE * SIDE);
        }
    }
    pclose(stream);
}

static void draw_each_image(const char *name) {
    char folder[FILE_PATH_MAX];
    snprintf(folder, sizeof folder, "%s", data_file(name));
    DIR *listing = opendir(folder);
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (entry->d_name[0] == '.') {
            continue;
        }
        char path[2 * FILE_PATH_MAX], layer[3 * FILE_PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name);
        snprintf(layer, sizeof layer,
                 "[particles p]\nburst = 1\nsize = 2\nfusion_background = 1\ntexture = %s\n", path);
        double expected[BLOCKS * BLOCKS][3] = {{0}};
        decode_blocks(path, expected);

        image blocks;
        assert_true(
            image_copy_within(draw_plain("#000000", "", layer, QUALITY_HIGH), BLOCKS, &blocks));
        for (int i = 0; i < 3 * BLOCKS * BLOCKS; i++) {
            const int block = i / 3, channel = i % 3;
            check_between(blocks.pixels[block * 4 + channel] - expected[block][channel], -8, 8,
                          entry->d_name, __FILE__, __LINE__);
        }
        image_free(&blocks);
    }
    closedir(listing);
}

TEST(other_peoples_sprites_draw) {
    draw_each_image("sprites");
    draw_each_image("pngsuite");
}

RUN_TESTS(CASE(alpha_and_additive_layers_blend_in_order_of_depth),
          CASE(a_puff_fades_out_where_it_meets_a_surface),
          CASE(white_on_black_fuses_with_no_dark_square), CASE(a_spark_is_stretched_along_its_path),
          CASE(a_ribbon_is_even_however_few_its_particles),
          CASE(a_sheet_plays_and_fades_from_picture_to_picture), CASE(debris_is_solid_and_tumbles),
          CASE(a_thermal_view_follows_plancks_law),
          CASE(smoke_at_half_size_does_not_smear_over_an_edge),
          CASE(a_panorama_is_wrapped_on_a_sphere),
          CASE(the_classic_explosion_is_white_inside_yellow_inside_red),
          CASE(smoke_shades_the_ground_and_fire_lights_it),
          CASE(a_mesh_is_drawn_with_its_texture_and_its_colour),
          CASE(animated_smoke_shows_at_every_moment),
          CASE(glow_keeps_changing_far_above_white_heat),
          CASE(many_large_textures_do_not_blur_the_first), CASE(an_object_casts_a_shadow),
          CASE(other_peoples_sprites_draw))
