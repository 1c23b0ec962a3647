// Billows: balls of smoke, carved into cauliflower by cell noise, and lit as volumes from four
// sides.
#include "base/noise.h"
#include "base/random.h"
#include "tools/canvas.h"

#include <stdlib.h>

enum {
    SIDE = BILLOW_SIDE,
    VOXELS = SIDE * SIDE * SIDE,
    LIGHTS = 4
};

#define DENSITY 10.0f // Optical depth across one radius of solid smoke.

float cell_noise(uint32_t key, v3 position, uint32_t period) {
    const v3 home = {floorf(position.x), floorf(position.y), floorf(position.z)};
    float nearest = 9;
    for (int neighbour = 0; neighbour < 27; neighbour++) {
        const int dx = neighbour % 3 - 1, dy = neighbour / 3 % 3 - 1, dz = neighbour / 9 - 1;
        const v3 cell = v3_add(home, (v3){(float)dx, (float)dy, (float)dz});
        const uint32_t x = (uint32_t)(int)cell.x & (period - 1),
                       y = (uint32_t)(int)cell.y & (period - 1);
        const uint32_t bits = random_bits(key, x + period * (y + period * (uint32_t)(int)cell.z));
        const v3 jitter = {(float)(bits & 1023U), (float)(bits >> 10 & 1023U),
                           (float)(bits >> 20 & 1023U)};
        const v3 offset = v3_sub(v3_add_scaled(cell, jitter, 1 / 1024.0f), position);
        nearest = minf(nearest, v3_dot(offset, offset));
    }
    return nearest;
}

static v3 noise_vector(uint32_t key, v3 position) {
    return (v3){noise_space(key, position, 64), noise_space(key + 1, position, 64),
                noise_space(key + 2, position, 64)};
}

static float density_at(uint32_t key, v3 point) {
    static const float frequency[] = {1.6f, 3.7f, 8.3f, 17},
                       weight[] = {0.56f, 0.32f, 0.19f, 0.09f};
    const float radius = v3_length(point);
    if (radius >= 1) {
        return 0;
    }
    const v3 bent = v3_add_scaled(point, noise_vector(key, v3_scale(point, 3)), 0.06f);
    float inside = 1.17f - radius;
    for (uint32_t octave = 0; octave < 4 && inside > 0; octave++) {
        inside -= weight[octave] * cell_noise(key + octave, v3_scale(bent, frequency[octave]), 64);
    }
    return smoothstep(0, 0.14f, inside) * smoothstep(1, 0.9f, radius) * DENSITY * 2 / SIDE;
}

static float coordinate(int index) {
    return (float)(2 * index + 1) / SIDE - 1;
}

// The light that reaches each voxel from +x, -x, +y or -y.
static void shine(const float *density, int side, float *light) {
    const int step = side < 2 ? 1 : SIDE, across = side < 2 ? SIDE : 1;
    for (int line = 0; line < SIDE * SIDE; line++) {
        const int first = line / SIDE * SIDE * SIDE + line % SIDE * across;
        float depth = 0;
        for (int i = 0; i < SIDE; i++) {
            const int voxel = first + step * (side % 2 ? i : SIDE - 1 - i);
            light[voxel] = 1 / (1 + depth + 0.3f * depth * depth);
            depth += density[voxel];
        }
    }
}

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

// Thin ridges over a faint veil.
static float wisps_at(uint32_t key, v3 point) {
    const v3 source = unwind(key + 40, point, 14);
    const float ridge = fractal(key + 50, v3_scale(source, 1.1f), 3);
    const float veil = maxf(0.5f + fractal(key + 60, v3_scale(source, 1.6f), 5), 0);
    const float body = maxf(1 - v3_dot(point, point), 0);
    return body * body * veil * (0.3f * veil + 1.5f * expf(-fabsf(ridge) * 14));
}

static void paint_pixel(const float *density, uint32_t key, int x, int y, float lit[4],
                        float shape[4]) {
    const float *light = density + VOXELS;
    float transmitted = 1, thickness = 0, height = 0, from_side[LIGHTS] = {0};
    for (int z = SIDE - 1; z >= 0; z--) {
        const int voxel = x + SIDE * (y + SIDE * z);
        const float seen = transmitted * (1 - expf(-density[voxel]));
        transmitted -= seen;
        thickness += density[voxel];
        height += seen * coordinate(z);
        for (int side = 0; side < LIGHTS; side++) {
            from_side[side] += seen * light[side * VOXELS + voxel];
        }
    }

    // The small terms fade each value to a neutral one where there is no smoke.
    const float opacity = 1 - transmitted;
    for (int side = 0; side < LIGHTS; side++) {
        from_side[side] = (from_side[side] + 0.011f) / (opacity + 0.02f);
    }
    lit[0] = 0.5f + 0.5f * (from_side[0] - from_side[1]);
    lit[1] = 0.5f + 0.5f * (from_side[2] - from_side[3]);
    lit[2] = (from_side[0] + from_side[1] + from_side[2] + from_side[3]) / LIGHTS;
    lit[3] = 1 - expf(-thickness / 4);

    const v3 point = {coordinate(x), coordinate(y), 0};
    shape[0] = 0.5f + 0.5f * height / (opacity + 0.05f);
    shape[1] = 0.5f + 0.6f * fractal(key + 20, v3_scale(unwind(key + 30, point, 6), 1.8f), 5);
    shape[2] = wisps_at(key, point);
    shape[3] = 1;
}

bool paint_billows(canvas *light, canvas *shape) {
    float *density = malloc(sizeof(float) * VOXELS * (1 + LIGHTS));
    for (int billow = 0; density && billow < BILLOWS_ACROSS * BILLOWS_ACROSS; billow++) {
        const uint32_t key = random_bits(7, (uint32_t)billow);
        for (int voxel = 0; voxel < VOXELS; voxel++) {
            density[voxel] =
                density_at(key, (v3){coordinate(voxel % SIDE), coordinate(voxel / SIDE % SIDE),
                                     coordinate(voxel / (SIDE * SIDE))});
        }
        for (int side = 0; side < LIGHTS; side++) {
            shine(density, side, density + (size_t)VOXELS * (size_t)(1 + side));
        }
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            float lit[4], shaped[4];
            paint_pixel(density, key, pixel % SIDE, pixel / SIDE, lit, shaped);
            const int x = billow % BILLOWS_ACROSS * SIDE + pixel % SIDE;
            const int y = billow / BILLOWS_ACROSS * SIDE + pixel / SIDE;
            canvas_set(light, x, y, lit);
            canvas_set(shape, x, y, shaped);
        }
    }
    const bool ok = density != NULL;
    free(density);
    return ok;
}
