// Hair, gas and air against solids that are thin, many, moving or closed.
#include "support/worlds.h"

static float lowest_drawn(const soot_hair_batch *hair) {
    float lowest = INFINITY;
    for (int i = 0; i < hair->wisp_count * hair->points; i++) {
        lowest = minf(hair->wisps[i].position.y, lowest);
    }
    return lowest;
}

TEST(hair_stays_above_a_thin_shelf_that_rises_under_it) {
    for (int is_mesh = 0; is_mesh < 2; is_mesh++) {
        const rig test = rig_with(NULL, "[hair h]\nstrands = 80\nhairs = 2000");
        const v3 extent = {2, 0.002f, 2};
        const soot_id shelf = is_mesh ? add_mesh_box(test, extent, 3)
                                      : add_shape(test, SOOT_BOX, v3_all(0), extent, 0);
        for (int step = 0; step <= 90; step++) {
            const soot_pose pose = {.position.y = -0.6f + 0.008f * (float)mini(step, 60)};
            assert_ok((step == 0 ? soot_teleport : soot_move)(test.world, shelf, pose));
            assert_ok(soot_step(test.world));
        }
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        float lowest = INFINITY;
        for (size_t i = 0; i < count; i++) {
            lowest = minf(all[i].position.y, lowest);
        }
        assert_between(lowest, -0.12, -0.1);
        const soot_hair_batch *drawn = frame_from(test, (v3){0, 0, 2}).hair;
        assert_between(lowest_drawn(drawn), -0.12, -0.1);
        assert_non_null(drawn->walls);
        soot_destroy(test.world);
    }
}

TEST(hair_stays_out_of_forty_capsules) {
    enum {
        CAPSULES = 40
    };
    const rig test = rig_with(NULL, "[hair h]\nstrands = 80\nhairs = 2000");
    v3 centres[CAPSULES];
    for (int i = 0; i < CAPSULES; i++) {
        const float turns = (float)i / CAPSULES, out = i % 2 ? 0.09f : 0.12f;
        centres[i] =
            (v3){out * cos_turns(turns), -0.2f - 0.03f * (float)(i % 3), out * sin_turns(turns)};
        add_shape(test, SOOT_CAPSULE, centres[i], (v3){0, 0.02f, 0}, 0.01f);
    }
    run(test, 1.5);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    const soot_hair_batch *drawn = frame_from(test, (v3){0, 0, 2}).hair;
    for (size_t i = 0; i < count + (size_t)(drawn->wisp_count * drawn->points); i++) {
        const v3 point = i < count ? all[i].position : drawn->wisps[i - count].position;
        for (int k = 0; k < CAPSULES; k++) {
            v3 offset = v3_sub(point, centres[k]);
            offset.y -= clampf(offset.y, -0.01f, 0.01f);
            assert_between(v3_length(offset), 0.0095, 9);
        }
    }
    soot_destroy(test.world);
}

TEST(gas_goes_with_its_effect) {
    const rig test = rig_with(NULL, "[gas g]\ncount = 216\nextent = 2 2 2\ntime_scale = 0.002");
    assert_ok(soot_set_velocity(test.world, test.effect, (v3){10, 0, 0}, v3_all(0)));
    run(test, 1);
    soot_gas there = {.size = sizeof there}, left = {.size = sizeof left};
    assert_ok(soot_get_gas(test.world, test.effect, (v3){10, 0, 0}, &there));
    assert_ok(soot_get_gas(test.world, test.effect, v3_all(0), &left));
    assert_within_share(there.density, 1.204, 0.03);
    assert_near(left.density, 0, 0);
    soot_destroy(test.world);
}

TEST(a_collider_driven_through_a_gas_and_its_wall_takes_bounded_work) {
    static const float speeds[] = {10, 600000};
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        const rig test = rig_with(NULL, "[gas g]\ncount = 343\ntime_scale = 0.005");
        const soot_id box = add_shape(test, SOOT_BOX, v3_all(0), v3_all(3), 0);
        assert_ok(soot_set_velocity(test.world, box, (v3){speeds[i], 0, 0}, v3_all(0)));
        run(test, 0.8);
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        assert_true(count > 250);
        for (size_t n = 0; n < count; n++) {
            assert_true(v3_is_finite(v3_add(all[n].position, all[n].velocity)) &&
                        isfinite(all[n].pressure));
        }
        assert_between(layer_of(test, 0).substeps, 1, 5000);
        soot_destroy(test.world);
    }
}

// Air that cannot swell only turns over: as much goes down through a level as goes up.
TEST(heated_air_in_a_sealed_room_has_no_net_flow) {
    const rig test = rig_with(NULL, "[particles p]\nrate = 60\nlife = 0.5\ngravity = 0\nposition = "
                                    "0 -1 0\nheat = 1500\ncollide = off\n"
                                    "[air]\ncell = 0.25\nextent = 6 6 6\nposition = 0 0 0");
    add_mesh_box(test, v3_all(4), 1);
    run(test, 3);
    double net = 0, either_way = 0;
    for (int i = 0; i < 16 * 16; i++) {
        const int row = i / 16;
        soot_air air = {.size = sizeof air};
        assert_ok(soot_get_air(
            test.world, test.effect,
            (v3){0.25f * (float)(i % 16) - 1.875f, 0, 0.25f * (float)row - 1.875f}, &air));
        net += air.velocity.y;
        either_way += fabsf(air.velocity.y);
    }
    assert_true(either_way > 5);
    assert_near(net / either_way, 0, 0.15);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(hair_stays_above_a_thin_shelf_that_rises_under_it),
          CASE(hair_stays_out_of_forty_capsules), CASE(gas_goes_with_its_effect),
          CASE(a_collider_driven_through_a_gas_and_its_wall_takes_bounded_work),
          CASE(heated_air_in_a_sealed_room_has_no_net_flow))
