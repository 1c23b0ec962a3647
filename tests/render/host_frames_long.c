// Whatever camera and framebuffer a host has, it gets the same effects.
#include "support/hosts.h"

static const host_target plain = {.depth_format = GL_DEPTH_COMPONENT24};

static const image *draw_behind_wall(player *of, lens_kind lens, host_target form, v3 wall) {
    const soot_draw_def def = look_at_scene(of, lens);
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    const host_target into = make_target(form, &def);
    add_wall(&into, &def, wall);
    assert_ok(soot_render(drawer, of->scene->world, &def));
    const image *drawn = read_target(&into);
    free_target(&into);
    soot_renderer_destroy(drawer);
    return drawn;
}

static void check_hiding(player *of, lens_kind lens, host_target form, v3 before, v3 behind) {
    const image *hidden = draw_behind_wall(of, lens, form, before);
    const image *shown = draw_behind_wall(of, lens, form, behind);
    assert_near(ink_between(hidden, 0, HOST_WIDTH / 2 - 1), 0, 0.01);
    assert_between(ink_between(shown, 0, HOST_WIDTH / 2 - 1), 1, 255);
    assert_within_share(ink_between(hidden, HOST_WIDTH / 2 + 1, HOST_WIDTH),
                        ink_between(shown, HOST_WIDTH / 2 + 1, HOST_WIDTH), 0.01);
}

TEST(the_hosts_solids_hide_effects_with_any_camera) {
    use_context(DESKTOP_GL);
    player fire = scene_at("fire", 1.5), hair = scene_at("hair", 0);
    set(rig_of(&hair), "hair.hairs", "4000");
    for (lens_kind lens = PERSPECTIVE; lens <= PARALLEL_REVERSED; lens++) {
        const host_target form = {.depth_format = lens == REVERSED_ENDLESS ? GL_DEPTH_COMPONENT32F
                                                                           : GL_DEPTH_COMPONENT24};
        check_hiding(&fire, lens, form, (v3){0, 1, 2.5f}, (v3){0, 1, -3});
        check_hiding(&hair, lens, form, (v3){0, 1.6f, 0.5f}, (v3){0, 1.6f, -1});
    }
    player_close(&fire);
    player_close(&hair);
}

TEST(the_hosts_solids_hide_effects_in_any_framebuffer) {
    static const host_target forms[] = {
        {.depth_format = GL_DEPTH_COMPONENT16},
        {.depth_format = GL_DEPTH24_STENCIL8, .samples = 4, .margin = 7},
        {.depth_format = GL_DEPTH_COMPONENT32F, .margin = 3}};
    player fire = scene_at("fire", 1.5);
    for (int i = 0; i < 2 * COUNT_OF(forms); i++) {
        use_context(i % 2 ? GL_ES : DESKTOP_GL);
        check_hiding(&fire, PERSPECTIVE, forms[i / 2], (v3){0, 1, 2.5f}, (v3){0, 1, -3});
    }
    player_close(&fire);
}

TEST(reversed_depth_changes_nothing) {
    static const char *const techniques[] = {"ribbons", "peeled", "cards", "msaa"};
    use_context(DESKTOP_GL);
    for (int i = 0; i < COUNT_OF(techniques); i++) {
        player opened = scene_at("hair", 0);
        set(rig_of(&opened), "hair.hairs", "4000");
        set(rig_of(&opened), "hair.technique", "%s", techniques[i]);
        soot_draw_def usual = look_at_scene(&opened, PERSPECTIVE),
                      reversed = look_at_scene(&opened, REVERSED_ENDLESS);
        usual.quality = reversed.quality = SOOT_QUALITY_LOW;
        const host_target form = {.depth_format = GL_DEPTH_COMPONENT32F};
        assert_near(
            mean_difference(draw_once(&opened, &usual, form), draw_once(&opened, &reversed, form)),
            0, 0.1);
        player_close(&opened);
    }
}

TEST(a_depth_texture_serves_a_framebuffer_that_has_no_depths) {
    use_context(DESKTOP_GL);
    player fire = scene_at("fire", 1.5);
    const image *expected = draw_behind_wall(&fire, PERSPECTIVE, plain, (v3){0, 1, 0});

    assert_true(ink_between(expected, 0, HOST_WIDTH) > 1);

    soot_draw_def def = look_at_scene(&fire, PERSPECTIVE);
    const host_target own = make_target(plain, &def);
    add_wall(&own, &def, (v3){0, 1, 0});
    def.depth_texture = own.depth;
    def.picture_texture = own.color;
    assert_near(mean_difference(draw_once(&fire, &def, (host_target){0}), expected), 0, 0);
    free_target(&own);
    player_close(&fire);
}

static double change_by_front(const player *blast, const soot_draw_def *def, int samples) {
    const host_target form = {.depth_format = GL_DEPTH_COMPONENT24, .samples = samples};
    set(rig_of(blast), "air_blast.refraction", "1");
    const image *with = draw_once(blast, def, form);
    set(rig_of(blast), "air_blast.refraction", "0");
    return mean_difference(with, draw_once(blast, def, form));
}

// Over a plain colour there is nothing to bend, and only its rim shows.
TEST(a_shock_front_shows_in_a_multisampled_picture) {
    use_context(DESKTOP_GL);
    player blast = scene_at("blast", 1.5);
    const soot_draw_def def = look_at_scene(&blast, PERSPECTIVE);
    const double read = change_by_front(&blast, &def, 0);
    assert_between(read, 0.05, 255);
    assert_within_share(change_by_front(&blast, &def, 4), read, 0.3);
    player_close(&blast);
}

static const image *draw_over_stripes(player *of, host_target form, const char *haze) {
    set(rig_of(of), "flame.haze", "%s", haze);
    const soot_draw_def def = look_at_scene(of, PERSPECTIVE);
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    const host_target into = make_target(form, &def);
    glEnable(GL_SCISSOR_TEST);
    for (int x = 0; x < HOST_WIDTH; x += 4) {
        glScissor(form.margin + x, form.margin, 2, HOST_HEIGHT);
        glClearBufferfv(GL_COLOR, 0, (const float[]){0, 1, 0, 1});
    }
    glDisable(GL_SCISSOR_TEST);
    assert_ok(soot_render(drawer, of->scene->world, &def));
    assert_int_equal(glGetError(), GL_NO_ERROR);
    const image *drawn = read_target(&into);
    free_target(&into);
    soot_renderer_destroy(drawer);
    return drawn;
}

TEST(heat_bends_a_multisampled_picture_of_any_format) {
    static const GLenum formats[] = {GL_RGBA8, GL_RGB8, GL_RGB10_A2};
    player fire = scene_at("fire", 1.5);
    use_context(DESKTOP_GL);
    const image *still = draw_over_stripes(&fire, plain, "0");
    const double bending = mean_difference(still, draw_over_stripes(&fire, plain, "1"));
    assert_between(bending, 0.2, 255);
    for (int i = 0; i < 2 * COUNT_OF(formats); i++) {
        use_context(i % 2 ? GL_ES : DESKTOP_GL);
        const host_target form = {formats[i / 2], GL_DEPTH_COMPONENT24, .samples = 4, .margin = 5};
        still = draw_over_stripes(&fire, form, "0");
        assert_within_share(mean_difference(still, draw_over_stripes(&fire, form, "1")), bending,
                            0.1);
    }
    player_close(&fire);
}

TEST(a_float_framebuffer_gets_light_with_no_curve) {
    use_context(DESKTOP_GL);
    const rig glow =
        rig_layer("burst = 1\nlife = 9\ngravity = 0\nsize = 1\nblend = additive\nbrightness = 20\n"
                  "color = #ff8000\ntexture = builtin:sprites/square.png\n");
    run(glow, 0.1);

    // Two metres across, with y running down, as a 2D game has it.
    const soot_draw_def def = {.size = sizeof def,
                               .view = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0.5f, 0, 0, 1},
                               .projection = {1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -0.1f, 0, 0, 0, 0, 1}};
    soot_renderer *drawer = make_renderer((soot_renderer_def){0});
    const host_target into = make_target((host_target){.color_format = GL_RGBA16F}, &def);
    assert_ok(soot_render(drawer, glow.world, &def));
    float inside[4], outside[4];
    glReadPixels(HOST_WIDTH * 3 / 4, HOST_HEIGHT / 2, 1, 1, GL_RGBA, GL_FLOAT, inside);
    glReadPixels(HOST_WIDTH / 4, HOST_HEIGHT / 2, 1, 1, GL_RGBA, GL_FLOAT, outside);
    assert_within_share(inside[0] - outside[0], 20, 0.01);
    assert_within_share(inside[1] - outside[1], 20 * 0.2159, 0.02);
    free_target(&into);
    soot_renderer_destroy(drawer);
    soot_destroy(glow.world);
}

RUN_TESTS(CASE(the_hosts_solids_hide_effects_with_any_camera),
          CASE(the_hosts_solids_hide_effects_in_any_framebuffer),
          CASE(reversed_depth_changes_nothing),
          CASE(a_depth_texture_serves_a_framebuffer_that_has_no_depths),
          CASE(a_shock_front_shows_in_a_multisampled_picture),
          CASE(heat_bends_a_multisampled_picture_of_any_format),
          CASE(a_float_framebuffer_gets_light_with_no_curve))
