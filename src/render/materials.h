// The table of materials, which lets sprites of any layers be drawn in one call.
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "render/atlas.h"
#include "render/stream.h"

#define MATERIAL_TEXELS 19

// What shaders/render/sprite.vert reads for each layer.
typedef struct material_texels {
    float brightness, glow, stretch, softness;
    float covers, fusion_background, fusion_color, burn_temperature;
    float place[4];
    float columns, rows, flame_detail, flame_risen;
    float used[4];
    float animation, ribbon, emissivity, impostor_cell;
    float impostor_centre[3], impostor_radius;
    float baked_white, baked_blend, flame_risen_later, loop_phase;
    float tint[3], page;
    v3 origin;
    float shading;

    // For an effect with no grids.
    struct {
        v3 axis;
        float centre;
    } blob[3];
    v3 fire_position;
    float fire_radius;
    v3 fire_color;
    float fire_intensity;
    float blob_peak, textured, unused[2];

    // For shaders/render/ribbed.vert.
    float form, lies_flat, texture_aspect, pivot;
    float tiles, feather, erosion_edge, refraction;
    float scroll[3], lit;
} material_texels;

_Static_assert(sizeof(material_texels) == MATERIAL_TEXELS * sizeof(float[4]),
               "the shader counts in texels");

typedef struct material_table {
    material_texels *rows;
    int count, capacity;
    bool has_refraction, has_animation, has_baked_sheets;
} material_table;

// False if out of memory.
bool materials_fill(material_table *table, const shown_frame *shown, const stream *routed,
                    const atlas *sheets);

#endif
