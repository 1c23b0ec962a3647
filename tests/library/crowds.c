// What many instances cost in memory and in a frame.
#include "support/worlds.h"

#define BOUNCER                                                                  \
    "[particles ball]\nburst = 1\nlife = 12\nposition = 0 0.3 0\nbounce = 0.9\n" \
    "[particles dust]\nparent = ball\nwhen = contact\nburst = 50\nlife = 12\ncollide = off\n"
#define TORCH                                                                                 \
    "[particles flame]\nrate = 100\nlife = 0.5\nburn_time = 0.4\ngravity = -0.3\nsize = "     \
    "0.12\nshading = flame\nglow = 1\n"                                                       \
    "[particles smoke]\nrate = 8\nlife = 2\nspeed = 0.6\ngravity = 0\nsize = 0.3\nshading = " \
    "smoke\n"

static int allocations;

static void *count_allocation(void *unused, size_t bytes) {
    (void)unused;
    allocations++;
    return malloc(bytes);
}

static void release(void *unused, void *memory) {
    (void)unused;
    free(memory);
}

static const soot_world_def counted = {
    .size = sizeof counted, .allocate = count_allocation, .release = release};

static soot_view view_along(float z) {
    return (soot_view){.size = sizeof(soot_view),
                       .eye = {0, 1, 40},
                       .forward = {0, 0, z},
                       .up = {0, 1, 0},
                       .tan_half_fov = {0.8f, 0.45f},
                       .sun = {0, 1, 0}};
}

// The counts in the frame, which is gone.
static soot_frame count_frame(rig on, soot_view view, size_t *bytes) {
    soot_frame frame = {.size = sizeof frame};
    *bytes = soot_frame_bytes(on.world, &view);
    void *buffer = malloc(*bytes);
    assert_ok(soot_prepare(on.world, &view, buffer, *bytes, &frame));
    free(buffer);
    return frame;
}

TEST(playing_allocates_nothing_once_warm) {
    const rig asset = rig_asset(&counted, "[particles p]\nburst = 30\nlife = 0.5\nspeed = 3");
    for (int step = 0; step < 240; step++) {
        allocations = step == 120 ? 0 : allocations;
        play(asset, (soot_play_def){0});
        assert_ok(soot_step(asset.world));
    }
    assert_int_equal(allocations, 0);
    soot_destroy(asset.world);
}

TEST(an_instance_takes_under_512_bytes_besides_its_particles) {
    const rig asset =
        rig_asset(NULL, "[particles a]\nmax = 0\n[particles b]\nmax = 0\n[particles c]\nmax = 0");
    const size_t before = info_of(asset).bytes;
    for (int i = 0; i < 1000; i++) {
        play(asset, (soot_play_def){0});
    }
    assert_between((double)(info_of(asset).bytes - before) / 1000, 1, 511);
    soot_destroy(asset.world);
}

TEST(a_layer_grows_unless_it_has_a_max_or_a_reservation) {
    enum {
        GROWS,
        HAS_MAX,
        IS_RESERVED
    };
    for (int kind = GROWS; kind <= IS_RESERVED; kind++) {
        const rig asset = rig_asset(&counted, kind == HAS_MAX ? BOUNCER "max = 300" : BOUNCER);
        add_shape(asset, SOOT_PLANE, v3_all(0), v3_all(0), 0);
        if (kind == IS_RESERVED) {
            assert_ok(soot_reserve(asset.world, asset.effect, 2));
            allocations = 0;
        }
        const rig played = play(asset, (soot_play_def){0});
        play(asset, (soot_play_def){0});
        allocations = kind == IS_RESERVED ? allocations : 0;
        run(asset, 8);
        const soot_layer_info dust = layer_of(played, 1);
        assert_true(dust.born + dust.dropped >= 1500);
        assert_int_equal(dust.dropped == 0, kind == GROWS);
        assert_int_equal(allocations > 0, kind == GROWS);
        soot_destroy(asset.world);
    }
}

TEST(under_a_budget_the_least_visible_give_way_first) {
    const rig asset =
        rig_asset(NULL, "[particles p]\nrate = 1000\nlife = 1\nspeed = 1\ngravity = 0");
    const rig behind = play(asset, (soot_play_def){.pose.position.z = 50}),
              far = play(asset, (soot_play_def){.pose.position.z = -200}),
              near = play(asset, (soot_play_def){.pose.position.z = 35});
    const soot_view view = view_along(-1);
    assert_ok(soot_set_budget(asset.world, 1500, &view));
    for (int step = 0; step < 180; step++) {
        assert_ok(soot_step(asset.world));
        assert_true(info_of(asset).particles <= 1500);
    }
    assert_int_equal(layer_of(near, 0).dropped, 0);
    assert_between(layer_of(far, 0).alive, 400, 520);
    assert_between(layer_of(behind, 0).alive, 0, 50);
    soot_destroy(asset.world);
}

TEST(small_effects_share_batches_and_unseen_ones_are_not_prepared) {
    const rig asset = rig_asset(NULL, TORCH);
    for (int i = 0; i < 200; i++) {
        const int row = i / 20;
        play(asset,
             (soot_play_def){.pose.position = {(float)(i % 20 - 10) * 2, 0, (float)row * -3}});
    }
    run(asset, 3);
    size_t bytes, bytes_away;
    const soot_frame seen = count_frame(asset, view_along(-1), &bytes),
                     away = count_frame(asset, view_along(1), &bytes_away);
    assert_true(seen.sprite_count > 200 * 20);
    assert_between(seen.batch_count, 1, 50);
    assert_between(bytes, 1, 5e6);
    assert_int_equal(away.sprite_count, 0);
    assert_between(bytes_away, 1, bytes / 50.0);
    soot_destroy(asset.world);
}

TEST(a_trail_makes_an_effect_no_larger_until_it_moves) {
    const rig asset = rig_asset(NULL, TORCH "rate_per_meter = 200\n");
    soot_id torches[40];
    for (int i = 0; i < COUNT_OF(torches); i++) {
        torches[i] = play(asset, (soot_play_def){.pose.position.x = (float)i - 20}).effect;
    }
    run(asset, 2);
    size_t bytes;
    assert_between(count_frame(asset, view_along(-1), &bytes).batch_count, 1, 20);

    // Each now has grids, and so batches, of its own.
    for (int i = 0; i < COUNT_OF(torches); i++) {
        assert_ok(
            soot_move(asset.world, torches[i], (soot_pose){.position = {(float)i - 20, 0.1f, 0}}));
    }
    run(asset, 0.1);
    assert_true(count_frame(asset, view_along(-1), &bytes).batch_count >= COUNT_OF(torches));
    soot_destroy(asset.world);
}

TEST(sparks_pay_for_a_billow_only_where_they_overlap_it) {
    const rig sparks = rig_layer("burst = 10000\nspread = 30\nspeed = 4..8\nblend = additive");
    run(sparks, 0.3);
    size_t alone, beside, behind;
    count_frame(sparks, view_along(-1), &alone);

    static const char smoke[] = "format = 1\n[particles p]\nburst = 1\nsize = 1\ngravity = "
                                "0\nshading = smoke\nposition = 20 1 0";
    rig billow = {sparks.world, 0};
    assert_ok(add_text(sparks.world, smoke, strlen(smoke), &billow.effect));
    run(sparks, 0.1);
    assert_between(count_frame(sparks, view_along(-1), &beside).detail_count, 1, 2);
    assert_between(beside, alone, 1.2 * (double)alone);

    assert_ok(soot_teleport(sparks.world, billow.effect, (soot_pose){.position.x = -20}));
    assert_ok(soot_restart(sparks.world));
    run(sparks, 0.3);
    assert_true(count_frame(sparks, view_along(-1), &behind).detail_count > 10000);
    soot_destroy(sparks.world);
}

RUN_TESTS(CASE(playing_allocates_nothing_once_warm),
          CASE(an_instance_takes_under_512_bytes_besides_its_particles),
          CASE(a_layer_grows_unless_it_has_a_max_or_a_reservation),
          CASE(under_a_budget_the_least_visible_give_way_first),
          CASE(small_effects_share_batches_and_unseen_ones_are_not_prepared),
          CASE(a_trail_makes_an_effect_no_larger_until_it_moves),
          CASE(sparks_pay_for_a_billow_only_where_they_overlap_it))
