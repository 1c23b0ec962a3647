// Curl noise: the curl of three smooth random potentials. It swirls, but has no sources or sinks,
// so the particles that it carries do not bunch up.
#ifndef SIM_KERNEL_CURL_NOISE_H
#define SIM_KERNEL_CURL_NOISE_H

#include "sim/kernel/wide.h"
#include "sim/layer.h"

typedef struct noise_axis {
    wint low, high;      // The hashed lattice coordinates on either side.
    wfloat share, slope; // The blend between them, and its derivative.
} noise_axis;

WIDE noise_axis w_noise_axis(wfloat position, uint32_t multiplier) {
    const wfloat safe = w_clamp(position, -1e9f, 1e9f);
    const wfloat whole = w_floor(safe);
    const wfloat t = safe - whole;
    const wint cell = w_truncate(whole);
    return (noise_axis){
        .low = (cell & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .high = ((cell + 1U) & (TURBULENCE_PERIOD - 1U)) * multiplier,
        .share = t * t * (3.0f - 2.0f * t),
        .slope = 6.0f * t * (1.0f - t),
    };
}

// The gradient of one potential, whose value at each corner is ten bits of that corner's hash.
WIDE w3 w_potential_gradient(const wint corners[8], int shift, const noise_axis axes[3]) {
    wfloat along_x[4], blended_x[4];
    for (size_t i = 0; i < 4; i++) {
        const wfloat low = w_from_int(corners[2 * i] >> shift & 1023U);
        along_x[i] = w_from_int(corners[2 * i + 1] >> shift & 1023U) - low;
        blended_x[i] = low + along_x[i] * axes[0].share;
    }
    const wfloat v = axes[1].share, w = axes[2].share;
    const wfloat near_y = blended_x[1] - blended_x[0], far_y = blended_x[3] - blended_x[2];
    return (w3){
        w_lerp(w_lerp(along_x[0], along_x[1], v), w_lerp(along_x[2], along_x[3], v), w) *
            axes[0].slope,
        w_lerp(near_y, far_y, w) * axes[1].slope,
        (blended_x[2] + far_y * v - blended_x[0] - near_y * v) * axes[2].slope,
    };
}

// A velocity whose root mean square is 1, for a position in noise cells.
WIDE w3 w_curl_noise(uint32_t key, w3 position) {
    const noise_axis axes[3] = {w_noise_axis(position.x, 0x8da6b343U),
                                w_noise_axis(position.y, 0xd8163841U),
                                w_noise_axis(position.z, 0xcb1ab31fU)};
    wint corners[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
        const wint mixed = key + (i & 1 ? axes[0].high : axes[0].low) +
                           (i & 2 ? axes[1].high : axes[1].low) +
                           (i & 4 ? axes[2].high : axes[2].low);
        const wint bits = (mixed ^ (mixed >> 15)) * RANDOM_MULTIPLIER_1;
        corners[i] = bits ^ (bits >> 16);
    }
    const w3 a = w_potential_gradient(corners, 0, axes);
    const w3 b = w_potential_gradient(corners, 10, axes);
    const w3 c = w_potential_gradient(corners, 20, axes);

    // Each of the six derivatives has a variance of 1/6 x 6/5 x (26/35)^2, over the 1024 levels.
    return w3_scale((w3){c.y - b.z, a.z - c.x, b.x - a.y}, w_all(1 / (0.8138f * 1024)));
}

#endif
