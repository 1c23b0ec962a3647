// Helpers for testing gas.
#ifndef TESTS_SUPPORT_GASES_H
#define TESTS_SUPPORT_GASES_H

#include "support/worlds.h"

// Over all the gas layers of an effect, whose gamma is given.
typedef struct gas_totals {
    double mass, kinetic, internal, height; // The last is the sum of mass times y.
    double momentum[3], motion;             // The last is the sum of mass times speed.
    double fastest, densest;
} gas_totals;

static inline gas_totals totals_of(rig on, double gamma) {
    gas_totals sum = {0};
    soot_layer_info info = {.size = sizeof info};
    for (int layer = 0; soot_get_layer(on.world, on.effect, layer, &info) == SOOT_OK; layer++) {
        size_t count = 0;
        const soot_particle *all = info.kind == SOOT_GAS ? particles_of(on, layer, &count) : NULL;
        for (size_t i = 0; i < count; i++) {
            const double mass = all[i].mass, speed = v3_length(all[i].velocity);
            sum.mass += mass;
            sum.kinetic += mass * speed * speed / 2;
            sum.internal += mass * all[i].pressure / ((gamma - 1) * all[i].density);
            sum.height += mass * all[i].position.y;
            for (int axis = 0; axis < 3; axis++) {
                sum.momentum[axis] += mass * v3_axis(all[i].velocity, axis);
            }
            sum.motion += mass * speed;
            sum.fastest = fmax(sum.fastest, speed);
            sum.densest = fmax(sum.densest, all[i].density);
        }
    }
    return sum;
}

static inline double energy_of(gas_totals sum) {
    return sum.kinetic + sum.internal;
}

static inline double momentum_of(gas_totals sum) {
    return fabs(sum.momentum[0]) + fabs(sum.momentum[1]) + fabs(sum.momentum[2]);
}

static inline soot_gas gas_at(rig on, v3 point) {
    soot_gas found = {.size = sizeof found};
    assert_ok(soot_get_gas(on.world, on.effect, point, &found));
    return found;
}

// One layer named "g", with these keys.
__attribute__((format(printf, 1, 2))) static inline rig rig_gas(const char *keys, ...) {
    char text[2048] = "[gas g]\n";
    va_list arguments;
    va_start(arguments, keys);
    vsnprintf(text + strlen(text), sizeof text - strlen(text), keys, arguments);
    va_end(arguments);
    return rig_with(NULL, text);
}

#endif
