// Dry earth with stones in it.
#include "base/noise.h"
#include "tools/canvas.h"

static float tiling_noise(uint32_t key, float x, float y, uint32_t period, int octaves,
                          float persistence) {
    float sum = 0, amplitude = 1;
    for (int octave = 0; octave < octaves; octave++, period *= 2) {
        const v3 at = {x * (float)period + 0.3f, y * (float)period + 0.6f, 0.5f};
        sum += amplitude * noise_space(key + (uint32_t)octave, at, period);
        amplitude *= persistence;
    }
    return sum;
}

// From 0 on bare earth to 1 on top of a stone.
static float stones_at(uint32_t period, float x, float y) {
    const float bend = 0.22f * tiling_noise(period, x, y, 2 * period, 1, 1);
    const float square =
        cell_noise(period, (v3){x * (float)period + bend, y * (float)period - bend, 0.5f}, period);
    const float crowding = 0.075f + 0.08f * tiling_noise(period + 5, x, y, 4, 2, 0.6f);
    return sqrtf(maxf(crowding - square, 0) / 0.1f);
}

static float height_at(float x, float y) {
    return 0.004f * tiling_noise(1, x, y, 8, 6, 0.6f) + 0.005f * stones_at(32, x, y) +
           0.002f * stones_at(64, x, y);
}

void paint_ground(canvas *target) {
    const float texel = 1.0f / GROUND_SIDE;
    for (int row = 0; row < GROUND_SIDE; row++) {
        for (int column = 0; column < GROUND_SIDE; column++) {
            const float x = (float)column * texel, y = (float)row * texel;
            const float stone = smoothstep(0, 0.4f, stones_at(32, x, y) + stones_at(64, x, y));
            const float lightness = 0.13f * tiling_noise(20, x, y, 4, 7, 0.82f) +
                                    stone * (0.06f + 0.45f * tiling_noise(30, x, y, 32, 1, 1));
            const float channels[4] = {
                0.5f + lightness,
                0.5f + (height_at(x + texel, y) - height_at(x - texel, y)) / (4 * texel),
                0.5f + (height_at(x, y + texel) - height_at(x, y - texel)) / (4 * texel),
                0.5f + 0.45f * tiling_noise(40, x, y, 4, 7, 0.56f),
            };
            canvas_set(target, column, row, channels);
        }
    }
}
