// The table of materials, which lets sprites of any layers be drawn in one call.
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "render/atlas.h"
#include "render/stream.h"

#define FLAME_CYCLES 64 // After this many, the pieces of noise that a flame is given repeat.

// A sheet that goes with a texture, sprite for sprite.
typedef struct companion_texels {
    float place[4];
    float page;
    float scale; // Of its values; 0 if there is none.
    float unused[2];
} companion_texels;

typedef float four_floats[4];

// Each of its axes, and that part of its centre.
typedef struct blob_texel {
    v3 axis;
    float centre;
} blob_texels[3];

// What the renderer works out for a layer. Shaders know these by name, as they do its numbers.
#define MATERIAL_FIELDS(X)                                                          \
    X(four_floats, place) /* The texture's, in the atlas. */                        \
    X(four_floats, used)  /* The part of a sprite that is not empty. */             \
    X(v3, tint)                                                                     \
    X(float, page)                                                                  \
    X(float, columns)                                                               \
    X(float, rows)                                                                  \
    X(float, animation)                                                             \
    X(float, covers) /* 0 if it is additive. */                                     \
    X(float, shading)                                                               \
    X(float, textured)                                                              \
    X(float, baked_white)                                                           \
    X(float, baked_blend)                                                           \
    X(v3, impostor_centre)                                                          \
    X(float, impostor_radius)                                                       \
    X(float, impostor_cell)                                                         \
    X(float, flame_cycle)                                                           \
    X(float, flame_cycles)                                                          \
    X(float, flame_period)                                                          \
    X(v3, flow_mean)                                                                \
    X(float, flow_range)                                                            \
    X(v3, origin)                                                                   \
    X(float, blob_peak) /* The blob stands for the grids of an effect with none. */ \
    X(blob_texels, blob)                                                            \
    X(v3, fire_position)                                                            \
    X(float, fire_radius)                                                           \
    X(v3, fire_color)                                                               \
    X(float, fire_intensity)                                                        \
    X(companion_texels, six_way)                                                    \
    X(companion_texels, motion)                                                     \
    X(float, form) /* From here on, they are not for billboards. */                 \
    X(float, ribbon)                                                                \
    X(float, lies_flat)                                                             \
    X(float, texture_aspect)                                                        \
    X(v3, scroll) /* A ribbon's so far, and another's in a second. */               \
    X(float, pivot)                                                                 \
    X(float, tiles)

#define MATERIAL_FIELD(type, name) type name;

typedef struct __attribute__((aligned(sizeof(four_floats)))) material_texels {
    SOOT_MATERIAL_NUMBERS(SOOT_NUMBER_FIELD)
    MATERIAL_FIELDS(MATERIAL_FIELD)
} material_texels;

enum {
    MATERIAL_TEXELS = sizeof(material_texels) / sizeof(four_floats)
};

typedef struct material_table {
    material_texels *rows;
    int count, capacity;
    bool has_refraction, has_animation, has_baked_sheets, has_companions;
} material_table;

// False if out of memory.
bool materials_fill(material_table *table, const shown_frame *shown, const stream *routed,
                    const atlas *sheets);

#endif
