// The gas: its boundaries, colliders, readings, limits and one hash. gas_long.c has the physics.
#include "support/gases.h"

// 12 x 12 x 12 particles of air, 1 m apart. Sound crosses one spacing in about 18 steps.
#define AIR "count = 1728\nextent = 12 12 12\ntime_scale = 0.01\n"
#define SOUND 343.0
#define AMBIENT 101325.0

TEST(a_gas_starts_as_its_keys_say) {
    const rig test =
        rig_gas(AIR "position = 3 0 0\ndensity = 2\npressure = 5e4\nmolar_mass = 0.004");
    assert_int_equal(layer_of(test, 0).kind, SOOT_GAS);
    assert_int_equal(info_of(test).particles, 1728);
    assert_within_share(totals_of(test, 1.4).mass, 2 * 1728, 1e-6);

    static const v3 points[] = {{3, 0, 0}, {4.3f, 1.7f, -2.2f}, {8.99f, 6, -6}};
    for (int i = 0; i < COUNT_OF(points); i++) {
        const soot_gas found = gas_at(test, points[i]);
        assert_within_share(found.density, 2, 0.002);
        assert_within_share(found.pressure, 5e4, 0.002);
        assert_within_share(found.temperature, 5e4 * 0.004 / (2 * 8.31446), 1e-4);
    }
    assert_true(gas_at(test, (v3){-3.5f, 0, 0}).density == 0);
    soot_destroy(test.world);

    const rig bare = rig_gas(" "), none = rig_layer("rate = 1");
    assert_within_share(gas_at(bare, v3_all(0)).temperature, 293.15, 0.001);
    soot_gas found = {.size = sizeof found};
    assert_int_equal(soot_get_gas(none.world, none.effect, v3_all(0), &found), SOOT_NOT_FOUND);
    soot_destroy(bare.world);
    soot_destroy(none.world);
}

// The same sum, done the slow way over all that soot_each_particle() reports.
TEST(a_reading_is_the_interpolation_sum) {
    const rig test = rig_gas(AIR "energy = 2e7\nboundary = open\ncharge = 0.3 0.1 0");
    run(test, 0.3);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);

    for (int point = 0; point < 8; point++) {
        const v3 at = v3_scale((v3){0.5f, -0.3f, 0.2f}, (float)point);
        double one = 0, density = 0, pressure = 0, speed = 0;
        for (size_t i = 0; i < count; i++) {
            const double h = all[i].size, q = v3_length(v3_sub(at, all[i].position)) / h;
            const double shape =
                q < 1 ? 1 - 1.5 * q * q + 0.75 * q * q * q : 0.25 * pow(fmax(2 - q, 0), 3);
            const double weight = all[i].mass / all[i].density * shape / (PI * h * h * h);
            one += weight;
            density += weight * all[i].density;
            pressure += weight * all[i].pressure;
            speed += weight * all[i].velocity.x;
        }
        assert_within_share(gas_at(test, at).density, density / one, 1e-4);
        assert_within_share(gas_at(test, at).pressure, pressure / one, 1e-4);
        assert_near(gas_at(test, at).velocity.x, speed / one, 0.05);
    }
    soot_destroy(test.world);
}

TEST(every_boundary_keeps_the_energy) {
    static const char *const boundaries[] = {"open", "wall", "periodic"};
    for (int i = 0; i < COUNT_OF(boundaries); i++) {
        const rig test =
            rig_gas(AIR "energy = 1e9\ncharge = 1.2 0.4 0\nboundary = %s", boundaries[i]);
        const gas_totals before = totals_of(test, 1.4);
        assert_within_share(energy_of(before), 1e9 + 1728 * AMBIENT / 0.4, 1e-5);
        run(test, 1);

        const gas_totals after = totals_of(test, 1.4);
        assert_within_share(energy_of(after), energy_of(before), 0.005);
        assert_true(i == 1 || momentum_of(after) < 1e-6 * after.motion);
        assert_int_equal(gas_at(test, (v3){0, 7, 0}).density > 0, i == 0);
        soot_destroy(test.world);
    }
}

TEST(gas_at_rest_stays_at_rest_beside_any_collider) {
    const rig test = rig_gas(AIR);
    add_shape(test, SOOT_PLANE, (v3){0, -4.3f, 0}, v3_all(0), 0);
    add_shape(test, SOOT_SPHERE, (v3){2, 1, 0.3f}, v3_all(0), 2.2f);
    add_shape(test, SOOT_BOX, (v3){-4, 0, 0}, (v3){0.01f, 7, 5}, 0);
    add_mesh_box(test, (v3){3.3f, 3.3f, 9}, 1);
    run(test, 1);
    assert_between((double)layer_of(test, 0).dropped, 288 + 35, 600);
    assert_int_equal(layer_of(test, 0).alive + layer_of(test, 0).dropped, 1728);
    assert_between(totals_of(test, 1.4).fastest, 0, 1e-3 * SOUND);
    soot_destroy(test.world);
}

static double peak_overpressure(rig test, v3 point, int steps) {
    double peak = 0;
    for (int i = 0; i < steps; i++) {
        assert_ok(soot_step(test.world));
        peak = fmax(peak, gas_at(test, point).pressure - AMBIENT);
    }
    return peak;
}

// A rigid floor is a mirror: the truth is the same charge with its image, in free air.
TEST(the_ground_reflects_a_shock) {
#define HALF "count = 2048\nextent = 16 8 16\nenergy = 5e7\ntime_scale = 0.02\n"
    const rig mirrored = rig_gas(HALF "position = 0 4 0\n[gas image]\n" HALF "position = 0 -4 0");
    const rig floored = rig_gas(HALF "position = 0 4 0\n[gas below]\ncount = 1024\n"
                                     "extent = 16 4 16\nposition = 0 -2 0");
    add_shape(floored, SOOT_PLANE, v3_all(0), v3_all(0), 0);
    const v3 gauge = {1, 0.5f, 0};
    const double expected = peak_overpressure(mirrored, gauge, 25);
    const double found = peak_overpressure(floored, gauge, 25);
    print_message("reflected peak %.0f Pa, against %.0f\n", found, expected);
    assert_within_share(found, expected, 0.15);
    assert_within_share(energy_of(totals_of(floored, 1.4)), 5e7 + 2048 * AMBIENT / 0.4, 0.0005);
    assert_int_equal(layer_of(floored, 1).alive, 0);
    soot_destroy(mirrored.world);
    soot_destroy(floored.world);
}

TEST(a_shock_bends_round_a_wall_and_does_not_pass_through) {
    double behind[3];
    static const float heights[] = {0, 3, 99};
    for (int i = 0; i < COUNT_OF(heights); i++) {
        const rig test = rig_gas("count = 2304\nextent = 16 12 12\ntime_scale = 0.03\n"
                                 "energy = 1e8\ncharge = -4 -4 0");
        if (heights[i] > 0) {
            add_shape(test, SOOT_BOX, (v3){0, -6, 0}, (v3){0.02f, 2 * heights[i], 99}, 0);
        }
        behind[i] = peak_overpressure(test, (v3){3.5f, -5, 0}, 45);

        size_t count, crossed = 0;
        const soot_particle *all = particles_of(test, 0, &count);
        for (size_t j = 0; j < count; j++) {
            crossed += (all[j].id % 16 >= 8) != (all[j].position.x > 0);
        }
        assert_int_equal(crossed == 0, i == 2);
        soot_destroy(test.world);
    }
    print_message("peak %.0f Pa with no wall, %.0f behind a low one, %.0f behind a whole one\n",
                  behind[0], behind[1], behind[2]);
    assert_between(behind[1] / behind[0], 0.15, 0.8);
    assert_between(behind[2] / behind[0], 0, 0.03);
}

// Rankine and Hugoniot: a piston at 200 m/s drives a shock of Mach 1.41, with p2 / p1 = 2.15.
TEST(a_piston_drives_a_shock) {
    const rig test = rig_gas("count = 1280\nextent = 80 4 4\ntime_scale = 0.1");
    const soot_id piston = add_shape(test, SOOT_BOX, (v3){-40, 0, 0}, (v3){8, 9, 9}, 0);
    assert_ok(soot_set_velocity(test.world, piston, (v3){20, 0, 0}, v3_all(0)));
    run(test, 1);
    const soot_gas driven = gas_at(test, (v3){-2, 0, 0});
    print_message("piston: %.1f m/s, and %.3f of the pressure ahead\n", (double)driven.velocity.x,
                  driven.pressure / AMBIENT);
    assert_within_share(driven.velocity.x, 200, 0.05);
    assert_within_share(driven.pressure / AMBIENT, 2.15, 0.05);
    soot_destroy(test.world);
}

// By the gas law, twice the molar mass is twice as hot at one pressure and density.
TEST(molar_mass_changes_the_temperature_and_no_motion) {
    soot_gas found[2];
    for (int i = 0; i < 2; i++) {
        const rig test = rig_gas(AIR "energy = 2e7\nmolar_mass = %g", 0.02 * (i + 1));
        run(test, 0.2);
        found[i] = gas_at(test, (v3){2, 0, 0});
        soot_destroy(test.world);
    }
    assert_between(found[0].velocity.x, 1, SOUND * 10);
    assert_within_share(found[1].velocity.x, found[0].velocity.x, 1e-4);
    assert_within_share(found[1].temperature, 2 * found[0].temperature, 1e-4);
}

// A blast, with one more key. Whatever that is, the energy must be kept.
static gas_totals blast_with(const char *key, float *hottest) {
    const rig test = rig_gas(AIR "energy = 2e8\n%s", key);
    const double energy = energy_of(totals_of(test, 1.4));
    run(test, 0.4);
    const gas_totals after = totals_of(test, 1.4);
    assert_within_share(energy_of(after), energy, 0.01);

    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    *hottest = 0;
    for (size_t i = 0; i < count; i++) {
        *hottest = maxf(*hottest, all[i].temperature);
    }
    soot_destroy(test.world);
    return after;
}

TEST(viscosity_turns_motion_into_heat) {
    float hottest;
    const gas_totals thin = blast_with("viscosity = 0.3", &hottest);
    const gas_totals thick = blast_with("viscosity = 2", &hottest);
    assert_between(thick.kinetic / thin.kinetic, 0.1, 0.9);
}

TEST(conduction_spreads_the_heat) {
    float insulated, conducting;
    blast_with("conduction = 0", &insulated);
    blast_with("conduction = 2", &conducting);
    assert_between(conducting / insulated, 0.1, 0.9);
}

TEST(gas_falls_when_it_is_given_gravity) {
    const rig test = rig_gas("count = 64\npressure = 0\nboundary = periodic\ngravity = 0.5");
    run(test, 1);
    const gas_totals sum = totals_of(test, 1.4);
    assert_within_share(sum.momentum[1] / sum.mass, -9.81 / 2, 1e-4);
    soot_destroy(test.world);
}

TEST(an_absorbing_band_lets_a_wave_leave) {
    double left[2];
    for (int i = 0; i < 2; i++) {
        const rig test = rig_gas("count = 2048\nextent = 16 8 16\ntime_scale = 0.06\nenergy = 1e7\n"
                                 "charge = 0 -4 0\nabsorb = %d",
                                 4 * i);
        run(test, 0.75);
        left[i] = totals_of(test, 1.4).kinetic;
        soot_destroy(test.world);
    }
    assert_between(left[1] / left[0], 0, 0.2);
}

TEST(it_carries_and_heats_ordinary_particles) {
    const rig test = rig_with(NULL, "[particles dust]\nburst = 1\nlife = 9\nposition = 2.5 0 0\n"
                                    "gravity = 0\ndrag = 1000\ntemperature = 293\ncooling = 1000\n"
                                    "buoyancy = 0\n[gas g]\n" AIR "energy = 5e7");
    run(test, 0.25);
    const soot_particle dust = only_particle(test);
    const soot_gas around = gas_at(test, dust.position);
    assert_between(dust.position.x, 2.6, 5);
    assert_within_share(dust.velocity.x, 0.01 * around.velocity.x, 0.1);
    assert_within_share(dust.temperature, around.temperature, 0.15);
    soot_destroy(test.world);
}

TEST(dust_sleeps_until_the_shock_arrives) {
    const rig test = rig_with(NULL, "[particles dust]\nburst = 1\nlife = 2\nposition = 9 0 0\n"
                                    "speed = 1\nwake_speed = 0.2\n[gas g]\ncount = 1536\n"
                                    "extent = 24 8 8\ntime_scale = 0.01\nenergy = 1e8");
    run(test, 0.3);
    assert_true(v3_is_zero(v3_sub(only_particle(test).position, (v3){9, 0, 0})));
    assert_true(frame_from(test, (v3){0, 0, 30}).sprites[0].size == 0);
    run(test, 1.5);
    assert_between(only_particle(test).age, 0.3, 1.4);
    assert_true(frame_from(test, (v3){0, 0, 30}).sprites[0].size > 0);

    // Its life runs from its birth, whether or not it ever wakes.
    run(test, 0.25);
    assert_int_equal(layer_of(test, 0).alive, 0);
    set(test, "g.energy", "0");
    set(test, "g.time_scale", "0");
    run(test, 1.9);
    assert_int_equal(layer_of(test, 0).alive, 1);
    run(test, 0.15);
    assert_int_equal(layer_of(test, 0).alive, 0);
    soot_destroy(test.world);
}

TEST(it_repeats_and_follows_edits) {
    const rig test = rig_gas(AIR "energy = 1e7\nrepeat = 0.2");
    const uint64_t unstarted = layer_of(test, 0).substeps;
    run(test, 0.1);
    const double kinetic = totals_of(test, 1.4).kinetic;
    assert_true(unstarted == 0 && layer_of(test, 0).substeps >= 6 && kinetic > 0);
    set(test, "g.refraction", "2");
    assert_true(totals_of(test, 1.4).kinetic == kinetic);
    run(test, 0.2);
    assert_within_share(totals_of(test, 1.4).kinetic, kinetic, 1e-4);

    set(test, "g.count", "1000");
    assert_int_equal(layer_of(test, 0).alive, 1000);
    assert_true(totals_of(test, 1.4).kinetic == 0);
    assert_int_equal(soot_set(test.world, test.effect, "g.charge", "7 0 0"), SOOT_BAD_TEXT);
    run(test, 0.1);
    assert_true(totals_of(test, 1.4).kinetic > 0);
    soot_destroy(test.world);
}

TEST(impossible_values_are_refused_with_the_reason) {
    static const char *const cases[][2] = {
        {"energy = -1", "test.soot:3: energy: -1 is outside the limits, 0 to"},
        {"density = -1", "test.soot:3: density: -1 is outside the limits"},
        {"density = 0", "density: 0 is outside the limits"},
        {"pressure = -5", "pressure: -5 is outside the limits"},
        {"gamma = 1", "test.soot:3: gamma: 1 is outside the limits, 1.001 to 5"},
        {"count = 0", "count: 0 is outside the limits"},
        {"count = 2000001", "count: 2000001 is outside the limits, 1 to 2000000"},
        {"count = 1500000\n[gas h]\ncount = 1000000", "test.soot:5: 'h' brings the gas to"},
        {"extent = 10 0.001 10", "test.soot:3: 'g' is too thin"},
        {"charge = 0 6 0", "test.soot:3: the charge of 'g' lies outside"},
        {"position = 1e5 0 0", "spacings from its effect's origin"},
        {"energy = 1e24", "test.soot:3: sound in 'g' would travel"},
        {"time_scale = 1e6", "substeps in 1/60 s, past the limit of 1000000"}};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "format = 1\n[gas g]\n%s\n", cases[i][0]);
        soot_world *world;
        soot_id effect;
        assert_ok(soot_create(NULL, &world));
        assert_int_not_equal(add_text(world, text, strlen(text), &effect), SOOT_OK);
        assert_contains(soot_last_error(world), cases[i][1]);
        soot_destroy(world);
    }
}

TEST(odd_gases_stay_finite) {
    static const char *const cases[] = {
        "count = 1\nenergy = 1e6\ntime_scale = 0.1",
        "count = 8\nenergy = 1e9\nboundary = periodic\ntime_scale = 0.01",
        "count = 125\nenergy = 1e9\npressure = 0\nboundary = open\ntime_scale = 100",
        "count = 216\nenergy = 1e9\ngamma = 1.001\ntime_scale = 0.5",
        "count = 216\nenergy = 1e9\ngamma = 5\ntime_scale = 0.01\nconduction = 0",
        "count = 216\nextent = 0.001 0.001 0.001\ndensity = 1e-6\ntime_scale = 1e-8",
        "count = 216\nextent = 1e6 1e6 1e6\ndensity = 1e5\nenergy = 1e24\ntime_scale = 1e4",
        "count = 216\ntime_scale = 0.01\n[gas twin]\ncount = 216\ntime_scale = 0.01"};

    for (int i = 0; i < COUNT_OF(cases); i++) {
        const rig test = rig_gas("%s", cases[i]);
        run(test, 0.2);
        const gas_totals sum = totals_of(test, 1.4);
        if (!isfinite(energy_of(sum) + sum.height) || !(sum.densest > 0)) {
            fail_msg("%s", cases[i]);
        }
        assert_int_equal(frame_from(test, (v3){0, 0, 9}).gas_count, 1);
        soot_destroy(test.world);
    }
}

// Returns 0 if this processor lacks the instruction set.
static uint64_t busy_hash(soot_world_def def, const char *boundary) {
    def.size = sizeof def;
    soot_world *probe;
    if (soot_create(&def, &probe) != SOOT_OK) {
        return 0;
    }
    soot_destroy(probe);

    const rig test = rig_with(&def, "[gas g]\ncount = 2100\nextent = 13 12 11\nenergy = 2e8\n"
                                    "time_scale = 0.01\ngravity = 1\nabsorb = 2\n"
                                    "[particles p]\nburst = 99\nshape = sphere\nradius = 7\n"
                                    "drag = 9\ntemperature = 900\nradiation = 500");
    set(test, "g.boundary", "%s", boundary);
    add_shape(test, SOOT_PLANE, (v3){0, -5, 0}, v3_all(0), 0);
    add_mesh_box(test, (v3){5, 20, 20}, 1);
    const soot_id box = add_shape(test, SOOT_BOX, (v3){0, 3, 0}, (v3){3, 0.1f, 2}, 0);
    assert_ok(soot_set_velocity(test.world, box, (v3){0, -3, 0}, (v3){1, 2, 0}));
    run(test, 0.1);

    const uint64_t hash = soot_hash(test.world);
    soot_destroy(test.world);
    return hash;
}

TEST(one_hash_for_every_instruction_set_and_order_of_tasks) {
    static const char *const boundaries[] = {"open", "wall", "periodic"};
    for (int i = 0; i < COUNT_OF(boundaries); i++) {
        const uint64_t expected =
            busy_hash((soot_world_def){.run_tasks = run_backward}, boundaries[i]);
        for (soot_simd simd = SOOT_SIMD_SCALAR; simd <= SOOT_SIMD_AVX512; simd++) {
            const uint64_t hash = busy_hash((soot_world_def){.simd = simd}, boundaries[i]);
            assert_true(hash == expected || (hash == 0 && simd != SOOT_SIMD_SCALAR));
        }
    }
}

RUN_TESTS(CASE(a_gas_starts_as_its_keys_say), CASE(a_reading_is_the_interpolation_sum),
          CASE(every_boundary_keeps_the_energy),
          CASE(gas_at_rest_stays_at_rest_beside_any_collider), CASE(the_ground_reflects_a_shock),
          CASE(a_shock_bends_round_a_wall_and_does_not_pass_through), CASE(a_piston_drives_a_shock),
          CASE(molar_mass_changes_the_temperature_and_no_motion),
          CASE(viscosity_turns_motion_into_heat), CASE(conduction_spreads_the_heat),
          CASE(gas_falls_when_it_is_given_gravity), CASE(an_absorbing_band_lets_a_wave_leave),
          CASE(it_carries_and_heats_ordinary_particles), CASE(dust_sleeps_until_the_shock_arrives),
          CASE(it_repeats_and_follows_edits), CASE(impossible_values_are_refused_with_the_reason),
          CASE(odd_gases_stay_finite), CASE(one_hash_for_every_instruction_set_and_order_of_tasks))
