// What billows wear away to: sheets of smoke, seen edge on, that eddies have drawn into curls.
#include "base/noise.h"
#include "base/random.h"
#include "image/billows.h"
#include "tools/canvas.h"

// Follows a swirling flow backward. What is painted at the far end comes out drawn into curls.
static v3 unwind(uint32_t key, v3 point, int steps) {
    const float nudge = 0.01f;
    for (int step = 0; step < steps; step++) {
        for (uint32_t octave = 0; octave < 2; octave++) {
            const v3 at = v3_add(v3_scale(point, octave ? 3.9f : 1.7f), (v3){7.3f, 3.1f, 0.5f});
            const float here = noise_space(key + octave, at, 64);
            const v3 curl = {noise_space(key + octave, v3_add(at, (v3){0, nudge, 0}), 64) - here,
                             here - noise_space(key + octave, v3_add(at, (v3){nudge, 0, 0}), 64),
                             0};
            point = v3_add_scaled(point, curl, (octave ? 0.009f : 0.02f) / nudge);
        }
    }
    return point;
}

static float fractal(uint32_t key, v3 point, int octaves) {
    float sum = 0, amplitude = 0.6f;
    for (int octave = 0; octave < octaves; octave++) {
        sum += amplitude * noise_space(key + (uint32_t)octave, v3_add(point, v3_all(0.4f)), 64);
        point = v3_scale(point, 2.05f);
        amplitude *= 0.62f;
    }
    return sum;
}

static void add_wisp(uint32_t key, v3 point, float weight, float channels[4]) {
    const v3 source = unwind(key + 40, point, 14);
    const float ridge = fractal(key + 50, v3_scale(source, 1.1f), 3);
    const float veil = maxf(0.5f + fractal(key + 60, v3_scale(source, 1.6f), 5), 0);
    float body = maxf(1 - v3_dot(point, point) / (WISP_REACH * WISP_REACH), 0);

    // A folded sheet is sharp on one side, and trails off on the other.
    const float fold = expf(-fabsf(ridge) * (ridge > 0 ? 9.0f : 30.0f));
    body *= 0.3f + 0.7f * sqrtf(body);
    channels[0] += weight * body * (0.25f + 1.1f * veil) * fold;
    channels[1] +=
        weight * (0.5f + 0.6f * fractal(key + 20, v3_scale(unwind(key + 30, point, 6), 1.8f), 5));
    channels[2] += weight * body * veil * (0.4f * veil + 1.4f * expf(-fabsf(ridge) * 12));
}

// Filaments are finer than a pixel, so each has four samples.
void paint_wisps(canvas *target) {
    const int side = BILLOW_SIDE, across = target->side / side;
    for (int y = 0; y < target->side; y++) {
        for (int x = 0; x < target->side; x++) {
            const int wisp = x / side + y / side * across;
            const float middle = 2.0f * (float)side;
            float channels[4] = {0, 0, 0, 1};
            for (int sample = 0; sample < 4; sample++) {
                const int column = 4 * (x % side) + 1 + sample % 2 * 2,
                          row = 4 * (y % side) + 1 + (sample & 2);
                add_wisp(random_bits(7, (uint32_t)wisp),
                         (v3){(float)column / middle - 1, (float)row / middle - 1, 0}, 0.25f,
                         channels);
            }
            canvas_set(target, x, y, channels);
        }
    }
}
