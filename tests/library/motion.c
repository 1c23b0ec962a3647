// What particles take from an emitter that moves, turns, jumps or is far away.
#include "support/worlds.h"

TEST(a_host_that_moves_once_a_frame_hands_on_its_speed) {
    static const double rates[] = {20, 30, 50, 60, 75, 144, 240};
    for (int i = 0; i < 2 * COUNT_OF(rates); i++) {
        const rig test = rig_layer("rate = 200\nlife = 9\ngravity = 0\ninherit_velocity = 1");
        double time = 0;
        for (int frame = 0; time < 1; frame++) {
            const double seconds = (i % 2 ? 0.7 + 0.3 * (frame % 3) : 1) / rates[i / 2];
            time += seconds;
            assert_ok(
                soot_move(test.world, test.effect, (soot_pose){.position.x = (float)(10 * time)}));
            run(test, seconds);
        }
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        assert_true(count >= 200);
        for (size_t n = 0; n < count; n++) {
            assert_within_share(all[n].velocity.x, 10, 0.01);
        }
        soot_destroy(test.world);
    }
}

TEST(sparks_leave_a_wheel_along_its_tangent) {
    const rig test =
        rig_layer("rate = 3600\nlife = 0.3\ngravity = 0\ninherit_velocity = 1\nposition = 0.3 0 0");
    assert_ok(soot_set_velocity(test.world, test.effect, v3_all(0), (v3){0, 0, 20 * PI}));
    run(test, 1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    bool headings[36] = {0};
    for (size_t i = 0; i < count; i++) {
        const v3 born = v3_add_scaled(all[i].position, all[i].velocity, -all[i].age);
        assert_within_share(v3_length(all[i].velocity), 18.85, 0.002);
        assert_within_share(v3_length(born), 0.3, 0.002);
        assert_near(v3_dot(v3_unit(born), v3_unit(all[i].velocity)), 0, 0.002);
        headings[(int)(18 * atan2f(all[i].velocity.y, all[i].velocity.x) / PI + 36) % 36] = true;
    }
    assert_null(memchr(headings, 0, sizeof headings));
    soot_destroy(test.world);
}

TEST(planar_shapes_are_flat_shapes) {
    // A quarter of a disc's area lies within half its radius, and none of a ring's.
    for (int hollow = 0; hollow < 2; hollow++) {
        const rig test = rig_layer(
            "burst = 8000\ngravity = 0\nshape = sphere\nradius = 3\nplanar = on\nhollow = %d",
            hollow);
        run(test, 0.1);
        size_t count, inner = 0;
        const soot_particle *all = particles_of(test, 0, &count);
        for (size_t i = 0; i < count; i++) {
            assert_between(v3_length(all[i].position), hollow ? 2.999 : 0, 3.001);
            assert_true(all[i].position.z == 0);
            inner += v3_length(all[i].position) < 1.5f;
        }
        assert_near((double)inner / 8000, hollow ? 0 : 0.25, 0.015);
        soot_destroy(test.world);
    }
}

TEST(a_slow_particle_moves_rightly_far_from_the_origin) {
    static const float distances[] = {1000, 10000, 30000};
    for (int i = 0; i < COUNT_OF(distances); i++) {
        const rig asset = rig_asset(
            NULL,
            "[particles p]\nburst = 1\nlife = 20\ngravity = 0\nspeed = 0.02\ndirection = 1 0 0");
        const rig far = play(asset, (soot_play_def){.pose.position.x = distances[i]});
        run(far, 10);

        // A float at 30 km has steps of 2 mm.
        assert_near(only_particle(far).position.x - distances[i], 0.2, 0.004);
        soot_destroy(far.world);
    }
}

TEST(any_number_of_firings_overlap_each_where_it_was_fired) {
    const rig test = rig_layer("trigger = go\nrate = 50\nduration = 2\nlife = 9\ngravity = 0");
    for (int i = 0; i < 30; i++) {
        assert_ok(soot_teleport(test.world, test.effect, (soot_pose){.position.x = (float)i}));
        assert_ok(soot_trigger(test.world, test.effect, "go"));
        run(test, 0.05);
    }
    run(test, 2.1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    int at_place[30] = {0};
    for (size_t i = 0; i < count; i++) {
        at_place[clampi((int)lroundf(all[i].position.x), 0, 29)]++;
    }
    for (int i = 0; i < 30; i++) {
        assert_near(at_place[i], 100, 1);
    }
    assert_int_equal(layer_of(test, 0).dropped, 0);
    soot_destroy(test.world);
}

TEST(an_id_from_another_world_is_refused) {
    const rig one = rig_layer("rate = 1"), other = rig_layer("rate = 1");
    const soot_id wall = add_shape(one, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    add_shape(other, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    assert_int_equal(soot_trigger(other.world, one.effect, "stop"), SOOT_STALE_ID);
    assert_int_equal(soot_remove(other.world, wall), SOOT_STALE_ID);
    assert_false(soot_is_playing(other.world, one.effect));
    soot_destroy(one.world);
    soot_destroy(other.world);
}

RUN_TESTS(CASE(a_host_that_moves_once_a_frame_hands_on_its_speed),
          CASE(sparks_leave_a_wheel_along_its_tangent), CASE(planar_shapes_are_flat_shapes),
          CASE(a_slow_particle_moves_rightly_far_from_the_origin),
          CASE(any_number_of_firings_overlap_each_where_it_was_fired),
          CASE(an_id_from_another_world_is_refused))
