#include "render/cpu/easel.h"

#include <string.h>

bool layer_begin(light_layer *layer, const pixel_canvas *canvas, int shrinkage) {
    layer->shrinkage = shrinkage;
    layer->width = (canvas->width + shrinkage - 1) / shrinkage;
    layer->height = (canvas->height + shrinkage - 1) / shrinkage;
    const size_t count = (size_t)tiles_along(layer->width) * (size_t)tiles_along(layer->height);
    layer->tiles = SCRATCH_ARRAY(&layer->tile_room, layer_tile, count);
    layer->is_used = SCRATCH_ARRAY(&layer->flag_room, bool, count);
    if (!layer->tiles || !layer->is_used) {
        return false;
    }
    memset(layer->is_used, 0, count);
    return true;
}

layer_tile *layer_open(const light_layer *layer, int index) {
    layer_tile *opened = &layer->tiles[index];
    if (!layer->is_used[index]) {
        layer->is_used[index] = true;
        memset(opened->color, 0, sizeof opened->color);
        for (int i = 0; i < TILE_PIXELS; i++) {
            opened->through[i] = 1;
        }
    }
    return opened;
}

void canvas_read_depths(const easel *self, const tile *where, int shrinkage, int sample,
                        float *depths) {
    const pixel_canvas *canvas = &self->canvas;
    const bool is_reversed = self->list->shown.camera.is_reversed;
    const float sign = is_reversed ? -1.0f : 1.0f;
    const ptrdiff_t step = shrinkage * canvas->depth_samples;
    float rows[TILE_SIDE][TILE_SIDE];
    for (int y = 0; y < TILE_SIDE; y++) {
        const int known = canvas->depth && y < where->height ? where->width : 0;
        const ptrdiff_t first = step * ((where->bottom + y) * canvas->stride + where->left) +
                                sample % canvas->depth_samples;
        for (int x = 0; x < known; x++) {
            rows[y][x] = sign * canvas->depth[first + step * x];
        }
        for (int x = known; x < TILE_SIDE; x++) {
            rows[y][x] = is_reversed ? 0.0f : 1.0f;
        }
    }
    tile_from_rows(depths, rows);
}

void canvas_write_depths(const easel *self, const tile *where, int sample, const float *depths) {
    const pixel_canvas *canvas = &self->canvas;
    const float sign = self->list->shown.camera.is_reversed ? -1.0f : 1.0f;
    float rows[TILE_SIDE][TILE_SIDE];
    tile_to_rows(depths, rows);
    for (int y = 0; y < where->height; y++) {
        float *to = canvas->depth +
                    canvas->depth_samples * ((where->bottom + y) * canvas->stride + where->left) +
                    sample;
        for (int x = 0; x < where->width; x++) {
            to[canvas->depth_samples * x] = sign * rows[y][x];
        }
    }
}
