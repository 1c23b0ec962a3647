// The built-in fire against measurements of real ones. No parameter sets a frequency or a speed:
// they come out of the air grid, though they depend on its cell size and were tuned with it.
#include "support/scenes.h"

enum {
    SAMPLES = 1800,
    WINDOW = 300
};

// The strongest frequency, by Welch's average of overlapping windows.
static double peak_frequency(const double *samples) {
    double mean = 0, best = 0, best_power = 0;
    for (int i = 0; i < SAMPLES; i++) {
        mean += samples[i] / SAMPLES;
    }
    for (int bin = 25; bin <= 250; bin++) {
        double power = 0;
        for (int start = 0; start + WINDOW <= SAMPLES; start += WINDOW / 2) {
            double real = 0, imaginary = 0;
            for (int i = 0; i < WINDOW; i++) {
                const double value = (samples[start + i] - mean) * (1 - cos(2 * M_PI * i / WINDOW));
                real += value * cos(2 * M_PI * bin / 50 * i / 60);
                imaginary += value * sin(2 * M_PI * bin / 50 * i / 60);
            }
            power += real * real + imaginary * imaginary;
        }
        best = power > best_power ? bin / 50.0 : best;
        best_power = fmax(power, best_power);
    }
    return best;
}

static double rise_through(rig fire, v3 point) {
    soot_air air = {.size = sizeof air};
    assert_ok(soot_get_air(fire.world, fire.effect, point, &air));
    return air.velocity.y;
}

static double rise_at(rig fire, float height) {
    return rise_through(fire, (v3){0, height, 0});
}

// The mean over the pool's area, half a diameter up. One point would mostly see the flame wander.
static double flow_above_pool(rig fire) {
    double sum = 0;
    for (int i = 0; i < 60; i++) {
        const float out = 0.5f * sqrtf(((float)i + 0.5f) / 60), around = 0.381966f * (float)i;
        sum +=
            rise_through(fire, (v3){out * cos_turns(around), 0.5f, out * sin_turns(around)}) / 60;
    }
    return sum;
}

// McCaffrey's correlation for the centreline, at 1000 kW.
static double mccaffrey_speed(double height) {
    const double scaled = height / pow(1000, 0.4);
    return pow(1000, 0.2) * (scaled < 0.08  ? 6.84 * sqrt(scaled)
                             : scaled < 0.2 ? 1.93
                                            : 1.12 / cbrt(scaled));
}

TEST(a_one_metre_pool_puffs_and_rises_as_real_ones_do) {
    static const float heights[] = {0.5f, 1, 1.5f, 2, 3};
    static double samples[SAMPLES];
    double speeds[COUNT_OF(heights)] = {0};
    player opened = open_scene("fire", "world.gust=0", NULL);
    const rig fire = rig_of(&opened);
    run(fire, 3);
    for (int i = 0; i < SAMPLES; i++) {
        soot_step(fire.world);
        samples[i] = flow_above_pool(fire);
        for (int h = 0; h < COUNT_OF(heights); h++) {
            speeds[h] += rise_at(fire, heights[h]) / SAMPLES;
        }
    }
    player_close(&opened);

    print_message("puffs at %.2f Hz\n", peak_frequency(samples));
    for (int h = 0; h < COUNT_OF(heights); h++) {
        print_message("%.1f m: %.2f m/s against %.2f\n", heights[h], speeds[h],
                      mccaffrey_speed(heights[h]));
    }
    assert_within_share(peak_frequency(samples), 1.5, 0.2);
    for (int h = 0; h < COUNT_OF(heights); h++) {
        assert_within_share(speeds[h], mccaffrey_speed(heights[h]), 0.25);
    }
}

// The angle from upright, toward +x, of the flame's mean position.
static double lean_degrees(const char *change) {
    player opened = open_scene("fire", "world.gust=0", change, NULL);
    const rig fire = rig_of(&opened);
    v3 sum = {0};
    run(fire, 2);
    for (int look = 0; look < 50; look++) {
        run(fire, 0.1);
        size_t count;
        const soot_particle *all = particles_of(fire, 0, &count);
        for (size_t i = 0; i < count; i++) {
            sum = v3_add(sum, all[i].position);
        }
    }
    player_close(&opened);
    const double degrees = atan2f(sum.x, sum.y) * 180 / M_PI;
    print_message("%s: leans %.1f degrees\n", change, degrees);
    return degrees;
}

TEST(the_flame_leans_with_the_wind_and_against_gravity) {
    assert_near(lean_degrees("world.wind=0 0 0"), 0, 5);
    const double breeze = lean_degrees("world.wind=1 0 0");
    assert_between(breeze, 10, 45);
    assert_between(lean_degrees("world.wind=-2.5 0 0"), -80, -breeze - 10);

    // Gravity 30 degrees off; a leaning flame also clings to the ground, which tips it further.
    assert_between(lean_degrees("world.gravity=4.905 -8.496 0"), -60, -25);
}

RUN_TESTS(CASE(a_one_metre_pool_puffs_and_rises_as_real_ones_do),
          CASE(the_flame_leans_with_the_wind_and_against_gravity))
