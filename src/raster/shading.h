// What a shader takes for granted, for kernels that draw. They are a little rougher than those of
// simd/wide.h, but as sure to give the same bits everywhere.
#ifndef RASTER_SHADING_H
#define RASTER_SHADING_H

#include "image/look.h"
#include "raster/tiles.h"
#include "simd/sets.h"
#include "simd/wide.h"

typedef struct w2 {
    wfloat x, y;
} w2;

typedef struct w4 {
    w3 rgb;
    wfloat a;
} w4;

WIDE w3 w3_of(wfloat value) {
    return (w3){value, value, value};
}
WIDE w3 w3_mul(w3 a, w3 b) {
    return (w3){a.x * b.x, a.y * b.y, a.z * b.z};
}
WIDE w3 w3_times(v3 v, wfloat factor) {
    return w3_scale(w3_all(v), factor);
}
WIDE w3 w3_plus(w3 a, v3 b, wfloat factor) {
    return w3_add_scaled(a, w3_all(b), factor);
}
WIDE wfloat w3_along(w3 a, v3 b) {
    return w3_dot(a, w3_all(b));
}
WIDE wfloat w3_largest(w3 v) {
    return w_max(w_max(v.x, v.y), v.z);
}
WIDE wfloat w3_smallest(w3 v) {
    return w_min(w_min(v.x, v.y), v.z);
}

// A function of one wfloat, on each of the three.
#define W3_EACH(function, v) ((w3){function((v).x), function((v).y), function((v).z)})

WIDE w4 w4_scale(w4 v, wfloat factor) {
    return (w4){w3_scale(v.rgb, factor), v.a * factor};
}
WIDE w4 w4_add_scaled(w4 a, w4 b, wfloat factor) {
    return (w4){w3_add_scaled(a.rgb, b.rgb, factor), a.a + b.a * factor};
}
WIDE w4 w4_lerp(w4 from, w4 to, wfloat share) {
    return (w4){w3_lerp(from.rgb, to.rgb, share), w_lerp(from.a, to.a, share)};
}
WIDE w4 w4_select(wint mask, w4 if_set, w4 if_clear) {
    return (w4){w3_select(mask, if_set.rgb, if_clear.rgb), w_select(mask, if_set.a, if_clear.a)};
}

WIDE w4 w4_gather(const void *floats, wint index) {
    wfloat four[4];
    w_gather_fours(floats, index, four);
    return (w4){{four[0], four[1], four[2]}, four[3]};
}
WIDE w4 w4_load(const float *records) {
    wfloat four[4];
    w_load_fours(records, four);
    return (w4){{four[0], four[1], four[2]}, four[3]};
}
WIDE void w4_store(float *records, w4 v) {
    w_store_fours(records, (const wfloat[]){v.rgb.x, v.rgb.y, v.rgb.z, v.a});
}

// Three arrays that lie `stride` apart.
WIDE w3 w3_load_planes(const float *first, ptrdiff_t stride) {
    return (w3){w_load(first), w_load(first + stride), w_load(first + 2 * stride)};
}
WIDE void w3_store_planes(float *first, ptrdiff_t stride, w3 v) {
    w_store(first, v.x);
    w_store(first + stride, v.y);
    w_store(first + 2 * stride, v.z);
}

WIDE wfloat w_positive(wfloat value) {
    return w_max(value, w_zero());
}
WIDE wfloat w_saturate(wfloat value) {
    return w_clamp(value, 0, 1);
}
WIDE wfloat w_square(wfloat value) {
    return value * value;
}
WIDE wfloat w_mix(float from, float to, wfloat share) {
    return from + (to - from) * share;
}
WIDE wint w_above(wfloat value, float limit) {
    return w_less(w_all(limit), value);
}
WIDE wint w_below(wfloat value, float limit) {
    return w_less(value, w_all(limit));
}
WIDE bool w_every(wint mask) {
    return w_mask_bits(mask) == (1U << LANES) - 1;
}
WIDE uint32_t wi_lane(wint value, int lane) {
    uint32_t lanes[LANES];
    memcpy(lanes, &value, sizeof lanes);
    return lanes[lane];
}

// For values from 0 to 2^31.
WIDE wfloat w_whole(wfloat value) {
    return w_from_int(w_truncate(value));
}

// To the nearest whole number, for values within 2^22 of 0. Past 1.5 x 2^23 a float has no
// fraction.
WIDE wfloat w_round(wfloat value) {
    return (value + 12582912.0f) - 12582912.0f;
}

WIDE wfloat w_fade_out(float from, float to, wfloat value) {
    return w_smoothstep(to, from, value);
}

// Within a ten thousandth, and exactly 1 at 0. Rounding leaves the whole number in the low bits.
WIDE wfloat w_rough_exp(wfloat x) {
    const wfloat doublings = w_clamp(x * 1.44269504f, -100, 100);
    const wfloat rounded = doublings + 12582912.0f, rest = doublings - (rounded - 12582912.0f);
    const wfloat sum =
        (0.0550089f * rest + 0.2422110f) * (rest * rest) + (0.6932829f * rest + 1.0f);
    return w_from_bits(w_bits(sum) + (w_bits(rounded) << 23));
}

// The angle of (x, y), within 1e-5.
WIDE wfloat w_angle(wfloat y, wfloat x) {
    const wfloat wide = w_abs(x), high = w_abs(y);
    const wfloat t = w_min(wide, high) / (w_max(wide, high) + 1e-30f), s = t * t;
    wfloat angle =
        t * (0.999866f + s * (-0.3302995f + s * (0.180141f + s * (-0.085133f + s * 0.0208351f))));
    angle = w_select(w_less(wide, high), PI / 2 - angle, angle);
    return w_with_sign_of(w_select(w_below(x, 0), PI - angle, angle), y);
}

// From 0 to 1 by longitude and latitude, with the middle straight ahead along -z.
WIDE w2 w_on_sphere(w3 direction) {
    const wfloat level = w_sqrt(w_square(direction.x) + w_square(direction.z));
    return (w2){0.5f + w_angle(direction.x, -direction.z) * (0.5f / PI),
                w_angle(level, direction.y) * (1 / PI)};
}

// One row of a matrix, which lies column by column, times a point.
WIDE wfloat w_matrix_row(const float matrix[16], int row, w3 point) {
    return point.x * matrix[row] + point.y * matrix[4 + row] + point.z * matrix[8 + row] +
           matrix[12 + row];
}

// The middles of the pixels from an offset in a tile on, measured from its corner.
WIDE w2 w_in_tile(int offset) {
    static const float across[] = {0.5f, 1.5f, 2.5f, 3.5f, 0.5f, 1.5f, 2.5f, 3.5f};
    static const float upward[] = {0.5f, 0.5f, 0.5f, 0.5f, 1.5f, 1.5f, 1.5f, 1.5f};
    const int within = offset & (GROUP_PIXELS - LANES);
    return (w2){w_load(across + within) + (float)group_left(offset),
                w_load(upward + within) + (float)group_bottom(offset)};
}

// Runs through the offsets of the vectors in a tile's groups that a box touches.
#define EACH_IN_BOX(offset, box)                                                                \
    for (int row_ = ((box).bottom & -GROUP_HEIGHT) * TILE_SIDE; row_ < (box).top * TILE_SIDE;   \
         row_ += GROUP_HEIGHT * TILE_SIDE)                                                      \
        for (int(offset) = row_ + ((box).left & -GROUP_WIDTH) * GROUP_HEIGHT;                   \
             (offset) < row_ + (((box).right + GROUP_WIDTH - 1) & -GROUP_WIDTH) * GROUP_HEIGHT; \
             (offset) += LANES)

#endif
