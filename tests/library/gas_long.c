// The gas against outside truth: Sedov and Taylor's blast, Sod's tube, and the Trinity test.
#include "support/gases.h"

// The mean radius of the particles in the top fifth of the rise in density.
static double shock_radius(rig test, double density) {
    const double crest = density + 0.8 * (totals_of(test, 2).densest - density);
    size_t count;
    const soot_particle *all = particles_of(test, 0, &count);
    double sum = 0, found = 0;
    for (size_t i = 0; i < count; i++) {
        if (all[i].density > crest) {
            sum += v3_length(all[i].position);
            found++;
        }
    }
    return sum / found;
}

// R = xi (E t^2 / rho)^(1/5), with xi from Kamm and Timmes's energy integrals.
static void check_sedov(double gamma, double xi) {
    const rig test = rig_gas("count = 32768\nextent = 1 1 1\nboundary = periodic\ndensity = 1\n"
                             "pressure = 1e-5\nenergy = 1\ntime_scale = 0.6\ngamma = %.9g",
                             gamma);
    const double start = energy_of(totals_of(test, gamma));
    assert_within_share(start, 1, 1e-4);
    run(test, 1.0 / 60);

    enum {
        SAMPLES = 5
    };
    double x = 0, y = 0, xx = 0, xy = 0;
    for (int i = 0; i < SAMPLES; i++) {
        run(test, 1.0 / 60);
        const double time = 0.01 * (i + 2), radius = shock_radius(test, 1);
        const double exact = xi * pow(time, 0.4);
        const gas_totals now = totals_of(test, gamma);
        print_message("gamma %.3f, t %.2f: radius %.3f of Sedov's, energy %.4f, momentum %.1e, "
                      "peak density %.2f\n",
                      gamma, time, radius / exact, energy_of(now) / start,
                      momentum_of(now) / now.motion, now.densest);
        assert_within_share(radius, exact, 0.03);
        assert_within_share(energy_of(now), start, 0.005);
        assert_between(momentum_of(now) / now.motion, 0, 1e-6);

        // The reading that a host is given for its plot.
        const soot_gas_volume *shown = frame_from(test, (v3){0, 0, 3}).gases;
        if (fabs(shown->shocks[shown->shock_count - 1].time - time) < 1e-6) {
            assert_within_share(shown->shocks[shown->shock_count - 1].radius, exact, 0.03);
        } else {
            assert_true(i > 1);
        }

        x += log(time);
        y += log(radius);
        xx += log(time) * log(time);
        xy += log(time) * log(radius);
    }

    const double exponent = (SAMPLES * xy - x * y) / (SAMPLES * xx - x * x);
    print_message("exponent %.3f, in %d substeps\n", exponent, (int)layer_of(test, 0).substeps);
    assert_near(exponent, 0.4, 0.02);
    assert_between(totals_of(test, gamma).densest, 1.7, (gamma + 1) / (gamma - 1));
    soot_destroy(test.world);
}

TEST(sedov_blast_in_air) {
    check_sedov(1.4, 1.03278);
}

TEST(sedov_blast_in_a_gas_of_single_atoms) {
    check_sedov(5.0 / 3, 1.15167);
}

typedef struct sod_solution {
    double gamma, pressure, speed, left_density, right_density, shock_speed, tail_speed;
} sod_solution;

static void check_plateau(rig test, const sod_solution *exact, double from, double to,
                          double density) {
    enum {
        POINTS = 9
    };
    double worst[3] = {0};
    for (int i = 0; i < POINTS; i++) {
        const double x = from + (to - from) * i / (POINTS - 1);
        const soot_gas found = gas_at(test, (v3){(float)x, 0.003f, -0.007f});
        const double errors[3] = {found.density / density - 1, found.pressure / exact->pressure - 1,
                                  found.velocity.x / exact->speed - 1};
        for (int j = 0; j < 3; j++) {
            worst[j] = fmax(worst[j], fabs(errors[j]));
        }
    }
    print_message(
        "gamma %.3f, x %.2f to %.2f: density within %.1f%%, pressure %.1f%%, speed %.1f%%\n",
        exact->gamma, from, to, 100 * worst[0], 100 * worst[1], 100 * worst[2]);
    assert_between(fmax(worst[0], fmax(worst[1], worst[2])), 0, 0.05);
}

TEST(sod_shock_tube) {
    static const sod_solution solutions[] = {
        {1.4, 0.303130, 0.927453, 0.426319, 0.265574, 1.752156, -0.070273},
        {5.0 / 3, 0.293945, 0.841195, 0.479689, 0.229806, 1.844473, -0.169401}};

    for (const sod_solution *exact = solutions; exact < solutions + COUNT_OF(solutions); exact++) {
        const rig test =
            rig_gas("count = 1536\nextent = 0.5 0.0208333 0.0208333\n"
                    "position = -0.25 0 0\ndensity = 1\npressure = 1\ngamma = %.9g\n"
                    "[gas right]\ncount = 192\nextent = 0.5 0.0208333 0.0208333\n"
                    "position = 0.25 0 0\ndensity = 0.125\npressure = 0.1\ngamma = %.9g",
                    exact->gamma, exact->gamma);
        const double start = energy_of(totals_of(test, exact->gamma));
        run(test, 0.2);

        // SPH rounds off each edge over about three smoothing lengths.
        const double margin = 0.045, contact = 0.2 * exact->speed, shock = 0.2 * exact->shock_speed;
        check_plateau(test, exact, 0.2 * exact->tail_speed + margin, contact - margin,
                      exact->left_density);
        check_plateau(test, exact, contact + margin, shock - margin, exact->right_density);

        const double halfway = (exact->right_density + 0.125) / 2;
        assert_true(gas_at(test, (v3){(float)shock - 0.02f, 0, 0}).density > halfway);
        assert_true(gas_at(test, (v3){(float)shock + 0.02f, 0, 0}).density < halfway);
        assert_within_share(energy_of(totals_of(test, exact->gamma)), start, 0.005);
        soot_destroy(test.world);
    }
}

// Taylor's table of 1950, after its first point, in milliseconds and metres. The fireball grows
// ninefold, so it is run again in larger boxes for the later points.
TEST(the_trinity_test) {
    static const double table[][2] = {
        {0.24, 19.9}, {0.38, 25.4},  {0.52, 28.8},  {0.66, 31.9},  {0.80, 34.2},  {0.94, 36.3},
        {1.08, 38.9}, {1.22, 41.0},  {1.36, 42.8},  {1.50, 44.4},  {1.65, 46.0},  {1.79, 46.9},
        {1.93, 48.7}, {3.26, 59.0},  {3.53, 61.1},  {3.80, 62.9},  {4.07, 64.3},  {4.34, 65.6},
        {4.61, 67.3}, {15.0, 106.5}, {25.0, 130.0}, {34.0, 145.0}, {53.0, 175.0}, {62.0, 185.0}};
    static const struct {
        int end;
        double side;
    } boxes[] = {{2, 64}, {13, 120}, {19, 160}, {24, 440}};

    double worst = 0;
    for (int box = 0, row = 0; box < COUNT_OF(boxes); box++) {
        const double side = boxes[box].side;
        const rig test = rig_gas("count = 13824\nextent = %g %g %g\ndensity = 1.25\n"
                                 "energy = 7.1e13\ntime_scale = 0.001",
                                 side, side, side);
        for (double done = 0; row < boxes[box].end; done = table[row++][0]) {
            set(test, "g.time_scale", "%.9g", 60 * (table[row][0] - done) / 1000);
            assert_ok(soot_step(test.world));
            const double radius = shock_radius(test, 1.25);
            print_message("%5.2f ms: %5.1f m, against %5.1f\n", table[row][0], radius,
                          table[row][1]);
            assert_within_share(radius, table[row][1], 0.08);
            worst = fmax(worst, fabs(radius / table[row][1] - 1));
        }
        soot_destroy(test.world);
    }
    print_message("Trinity within %.1f%%\n", 100 * worst);
}

RUN_TESTS(CASE(sedov_blast_in_air), CASE(sedov_blast_in_a_gas_of_single_atoms),
          CASE(sod_shock_tube), CASE(the_trinity_test))
