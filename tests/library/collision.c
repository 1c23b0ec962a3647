// Bouncing, resting, and never passing through.
#include "support/worlds.h"

// Each of these has the top of its surface at the origin.
static soot_id add_floor(rig test, soot_shape shape) {
    if (shape == SOOT_MESH) {
        const soot_id id = add_mesh_box(test, (v3){40, 2, 40}, 8);
        assert_ok(soot_teleport(test.world, id, (soot_pose){.position = {0, -1, 0}}));
        return id;
    }
    const float depth = shape == SOOT_PLANE ? 0.0f : shape == SOOT_CAPSULE ? 2.0f : 1.0f;
    return add_shape(test, shape, (v3){0, -depth, 0}, (v3){40, 2, 40}, 1);
}

// The height that the particle would coast up to.
static double peak_height(rig test) {
    const soot_particle found = only_particle(test);
    return found.position.y + found.velocity.y * found.velocity.y / (2 * 9.81);
}

TEST(the_rebound_height_does_not_depend_on_the_step) {
    static const int rates[] = {30, 60, 240};
    for (soot_shape shape = SOOT_PLANE; shape <= SOOT_MESH; shape++) {
        for (int r = 0; r < COUNT_OF(rates); r++) {
            const rig test = rig_layer("burst = 1\nlife = 9\nposition = 0 2 0\nbounce = 0.6");
            set(test, "world.step_rate", "%d", rates[r]);
            add_floor(test, shape);
            run(test, 1);
            assert_within_share(peak_height(test), 0.36 * 2, 0.002);
            soot_destroy(test.world);
        }
    }
}

TEST(a_perfect_bounce_gains_no_energy) {
    const rig test = rig_layer("burst = 1\nlife = 99\nposition = 0 1 0\nbounce = 1");
    add_floor(test, SOOT_PLANE);
    run(test, 60);
    assert_near(peak_height(test), 1, 0.01);
    soot_destroy(test.world);
}

TEST(bounce_and_friction_scale_their_own_parts) {
    // 0.8 and 0.2 together keep 0.8 of the mirrored velocity.
    const rig test = rig_layer("burst = 1\nposition = 0 1 0\ngravity = 0\ndirection = 3 -4 "
                               "0\nspeed = 5\nbounce = 0.8\nfriction = 0.2");
    add_floor(test, SOOT_PLANE);
    run(test, 0.5);
    assert_near(only_particle(test).velocity.x, 2.4, 1e-5);
    assert_near(only_particle(test).velocity.y, 3.2, 1e-5);
    assert_near(only_particle(test).position.x, 0.75 + 0.6, 1e-3);
    soot_destroy(test.world);
}

TEST(a_particle_slides_at_its_radius_and_slows_alike_at_any_step) {
    static const soot_shape floors[] = {SOOT_PLANE, SOOT_BOX, SOOT_MESH};
    for (int f = 0; f < COUNT_OF(floors); f++) {
        for (int rate = 30; rate <= 120; rate *= 2) {
            const rig test =
                rig_layer("burst = 1\nlife = 9\nposition = -1 0.2501 0.1\ndirection = 1 0 0\nspeed "
                          "= 4\nsize = 0.5\ncollision_radius = 0.5\nfriction = 0.01");
            set(test, "world.step_rate", "%d", rate);
            add_floor(test, floors[f]);
            run(test, 2);
            assert_near(only_particle(test).position.y, 0.25, 0.001);
            assert_within_share(only_particle(test).velocity.x, 4 * pow(0.99, 120), 0.02);
            soot_destroy(test.world);
        }
    }
}

TEST(a_particle_slides_down_a_slope_by_galileos_law) {
    // On 30 degrees it gains half of g.
    const rig test =
        rig_layer("burst = 1\nlife = 9\nposition = 0 0.0002 0\nbounce = 0\nfriction = 0");
    const soot_id slope = add_floor(test, SOOT_PLANE);
    assert_ok(soot_teleport(test.world, slope,
                            (soot_pose){.rotation = quat_from_turn((v3){0, 0, PI / 6})}));
    run(test, 2);
    assert_within_share(v3_length(only_particle(test).velocity), 9.81, 0.005);
    assert_within_share(only_particle(test).position.y, -9.81 / 2, 0.01);
    soot_destroy(test.world);
}

static void assert_all_within(rig test, v3 half, size_t expected) {
    size_t count, moving = 0;
    const soot_particle *all = particles_of(test, 0, &count);
    assert_int_equal(count, expected);
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            assert_between(v3_axis(all[i].position, axis), -v3_axis(half, axis),
                           v3_axis(half, axis));
        }
        moving += v3_length(all[i].velocity) > 0.5f;
    }
    assert_between((double)moving, 0.9 * (double)count, (double)count);
    soot_destroy(test.world);
}

#define FAST_SWARM "burst = 100000\nlife = 9\nspread = 180\nspeed = 1..300\nbounce = 0.95\n"

TEST(nothing_leaves_a_room_with_walls_1_mm_thick) {
    const rig test = rig_layer(FAST_SWARM);
    for (int axis = 0; axis < 3; axis++) {
        const v3 along = v3_along(axis, 1);
        for (int side = -1; side <= 1; side += 2) {
            add_shape(test, SOOT_BOX, v3_scale(along, 3.0005f * (float)side),
                      v3_add_scaled(v3_all(6), along, -5.999f), 0);
        }
    }
    run(test, 1);
    assert_all_within(test, v3_all(3), 100000);
}

TEST(nothing_leaves_a_mesh_at_its_seams_or_corners) {
    const rig test = rig_layer(FAST_SWARM);
    add_mesh_box(test, (v3){6, 5, 8}, 6);
    run(test, 0.5);
    assert_all_within(test, (v3){3, 2.5f, 4}, 100000);

    // Aimed at a corner, an edge, a vertex in a face and a diagonal; as points, and as balls.
    static const char *const aims[] = {"3 2.5 4", "3 2.5 0", "3 0 0", "3 0.25 0.4"};
    for (int i = 0; i < 2 * COUNT_OF(aims); i++) {
        const rig aimed = rig_layer("burst = 2000\nlife = 9\ngravity = 0\ndirection = %s\nspeed = "
                                    "20..300\nbounce = 1\ncollision_radius = %d",
                                    aims[i / 2], i % 2);
        add_mesh_box(aimed, (v3){6, 5, 8}, 6);
        run(aimed, 0.5);
        assert_all_within(aimed, (v3){3, 2.5f, 4}, 2000);
    }
}

TEST(nothing_leaves_a_mesh_that_moves_or_turns) {
    // Each ends the second looking as it began, as the turns are whole.
    static const struct {
        v3 velocity, spin;
    } motions[] = {{{5, 0, 0}, {0, 0, 0}},
                   {{60, -20, 9}, {0, 0, 0}},
                   {{0, 0, 0}, {0, 0, PI / 2}},
                   {{0, 0, 0}, {0, 6 * PI, 0}},
                   {{20, 3, 0}, {1.2f * PI, 0, 1.6f * PI}}};
    for (int i = 0; i < 2 * COUNT_OF(motions); i++) {
        const rig test = rig_layer(
            "burst = 4000\nlife = 9\nspread = 180\nspeed = 1..300\nbounce = %g", i % 2 ? 0.9 : 0.0);
        const soot_id room = add_mesh_box(test, v3_all(2), 2);
        assert_ok(
            soot_set_velocity(test.world, room, motions[i / 2].velocity, motions[i / 2].spin));
        run(test, 1);
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        assert_int_equal(count, 4000);
        for (size_t p = 0; p < count; p++) {
            const v3 at = v3_sub(all[p].position, motions[i / 2].velocity);
            assert_between(maxf(maxf(fabsf(at.x), fabsf(at.y)), fabsf(at.z)), 0, 1);
        }
        soot_destroy(test.world);
    }
}

TEST(nothing_slips_out_of_a_sharp_wedge) {
    // A flat tetrahedron whose edge along z is 1.1 degrees sharp.
    static const v3 corners[] = {{0, 0, -3}, {0, 0, 3}, {10, 0.1f, 0}, {10, -0.1f, 0}};
    static const uint32_t faces[] = {0, 1, 2, 0, 1, 3, 0, 2, 3, 1, 2, 3};
    const rig test = rig_layer("burst = 20000\nlife = 9\nposition = 5 0 0\ndirection = -1 0 "
                               "0\nspread = 30\nspeed = 1..300\nbounce = 0.9");
    const soot_collider_def def = {.size = sizeof def,
                                   .shape = SOOT_MESH,
                                   .vertices = corners,
                                   .vertex_count = 4,
                                   .indices = faces,
                                   .triangle_count = 4};
    assert_ok(soot_add_collider(test.world, &def, &(soot_id){0}));
    run(test, 1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    for (size_t i = 0; i < count; i++) {
        const v3 at = all[i].position;
        assert_true(fabsf(at.y) <= at.x / 100 && fabsf(at.z) <= 0.3f * (10 - at.x));
    }
    soot_destroy(test.world);
}

typedef struct contact_log {
    int count;
    soot_contact latest;
} contact_log;

static void log_contact(void *log, const soot_contact *contact) {
    ((contact_log *)log)->count++;
    ((contact_log *)log)->latest = *contact;
}

static contact_log run_logging(rig test, int steps) {
    contact_log log = {0};
    for (int step = 0; step < steps; step++) {
        soot_step(test.world);
        assert_ok(soot_each_contact(test.world, test.effect, 0, log_contact, &log));
    }
    return log;
}

TEST(a_contact_has_its_time_point_normal_and_particle) {
    static const double speeds[] = {1, 17, 300};
    for (soot_shape shape = SOOT_PLANE; shape <= SOOT_MESH; shape++) {
        for (int s = 0; s < COUNT_OF(speeds); s++) {
            const rig test =
                rig_layer("burst = 5\nlife = 9\ngravity = 0\nposition = 0 0.8 0\ndirection = 0 -1 "
                          "0\nspeed = %g\ncollision_radius = 0.5\nreport_contacts = on",
                          speeds[s]);
            const soot_id floor = add_floor(test, shape);
            const contact_log log = run_logging(test, 60);
            assert_int_equal(log.count, 5);
            assert_near(log.latest.time * speeds[s], 0.75, 1e-3);
            assert_near(v3_length(log.latest.point), 0, 1e-3);
            assert_near(log.latest.normal.y, 1, 1e-5);
            assert_within_share(log.latest.speed, speeds[s], 1e-5);
            assert_int_equal(log.latest.particle, 4);
            assert_int_equal(log.latest.collider, floor);
            soot_destroy(test.world);
        }
    }
}

TEST(every_hit_is_reported_once) {
    // 100 m/s between walls 1 m apart: more than one hit in most steps.
    const rig test = rig_layer(
        "burst = 1\nlife = 9\ngravity = 0\nspeed = 100\nbounce = 1\nreport_contacts = on");
    add_mesh_box(test, v3_all(1), 1);
    assert_int_equal(run_logging(test, 60).count, 100);
    soot_destroy(test.world);
}

TEST(a_paddle_pushes_all_that_lies_in_its_way) {
    for (int mesh = 0; mesh < 2; mesh++) {
        const rig test = rig_layer(
            "burst = 3000\nlife = 9\nshape = box\nextent = 2 0 2\nposition = 2 0 0\nbounce = 0");
        add_floor(test, SOOT_PLANE);
        const v3 size = {0.001f, 4, 4};
        const soot_id paddle =
            mesh ? add_mesh_box(test, size, 2) : add_shape(test, SOOT_BOX, v3_all(0), size, 0);
        run(test, 0.5);
        assert_ok(soot_set_velocity(test.world, paddle, (v3){8, 0, 0}, v3_all(0)));
        run(test, 0.5);
        size_t count;
        const soot_particle *all = particles_of(test, 0, &count);
        for (size_t i = 0; i < count; i++) {
            assert_between(all[i].position.x, 4.0005, 4.01);
            assert_near(all[i].velocity.x, 8, 0.01);
        }
        soot_destroy(test.world);
    }
}

TEST(each_of_a_thousand_colliders_works) {
    const rig test = rig_layer(
        "burst = 4000\nlife = 9\nshape = box\nextent = 1000 0 0\nposition = 500 2 0\nbounce = 0");
    for (int i = 0; i < 1000; i++) {
        add_shape(test, SOOT_BOX, (v3){(float)i + 0.5f, -0.5f, 0}, v3_all(1), 0);
    }
    run(test, 1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    for (size_t i = 0; i < count; i++) {
        assert_between(all[i].position.y, 0, 0.002);
    }
    soot_destroy(test.world);
}

#define DROPPED \
    "burst = 1\nlife = 9\ngravity = 0\nposition = 0 1 0\ndirection = 0 -1 0\nspeed = 100\n"

TEST(a_contact_can_heat) {
    // Half of 100^2 - 50^2 joules a kilogram, over 500 J/(kg K).
    const rig test =
        rig_layer(DROPPED "contact_heating = 1\nheat_capacity = 500\ncooling = 0\nbuoyancy = 0");
    add_floor(test, SOOT_PLANE);
    run(test, 0.1);
    assert_near(only_particle(test).temperature, 293.15 + 7.5, 0.01);
    soot_destroy(test.world);
}

TEST(a_contact_can_end) {
    const rig test = rig_layer(
        DROPPED
        "on_contact = die\n[particles splash]\nparent = p\nwhen = death\nburst = 1\ngravity = 0");
    add_floor(test, SOOT_MESH);
    run(test, 0.1);
    size_t count;
    const soot_particle *splash = particles_of(test, 1, &count);
    assert_int_equal(layer_of(test, 0).alive, 0);
    assert_int_equal(count, 1);
    assert_between(splash->position.y, 0, 0.001);
    assert_near(splash->age, 0.09, 1e-5);
    soot_destroy(test.world);
}

TEST(a_stuck_particle_rides_until_its_collider_goes) {
    const rig test = rig_layer(DROPPED "on_contact = stick");
    const soot_id ball = add_floor(test, SOOT_SPHERE);
    run(test, 0.1);
    assert_ok(soot_set_velocity(test.world, ball, v3_all(0), (v3){0, 0, PI / 2}));
    run(test, 1);
    assert_near(only_particle(test).position.x, -1, 0.001);
    assert_near(only_particle(test).position.y, -1, 0.001);
    assert_ok(soot_remove(test.world, ball));
    run(test, 1);
    assert_near(only_particle(test).position.y, -1 - PI / 2, 0.01);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(the_rebound_height_does_not_depend_on_the_step),
          CASE(a_perfect_bounce_gains_no_energy), CASE(bounce_and_friction_scale_their_own_parts),
          CASE(a_particle_slides_at_its_radius_and_slows_alike_at_any_step),
          CASE(a_particle_slides_down_a_slope_by_galileos_law),
          CASE(nothing_leaves_a_room_with_walls_1_mm_thick),
          CASE(nothing_leaves_a_mesh_at_its_seams_or_corners),
          CASE(nothing_leaves_a_mesh_that_moves_or_turns), CASE(nothing_slips_out_of_a_sharp_wedge),
          CASE(a_contact_has_its_time_point_normal_and_particle), CASE(every_hit_is_reported_once),
          CASE(a_paddle_pushes_all_that_lies_in_its_way), CASE(each_of_a_thousand_colliders_works),
          CASE(a_contact_can_heat), CASE(a_contact_can_end),
          CASE(a_stuck_particle_rides_until_its_collider_goes))
