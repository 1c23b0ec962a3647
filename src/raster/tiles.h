// A picture is drawn a tile at a time, each in one task and within the fastest cache. As in OpenGL,
// y runs up, and the middle of the first pixel is at (0.5, 0.5).
//
// In a tile, pixels lie in groups of 4 x 2, which waste less on a small shape than rows of 8 do.
#ifndef RASTER_TILES_H
#define RASTER_TILES_H

#include "base/maths.h"
#include "base/tasks.h"
#include "raster/scratch.h"

enum {
    TILE_SIDE = 32,
    TILE_PIXELS = TILE_SIDE * TILE_SIDE,
    GROUP_WIDTH = 4,
    GROUP_HEIGHT = 2,
    GROUP_PIXELS = GROUP_WIDTH * GROUP_HEIGHT,
    MAX_PICTURE_SIDE = 16384
};

// The pixels from `left` and `bottom` up to, but without, `right` and `top`.
typedef struct pixel_box {
    int16_t left, bottom, right, top;
} pixel_box;

static inline bool box_is_empty(pixel_box box) {
    return box.left >= box.right || box.bottom >= box.top;
}

// The pixels of a picture whose middles lie within these limits.
static inline pixel_box box_within(float left, float bottom, float right, float top, int width,
                                   int height) {
    return (pixel_box){(int16_t)clampf(left + 0.5f, 0, (float)width),
                       (int16_t)clampf(bottom + 0.5f, 0, (float)height),
                       (int16_t)clampf(right + 0.5f, 0, (float)width),
                       (int16_t)clampf(top + 0.5f, 0, (float)height)};
}

typedef struct tile {
    int index;
    int left, bottom, width, height; // Those at the picture's edges are cut short.
    const uint32_t *items;           // That touch it, in their order.
    size_t item_count;
} tile;

static inline int tiles_along(int pixels) {
    return (pixels + TILE_SIDE - 1) / TILE_SIDE;
}

static inline int tile_offset(int x, int y) {
    return (y & -GROUP_HEIGHT) * TILE_SIDE + (x & -GROUP_WIDTH) * GROUP_HEIGHT +
           y % GROUP_HEIGHT * GROUP_WIDTH + x % GROUP_WIDTH;
}

// Of the group at an offset.
static inline int group_left(int offset) {
    return offset >> 1 & (TILE_SIDE - GROUP_WIDTH);
}

static inline int group_bottom(int offset) {
    return offset >> 5 & (TILE_SIDE - GROUP_HEIGHT);
}

// The part of a box that lies in a tile, measured from that one's corner.
static inline pixel_box box_in_tile(pixel_box box, const tile *where) {
    return (pixel_box){(int16_t)maxi(box.left - where->left, 0),
                       (int16_t)maxi(box.bottom - where->bottom, 0),
                       (int16_t)mini(box.right - where->left, TILE_SIDE),
                       (int16_t)mini(box.top - where->bottom, TILE_SIDE)};
}

// Between a tile's own order and rows of TILE_SIDE, for values of four bytes.
void tile_to_rows(const void *grouped, void *rows);
void tile_from_rows(void *grouped, const void *rows);

typedef struct tile_bins {
    scratch counts, items;
} tile_bins;

typedef void tile_task(void *job, const tile *where);

// Items to draw, each known by the index of its box.
typedef struct tiled_work {
    int width, height;
    const pixel_box *boxes;
    size_t count;
    tile_task *draw;
    void *job;
} tiled_work;

// Calls `draw` once for every tile, also for those with no items. False if out of memory.
bool tiles_draw(tile_bins *bins, const scheduler *tasks, const tiled_work *work);

// The same with no items.
void tiles_visit(const scheduler *tasks, int width, int height, tile_task *visit, void *job);

void tile_bins_free(tile_bins *old);

#endif
