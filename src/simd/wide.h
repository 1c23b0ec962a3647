// The kernels' vocabulary. A wfloat is LANES floats and a wint is LANES 32-bit integers; C's
// operators work on both. Everything here is built from exactly rounded operations, and no lane
// depends on another, so every instruction set gives the same bits.
#ifndef SIMD_WIDE_H
#define SIMD_WIDE_H

#include "base/maths.h"
#include "base/random.h"

#include <stddef.h>

#define WIDE static inline __attribute__((always_inline))

// The index is signed, as a gather's is.
WIDE const void *word_at(const void *words, uint32_t index) {
    return (const char *)words + 4 * (ptrdiff_t)(int32_t)index;
}

#include KERNEL_HEADER

WIDE wfloat w_load(const float *from) {
    wfloat value;
    memcpy(&value, from, sizeof value);
    return value;
}

WIDE wint wi_load(const uint32_t *from) {
    wint value;
    memcpy(&value, from, sizeof value);
    return value;
}

// As floats, not bytes, so that the compiler knows that no pointer or count has changed.
WIDE void w_store(float *to, wfloat value) {
    typedef struct __attribute__((packed, aligned(4))) unaligned {
        float __attribute__((vector_size(sizeof(wfloat)))) value;
    } unaligned;
    unaligned copy;
    memcpy(&copy, &value, sizeof copy);
    *(unaligned *)to = copy;
}

WIDE void wi_store(uint32_t *to, wint value) {
    memcpy(to, &value, sizeof value);
}

WIDE wint w_bits(wfloat value) {
    wint bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

WIDE wfloat w_from_bits(wint bits) {
    wfloat value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// One lane, for the rare work that cannot be done on all at once.
WIDE float w_lane(wfloat value, int lane) {
    float lanes[LANES];
    memcpy(lanes, &value, sizeof lanes);
    return lanes[lane];
}

WIDE float w_least(wfloat value) {
    float least = INFINITY;
    for (int lane = 0; lane < LANES; lane++) {
        least = minf(w_lane(value, lane), least);
    }
    return least;
}

WIDE float w_greatest(wfloat value) {
    return -w_least(-value);
}

// 0, 1, 2 and so on.
WIDE wfloat w_lane_numbers(void) {
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return w_load(numbers);
}

// The lanes that hold one of the `remaining` items, and not padding.
WIDE wint w_first_lanes(int remaining) {
    return w_less(w_lane_numbers(), w_all((float)remaining));
}

// The same, for a word of 32 marks.
static inline uint32_t bits_in_use(int remaining) {
    return remaining >= 32 ? ~0U : (1U << remaining) - 1;
}

WIDE bool w_any(wint mask) {
    return w_mask_bits(mask) != 0;
}
WIDE wint w_has_flag(wint flags, uint32_t flag) {
    return wi_equal(flags & flag, wi_all(flag));
}
WIDE wfloat w_zero(void) {
    return w_all(0);
}
WIDE wfloat w_where(wint mask, wfloat value) {
    return w_from_bits(w_bits(value) & mask);
}

#ifndef WIDE_HAS_OWN_COMPARISONS
WIDE uint32_t w_less_bits(wfloat a, wfloat b) {
    return w_mask_bits(w_less(a, b));
}
WIDE wfloat w_where_less(wfloat a, wfloat b, wfloat value) {
    return w_where(w_less(a, b), value);
}

// The flag is one bit.
WIDE wfloat w_where_flag(wint flags, uint32_t flag, wfloat value) {
    return w_where(w_has_flag(flags, flag), value);
}
#endif

WIDE wfloat w_abs(wfloat value) {
    return w_from_bits(w_bits(value) & 0x7fffffffU);
}

WIDE wfloat w_unless_negligible(wfloat value) {
    return w_where_less(w_all(NEGLIGIBLE), w_abs(value), value);
}

WIDE wfloat w_with_sign_of(wfloat magnitude, wfloat sign) {
    return w_from_bits(w_bits(magnitude) | (w_bits(sign) & 0x80000000U));
}

// NaN becomes `low`, so the result is always safe to convert or to index with.
WIDE wfloat w_clamp(wfloat value, float low, float high) {
    return w_min(w_max(value, w_all(low)), w_all(high));
}

WIDE wfloat w_lerp(wfloat from, wfloat to, wfloat share) {
    return from + (to - from) * share;
}

WIDE wfloat w_ease(wfloat share) {
    const wfloat t = w_clamp(share, 0, 1);
    return t * t * (3.0f - 2.0f * t);
}
WIDE wfloat w_smoothstep(float from, float to, wfloat value) {
    return w_ease((value - from) * (1 / (to - from)));
}

// For values within 2^31 of zero.
WIDE wfloat w_floor(wfloat value) {
    const wfloat whole = w_from_int(w_truncate(value));
    return whole - w_where(w_less(value, whole), w_all(1));
}

WIDE wfloat w_fraction(wfloat value) {
    const wfloat safe = w_clamp(value, -1e9f, 1e9f);
    return safe - w_floor(safe);
}

// Within 2e-7 of the true value.
WIDE wfloat w_exp(wfloat x) {
    const wfloat safe = w_clamp(x, -80, 80);
    const wfloat doublings = w_floor(safe * 1.44269504f + 0.5f);
    const wfloat rest = safe - doublings * 0.693359375f + doublings * 2.12194440e-4f;
    wfloat sum = rest * (1.0f / 720) + 1.0f / 120;
    sum = sum * rest + 1.0f / 24;
    sum = sum * rest + 1.0f / 6;
    sum = sum * rest + 0.5f;
    sum = (sum * rest + 1.0f) * rest + 1.0f;
    return sum * w_from_bits((w_truncate(doublings) + 127U) << 23);
}

// For positive values.
WIDE wfloat w_log(wfloat x) {
    const wint bits = w_bits(x);
    const wfloat doublings = w_from_int(bits >> 23) - 127.0f;
    const wfloat fraction = w_from_bits((bits & 0x007fffffU) | 0x3f800000U);
    const wfloat ratio = (fraction - 1.0f) / (fraction + 1.0f);
    const wfloat square = ratio * ratio;
    wfloat sum = square * (1.0f / 9) + 1.0f / 7;
    sum = sum * square + 1.0f / 5;
    sum = sum * square + 1.0f / 3;
    return 2.0f * ratio * (sum * square + 1.0f) + doublings * 0.693147181f;
}

// Within 2e-4 of the true value.
WIDE wfloat w_sin_turns(wfloat turns) {
    const wfloat x = (w_abs(w_fraction(turns - 0.25f) - 0.5f) - 0.25f) * (2 * PI);
    const wfloat square = x * x;
    return x + x * square * ((square * (-1.0f / 5040) + 1.0f / 120) * square - 1.0f / 6);
}

// The same numbers as cube_root().
WIDE wfloat w_cube_root(wfloat value) {
    wfloat root = w_from_bits(w_bits(value) / 3 + 0x2a510680U);
    for (int round = 0; round < 2; round++) {
        const wfloat cube = root * root * root;
        root *= (cube + 2.0f * value) / (2.0f * cube + value);
    }
    return w_where(w_less(w_zero(), value), root);
}

WIDE wint w_scramble(wint bits) {
    bits = (bits ^ (bits >> 16)) * RANDOM_MULTIPLIER_1;
    bits = (bits ^ (bits >> 15)) * RANDOM_MULTIPLIER_2;
    return bits ^ (bits >> 16);
}

WIDE wfloat w_unit_from_bits(wint bits) {
    return w_from_int(bits >> 8) * 0x1p-24f;
}

// The same numbers as random_bits() and random_unit().
WIDE wint w_random_bits(uint32_t key, wint number) {
    return w_scramble(key + number * RANDOM_GOLDEN);
}

WIDE wfloat w_random_unit(uint32_t key, wint number) {
    return w_unit_from_bits(w_random_bits(key, number));
}

// LANES vectors of three.
typedef struct w3 {
    wfloat x, y, z;
} w3;

WIDE w3 w3_all(v3 v) {
    return (w3){w_all(v.x), w_all(v.y), w_all(v.z)};
}
WIDE v3 w3_lane(w3 v, int lane) {
    return (v3){w_lane(v.x, lane), w_lane(v.y, lane), w_lane(v.z, lane)};
}

WIDE w3 w3_load(float *const columns[3], int index) {
    return (w3){w_load(columns[0] + index), w_load(columns[1] + index), w_load(columns[2] + index)};
}

WIDE void w3_store(float *const columns[3], int index, w3 v) {
    w_store(columns[0] + index, v.x);
    w_store(columns[1] + index, v.y);
    w_store(columns[2] + index, v.z);
}

WIDE w3 w3_add(w3 a, w3 b) {
    return (w3){a.x + b.x, a.y + b.y, a.z + b.z};
}
WIDE w3 w3_sub(w3 a, w3 b) {
    return (w3){a.x - b.x, a.y - b.y, a.z - b.z};
}
WIDE w3 w3_scale(w3 v, wfloat factor) {
    return (w3){v.x * factor, v.y * factor, v.z * factor};
}
WIDE w3 w3_add_scaled(w3 a, w3 b, wfloat factor) {
    return w3_add(a, w3_scale(b, factor));
}
WIDE w3 w3_lerp(w3 from, w3 to, wfloat share) {
    return w3_add_scaled(from, w3_sub(to, from), share);
}
WIDE w3 w3_min(w3 a, w3 b) {
    return (w3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}
WIDE w3 w3_max(w3 a, w3 b) {
    return (w3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}
WIDE wfloat w3_dot(w3 a, w3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
WIDE wfloat w3_length(w3 v) {
    return w_sqrt(w3_dot(v, v));
}
WIDE w3 w3_cross(w3 a, w3 b) {
    return (w3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

WIDE w3 w3_unless_negligible(w3 v) {
    return (w3){w_unless_negligible(v.x), w_unless_negligible(v.y), w_unless_negligible(v.z)};
}

// A zero vector stays zero.
WIDE w3 w3_unit(w3 v) {
    return w3_scale(v, 1.0f / (w3_length(v) + 1e-18f));
}

WIDE w3 w3_select(wint mask, w3 if_set, w3 if_clear) {
    return (w3){w_select(mask, if_set.x, if_clear.x), w_select(mask, if_set.y, if_clear.y),
                w_select(mask, if_set.z, if_clear.z)};
}

WIDE w3 w3_to_local(const transform *frame, w3 point) {
    const w3 offset = w3_sub(point, w3_all(frame->origin));
    return (w3){w3_dot(offset, w3_all(frame->x)), w3_dot(offset, w3_all(frame->y)),
                w3_dot(offset, w3_all(frame->z))};
}

WIDE w3 w3_direction_to_world(const transform *frame, w3 local) {
    const w3 sum = w3_add_scaled(w3_scale(w3_all(frame->x), local.x), w3_all(frame->y), local.y);
    return w3_add_scaled(sum, w3_all(frame->z), local.z);
}

WIDE w3 w3_to_world(const transform *frame, w3 local) {
    return w3_add(w3_all(frame->origin), w3_direction_to_world(frame, local));
}

#endif
