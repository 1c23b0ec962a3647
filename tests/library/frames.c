// What a host gets to draw.
#include "base/blackbody.h"
#include "support/worlds.h"

TEST(everything_drawn_changes_between_steps) {
    const rig test =
        rig_layer("burst = 1\nlife = 2\nspeed = 20\nsize = 1\nsize_over_life = 0:1, "
                  "1:3\ncolor_over_life = 0:#ffffffff, 1:#ffffff00\n"
                  "spin = 90\nspin_over_life = 0:0, 1:2\ntemperature = 3000\nbuoyancy = 0");
    set(test, "world.step_rate", "30");
    soot_sprite before = frame_from(test, (v3){0, 0, 9}).sprites[0];
    for (int frame = 1; frame < 144; frame++) {
        run(test, 1.0 / 144);
        const soot_sprite now = frame_from(test, (v3){0, 0, 9}).sprites[0];
        const double t = frame / 144.0;
        assert_true(now.position.y > before.position.y && now.temperature < before.temperature);
        assert_near(now.position.y, 20 * t - 4.905 * t * t, 0.002);
        assert_near(now.size, 1 + t, 1e-4);
        assert_near(now.color[3] / 65535.0, 1 - t / 2, 1e-4);
        assert_near(now.angle * 360.0 / 65536, 45 * t * t, 0.02);
        before = now;
    }
    soot_destroy(test.world);
}

TEST(slow_motion_advances_every_frame_and_a_pause_holds_still) {
    const rig test = rig_layer("burst = 1\nspeed = 9");
    float before = 0;
    for (int frame = 0; frame < 100; frame++) {
        run(test, 0.1 / 60);
        const float height = frame_from(test, (v3){0, 0, 9}).sprites[0].position.y;
        run(test, 0);
        assert_true(height > before &&
                    frame_from(test, (v3){0, 0, 9}).sprites[0].position.y == height);
        before = height;
    }
    soot_destroy(test.world);
}

TEST(a_life_within_one_step_is_drawn_for_just_that_time) {
    const rig test = rig_layer("burst = 1\nstart = 0.0045\nlife = 0.006\nspeed = 100\ngravity = 0");
    for (int ms = 1; ms < 16; ms++) {
        run(test, 0.001);
        const soot_sprite sprite = frame_from(test, (v3){0, 0, 9}).sprites[0];
        assert_int_equal(sprite.size > 0, ms >= 5 && ms <= 10);
        assert_near(sprite.position.y, 0.1 * (ms - 4.5), 1e-4);
    }
    soot_destroy(test.world);
}

#define CLOUD "burst = 30000\nshape = sphere\nradius = 3\n"

TEST(all_layers_share_one_order_from_any_side) {
    const rig test = rig_layer(CLOUD "[particles glow]\n" CLOUD "blend = additive");
    for (int view = 0; view < 8; view++) {
        const v3 eye = {9 * sin_turns((float)view / 8), 2, 9 * cos_turns((float)view / 8)};
        const soot_frame frame = frame_from(test, eye);
        size_t additive = frame.materials[frame.sprites[0].material].additive;
        for (size_t i = 1; i < frame.sprite_count; i++) {
            assert_between(v3_dot(v3_sub(frame.sprites[i].position, frame.sprites[i - 1].position),
                                  v3_unit(eye)),
                           -5e-6, 1);
            additive += frame.materials[frame.sprites[i].material].additive;
        }
        assert_true(frame.sorted);
        assert_int_equal(frame.batch_count, 1);
        assert_int_equal(frame.sprite_count, 60000);
        assert_int_equal(additive, 30000);
    }
    set(test, "p.blend", "additive");
    assert_false(frame_from(test, (v3){0, 0, 9}).sorted);
    soot_destroy(test.world);
}

TEST(equal_depths_keep_their_order_of_birth) {
    // Deaths shuffle the pool. Size grows with age, so the order of birth is that of falling size.
    const rig test = rig_layer("rate = 3000\nlife = 1\nshape = box\nextent = 4 4 0\ngravity = "
                               "0\nsize_over_life = 0:1, 1:2");
    run(test, 2.5);
    const soot_frame frame = frame_from(test, (v3){0, 0, 9});
    float before = INFINITY;
    for (size_t i = 0; i < frame.sprite_count; i++) {
        if (frame.sprites[i].size > 0) {
            assert_true(frame.sprites[i].size < before);
            before = frame.sprites[i].size;
        }
    }
    assert_near(before, 0.1, 1e-3);
    soot_destroy(test.world);
}

static void check_with_and_without_details(rig test, double sprites) {
    soot_frame frames[2];
    void *buffers[2];
    for (uint32_t details = 0; details < 2; details++) {
        const soot_view view = {
            sizeof view, {0, 0, 9}, {0, 0, -1}, {0, 1, 0}, .wants_details = details};
        const size_t bytes = soot_frame_bytes(test.world, &view);
        buffers[details] = malloc(bytes);
        frames[details] = (soot_frame){.size = sizeof(soot_frame)};
        assert_ok(soot_prepare(test.world, &view, buffers[details], bytes, &frames[details]));
    }

    assert_true(!frames[0].details && frames[1].details);
    assert_within_share((double)frames[0].sprite_count, sprites, 0.03);
    assert_int_equal(frames[0].sprite_count, frames[1].sprite_count);
    assert_memory_equal(frames[0].sprites, frames[1].sprites,
                        frames[0].sprite_count * sizeof(soot_sprite));
    free(buffers[0]);
    free(buffers[1]);
}

// Without details, sprites take another way through the sort.
TEST(details_do_not_change_the_sprites_or_their_order) {
    const rig test = rig_layer("rate = 9000\nlife = 0.5..1\nspread = 40\nspeed = 1..5\nspin = 90\n"
                               "[particles none]\n[particles few]\nburst = 3\nlife = 9\n"
                               "[particles still]\nburst = 5001\nlife = 9\ngravity = 0");
    run(test, 1.507);
    check_with_and_without_details(test, 9000 * 0.75 + 5004);
    soot_destroy(test.world);
}

TEST(a_frame_too_large_for_the_cache_is_written_the_same) {
    const rig test = rig_layer("burst = 3\nblend = additive\n[particles many]\nburst = 300005\n"
                               "spread = 40\nspeed = 1..5\nblend = additive");
    run(test, 0.02);
    check_with_and_without_details(test, 300008);
    set(test, "many.blend", "alpha");
    check_with_and_without_details(test, 300008);
    soot_destroy(test.world);
}

TEST(smoke_shadows_itself) {
    const rig test = rig_layer(
        "burst = 3000\nshape = box\nextent = 4 4 4\nsize = 0.5\nthickness = 0.2\nshading = smoke");
    const soot_grid light = frame_from(test, (v3){0, 0, 20}).volumes[0].light;
    const int middle = light.width / 2 + light.depth / 2 * light.width * light.height;
    double depth = 0;
    int sun = 255;
    for (int y = light.height - 2; y > 0; y--) {
        const uint8_t *cell = light.cells + 4 * (size_t)(middle + y * light.width);
        assert_true(cell[0] <= sun);
        sun = cell[0];
        depth += 4 * pow(cell[3] / 255.0, 2);
    }

    // 3000 billows, each of 0.35 x 0.2 x 0.5^2 m2, over 16 m2. One column holds only a few.
    assert_within_share(depth, 3000 * 0.35 * 0.2 * 0.25 / 16, 0.25);
    assert_between(sun / 255.0, exp(-depth), 0.3);
    soot_destroy(test.world);
}

TEST(the_flow_of_flames_is_the_air_going_past_them) {
    const rig test = rig_layer("rate = 4000\nlife = 1\nradius = 0.5\nshape = disc\ngravity = 0\n"
                               "drag = 500\ncollide = off\nsize = 0.3\nshading = flame");
    assert_ok(soot_set(test.world, SOOT_WORLD, "world.wind", "2 0 0"));
    run(test, 1);
    const v3 in_wind = frame_from(test, (v3){0, 0, 6}).volumes[0].flow_mean;
    assert_near(v3_length(v3_sub(in_wind, (v3){2, 0, 0})), 0, 0.05);

    assert_ok(soot_set_velocity(test.world, test.effect, (v3){0, 1, 0}, (v3){0}));
    run(test, 1);
    const v3 carried = frame_from(test, (v3){0, 0, 6}).volumes[0].flow_mean;
    assert_near(v3_length(v3_sub(carried, (v3){2, -1, 0})), 0, 0.05);
    soot_destroy(test.world);
}

TEST(a_black_body_has_the_colour_that_plancks_law_gives) {
    static const double locus[][3] = {
        {1000, 0.6528, 0.3445}, {1200, 0.6250, 0.3675}, {1500, 0.5857, 0.3931},
        {1800, 0.5492, 0.4082}, {2000, 0.5267, 0.4133}, {2500, 0.4770, 0.4137},
        {2856, 0.4475, 0.4074}, {3000, 0.4369, 0.4041}, {4000, 0.3804, 0.3767},
        {5000, 0.3451, 0.3516}, {6000, 0.3221, 0.3318}, {6500, 0.3135, 0.3236}};
    for (int i = 0; i < COUNT_OF(locus); i++) {
        const chromaticity found = blackbody_chromaticity((float)locus[i][0]);
        assert_near(found.x, locus[i][1], 0.002);
        assert_near(found.y, locus[i][2], 0.002);
    }
    const v3 glow = soot_glow(3000);
    assert_near(glow.y / glow.x, 0.477, 0.005);
    assert_near(glow.z / glow.x, 0.154, 0.005);
    assert_true(v3_is_zero(soot_glow(603)));
}

// With no view these two are sorted together, and with one they are sorted apart.
TEST(a_buffer_for_no_view_is_enough_for_any) {
    const rig test = rig_with(NULL, "[particles streak]\nburst = 1\nstretch = 0.1\n"
                                    "[particles dot]\nburst = 1\nposition = 3 0 0\n");
    soot_step(test.world);
    const soot_view view = {.size = sizeof view,
                            .eye = {0, 0, 6},
                            .forward = {0, 0, -1},
                            .up = {0, 1, 0},
                            .tan_half_fov = {0.7f, 0.4f}};
    const size_t bytes = soot_frame_bytes(test.world, NULL);
    void *buffer = malloc(bytes);
    soot_frame frame = {.size = sizeof frame};
    assert_ok(soot_prepare(test.world, &view, buffer, bytes, &frame));
    assert_int_equal(frame.sprite_count, 2);
    assert_int_equal(frame.detail_count, 1);
    free(buffer);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(a_buffer_for_no_view_is_enough_for_any),
          CASE(everything_drawn_changes_between_steps),
          CASE(slow_motion_advances_every_frame_and_a_pause_holds_still),
          CASE(a_life_within_one_step_is_drawn_for_just_that_time),
          CASE(all_layers_share_one_order_from_any_side),
          CASE(equal_depths_keep_their_order_of_birth),
          CASE(details_do_not_change_the_sprites_or_their_order),
          CASE(a_frame_too_large_for_the_cache_is_written_the_same), CASE(smoke_shadows_itself),
          CASE(the_flow_of_flames_is_the_air_going_past_them),
          CASE(a_black_body_has_the_colour_that_plancks_law_gives))
