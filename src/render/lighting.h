// The lights and the shadows of a frame, laid out as shaders/render/lighting.glsl declares them.
#ifndef RENDER_LIGHTING_H
#define RENDER_LIGHTING_H

#include "render/lens.h"

enum {
    HAIR_LIGHTS = 3 // That have shadows in hair: the sun, and the first two others.
};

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
    vector_and_number hair_sphere;
    vector_and_number position[SOOT_MAX_LIGHTS], color[SOOT_MAX_LIGHTS], axis[SOOT_MAX_LIGHTS];
    float hair_views[HAIR_LIGHTS][16];

    int32_t smoke_volume; // Which of the frame's casts the shadow; -1 for none.
} lighting;

// Its positions are measured from the eye.
lighting lighting_of(const soot_frame *frame, const soot_draw_def *def, const lens *camera);

// The same, in the host's space.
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
