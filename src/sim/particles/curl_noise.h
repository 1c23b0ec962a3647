// Curl noise: the curl of three smooth random potentials. It swirls, but has no sources or sinks,
// so the particles that it carries do not bunch up.
#ifndef SIM_PARTICLES_CURL_NOISE_H
#define SIM_PARTICLES_CURL_NOISE_H

#include "sim/particles/layer.h"
#include "simd/wide.h"

// Each of the curl's six derivatives has a variance of 1/6 x 6/5 x (26/35)^2, over 1024 levels.
#define NOISE_SCALE (1 / (0.8138f * 1024))

typedef struct noise_axis {
    wint low, high;      // The hashed lattice coordinates on either side.
    wfloat share, slope; // The blend between them, and its derivative times NOISE_SCALE.
} noise_axis;

WIDE noise_axis w_noise_axis(wfloat position, uint32_t multiplier) {
    // Adding this rounds to a whole number, and leaves that in the low bits.
    const float rounder = 0x1.8p23f;
    const wfloat safe = w_clamp(position, -4e6f, 4e6f), rounded = (safe - 0.5f) + rounder;
    const wint cell = w_bits(rounded);
    const wfloat t = safe - (rounded - rounder), hump = t - t * t;
    return (noise_axis){
        .low = (cell & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .high = ((cell + 1U) & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .share = t * (t + (hump + hump)),
        .slope = 6 * NOISE_SCALE * hump,
    };
}

typedef struct noise_cell {
    noise_axis axes[3];
    wint corners[8]; // A hash for each.
} noise_cell;

// For a position in noise cells.
WIDE void w_find_axes(noise_axis axes[3], w3 position) {
    axes[0] = w_noise_axis(position.x, 0x8da6b343U);
    axes[1] = w_noise_axis(position.y, 0xd8163841U);
    axes[2] = w_noise_axis(position.z, 0xcb1ab31fU);
}

// The curl needs a potential's derivatives along the two axes that follow its own.
typedef struct cross_slopes {
    wfloat next, last;
} cross_slopes;

// A potential's value at a corner is ten bits of that corner's hash. Only differences matter, so
// bits that fit in a float's fraction are simply put there, at a place value of 1.
WIDE wfloat w_potential(wint corner, int own) {
    const wint bits = corner & 1023U << 10 * own;
    return own < 2 ? w_from_bits(bits | (uint32_t)(127 + 23 - 10 * own) << 23) : w_from_int(bits);
}

// The slopes still lack their axes' own.
WIDE cross_slopes w_potential_slopes(const wint corners[8], const noise_axis axes[3], int own) {
    const int next = (own + 1) % 3, last = (own + 2) % 3;
    wfloat along_next[2], along_last[2], twist[2];
#pragma GCC unroll 2
    for (int side = 0; side < 2; side++) {
        const wint *face = corners + (side << own);
        const wfloat origin = w_potential(face[0], own), across = w_potential(face[1 << last], own);
        along_next[side] = w_potential(face[1 << next], own) - origin;
        along_last[side] = across - origin;
        twist[side] = w_potential(face[1 << next | 1 << last], own) - across - along_next[side];
    }
    const wfloat share = axes[own].share, twisted = w_lerp(twist[0], twist[1], share);
    const float scale = own < 2 ? 1 : 0x1p-20f;
    return (cross_slopes){
        (w_lerp(along_next[0], along_next[1], share) + twisted * axes[last].share) * scale,
        (w_lerp(along_last[0], along_last[1], share) + twisted * axes[next].share) * scale};
}

WIDE void w_hash_corners(noise_cell *cell, uint32_t key) {
    const noise_axis *axes = cell->axes;
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const wint mixed = key + (i & 1 ? axes[0].high : axes[0].low) +
                           (i & 2 ? axes[1].high : axes[1].low) +
                           (i & 4 ? axes[2].high : axes[2].low);
        const wint bits = (mixed ^ (mixed >> 15)) * RANDOM_MULTIPLIER_1;
        cell->corners[i] = bits ^ (bits >> 16);
    }
}

// A velocity whose root mean square is 1.
WIDE w3 w_curl_in_cell(const noise_cell *cell) {
    const noise_axis *axes = cell->axes;
    const cross_slopes a = w_potential_slopes(cell->corners, axes, 0);
    const cross_slopes b = w_potential_slopes(cell->corners, axes, 1);
    const cross_slopes c = w_potential_slopes(cell->corners, axes, 2);
    const wfloat x = axes[0].slope, y = axes[1].slope, z = axes[2].slope;
    return (w3){c.last * y - b.next * z, a.last * z - c.next * x, b.last * x - a.next * y};
}

WIDE w3 w_curl_noise(uint32_t key, w3 position) {
    noise_cell cell;
    w_find_axes(cell.axes, position);
    w_hash_corners(&cell, key);
    return w_curl_in_cell(&cell);
}

#endif
