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
    const wfloat safe = w_clamp(position, -1e9f, 1e9f);
    const wint toward_zero = w_truncate(safe);
    const wint cell = toward_zero + w_less(safe, w_from_int(toward_zero)); // A mask is -1.
    const wfloat t = safe - w_from_int(cell);
    return (noise_axis){
        .low = (cell & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .high = ((cell + 1U) & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .share = t * t * (3.0f - 2.0f * t),
        .slope = 6 * NOISE_SCALE * t * (1.0f - t),
    };
}

typedef struct noise_cell {
    noise_axis axes[3];
} noise_cell;

// For a position in noise cells.
WIDE noise_cell w_noise_cell(w3 position) {
    return (noise_cell){{w_noise_axis(position.x, 0x8da6b343U),
                         w_noise_axis(position.y, 0xd8163841U),
                         w_noise_axis(position.z, 0xcb1ab31fU)}};
}

// The curl needs a potential's derivatives along the two axes that follow its own.
typedef struct cross_slopes {
    wfloat next, last;
} cross_slopes;

// The potential's value at each corner is ten bits of that corner's hash. The slopes still lack
// their axes' own.
WIDE cross_slopes w_potential_slopes(const wint corners[8], const noise_axis axes[3], int own) {
    const int next = (own + 1) % 3, last = (own + 2) % 3;
    const uint32_t bits = 1023U << 10 * own;
    wfloat face[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const int corner = (i & 1) << next | (i >> 1) << last;
        face[i] = w_lerp(w_from_int(corners[corner] & bits),
                         w_from_int(corners[corner | 1 << own] & bits), axes[own].share);
    }
    const wfloat along_next = face[1] - face[0], twist = face[3] - face[2] - along_next;
    const float scale = 1.0f / (float)(1 << 10 * own);
    return (cross_slopes){(along_next + twist * axes[last].share) * scale,
                          (face[2] - face[0] + twist * axes[next].share) * scale};
}

// A velocity whose root mean square is 1.
WIDE w3 w_curl_in_cell(uint32_t key, const noise_cell *cell) {
    const noise_axis *axes = cell->axes;
    wint corners[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const wint mixed = key + (i & 1 ? axes[0].high : axes[0].low) +
                           (i & 2 ? axes[1].high : axes[1].low) +
                           (i & 4 ? axes[2].high : axes[2].low);
        const wint bits = (mixed ^ (mixed >> 15)) * RANDOM_MULTIPLIER_1;
        corners[i] = bits ^ (bits >> 16);
    }
    const cross_slopes a = w_potential_slopes(corners, axes, 0);
    const cross_slopes b = w_potential_slopes(corners, axes, 1);
    const cross_slopes c = w_potential_slopes(corners, axes, 2);
    const wfloat x = axes[0].slope, y = axes[1].slope, z = axes[2].slope;
    return (w3){c.last * y - b.next * z, a.last * z - c.next * x, b.last * x - a.next * y};
}

WIDE w3 w_curl_noise(uint32_t key, w3 position) {
    const noise_cell cell = w_noise_cell(position);
    return w_curl_in_cell(key, &cell);
}

#endif
