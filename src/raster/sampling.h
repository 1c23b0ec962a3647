// Smooth reads of textures and grids. Bytes are blended two channels to a lane, in 16 bits each.
// Any place may be read, even one that is not a number.
#ifndef RASTER_SAMPLING_H
#define RASTER_SAMPLING_H

#include "raster/texture.h"
#include "raster/tone.h"

// The first and the third channel; the second and the fourth.
typedef struct halves {
    wint even, odd;
} halves;

// A place along one axis: the texel before it, and how far past that it is, in 256ths.
typedef struct between {
    wint texel, share;
} between;

// `place` must not be negative.
WIDE between w_between(wfloat place) {
    const wint fixed = w_truncate(place * 256.0f), share = fixed & 255U;
    return (between){fixed >> 8, share | share << 16};
}

WIDE halves blend_across(const void *texels, wint index, wint share) {
    const uint32_t low = 0x00ff00ffU;
    const wint rest = 0x01000100U - share;
    wint pair[2];
    wi_gather_pairs(texels, index, pair);
    return (halves){wi_multiply_halves(pair[0] & low, rest) +
                        wi_multiply_halves(pair[1] & low, share),
                    wi_multiply_halves(pair[0] >> 8 & low, rest) +
                        wi_multiply_halves(pair[1] >> 8 & low, share)};
}

WIDE halves blend_halves(halves from, halves to, wint share) {
    const wint part = share << 8, rest = ~part;
    return (halves){
        wi_multiply_halves_high(from.even, rest) + wi_multiply_halves_high(to.even, part),
        wi_multiply_halves_high(from.odd, rest) + wi_multiply_halves_high(to.odd, part)};
}

WIDE halves blend_square(const void *texels, wint index, wint stride, between x, between y) {
    return blend_halves(blend_across(texels, index, x.share),
                        blend_across(texels, index + stride, x.share), y.share);
}

WIDE w4 w4_from_halves(halves texel) {
    const float scale = 1.0f / (255 * 256 - 1);
    return (w4){{w_from_int(texel.even & 0xffffU) * scale, w_from_int(texel.odd & 0xffffU) * scale,
                 w_from_int(texel.even >> 16) * scale},
                w_from_int(texel.odd >> 16) * scale};
}

WIDE w4 w4_from_bytes(wint texel) {
    return (w4){{w_from_byte(texel, 0), w_from_byte(texel, 1), w_from_byte(texel, 2)},
                w_from_byte(texel, 3)};
}

// `at` is from 0 to 1.
WIDE halves read_within(const uint32_t *texels, wint start, w2 size, w2 at) {
    const between x = w_between(at.x * size.x + 0.5f), y = w_between(at.y * size.y + 0.5f);
    const wint stride = w_truncate(size.x) + 2U;
    return blend_square(texels, start + y.texel * stride + x.texel, stride, x, y);
}

WIDE w2 w_wrapped(const texture *from, w2 at) {
    if (from->repeats) {
        at = (w2){at.x - w_round(at.x - 0.5f), at.y - w_round(at.y - 0.5f)};
    }
    return (w2){w_saturate(at.x), w_saturate(at.y)};
}

WIDE halves read_halves(const texture *from, w2 at, int level) {
    return read_within(from->texels + from->starts[level], wi_all(0),
                       (w2){w_all(from->widths[level]), w_all(from->heights[level])},
                       w_wrapped(from, at));
}

WIDE w4 read_level(const texture *from, w2 at, int level) {
    return w4_from_halves(read_halves(from, at, level));
}

// As texture_level().
WIDE wint w_level(wfloat footprint, int last_level) {
    return ((w_bits(w_clamp(2.0f * footprint, 1, (float)(1U << 2 * last_level))) >> 23) - 127U) >>
           1;
}

WIDE w4 read_texture(const texture *from, w2 at, wfloat footprint) {
    const wint level = w_level(footprint, from->last_level);
    const uint32_t first = wi_lane(level, 0);
    w2 size = {w_all(from->widths[first]), w_all(from->heights[first])};
    wint start = wi_all(from->starts[first]);
    if (!w_every(wi_equal(level, wi_all(first)))) {
        size = (w2){w_gather(from->widths, level), w_gather(from->heights, level)};
        start = wi_gather(from->starts, level);
    }
    return w4_from_halves(read_within(from->texels, start, size, w_wrapped(from, at)));
}

// From how a place in the texture changes over a pixel, to the right and upward.
WIDE wfloat footprint_in(const texture *of, w2 across, w2 upward) {
    return w_max(w_square(across.x * of->widths[0]) + w_square(across.y * of->heights[0]),
                 w_square(upward.x * of->widths[0]) + w_square(upward.y * of->heights[0]));
}

// The first of eight texels, and how far past it a place is.
typedef struct in_cube {
    wint index, shares[3];
} in_cube;

// `place` must not be negative.
WIDE in_cube cube_at(w3 place, uint32_t width, uint32_t height) {
    const between x = w_between(place.x), y = w_between(place.y), z = w_between(place.z);
    return (in_cube){z.texel * (height * width) + y.texel * width + x.texel,
                     {x.share, y.share, z.share}};
}

WIDE w4 blend_cube(const void *texels, in_cube at, uint32_t width, uint32_t height) {
    halves planes[2];
    for (uint32_t z = 0; z < 2; z++) {
        const char *first = (const char *)texels + 4 * (size_t)(z * width * height);
        planes[z] =
            blend_halves(blend_across(first, at.index, at.shares[0]),
                         blend_across(first + 4 * width, at.index, at.shares[0]), at.shares[1]);
    }
    return w4_from_halves(blend_halves(planes[0], planes[1], at.shares[2]));
}

// It repeats after 1, and `at` must be within 2^22 of 0.
WIDE wfloat in_noise(wfloat at, float side) {
    const wfloat shifted = at - (0.5f + 0.5f / side), off = shifted - w_round(shifted);
    return w_clamp((off + 0.5f) * side, 0, side * 0.99999f);
}

WIDE in_cube noise_place(const noise_cube *from, w3 at) {
    const float side = (float)from->side;
    return cube_at((w3){in_noise(at.x, side), in_noise(at.y, side), in_noise(at.z, side)},
                   (uint32_t)from->side + 1, (uint32_t)from->side + 1);
}

// About 0.
WIDE w3 noise_at(const noise_cube *from, in_cube at) {
    const uint32_t stride = (uint32_t)from->side + 1;
    return w3_sub(blend_cube(from->texels, at, stride, stride).rgb, w3_of(w_all(0.5f)));
}

WIDE w3 read_noise(const noise_cube *from, w3 at) {
    return noise_at(from, noise_place(from, at));
}

// A soot_grid whose points are measured from the eye.
typedef struct placed_grid {
    const uint8_t *cells;
    uint32_t width, height;
    v3 first, last; // The middle of the first cell, in metres; of the last, in cells from that.
    float per_cell;
} placed_grid;

// One that is absent reads as zeros.
static inline placed_grid place_grid(const soot_grid *grid, v3 eye) {
    static const uint32_t nothing[2 * 2 * 2];
    if (!grid->cells || mini(mini(grid->width, grid->height), grid->depth) < 2) {
        return (placed_grid){.cells = (const uint8_t *)nothing, .width = 2, .height = 2};
    }
    const v3 sides = {(float)grid->width, (float)grid->height, (float)grid->depth};
    return (placed_grid){grid->cells,
                         (uint32_t)grid->width,
                         (uint32_t)grid->height,
                         v3_add(v3_sub(grid->corner, eye), v3_all(0.5f * grid->cell_size)),
                         v3_sub(sides, v3_all(1.002f)),
                         1 / grid->cell_size};
}

WIDE w3 cell_within(w3 cell, v3 last) {
    return w3_min(w3_max(cell, w3_of(w_zero())), w3_all(last));
}

WIDE in_cube grid_place(const placed_grid *grid, w3 point) {
    const w3 cell = w3_scale(w3_sub(point, w3_all(grid->first)), w_all(grid->per_cell));
    return cube_at(cell_within(cell, grid->last), grid->width, grid->height);
}

WIDE w4 grid_at(const placed_grid *grid, in_cube at) {
    return blend_cube(grid->cells, at, grid->width, grid->height);
}

WIDE w4 read_grid(const placed_grid *grid, w3 point) {
    return grid_at(grid, grid_place(grid, point));
}

// The same as w_between(), for floats. `at` is from 0 to 1 across `side` texels, of which there
// must be two or more.
typedef struct exactly_between {
    wint texel;
    wfloat share;
} exactly_between;

WIDE exactly_between w_exactly_between(wfloat at, int side) {
    const wfloat place = w_clamp(at * (float)side - 0.5f, 0, (float)side - 1.002f);
    const wint texel = w_truncate(place);
    return (exactly_between){texel, place - w_from_int(texel)};
}

// Of texels of `channels` floats. It fetches four, whatever that is.
WIDE w4 read_floats(const float *texels, int side, uint32_t channels, w2 at) {
    const exactly_between x = w_exactly_between(at.x, side), y = w_exactly_between(at.y, side);
    const wint index = (y.texel * (uint32_t)side + x.texel) * channels;
    const float *above = texels + (uint32_t)side * channels;
    return w4_lerp(w4_lerp(w4_gather(texels, index), w4_gather(texels + channels, index), x.share),
                   w4_lerp(w4_gather(above, index), w4_gather(above + channels, index), x.share),
                   y.share);
}

#endif
