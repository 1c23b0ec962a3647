// A billow: a ball of smoke, carved into cauliflower by cell noise, and lit as a volume from four
// sides. The noise keeps swelling from the side that faces the eye, so lumps are born small, grow,
// and roll away over the rim.
#include "image/billows.h"
#include "base/noise.h"
#include "base/random.h"
#include "tools/canvas.h"

#include <stdlib.h>

enum {
    SIDE = BILLOW_SIDE,
    VOXELS = SIDE * SIDE * SIDE,
    LIGHTS = 4,
    OCTAVES = 5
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

// One size of lump, as it is in one frame.
typedef struct octave {
    uint32_t key;
    float frequency, weight;
} octave;

// With each turn, every octave swells to the size and the weight of the one before it.
static void find_octaves(int frame, octave made[OCTAVES]) {
    static const float weights[OCTAVES + 1] = {0, 0.6f, 0.36f, 0.21f, 0.1f, 0};
    const int turn = frame * BILLOW_TURNS / BILLOW_FRAMES;
    const float share = (float)(frame * BILLOW_TURNS % BILLOW_FRAMES) / BILLOW_FRAMES;
    for (int i = 0; i < OCTAVES; i++) {
        made[i] = (octave){.key = random_bits(7, (uint32_t)((turn + i) % BILLOW_TURNS)),
                           .frequency = 1.7f * powf(2.2f, (float)i - share),
                           .weight = lerp(weights[i + 1], weights[i], share)};
    }
}

static float density_at(const octave octaves[OCTAVES], v3 point) {
    const float radius = v3_length(point), usual = 0.3f, edge = 0.13f;
    if (radius >= 1) {
        return 0;
    }

    // Lumps spread from a point near the front, which has none of its own to keep for ever.
    const v3 from_front = v3_sub(point, (v3){0, 0, 0.55f});
    float inside = 0.83f - radius, left = 0;
    for (int i = 0; i < OCTAVES; i++) {
        left += octaves[i].weight;
    }
    for (int i = 0; i < OCTAVES && inside > -usual * left && inside < edge + left; i++) {
        const v3 at = v3_add(v3_scale(from_front, octaves[i].frequency), v3_all(0.37f));
        inside -= octaves[i].weight * (cell_noise(octaves[i].key, at, 64) - usual);
        left -= octaves[i].weight;
    }
    return smoothstep(0, edge, inside) * smoothstep(1, 0.9f, radius) * DENSITY * 2 / SIDE;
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

static void paint_pixel(const float *density, int x, int y, float lit[4]) {
    const float *light = density + VOXELS;
    float transmitted = 1, thickness = 0, from_side[LIGHTS] = {0};
    for (int z = SIDE - 1; z >= 0; z--) {
        const int voxel = x + SIDE * (y + SIDE * z);
        const float seen = transmitted * (1 - expf(-density[voxel]));
        transmitted -= seen;
        thickness += density[voxel];
        for (int side = 0; side < LIGHTS; side++) {
            from_side[side] += seen * light[side * VOXELS + voxel];
        }
    }

    // The small terms fade each value to a neutral one where there is no smoke.
    for (int side = 0; side < LIGHTS; side++) {
        from_side[side] = (from_side[side] + 0.011f) / (1 - transmitted + 0.02f);
    }
    lit[0] = 0.5f + 0.5f * (from_side[0] - from_side[1]);
    lit[1] = 0.5f + 0.5f * (from_side[2] - from_side[3]);
    lit[2] = (from_side[0] + from_side[1] + from_side[2] + from_side[3]) / LIGHTS;
    lit[3] = 1 - expf(-thickness / 4);
}

bool paint_billow(canvas *target) {
    const int across = target->side / SIDE;
    float *density = malloc(sizeof(float) * VOXELS * (1 + LIGHTS));
    for (int frame = 0; density && frame < BILLOW_FRAMES; frame++) {
        octave octaves[OCTAVES];
        find_octaves(frame, octaves);
        for (int voxel = 0; voxel < VOXELS; voxel++) {
            density[voxel] =
                density_at(octaves, (v3){coordinate(voxel % SIDE), coordinate(voxel / SIDE % SIDE),
                                         coordinate(voxel / (SIDE * SIDE))});
        }
        for (int side = 0; side < LIGHTS; side++) {
            shine(density, side, density + (size_t)VOXELS * (size_t)(1 + side));
        }
        for (int pixel = 0; pixel < SIDE * SIDE; pixel++) {
            float lit[4];
            paint_pixel(density, pixel % SIDE, pixel / SIDE, lit);
            canvas_set(target, frame % across * SIDE + pixel % SIDE,
                       frame / across * SIDE + pixel / SIDE, lit);
        }
    }
    const bool ok = density != NULL;
    free(density);
    return ok;
}
