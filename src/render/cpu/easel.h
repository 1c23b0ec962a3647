// What every pass shares: the list, the host's pixels, the shadows, and memory to work in.
#ifndef RENDER_CPU_EASEL_H
#define RENDER_CPU_EASEL_H

#include "raster/air.h"
#include "raster/shadow_map.h"
#include "raster/solids.h"
#include "render/cpu/supplies.h"

// The host's pixels, from the bottom row up.
typedef struct pixel_canvas {
    uint8_t *color;
    float *depth;      // Null if there is none.
    int depth_samples; // 1 or MAX_SAMPLES.
    ptrdiff_t stride;  // In pixels. It may be negative.
    int width, height;
    soot_pixel_format format;
    bool takes_light; // Else it is for display.
} pixel_canvas;

// Light that is gathered front to back, in a tile's own order.
typedef struct layer_tile {
    float color[3][TILE_PIXELS];
    float through[TILE_PIXELS]; // The share of what lies behind that still shows.
} layer_tile;

// A picture of such tiles. Those that nothing touches cost nothing.
typedef struct light_layer {
    int width, height;
    int shrinkage; // 2 at half the canvas's size, else 1.
    layer_tile *tiles;
    bool *is_used;
    scratch tile_room, flag_room;
} light_layer;

// A light's deep opacity map, as in shaders/render/lighting.glsl.
typedef struct hair_map {
    float first[HAIR_MAP_SIDE * HAIR_MAP_SIDE];
    float opacity[HAIR_MAP_SIDE * HAIR_MAP_SIDE][4];
    float body[HAIR_MAP_SIDE * HAIR_MAP_SIDE];
} hair_map;

typedef struct cube_map {
    float depths[CUBE_FACES][CUBE_SIDE * CUBE_SIDE];
    float nearest[CUBE_FACES][CUBE_SIDE * CUBE_SIDE / (SHADOW_BLOCK * SHADOW_BLOCK)];
} cube_map;

typedef struct easel {
    const draw_list *list;
    scheduler tasks;
    pixel_canvas canvas;
    air_look air;
    float time;
    float sun_matrix[16]; // From the eye.
    cpu_supplies stock;

    cube_map cubes[SHADOWED_LIGHTS];
    hair_map *hair_maps; // HAIR_LIGHTS for each head.

    light_layer layer;
    solid_pass solids;
    tile_bins bins;
    scratch own_depth, hair_map_room, hair_points, looks;
    scratch items, boxes, extras, corners, runs; // Any pass may use these in its own way.
} easel;

// Those that give a bool are false if out of memory.
#define PASS_KERNELS(X)                                                               \
    X(prepare_hair, bool, (easel * self))                                             \
    X(light_surfaces, void,                                                           \
      (const easel *self, const soot_surfaces *surfaces, v3 eye, bool is_under_hair)) \
    X(draw_debris, bool, (easel * self))                                              \
    X(draw_hair, bool, (easel * self))                                                \
    X(draw_clouds, bool, (easel * self))

typedef struct pass_table {
    PASS_KERNELS(KERNEL_FIELD)
} pass_table;

PASS_KERNELS(KERNEL_PROTOTYPE)

// Makes the layer empty. False if out of memory.
bool layer_begin(light_layer *layer, const pixel_canvas *canvas, int shrinkage);

// Clears the tile, if this is its first use.
layer_tile *layer_open(const light_layer *layer, int index);

// A tile's part of the canvas's depths, in its own order and growing away from the eye, as a
// viewport's do. Of a layer at half the size, each is that of its first pixel. A canvas with one
// sample gives that for any.
void canvas_read_depths(const easel *self, const tile *where, int shrinkage, int sample,
                        float *depths);
void canvas_write_depths(const easel *self, const tile *where, int sample, const float *depths);

static inline viewport easel_viewport(const easel *self) {
    const lens *camera = &self->list->shown.camera;
    return viewport_of(camera->to_clip, self->canvas.width, self->canvas.height,
                       camera->is_reversed);
}

static inline v3 glow_of(const easel *self, float kelvin) {
    const float *found =
        self->stock.glow[(int)clampf(kelvin / GLOW_KELVIN_PER_TEXEL, 0, GLOW_TEXELS - 1)];
    return (v3){found[0], found[1], found[2]};
}

// A particle's own light.
static inline v3 own_glow_of(const easel *self, const material_texels *row, float kelvin) {
    return row->glow == 0 ? v3_all(0)
                          : v3_scale(soot_recolor(glow_of(self, kelvin), row->tint), row->glow);
}

static inline v3 color_of(const uint16_t channels[4]) {
    return v3_scale((v3){channels[0], channels[1], channels[2]}, 1.0f / 65535);
}

#endif
