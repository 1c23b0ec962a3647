// The lights and the shadows of a frame, laid out as shaders/render/lighting.glsl declares them.
#ifndef RENDER_LIGHTING_H
#define RENDER_LIGHTING_H

#include "render/shown_frame.h"

enum {
    HAIR_LIGHTS = 3, // That have shadows in hair: the sun, and the first two others.
    MAX_HEADS = 8,   // Of hair that have shadows.
    SHADOWED_LIGHTS = 2,
    CUBE_FACES = 6,
    CUBE_SIDE = 192,
    HAIR_MAP_SIDE = 384,
    SMOKE_MAP_SIDE = 320
};

// Hosts get that shader as text that stands alone, so it repeats these. A test compares them.
#define CUBE_OVERLAP 1.04f
#define BODY_REACH 256.0f
#define HAIR_LAYER_ENDS 0.004f, 0.014f, 0.04f, 0.13f

typedef struct vector_and_number {
    v3 vector;
    float number;
} vector_and_number;

typedef struct lighting {
    v3 sun;
    int32_t light_count;
    v3 smoke_corner;
    int32_t lamp_count;
    v3 smoke_size;
    int32_t hair_light_count;
    v3 smoke_map_centre;
    float smoke_map_reach;
    v3 smoke_map_across;
    int32_t head_count;
    vector_and_number position[SOOT_MAX_LIGHTS], color[SOOT_MAX_LIGHTS], axis[SOOT_MAX_LIGHTS];
    vector_and_number shadow_source[SHADOWED_LIGHTS]; // With the near plane.
    struct {
        float strength, light, unused[2];
    } shadow[SHADOWED_LIGHTS];
    vector_and_number heads[MAX_HEADS];
    float hair_views[MAX_HEADS][HAIR_LIGHTS][16];

    soot_id head_effects[MAX_HEADS];
    int32_t smoke_volume; // Which of the frame's shades by its own grid; -1 for none.
} lighting;

// Its positions are measured from the eye.
lighting lighting_of(const shown_frame *shown);

// Which of the heads a layer of hair is on; -1 for none.
int lighting_head_of(const lighting *lights, const soot_hair_batch *batch);

// Looks from a light through one face of a cube, in the order of shaders/render/lighting.glsl.
void lighting_look_from(const lighting *lights, int map, int face, float matrix[16]);

// Looks from a light at a head, as deep as the solids around it may be.
void lighting_look_at_body(const lighting *lights, int head, int light, float matrix[16]);

// The lights in the host's space.
lighting lighting_for_host(const lighting *from_eye, const lens *camera);

// The hot air above the fire that looks largest.
typedef struct heat_haze {
    float x, y;   // From 0 to 1 across the viewport.
    float radius; // As a share of its height.
    float strength;
    float depth; // What is nearer than this stays still.
} heat_haze;

heat_haze heat_haze_of(const soot_frame *frame, const lens *camera);

static inline v3 grid_size(const soot_grid *grid) {
    return v3_scale((v3){(float)grid->width, (float)grid->height, (float)grid->depth},
                    grid->cell_size);
}

#endif
