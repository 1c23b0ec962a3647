// What the passes share that draw a stage on the processor. They follow the shaders in
// shaders/stage.
#ifndef STAGE_CPU_WORKSHOP_H
#define STAGE_CPU_WORKSHOP_H

#include "raster/air.h"
#include "raster/shadow_map.h"
#include "raster/solids.h"
#include "stage/backend.h"
#include "stage/effects.h"

typedef struct prop {
    uint32_t serial;
    raster_mesh mesh, coarse;
    float coarse_cell; // 0 if it has no stand-in.
} prop;

// What a tile was last found to show, before it was lit. While neither the camera nor any object
// moves, only the light has to be worked out again.
typedef struct kept_tile {
    scratch room;
    size_t used;
    bool is_whole;
} kept_tile;

typedef enum keeping {
    KEEP_NOTHING, // The stage has just changed, and is likely to again.
    KEEP_ANEW,
    KEEP_USING
} keeping;

// Blue, green, red and 255, with the top row first.
typedef struct screen {
    uint32_t *pixels;
    int width, height, stride;
} screen;

typedef struct workshop {
    renderer base;
    effects_host effects;
    texture ground, panorama;
    const image *panorama_source;
    noise_cube noise;
    prop *props; // One for each of the scene's nodes.
    int prop_capacity;

    // Of the shot that is being drawn.
    const shot *picture;
    setting set;
    scheduler tasks;
    air_look air;
    solid *solids; // Each one's owner is its node's index.
    size_t solid_count;
    float (*light)[4], *depth; // As large as the stage, with the bottom row first.
    int depth_samples;
    screen output; // All that it has been given, of which the picture may be a part.
    screen lent;

    shadow_map sun_map;
    uint64_t shadow_key, view_key; // Of what the sun's map and the tiles hold.
    keeping keeps;
    kept_tile *kept;
    int kept_capacity;

    solid_pass pass;
    scratch solid_room, light_room, depth_room, shadow_room, output_room;
    scratch dim_stage, bloom_room, small_room, overlay_room; // For the passes that finish it.
    error upload_problem;
} workshop;

// Those that give a bool are false if out of memory.
#define STAGE_KERNELS(X)                                                          \
    X(cast_props, void,                                                           \
      (const workshop *self, v3 origin, const float matrix[16], depth_band into)) \
    X(draw_scenery, bool, (workshop * self))                                      \
    X(develop_light, bool, (workshop * self))                                     \
    X(cut_gases_away, bool, (workshop * self))                                    \
    X(lay_overlay, bool, (workshop * self, const overlay *sheet))

typedef struct stage_kernels {
    STAGE_KERNELS(KERNEL_FIELD)
} stage_kernels;

STAGE_KERNELS(KERNEL_PROTOTYPE)

// Brings the meshes, the panorama and the list of solids up to date. False if out of memory.
bool props_update(workshop *self);
void props_forget(workshop *self);

// Where the middle of a pixel falls in a line of another length, moved by `shift` of that one's.
typedef struct line_place {
    int before, after;
    float share;
} line_place;

static inline line_place place_along(int pixel, int length, int other, float shift) {
    const float place = clampf(
        ((float)pixel + 0.5f) * ((float)other / (float)length) - 0.5f + shift, 0, (float)other - 1);
    return (line_place){(int)place, mini((int)place + 1, other - 1), place - (float)(int)place};
}

// The part of the output that the picture fills.
static inline screen picture_part(const workshop *self) {
    const shot *picture = self->picture;
    return (screen){self->output.pixels + picture->top * self->output.stride + picture->left,
                    picture->width, picture->height, self->output.stride};
}

#endif
