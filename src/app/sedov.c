// The blast keeps its shape as it grows, so its profiles are functions of r / R alone. Integrating
// them from the shock inward gives the energy that a blast of a given radius and speed holds.
#include "app/sedov.h"

#include "base/maths.h"

#define INNERMOST 0.03 // Of r / R.
#define EMPTY (-9.0)   // The logarithm of a density that no longer matters.

enum {
    STEPS = 1000
};

// In units of the shock's speed and the density ahead of it.
enum {
    SPEED,
    PRESSURE,
    LOG_DENSITY,
    ENERGY,
    UNKNOWNS
};

// The equations of mass, momentum and entropy, solved for the slopes.
static void find_slopes(double gamma, double radius, const double at[UNKNOWNS],
                        double slopes[UNKNOWNS]) {
    const double density = exp(at[LOG_DENSITY]), speed = at[SPEED];
    const double drift = speed - radius, spreading = 2 * speed / radius;
    const double inertia = drift * density / at[PRESSURE];

    slopes[SPEED] = (3 - gamma * spreading - 1.5 * speed * inertia) / (gamma - drift * inertia);
    slopes[PRESSURE] = density * (1.5 * speed - drift * slopes[SPEED]);
    slopes[LOG_DENSITY] = -(slopes[SPEED] + spreading) / drift;
    slopes[ENERGY] = -(density * speed * speed / 2 + at[PRESSURE] / (gamma - 1)) * radius * radius;
}

// The steps are shortest at the shock, where a low gamma packs the gas into a thin shell.
static double radius_after(int steps) {
    const double share = (double)steps / STEPS;
    return 1 - (1 - INNERMOST) * share * share * share;
}

double sedov_factor(double gamma) {
    double at[UNKNOWNS] = {2 / (gamma + 1), 2 / (gamma + 1), log((gamma + 1) / (gamma - 1)), 0};

    // The midpoint rule.
    int step = 0;
    for (; step < STEPS && at[LOG_DENSITY] > EMPTY; step++) {
        const double radius = radius_after(step), length = radius_after(step + 1) - radius;
        double slopes[UNKNOWNS], midway[UNKNOWNS];
        find_slopes(gamma, radius, at, slopes);
        for (int i = 0; i < UNKNOWNS; i++) {
            midway[i] = at[i] + slopes[i] * length / 2;
        }
        find_slopes(gamma, radius + length / 2, midway, slopes);
        for (int i = 0; i < UNKNOWNS; i++) {
            at[i] += slopes[i] * length;
        }
    }

    // The core that is left has an even pressure, and next to no mass. The shock's speed is 0.4 R /
    // t.
    const double core = at[PRESSURE] / (gamma - 1) * pow(radius_after(step), 3) / 3;
    return pow(0.16 * 4 * PI * (at[ENERGY] + core), -0.2);
}

double sedov_radius(double factor, double energy, double density, double time) {
    return factor * pow(energy * time * time / density, 0.2);
}
