// Forces, against their closed forms.
#include "support/worlds.h"

#define G 9.81

static const int step_rates[] = {30, 60, 240};

TEST(a_default_particle_flies_a_parabola) {
    const rig test = rig_layer("burst = 1\nlife = 9\nspeed = 10\ndirection = 3 4 0");
    run(test, 2);
    const soot_particle found = only_particle(test);
    assert_near(found.position.x, 12, 1e-4);
    assert_near(found.position.y, 16 - G * 2, 1e-4);
    assert_near(found.velocity.y, 8 - G * 2, 1e-4);
    soot_destroy(test.world);
}

TEST(drag_and_wind_follow_the_exponential_solution) {
    static const double drags[] = {0.001, 0.7, 30, 5000};
    for (int r = 0; r < COUNT_OF(step_rates); r++) {
        for (int d = 0; d < COUNT_OF(drags); d++) {
            const double k = drags[d], t = 3, gone = (1 - exp(-k * t)) / k;
            const rig test =
                rig_layer("burst = 1\nlife = 9\nspeed = 20\ndirection = 0 1 0\ndrag = %g", k);
            set(test, "world.wind", "5 0 0");
            set(test, "world.step_rate", "%d", step_rates[r]);
            run(test, t);
            const soot_particle found = only_particle(test);
            assert_within_share(found.position.x, 5 * (t - gone), 0.001);
            assert_within_share(found.position.y, (20 + G / k) * gone - G / k * t, 0.005);
            assert_within_share(found.velocity.y, (20 + G / k) * exp(-k * t) - G / k, 0.001);
            soot_destroy(test.world);
        }
    }
}

TEST(buoyancy_fades_as_a_particle_cools) {
    // a = g (T - Tair) / Tair, where the excess starts at Tair and decays as exp(-2 t).
    const rig test =
        rig_layer("burst = 1\nlife = 9\ngravity = 0\ntemperature = 586.3\ncooling = 2");
    run(test, 1.5);
    const soot_particle found = only_particle(test);
    assert_within_share(found.temperature, 293.15 * (1 + exp(-3)), 1e-4);
    assert_within_share(found.velocity.y, G * (1 - exp(-3)) / 2, 0.002);
    soot_destroy(test.world);
}

TEST(a_particle_burns_and_then_radiates_by_the_fourth_power) {
    const rig test = rig_layer("burst = 1\nlife = 9\ntemperature = 900\nburn_time = "
                               "1\nburn_temperature = 1500\ncooling = 0\nradiation = 500");
    set(test, "world.temperature", "50");
    run(test, 1);
    assert_near(only_particle(test).temperature, 1500, 0.1);

    // dT/dt = -500 (T / 1500)^4 gives T = 1500 / cbrt(1 + t).
    run(test, 2);
    assert_within_share(only_particle(test).temperature, 1500 / cbrt(3), 0.003);
    soot_destroy(test.world);
}

static double terminal_speed(double diameter, double density) {
    const rig test =
        rig_layer("burst = 1\nlife = 99\ndiameter = %g\ndensity = %g", diameter, density);
    run(test, 20);
    const double speed = -only_particle(test).velocity.y;
    soot_destroy(test.world);
    return speed;
}

TEST(grains_reach_their_terminal_speeds) {
    // Roots of weight = drag, for Cd = 24 / Re (1 + 0.15 Re^0.687) in air at 20 C.
    assert_within_share(terminal_speed(1e-4, 1000), 0.248, 0.01);
    assert_within_share(terminal_speed(1e-3, 1000), 3.86, 0.01);
    assert_within_share(terminal_speed(2e-3, 1000), 6.94, 0.01);
    assert_within_share(terminal_speed(1e-3, 7850), 13.7, 0.01);

    // At 10 um the same law gives 3.00 mm/s, and Cunningham's slip adds 1.7%.
    assert_within_share(terminal_speed(1e-5, 1000), 0.00300 * 1.017, 0.01);
}

TEST(fine_soot_slips_as_cunningham_measured) {
    static const double diameters[] = {1e-6, 1e-7, 1e-8};
    for (int i = 0; i < COUNT_OF(diameters); i++) {
        const double d = diameters[i], knudsen = 66e-9 / d;
        const double stokes = 1800 * d * d * G / (18 * 1.81e-5);
        const double slip = 1 + 2 * knudsen * (1.257 + 0.4 * exp(-0.55 / knudsen));
        assert_within_share(terminal_speed(d, 1800), stokes * (1 + 3.31 * knudsen), 0.01);

        // The interpolation itself is up to a tenth off, midway between its two exact ends.
        assert_within_share(terminal_speed(d, 1800), stokes * slip, 0.11);
    }
}

TEST(a_still_grain_cools_by_conduction) {
    // At a Nusselt number of 2, the time constant is density x c x d^2 / (12 k), with k = 0.0257.
    const rig test = rig_layer("burst = 1\nlife = 9\ngravity = 0\ndiameter = 5e-4\ndensity = "
                               "2000\nemissivity = 0\ntemperature = 295.15");
    run(test, 1);
    assert_within_share(only_particle(test).temperature - 293.15,
                        2 * exp(-12 * 0.0257 / (2000 * 1000 * 25e-8)), 0.01);
    soot_destroy(test.world);
}

TEST(hot_air_is_stickier_by_sutherlands_law) {
    // Viscosity is 1.81e-5 Pa s at 20 C and 3.03e-5 at 330 C; Stokes's speed goes inversely.
    double speeds[2];
    for (int hot = 0; hot < 2; hot++) {
        const rig test = rig_layer("burst = 1\nlife = 9\ndiameter = 2e-5");
        set(test, "world.temperature", "%g", hot ? 603.15 : 293.15);
        run(test, 1);
        speeds[hot] = only_particle(test).velocity.y;
        soot_destroy(test.world);
    }
    assert_within_share(speeds[1] / speeds[0], 1.81 / 3.03, 0.025);
}

TEST(a_flake_flutters_and_a_sphere_does_not) {
    for (int lift = 0; lift < 2; lift++) {
        const rig test = rig_layer(
            "burst = 1\nlife = 99\ndiameter = 0.01\ndensity = 20\nspin = 180\nlift = %d", lift);
        int reversals = 0;
        v3 before = {0};
        for (int step = 0; step < 300; step++) {
            soot_step(test.world);
            const v3 velocity = v3_mul(only_particle(test).velocity, (v3){1, 0, 1});
            const bool moving = v3_length(velocity) > 0.15f;
            reversals += moving && v3_dot(velocity, before) < 0;
            before = moving ? velocity : before;
        }
        // Lift changes sign each quarter turn: ten times in five seconds.
        assert_between(reversals, lift ? 7 : 0, lift ? 10 : 0);
        soot_destroy(test.world);
    }
}

typedef struct moments {
    double mean, deviation;
} moments;

static moments sample_wind(rig test, int seconds) {
    double sum = 0, squares = 0;
    for (int step = 0; step < 60 * seconds; step++) {
        soot_step(test.world);
        const double speed = info_of(test).wind.x;
        sum += speed / (60 * seconds);
        squares += speed * speed / (60 * seconds);
    }
    return (moments){sum, sqrt(squares - sum * sum)};
}

TEST(gusts_are_the_same_after_an_hour) {
    const rig test = rig_layer("rate = 0");
    set(test, "world.wind", "4 0 0");
    set(test, "world.gust", "3");
    set(test, "world.gust_frequency", "4");
    const moments first = sample_wind(test, 60);
    run(test, 58 * 60);
    const moments last = sample_wind(test, 60);
    assert_near(first.mean, 4, 0.1);
    assert_near(last.mean, 4, 0.1);
    assert_between(first.deviation, 0.7, 1.3);
    assert_within_share(last.deviation, first.deviation, 0.1);
    soot_destroy(test.world);
}

TEST(turbulence_has_the_stated_speed_and_keeps_an_even_cloud_even) {
    const rig test = rig_layer("burst = 60000\nlife = 9\nshape = box\nextent = 12 12 12\ngravity = "
                               "0\ndrag = 2000\nturbulence = 0.5");
    set(test, "world.step_rate", "120");
    run(test, 1);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    static int cells[20][20][20];
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        const v3 at = v3_scale(v3_add(all[i].position, v3_all(4)), 2.5f);
        squares += v3_dot(all[i].velocity, all[i].velocity) / (double)count;
        if (minf(at.x, minf(at.y, at.z)) >= 0 && maxf(at.x, maxf(at.y, at.z)) < 20) {
            cells[(int)at.x][(int)at.y][(int)at.z]++;
        }
    }
    assert_within_share(sqrt(squares), 0.5, 0.05);

    // With no sources or sinks the counts stay Poisson's, whose variance is its mean.
    const double mean = 60000 * pow(0.4 / 12, 3);
    double variance = 0;
    for (int i = 0; i < 8000; i++) {
        const int here = cells[i / 400][i / 20 % 20][i % 20];
        variance += pow(here - mean, 2) / 8000;
    }
    assert_within_share(variance, mean, 0.08);
    soot_destroy(test.world);
}

RUN_TESTS(CASE(a_default_particle_flies_a_parabola),
          CASE(drag_and_wind_follow_the_exponential_solution),
          CASE(buoyancy_fades_as_a_particle_cools),
          CASE(a_particle_burns_and_then_radiates_by_the_fourth_power),
          CASE(grains_reach_their_terminal_speeds), CASE(fine_soot_slips_as_cunningham_measured),
          CASE(a_still_grain_cools_by_conduction), CASE(hot_air_is_stickier_by_sutherlands_law),
          CASE(a_flake_flutters_and_a_sphere_does_not), CASE(gusts_are_the_same_after_an_hour),
          CASE(turbulence_has_the_stated_speed_and_keeps_an_even_cloud_even))
