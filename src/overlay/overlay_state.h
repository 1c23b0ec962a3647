// What the overlay's shapes, its text and the ways of drawing it share.
#ifndef STAGE_OVERLAY_STATE_H
#define STAGE_OVERLAY_STATE_H

#include "overlay/overlay.h"

#include <stb_truetype.h>

enum {
    FIRST_GLYPH = 32,
    GLYPH_COUNT = 224,
    LETTERS_WIDTH = 1024,
    LETTERS_HEIGHT = 2048
};

typedef struct overlay_vertex {
    float x, y, u, v;
    uint8_t rgba[4];
    const image *picture; // That `u` and `v` lie in; null for the letters.
} overlay_vertex;

typedef struct font_face {
    float height;
    text_metrics metrics;
    stbtt_bakedchar glyphs[GLYPH_COUNT];
} font_face;

struct overlay {
    uint8_t letters[LETTERS_HEIGHT][LETTERS_WIDTH];
    unsigned baking; // Changes whenever those do.
    font_face faces[TEXT_SIZE_COUNT];
    const font_face *face;
    overlay_vertex *vertices;
    int count, capacity;
};

// The texture's first texel is solid, so shapes leave `u` and `v` at 0.
static inline overlay_vertex overlay_corner(float x, float y, uint32_t rgba) {
    return (overlay_vertex){.x = x,
                            .y = y,
                            .rgba = {(uint8_t)(rgba >> 24), (uint8_t)(rgba >> 16),
                                     (uint8_t)(rgba >> 8), (uint8_t)rgba}};
}

// A convex shape, whose corners go round it.
void overlay_add(overlay *sheet, const overlay_vertex *corners, int count);

#endif
