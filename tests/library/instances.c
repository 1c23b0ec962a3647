// Assets, and the instances that are played from them.
#include "base/random.h"
#include "support/worlds.h"

#define SPARKS "[particles p]\nburst = 20\nlife = 1\nspread = 40\nspeed = 2..5\ndrag = 0.5\n"
#define JET "[particles p]\nrate = 100\nlife = 1\nspread = 40\nspeed = 2..5\n"

static v3 first_position(rig of) {
    return particles_of(of, 0, &(size_t){0})[0].position;
}

static float apart(v3 a, v3 b) {
    return v3_length(v3_sub(a, b));
}

TEST(it_removes_itself_after_its_delayed_layers_and_their_children) {
    const rig asset = rig_asset(
        NULL, SPARKS "[particles late]\nstart = 2\nburst = 1\nlife = 1\n"
                     "[particles child]\nparent = late\nwhen = death\nburst = 3\nlife = 1");
    const rig played = play(asset, (soot_play_def){0}),
              kept = play(asset, (soot_play_def){.stays = true});
    run(asset, 3.9);
    assert_true(soot_is_playing(asset.world, played.effect));
    assert_int_equal(layer_of(played, 2).alive, 3);
    run(asset, 0.2);
    assert_false(soot_is_playing(asset.world, played.effect) ||
                 soot_is_playing(asset.world, kept.effect));
    assert_int_equal(info_of(asset).effects, 1);

    // Its place is taken again, under another id.
    play(asset, (soot_play_def){0});
    assert_int_equal(soot_stop(asset.world, played.effect), SOOT_STALE_ID);
    soot_destroy(asset.world);
}

TEST(each_play_differs_unless_it_has_a_seed) {
    v3 found[2][4];
    for (int world = 0; world < 2; world++) {
        const rig asset = rig_asset(NULL, SPARKS);
        for (int i = 0; i < 4; i++) {
            const rig played = play(asset, (soot_play_def){.seed = i < 2 ? 0 : 7});
            run(asset, 0.5);
            found[world][i] = first_position(played);
            run(asset, 1);
        }
        soot_destroy(asset.world);
    }
    assert_true(apart(found[0][0], found[0][1]) > 0.01f);
    assert_near(apart(found[0][2], found[0][3]), 0, 1e-6);
    assert_memory_equal(found[0], found[1], sizeof found[0]);
}

TEST(it_can_be_paused_hidden_and_stopped) {
    const rig asset = rig_asset(NULL, JET);
    const rig played = play(asset, (soot_play_def){.seed = 1}),
              twin = play(asset, (soot_play_def){.seed = 1});
    run(asset, 0.5);
    assert_ok(soot_pause(asset.world, played.effect, true));
    const v3 at_pause = first_position(played);
    run(asset, 0.25);
    assert_near(apart(first_position(played), at_pause), 0, 0);
    const v3 later = first_position(twin);
    assert_ok(soot_pause(asset.world, played.effect, false));
    assert_ok(soot_hide(asset.world, twin.effect, true));
    run(asset, 0.25);
    assert_near(apart(first_position(played), later), 0, 1e-4);
    assert_int_equal(frame_from(asset, (v3){0, 0, 9}).sprite_count, layer_of(played, 0).alive);
    assert_near(layer_of(twin, 0).born, 100, 1);

    assert_ok(soot_stop(asset.world, played.effect));
    run(asset, 0.5);
    assert_near(layer_of(played, 0).alive, 50, 2);
    run(asset, 0.6);
    assert_false(soot_is_playing(asset.world, played.effect));
    soot_destroy(asset.world);
}

TEST(its_bounds_hold_its_particles_closely) {
    const rig asset = rig_asset(NULL, SPARKS);
    const rig played = play(asset, (soot_play_def){.pose.position = {50, 0, 0}});
    play(asset, (soot_play_def){0});
    run(asset, 0.5);
    bounds given, found = bounds_empty();
    assert_ok(soot_get_bounds(asset.world, played.effect, &given.low, &given.high));
    size_t count;
    const soot_particle *all = particles_of(played, 0, &count);
    for (size_t i = 0; i < count; i++) {
        found = bounds_including(found, all[i].position);
    }
    for (int axis = 0; axis < 3; axis++) {
        assert_between(v3_axis(v3_sub(found.low, given.low), axis), all[0].size / 2, 0.3);
        assert_between(v3_axis(v3_sub(given.high, found.high), axis), all[0].size / 2, 0.3);
    }
    soot_destroy(asset.world);
}

TEST(a_larger_one_is_the_same_but_larger) {
    static const char *const effects[] = {
        SPARKS "turbulence = 2",
        "[particles p]\nburst = 50\nshape = sphere\nradius = 0.5\ngravity = 0\ndrag = 5\nheat = "
        "3000\n[air]\ncell = 0.25\nextent = 4 4 4",
        "[hair h]\nstrands = 20\npoints = 8\nhairs = 100",
        "[gas g]\ncount = 216\nextent = 2 2 2\nenergy = 1e6\ntime_scale = 0.002",
    };
    for (int i = 0; i < COUNT_OF(effects); i++) {
        const rig asset = rig_asset(NULL, effects[i]);
        set(asset, "world.wind", "1 0 0");
        const rig small = play(asset, (soot_play_def){.seed = 3, .stays = true}),
                  large = play(asset, (soot_play_def){.seed = 3, .scale = 4, .stays = true});
        soot_particle start[256], end[256];
        size_t count;
        const soot_particle *now = particles_of(small, 0, &count);
        memcpy(start, now, count * sizeof *now);
        run(asset, 0.5);
        memcpy(end, particles_of(small, 0, &(size_t){0}), count * sizeof *now);

        now = particles_of(large, 0, &(size_t){0});
        double moved = 0, misfit = 0;
        for (size_t n = 0; n < count; n++) {
            moved += apart(end[n].position, start[n].position);
            misfit += apart(v3_scale(now[n].position, 0.25f), end[n].position);
            assert_near(now[n].size, 4 * end[n].size, 0.01 * now[n].size);
        }
        assert_between(misfit / moved, 0, 0.01);
        soot_destroy(asset.world);
    }
}

TEST(a_time_scale_and_a_prewarm_set_its_own_clock) {
    const rig asset = rig_asset(NULL, "[particles p]\nburst = 1\nlife = 9");
    set(asset, "world.gravity", "0 -10 0");
    const rig slow = play(asset, (soot_play_def){.time_scale = 0.5f}),
              warm = play(asset, (soot_play_def){.prewarm = 2});
    assert_near(only_particle(warm).position.y, -20, 0.01);
    run(asset, 2);
    assert_near(only_particle(slow).position.y, -5, 0.01);
    assert_near(only_particle(warm).position.y, -80, 0.01);
    soot_destroy(asset.world);
}

TEST(a_fire_tinted_blue_gives_blue_light) {
    const rig asset =
        rig_asset(NULL, "[particles p]\nrate = 200\nburn_time = 0.8\nsize = 0.3\nshading = "
                        "flame\nglow = 1\nlight = 1\nshape = sphere\nradius = 0.1\ngravity = 0");
    const rig played = play(asset, (soot_play_def){.prewarm = 1});
    const v3 warm = frame_from(asset, (v3){0, 0, 3}).lights[0].intensity;
    assert_ok(soot_set_tint(asset.world, played.effect, (float[]){0.2f, 0.4f, 1, 1}));
    const v3 blue = frame_from(asset, (v3){0, 0, 3}).lights[0].intensity;
    assert_true(warm.x > 5 * warm.z && blue.z > 5 * blue.y && blue.y > blue.x);
    assert_within_share(blue.z, warm.x, 0.1);
    soot_destroy(asset.world);
}

TEST(an_edit_to_the_asset_reaches_its_instances_and_one_to_an_instance_no_other) {
    const rig asset = rig_asset(NULL, JET);
    const rig follows = play(asset, (soot_play_def){0}), own = play(asset, (soot_play_def){0});
    run(asset, 0.5);
    const v3 before = first_position(own);
    set(own, "p.rate", "0");
    assert_near(apart(first_position(own), before), 0, 0);

    int rate;
    assert_ok(soot_find_param(asset.world, asset.effect, "p.rate", &rate));
    assert_ok(soot_set_numbers(asset.world, asset.effect, rate, &(float){1000}, 1));
    assert_int_not_equal(soot_set_numbers(asset.world, asset.effect, rate, &(float){NAN}, 1),
                         SOOT_OK);
    run(asset, 0.25);
    assert_near(layer_of(follows, 0).alive, 300, 2);
    assert_near(layer_of(own, 0).alive, 50, 1);

    assert_ok(soot_remove(asset.world, asset.effect));
    assert_false(soot_is_playing(asset.world, follows.effect));
    soot_destroy(asset.world);
}

// Plays, scales, pauses, edits and removes at random.
static uint64_t hash_of_a_busy_run(soot_world_def def) {
    def.size = sizeof def;
    const rig asset = rig_asset(
        &def, SPARKS "[particles dust]\nparent = p\nwhen = contact\nburst = 2\nlife = 0.4\n"
                     "[particles jet]\nrate = 37\nlife = 0.3..0.9\nspeed = 2");
    add_shape(asset, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    rig played[64] = {0};
    for (uint32_t step = 0; step < 240; step++) {
        const uint32_t roll = random_bits(5, step);
        rig *chosen = &played[roll % 64];
        if (!chosen->world) {
            *chosen = play(asset, (soot_play_def){.pose.position = {(float)step, 0.5f, 0},
                                                  .scale = roll & 256 ? 2 : 0,
                                                  .prewarm = roll & 512 ? 0.2f : 0});
        } else if (roll & 1024) {
            assert_ok(soot_pause(asset.world, chosen->effect, roll & 2048));
        } else {
            assert_ok(soot_remove(asset.world, chosen->effect));
            *chosen = (rig){0};
        }
        if (step == 100) {
            set(asset, "jet.rate", "400");
        }
        assert_ok(soot_step(asset.world));
    }
    const uint64_t hash = soot_hash(asset.world);
    soot_destroy(asset.world);
    return hash;
}

TEST(one_hash_for_every_instruction_set_and_order_of_tasks) {
    const uint64_t wanted = hash_of_a_busy_run((soot_world_def){.simd = SOOT_SIMD_SCALAR});
    assert_int_equal(hash_of_a_busy_run((soot_world_def){.run_tasks = run_backward}), wanted);
    for (soot_simd simd = SOOT_SIMD_SSE2; simd <= SOOT_SIMD_AVX512; simd++) {
        soot_world *trial;
        if (soot_create(&(soot_world_def){.size = sizeof(soot_world_def), .simd = simd}, &trial) ==
            SOOT_OK) {
            soot_destroy(trial);
            assert_int_equal(hash_of_a_busy_run((soot_world_def){.simd = simd}), wanted);
        }
    }
}

RUN_TESTS(CASE(it_removes_itself_after_its_delayed_layers_and_their_children),
          CASE(each_play_differs_unless_it_has_a_seed), CASE(it_can_be_paused_hidden_and_stopped),
          CASE(its_bounds_hold_its_particles_closely), CASE(a_larger_one_is_the_same_but_larger),
          CASE(a_time_scale_and_a_prewarm_set_its_own_clock),
          CASE(a_fire_tinted_blue_gives_blue_light),
          CASE(an_edit_to_the_asset_reaches_its_instances_and_one_to_an_instance_no_other),
          CASE(one_hash_for_every_instruction_set_and_order_of_tasks))
