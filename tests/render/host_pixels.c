// A host with plain pixels and no OpenGL.
#include "support/hosts.h"

enum {
    COUNT = HOST_WIDTH * HOST_HEIGHT,
    MARGIN = 5
};

typedef struct sheet {
    uint8_t bytes[HOST_HEIGHT][HOST_WIDTH][4];
    float depths[HOST_HEIGHT][HOST_WIDTH];
} sheet;

static void render(const player *of, const soot_draw_def *def) {
    soot_renderer *drawer;
    assert_int_equal(soot_renderer_create(&(soot_renderer_def){sizeof(soot_renderer_def)}, &drawer),
                     SOOT_OK);
    if (soot_render(drawer, of->scene->world, def) != SOOT_OK) {
        fail_msg("%s", soot_renderer_error(drawer));
    }
    soot_renderer_destroy(drawer);
}

// Over the same dark blue as a target of OpenGL's. The picture is of `into`.
static image draw_over_blue(const player *of, soot_draw_def def, sheet *into) {
    const host_target empty = make_target((host_target){0}, &def);
    memcpy(into->bytes, read_target(&empty)->pixels, sizeof into->bytes);
    free_target(&empty);
    def.pixels.color = into->bytes;
    def.pixels.width = HOST_WIDTH;
    def.pixels.height = HOST_HEIGHT;
    render(of, &def);
    return (image){.pixels = into->bytes[0][0], .width = HOST_WIDTH, .height = HOST_HEIGHT};
}

static void fill_depths(sheet *into, float left_half, float right_half) {
    for (int i = 0; i < COUNT; i++) {
        into->depths[i / HOST_WIDTH][i % HOST_WIDTH] =
            i % HOST_WIDTH < HOST_WIDTH / 2 ? left_half : right_half;
    }
}

TEST(any_camera_gives_what_opengl_gives) {
    static sheet own;
    use_context(DESKTOP_GL);
    player opened = scene_at("explosion", 0.6);
    for (lens_kind lens = PERSPECTIVE; lens <= PARALLEL_REVERSED; lens++) {
        const soot_draw_def def = look_at_scene(&opened, lens);
        const image drawn = draw_over_blue(&opened, def, &own);
        const image *by_gl =
            draw_once(&opened, &def, (host_target){.depth_format = GL_DEPTH_COMPONENT32F});
        assert_between(ink_between(&drawn, 0, HOST_WIDTH), 2, 255);
        assert_between(likeness(&drawn, by_gl), 36, 200);
    }
    player_close(&opened);
}

TEST(the_hosts_depths_hide_what_is_behind_them) {
    static sheet own;
    use_context(DESKTOP_GL);
    player opened = scene_at("explosion", 0.6);
    for (lens_kind lens = PERSPECTIVE; lens <= PARALLEL_REVERSED; lens++) {
        soot_draw_def def = look_at_scene(&opened, lens);
        fill_depths(&own, def.reversed_depth ? 0.99f : 0.01f, def.reversed_depth ? 0 : 1);
        def.pixels.depth = own.depths[0];
        const image drawn = draw_over_blue(&opened, def, &own);
        assert_near(ink_between(&drawn, 0, HOST_WIDTH / 2), 0, 0);
        assert_between(ink_between(&drawn, HOST_WIDTH / 2, HOST_WIDTH), 2, 255);
    }
    player_close(&opened);
}

TEST(mesh_particles_leave_their_depths) {
    static sheet own;
    use_context(DESKTOP_GL);
    scratch_file("rock.soot", "format = 1\n[particles rock]\nburst = 1\nsize = 1\ngravity = 0\n"
                              "speed = 0\nmesh = builtin:models/fragment.model\n");
    player opened = scene_at(scratch_file("rock.scene", "format = 1\n[camera]\nposition = 0 0 5\n"
                                                        "target = 0 0 0\n[place it]\n"
                                                        "effect = rock.soot\n"),
                             0.1);
    soot_draw_def def = look_at_scene(&opened, PARALLEL);
    fill_depths(&own, 1, 1);
    def.pixels.depth = own.depths[0];
    draw_over_blue(&opened, def, &own);

    // That view runs from 0.25 m to 20 m.
    assert_between(0.25 + 19.75 * own.depths[HOST_HEIGHT / 2][HOST_WIDTH / 2], 4.2, 5);
    assert_near(own.depths[2][2], 1, 0);
    player_close(&opened);
}

// Blue first, with wider rows that run upward, by Vulkan's matrix.
TEST(any_layout_gives_the_same_picture_and_nothing_beside_it_changes) {
    static sheet plain;
    static uint8_t other[HOST_HEIGHT][HOST_WIDTH + MARGIN][4];
    memset(&plain, 40, sizeof plain);
    memset(other, 40, sizeof other);
    player opened = scene_at("explosion", 0.6);
    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    def.pixels = (soot_pixels){plain.bytes, HOST_WIDTH, HOST_HEIGHT};
    render(&opened, &def);

    for (int column = 0; column < 16; column += 4) {
        def.projection[column + 1] *= -1;
        def.projection[column + 2] = (def.projection[column + 2] + def.projection[column + 3]) / 2;
    }
    def.pixels = (soot_pixels){other,
                               HOST_WIDTH,
                               HOST_HEIGHT,
                               SOOT_PIXELS_BGRA,
                               HOST_WIDTH + MARGIN,
                               .bottom_first = true,
                               .depth_from_zero = true,
                               .y_runs_down = true};
    render(&opened, &def);

    int changed = 0;
    for (int y = 0; y < HOST_HEIGHT; y++) {
        for (int i = 0; i < 3 * (HOST_WIDTH + MARGIN); i++) {
            const int x = i / 3, expected = x < HOST_WIDTH ? plain.bytes[y][x][i % 3] : 40;
            assert_near(other[HOST_HEIGHT - 1 - y][x][2 - i % 3], expected, x < HOST_WIDTH ? 1 : 0);
            changed += expected != 40;
        }
    }
    assert_between(changed, 0.1 * COUNT, 3 * COUNT);
    player_close(&opened);
}

TEST(floats_get_light_by_the_blending_equation) {
    static float light[HOST_HEIGHT][HOST_WIDTH][4];
    scratch_file("pane.soot", "format = 1\n[particles pane]\nburst = 1\nsize = 1\ngravity = 0\n"
                              "speed = 0\ntexture = builtin:sprites/square.png\n"
                              "color = 1 0 0 0.25\nbrightness = 8\n");
    player opened = scene_at(scratch_file("pane.scene", "format = 1\n[camera]\nposition = 0 0 5\n"
                                                        "target = 0 0 0\n[place it]\n"
                                                        "effect = pane.soot\n"),
                             0.1);
    float *middle = light[HOST_HEIGHT / 2][HOST_WIDTH / 2];
    middle[1] = 4;
    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    def.pixels = (soot_pixels){light, HOST_WIDTH, HOST_HEIGHT, SOOT_PIXELS_FLOAT};
    render(&opened, &def);
    assert_near(middle[0], 0.25 * 8, 0.02);
    assert_near(middle[1], 0.75 * 4, 0.02);
    assert_near(middle[3], 0.25, 0.002);
    player_close(&opened);
}

TEST(pixels_that_cannot_be_drawn_into_are_refused) {
    static sheet own;
    const soot_pixels bad[] = {{NULL, 8, 8},
                               {own.bytes, 0, 8},
                               {own.bytes, 8, -1},
                               {own.bytes, 16385, 1},
                               {own.bytes, 8, 8, .stride = 7},
                               {own.bytes, 8, 8, .format = (soot_pixel_format)3}};
    player opened = scene_at("torch", 0.1);
    soot_renderer *drawer;
    soot_renderer_create(&(soot_renderer_def){sizeof(soot_renderer_def)}, &drawer);
    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    for (int i = 0; i < COUNT_OF(bad); i++) {
        def.pixels = bad[i];
        assert_int_not_equal(soot_render(drawer, opened.scene->world, &def), SOOT_OK);
        assert_non_null(strstr(soot_renderer_error(drawer), "pixels"));
    }
    soot_renderer_destroy(drawer);
    player_close(&opened);
}

// Lambert's law and the inverse square, for 11 points: more than one vector, and less than two.
TEST(the_hosts_surfaces_are_lit_by_a_lamp) {
    static sheet own;
    float x[11], zeros[11] = {0}, ones[11], light[3][12] = {{0}};
    for (int i = 0; i < COUNT_OF(x); i++) {
        x[i] = (float)i;
        ones[i] = 1;
    }
    player opened = open_scene(scratch_file("empty.scene", "format = 1\n"), NULL);
    soot_draw_def def = look_at_scene(&opened, PERSPECTIVE);
    def.sun_light = def.ambient_light = v3_all(0);
    def.lamps = &(soot_lamp){.position = {0, 2, 0}, .intensity = {8, 0, 0}};
    def.lamp_count = 1;
    def.pixels = (soot_pixels){own.bytes, HOST_WIDTH, HOST_HEIGHT};

    soot_renderer *drawer;
    soot_renderer_create(&(soot_renderer_def){sizeof(soot_renderer_def)}, &drawer);
    const soot_surfaces floor = {sizeof floor,       COUNT_OF(x),
                                 {x, zeros, zeros},  {zeros, ones, zeros},
                                 {ones, ones, ones}, {light[0], light[1], light[2]}};
    assert_int_not_equal(soot_render_light(drawer, &floor), SOOT_OK);
    assert_int_equal(soot_render_begin(drawer, opened.scene->world, NULL, &def), SOOT_OK);
    assert_int_equal(soot_render_light(drawer, &floor), SOOT_OK);
    for (int i = 0; i < COUNT_OF(x); i++) {
        const double expected = 8 * 2 / pow(4 + i * i, 1.5);
        assert_near(light[0][i], expected, 0.01 * expected);
        assert_near(light[1][i], 0, 0);
    }
    assert_near(light[0][11], 0, 0);
    soot_renderer_destroy(drawer);
    player_close(&opened);
}

RUN_TESTS(CASE(any_camera_gives_what_opengl_gives), CASE(the_hosts_depths_hide_what_is_behind_them),
          CASE(mesh_particles_leave_their_depths),
          CASE(any_layout_gives_the_same_picture_and_nothing_beside_it_changes),
          CASE(floats_get_light_by_the_blending_equation),
          CASE(pixels_that_cannot_be_drawn_into_are_refused),
          CASE(the_hosts_surfaces_are_lit_by_a_lamp))
