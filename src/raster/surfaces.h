// A batch of fragments, brought into the world and given its colour.
#ifndef RASTER_SURFACES_H
#define RASTER_SURFACES_H

#include "raster/sampling.h"
#include "raster/solids.h"
#include "raster/tone.h"

typedef struct surface_point {
    w3 own_point, point, normal, albedo;
    w2 uv;
} surface_point;

WIDE w2 w2_load_planes(const float (*planes)[BATCH_STRIDE], int at) {
    return (w2){w_load(planes[0] + at), w_load(planes[1] + at)};
}

// `tint` is linear.
WIDE surface_point surface_at(const fragments *batch, int at, const transform *dual_axes, v3 tint,
                              const air_look *air) {
    surface_point made;
    made.own_point = w3_load_planes(batch->values[VERTEX_POSITION] + at, BATCH_STRIDE);
    made.point = w3_to_world(&batch->of->place, made.own_point);
    made.normal = w3_unit(w3_direction_to_world(
        dual_axes, w3_load_planes(batch->values[VERTEX_NORMAL] + at, BATCH_STRIDE)));
    made.albedo =
        w3_mul(w3_load_planes(batch->values[VERTEX_COLOR] + at, BATCH_STRIDE), w3_all(tint));
    made.uv = w2_load_planes(batch->values + VERTEX_UV, at);
    if (batch->picture) {
        const wfloat footprint =
            footprint_in(batch->picture, w2_load_planes(batch->across + VERTEX_UV, at),
                         w2_load_planes(batch->upward + VERTEX_UV, at));
        made.albedo = w3_mul(
            made.albedo, w_to_linear(air, read_texture(batch->picture, made.uv, footprint).rgb));
    }
    return made;
}

// A batch as soot_surfaces has it.
enum {
    SURFACE_POSITION = 0,
    SURFACE_NORMAL = 3,
    SURFACE_ALBEDO = 6,
    SURFACE_OPENNESS = 9,
    SURFACE_SUNLIT,
    SURFACE_GLOSS,
    SURFACE_SOFTNESS,
    SURFACE_GLOW,
    SURFACE_WARMTH = SURFACE_GLOW + 3,
    SURFACE_FLOATS
};

typedef struct surface_arrays {
    float values[SURFACE_FLOATS][BATCH_STRIDE];
} surface_arrays;

// `glow` and `gloss` add to the mesh's own. It leaves SURFACE_SUNLIT alone.
WIDE void surface_store(surface_arrays *to, const fragments *batch, int at, const surface_point *on,
                        w3 glow, wfloat gloss) {
    const wfloat emission = 16.0f * w_square(w_load(batch->values[VERTEX_EMISSION] + at));
    float(*values)[BATCH_STRIDE] = to->values;
    w3_store_planes(values[SURFACE_POSITION] + at, BATCH_STRIDE, on->point);
    w3_store_planes(values[SURFACE_NORMAL] + at, BATCH_STRIDE, on->normal);
    w3_store_planes(values[SURFACE_ALBEDO] + at, BATCH_STRIDE, on->albedo);
    w3_store_planes(values[SURFACE_GLOW] + at, BATCH_STRIDE,
                    w3_add_scaled(glow, on->albedo, emission));
    w_store(values[SURFACE_OPENNESS] + at, w_load(batch->values[VERTEX_OPENNESS] + at));
    w_store(values[SURFACE_GLOSS] + at, w_max(w_load(batch->values[VERTEX_GLOSS] + at), gloss));
    w_store(values[SURFACE_SOFTNESS] + at, w_load(batch->values[VERTEX_SOFTNESS] + at));
    w_store(values[SURFACE_WARMTH] + at,
            1000.0f * w_square(w_load(batch->values[VERTEX_WARMTH] + at)));
}

// For the first `arrays` of those, which lie `stride` apart. The others are left out.
static inline soot_surfaces surfaces_in(const float *first, size_t stride, int arrays, size_t count,
                                        float light[3][BATCH_STRIDE]) {
    const float *at[SURFACE_FLOATS] = {0};
    for (int i = 0; i < arrays; i++) {
        at[i] = first + stride * (size_t)i;
    }
    soot_surfaces made = {.size = sizeof made,
                          .count = count,
                          .openness = at[SURFACE_OPENNESS],
                          .sunlit = at[SURFACE_SUNLIT],
                          .gloss = at[SURFACE_GLOSS],
                          .softness = at[SURFACE_SOFTNESS],
                          .warmth = at[SURFACE_WARMTH]};
    for (int i = 0; i < 3; i++) {
        made.position[i] = at[SURFACE_POSITION + i];
        made.normal[i] = at[SURFACE_NORMAL + i];
        made.albedo[i] = at[SURFACE_ALBEDO + i];
        made.glow[i] = at[SURFACE_GLOW + i];
        made.light[i] = light[i];
    }
    return made;
}

#endif
