// The table of materials, which lets sprites of any layers be drawn in one call.
#ifndef RENDER_MATERIALS_H
#define RENDER_MATERIALS_H

#include "render/atlas.h"
#include "render/stream.h"

#define MATERIAL_TEXELS 24
#define FLAME_CYCLES 64 // After this many, the pieces of noise that a flame is given repeat.

// A sheet that goes with a texture, sprite for sprite.
typedef struct companion_texels {
    float place[4];
    float page;
    float scale; // Of its values; 0 if there is none.
    float unused[2];
} companion_texels;

// What shaders/render/sprite.vert reads for each layer.
typedef struct material_texels {
    float brightness, glow, stretch, softness;
    float covers, fusion_background, fusion_color, burn_temperature;
    float place[4];
    float columns, rows, flame_detail, flame_speed;
    float used[4];
    float animation, ribbon, emissivity, impostor_cell;
    float impostor_centre[3], impostor_radius;
    float baked_white, baked_blend, flame_cycle, flame_cycles;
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
    float blob_peak, textured, roll, flame_period;

    // For shaders/render/ribbed.vert.
    float form, lies_flat, texture_aspect, pivot;
    float tiles, feather, erosion_edge, refraction;
    float scroll[3], lit;

    v3 flow_mean;
    float flow_range;
    companion_texels six_way, motion;
} material_texels;

_Static_assert(sizeof(material_texels) == MATERIAL_TEXELS * sizeof(float[4]),
               "the shader counts in texels");

typedef struct material_table {
    material_texels *rows;
    int count, capacity;
    bool has_refraction, has_animation, has_baked_sheets, has_companions;
} material_table;

// False if out of memory.
bool materials_fill(material_table *table, const shown_frame *shown, const stream *routed,
                    const atlas *sheets);

#endif
