// Builds a model out of smooth patches.
#ifndef TOOLS_MODELS_BUILDER_H
#define TOOLS_MODELS_BUILDER_H

#include "scene/model.h"

// The fields of a model_vertex, from 0 to 1; `color` is sRGB.
typedef struct finish {
    v3 color;
    float gloss, emission, warmth, softness;
} finish;

typedef struct builder {
    model_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count, vertex_capacity, index_capacity;
    transform frame; // Applied to all that is added. It may mirror.
    finish surface;  // Given to all that is added.
    bool closed;     // Everything is a solid, wound with its outside out.
} builder;

#define RGB(hex) ((v3){((hex) >> 16) / 255.0f, ((hex) >> 8 & 255) / 255.0f, ((hex)&255) / 255.0f})

// Sets the frame. With a `side` of -1, the place and all that is added are mirrored in x.
void builder_place(builder *into, v3 position, v3 degrees, float side);

uint32_t builder_vertex(builder *into, v3 position, v3 normal, const finish *surface);
void builder_triangle(builder *into, uint32_t a, uint32_t b, uint32_t c);

// The point of a patch at u and v from 0 to 1. It may change the finish there.
typedef v3 patch_function(const void *shape, float u, float v, finish *surface);

// Its outside is the side from which u to v turns anticlockwise.
void builder_patch(builder *into, patch_function *point_at, const void *shape, int u_steps,
                   int v_steps);

// A box with its edges rounded off by `radius`.
void builder_box(builder *into, v3 centre, v3 size, float radius);

// A solid turned about the line from `from` to `to`. Each pair of the outline is a share of that
// line and a radius; corners stay sharp.
void builder_lathe(builder *into, v3 from, v3 to, const float (*outline)[2], int count, int steps);
void builder_rod(builder *into, v3 from, v3 to, float radius);

// The surface where a signed distance is zero, within a box.
typedef float distance_function(v3 point, finish *surface);
void builder_solid(builder *into, distance_function *distance, bounds box, float cell);

// For a room: turns each normal toward the line that runs `reach` either way from `centre`.
void builder_face_toward(builder *into, v3 centre, v3 reach);

// Darkens each vertex by how much of the model, and of `others`, lies within `reach` in front of
// it.
void builder_bake_openness(builder *into, const builder *others, float reach);

builder builder_new(void);
void builder_free(builder *target);

// Ends the program if memory has run out.
void *checked(void *memory);

#endif
