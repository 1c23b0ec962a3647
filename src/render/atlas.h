// All of a scene's sprite images in one array texture, so that sprites of any layers can be drawn
// in one sorted stream. Texels are sRGB, premultiplied.
#ifndef RENDER_ATLAS_H
#define RENDER_ATLAS_H

#include "render/gl.h"

typedef struct atlas_entry {
    const image *source;
    int columns, rows;
    float place[4]; // Left, top, width and height, as shares of its page.
    int page;
    float used[4]; // The part of a sprite that is not empty, from -1 to 1: low x and y, then high.
} atlas_entry;

typedef struct atlas {
    image dot; // For a layer with no texture.
    atlas_entry *entries;
    int count, capacity;
    bool stale;
    GLuint texture;
} atlas;

bool atlas_create(atlas *sheets, error *problem);
void atlas_clear(atlas *sheets);
void atlas_free(atlas *sheets);

// Adds the image if it is new; null stands for the dot. An entry is valid after atlas_update(), and
// until another is added. Returns null if out of memory.
const atlas_entry *atlas_find(atlas *sheets, const image *source, int columns, int rows);

// Packs and uploads the images, if any is new.
bool atlas_update(atlas *sheets);

#endif
