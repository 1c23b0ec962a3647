#include "base/noise.h"

#include "base/random.h"

static float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

float noise_line(uint32_t key, double position) {
    const double whole = floor(position);
    const uint32_t cell = (uint32_t)(int64_t)whole;
    const float t = (float)(position - whole);
    const float left_slope = 2 * random_unit(key, cell) - 1;
    const float right_slope = 2 * random_unit(key, cell + 1) - 1;
    return 2 * lerp(left_slope * t, right_slope * (t - 1), fade(t));
}

float noise_octaves(uint32_t key, double position, int octaves, float persistence) {
    float sum = 0;
    float amplitude = 1;
    for (int octave = 0; octave < octaves; octave++) {
        // Without its own phase, every octave would pass through zero at the same moments.
        const uint32_t octave_key = random_bits(key, (uint32_t)octave);
        sum += amplitude * noise_line(octave_key, position + random_unit(octave_key, 0));
        amplitude *= persistence;
        position *= 2;
    }
    return sum;
}

static float corner_slope(uint32_t bits, v3 offset) {
    const v3 gradient = {(float)(bits & 1023U), (float)(bits >> 10 & 1023U),
                         (float)(bits >> 20 & 1023U)};
    return v3_dot(v3_sub(v3_scale(gradient, 1 / 511.5f), v3_all(1)), offset);
}

float noise_space(uint32_t key, v3 position, uint32_t period) {
    const v3 cell = {floorf(position.x), floorf(position.y), floorf(position.z)};
    const v3 inside = v3_sub(position, cell);
    float corners[8];
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t dx = corner & 1U, dy = corner >> 1 & 1U, dz = corner >> 2;
        const uint32_t x = ((uint32_t)(int64_t)cell.x + dx) & (period - 1);
        const uint32_t y = ((uint32_t)(int64_t)cell.y + dy) & (period - 1);
        const uint32_t z = ((uint32_t)(int64_t)cell.z + dz) & (period - 1);
        corners[corner] = corner_slope(random_bits(key, x + period * (y + period * z)),
                                       v3_sub(inside, (v3){(float)dx, (float)dy, (float)dz}));
    }

    const float u = fade(inside.x), v = fade(inside.y), w = fade(inside.z);
    const float near = lerp(lerp(corners[0], corners[1], u), lerp(corners[2], corners[3], u), v);
    const float far = lerp(lerp(corners[4], corners[5], u), lerp(corners[6], corners[7], u), v);
    return 1.4f * lerp(near, far, w);
}
