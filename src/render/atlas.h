// All the sprites' images, packed on square pages, so that sprites of any layers can be drawn in
// one sorted stream. Texels are sRGB and premultiplied, unless they are values.
#ifndef RENDER_ATLAS_H
#define RENDER_ATLAS_H

#include "image/image.h"

enum {
    ATLAS_MAX_MIPMAP = 4
};

typedef struct atlas_entry {
    const image *source;
    int columns, rows;
    bool holds_values; // And not colours, so it is kept as it is.
    bool is_white;     // Only its alpha varies.
    int page, left, top;
    float used[4]; // The part of a sprite that is not empty, from -1 to 1: low x and y, then high.
} atlas_entry;

typedef struct atlas {
    atlas_entry *entries;
    int count, capacity;
    int side, pages;
    bool is_packed;
    uint32_t packings; // So far.
} atlas;

// The index of the entry, which is added if it is new; -1 if out of memory.
int atlas_find(atlas *sheets, const image *source, int columns, int rows, bool holds_values);

// Gives every entry its place, if any is new. False if they do not fit.
bool atlas_pack(atlas *sheets, int max_side, int max_pages);
void atlas_paint_page(const atlas *sheets, int page, uint8_t *texels);
void atlas_clear(atlas *sheets);

#endif
