// Slow bounces, and colliders that close on particles.
#include "support/worlds.h"

static soot_id add_slab(rig test, soot_shape shape, float height, float thickness) {
    const v3 extent = {8, thickness, 8};
    const soot_id id = shape == SOOT_MESH ? add_mesh_box(test, extent, 2)
                                          : add_shape(test, shape, v3_all(0), extent, 0);
    assert_ok(soot_teleport(test.world, id, (soot_pose){.position = {0, height, 0}}));
    return id;
}

static soot_id add_ground(rig test, soot_shape shape) {
    return add_slab(test, shape, shape == SOOT_PLANE ? 0 : -0.0005f, 0.001f);
}

static const soot_shape flat_shapes[] = {SOOT_PLANE, SOOT_BOX, SOOT_MESH};

TEST(a_slow_particle_rebounds_when_nothing_presses_it_down) {
    static const double speeds[] = {0.001, 0.02, 0.2};
    for (int i = 0; i < 9; i++) {
        const double speed = speeds[i / 3];
        const rig test =
            rig_layer("burst = 1\nlife = 99\ngravity = 0\nspeed = %g\ndirection = 0 -1 "
                      "0\nposition = 0 %g 0\nbounce = 0.5",
                      speed, 2.5 * speed);
        add_ground(test, flat_shapes[i % 3]);
        run(test, 5);
        assert_within_share(only_particle(test).velocity.y, speed / 2, 1e-3);
        soot_destroy(test.world);
    }
}

TEST(under_weak_gravity_a_low_bounce_keeps_its_height) {
    // From 5 cm at a thousandth of g, it lands at 3 cm/s after 3.19 s, and peaks 0.8 of that later.
    for (int i = 0; i < COUNT_OF(flat_shapes); i++) {
        const rig test =
            rig_layer("burst = 1\nlife = 99\ngravity = 0.001\nposition = 0 0.05 0\nbounce = 0.8");
        add_ground(test, flat_shapes[i]);
        run(test, 1.8 * 3.19);
        assert_within_share(only_particle(test).position.y, 0.64 * 0.05, 0.02);
        soot_destroy(test.world);
    }
}

static void count_contact(void *count, const soot_contact *contact) {
    (void)contact;
    ++*(int *)count;
}

TEST(what_is_pressed_down_comes_to_rest) {
    static const char *const pressures[] = {"gravity = 1", "gravity = 20", "gravity = 0\ndrag = 3"};
    for (int i = 0; i < 9; i++) {
        const rig test = rig_layer("burst = 1\nlife = 99\nposition = 0 0.2 0\nbounce = 0.7\n"
                                   "report_contacts = on\n%s",
                                   pressures[i / 3]);
        set(test, "world.wind", "0 -2 0");
        add_ground(test, flat_shapes[i % 3]);
        run(test, 4);
        int contacts = 0;
        for (int step = 0; step < 60; step++) {
            soot_step(test.world);
            assert_ok(soot_each_contact(test.world, test.effect, 0, count_contact, &contacts));
            assert_between(only_particle(test).position.y, 0, 0.0005);
        }
        assert_int_equal(contacts, 0);
        soot_destroy(test.world);
    }
}

static rig scattered(int variant) {
    return rig_layer("burst = 200\nlife = 99\nshape = box\nextent = 1 0.1 1\nposition = 0 0.1 0\n"
                     "bounce = %g\nfriction = 0.5\nsize = 0.02\ncollision_radius = %g",
                     variant % 2 ? 0.9 : 0.0, variant / 2 % 2 ? 0.5 : 0.0);
}

// Lowers a press from 0.3 m to `lowest` in some steps, and returns how many particles are left.
static size_t left_after_pressing(int variant, int steps, float lowest) {
    const rig test = scattered(variant);
    add_ground(test, flat_shapes[variant / 4 % 3]);
    const soot_id press = add_slab(test, variant / 12 ? SOOT_MESH : SOOT_BOX, 0.3f, 0.001f);
    size_t count = 0;
    for (int step = 1; step <= steps + 5; step++) {
        const float height = lerp(0.3f, lowest, minf((float)step / (float)steps, 1));
        assert_ok(soot_move(test.world, press, (soot_pose){.position = {0, height, 0}}));
        soot_step(test.world);
        const soot_particle *all = particles_of(test, 0, &count);
        for (size_t i = 0; i < count; i++) {
            assert_between(all[i].position.y, 0, height);
        }
    }
    soot_destroy(test.world);
    return count;
}

TEST(a_press_crushes_only_what_it_leaves_no_room_for) {
    for (int variant = 0; variant < 24; variant++) {
        for (int steps = 1; steps <= 64; steps *= 8) {
            assert_int_equal(left_after_pressing(variant, steps, -0.01f), 0);
            assert_int_equal(left_after_pressing(variant, steps, 0.002f), 200);
        }
    }
}

TEST(a_lid_that_swings_shut_lets_nothing_through) {
    for (int variant = 0; variant < 48; variant++) {
        const int steps = variant / 24 ? 5 : 40;
        const rig test = scattered(variant);
        const soot_id ground = add_ground(test, flat_shapes[variant / 4 % 3]);
        const soot_id lid = add_slab(test, variant / 12 % 2 ? SOOT_MESH : SOOT_BOX, 0, 0.001f);
        assert_ok(
            soot_set_velocity(test.world, ground, (v3){0, 0, variant % 5 ? 0 : 0.1f}, v3_all(0)));
        for (int step = 0; step <= steps; step++) {
            const float angle = 0.8f * (1 - (float)step / (float)steps);
            const soot_pose pose = {{-1, 0, 0}, quat_from_turn((v3){0, 0, angle})};
            assert_ok((step == 0 ? soot_teleport : soot_move)(test.world, lid, pose));
            soot_step(test.world);

            // Those that shoot out past the rims are free to go anywhere.
            const transform frame = transform_from_pose(pose);
            size_t count;
            const soot_particle *all = particles_of(test, 0, &count);
            for (size_t i = 0; i < count; i++) {
                const v3 at = all[i].position;
                if (v3_length(at) < 2.5f) {
                    assert_between(at.y, 0, 9);
                    assert_between(transform_to_local(&frame, at).y, -9, 0);
                }
            }
        }
        soot_destroy(test.world);
    }
}

TEST(a_rolling_ball_pushes_aside_what_lies_before_it) {
    const rig test = scattered(0);
    add_ground(test, SOOT_PLANE);
    const soot_id ball = add_shape(test, SOOT_SPHERE, (v3){-2, 0.4f, 0}, v3_all(0), 0.5f);
    run(test, 0.5);
    assert_ok(soot_set_velocity(test.world, ball, (v3){4, 0, 0}, v3_all(0)));
    run(test, 1);
    assert_int_equal(layer_of(test, 0).alive, 200);
    soot_destroy(test.world);
}

TEST(a_collider_moved_10_km_in_a_step_leaves_every_particle_finite) {
    for (int variant = 0; variant < 4 * (SOOT_MESH + 1); variant++) {
        const soot_shape shape = (soot_shape)(variant / 4);
        const rig test = scattered(variant);
        add_ground(test, SOOT_PLANE);
        const soot_id ram = shape == SOOT_MESH ? add_mesh_box(test, v3_all(1), 2)
                                               : add_shape(test, shape, v3_all(0), v3_all(1), 0.5f);
        for (int step = 0; step < 12; step++) {
            const v3 place = v3_along(step / 4, step % 2 ? 5000 : -5000);
            assert_ok(soot_move(test.world, ram, (soot_pose){.position = place}));
            soot_step(test.world);
            size_t count;
            const soot_particle *all = particles_of(test, 0, &count);
            for (size_t i = 0; i < count; i++) {
                assert_true(v3_is_finite(all[i].position) && v3_is_finite(all[i].velocity));
            }
        }
        soot_destroy(test.world);
    }
}

RUN_TESTS(CASE(a_slow_particle_rebounds_when_nothing_presses_it_down),
          CASE(under_weak_gravity_a_low_bounce_keeps_its_height),
          CASE(what_is_pressed_down_comes_to_rest),
          CASE(a_press_crushes_only_what_it_leaves_no_room_for),
          CASE(a_lid_that_swings_shut_lets_nothing_through),
          CASE(a_rolling_ball_pushes_aside_what_lies_before_it),
          CASE(a_collider_moved_10_km_in_a_step_leaves_every_particle_finite))
