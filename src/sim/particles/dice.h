// The random numbers of newborn particles, and the places and directions that are made of them.
#ifndef SIM_PARTICLES_DICE_H
#define SIM_PARTICLES_DICE_H

#include "sim/params.h"
#include "simd/wide.h"

// Each lane has its own key, and all take their numbers in the same fixed order.
typedef struct dice {
    wint key;
    uint32_t thrown;
} dice;

WIDE wfloat roll(dice *from) {
    return w_unit_from_bits(w_scramble(from->key + from->thrown++ * RANDOM_GOLDEN));
}

WIDE wfloat roll_within(dice *from, range span) {
    return span.low + (span.high - span.low) * roll(from);
}

// The same numbers as sin_turns().
WIDE wfloat w_exact_sin_turns(wfloat turns) {
    const wfloat within = turns - w_floor(turns + 0.5f);
    const wfloat x = w_with_sign_of(w_min(w_abs(within), 0.5f - w_abs(within)), within) * (2 * PI);
    const wfloat square = x * x;
    wfloat sum = square * (-1.0f / 39916800.0f) + 1.0f / 362880;
    sum = sum * square - 1.0f / 5040;
    sum = sum * square + 1.0f / 120;
    sum = sum * square - 1.0f / 6;
    return x + x * square * sum;
}

// On the circle of radius 1 around y.
WIDE w3 w3_around_y(wfloat turns) {
    return (w3){w_exact_sin_turns(turns + 0.25f), w_zero(), w_exact_sin_turns(turns)};
}

// Even over the cap of the sphere around +y that is this deep. A cosine so near 1 would be too
// coarse for a narrow cone.
WIDE w3 roll_direction(dice *from, float cap_depth) {
    const wfloat depth = cap_depth * roll(from);
    const w3 around = w3_around_y(roll(from));
    const wfloat across = w_sqrt(w_max(depth * (2.0f - depth), w_zero()));
    return (w3){across * around.x, 1.0f - depth, across * around.z};
}

// A point in the shape, scaled so that its rim is at 1.
static inline w3 roll_in_shape(dice *from, int shape, float hollow) {
    switch (shape) {
    case SHAPE_SPHERE: {
        const wfloat distance =
            w_cube_root(roll_within(from, (range){hollow * hollow * hollow, 1}));
        return w3_scale(roll_direction(from, 2), distance);
    }
    case SHAPE_DISC: {
        const wfloat distance = w_sqrt(roll_within(from, (range){hollow * hollow, 1}));
        return w3_scale(w3_around_y(roll(from)), distance);
    }
    case SHAPE_LINE: {
        const wfloat along = 2.0f * roll(from) - 1.0f;
        return (w3){along, along, along};
    }
    case SHAPE_BOX: {
        const wfloat x = roll(from);
        const wfloat y = roll(from);
        const wfloat z = roll(from);
        return (w3){2.0f * x - 1.0f, 2.0f * y - 1.0f, 2.0f * z - 1.0f};
    }
    default:
        return w3_all(v3_all(0));
    }
}

#endif
