// Images and grids, laid out to be read smoothly by raster/sampling.h. A texel is four bytes.
#ifndef RASTER_TEXTURE_H
#define RASTER_TEXTURE_H

#include "image/image.h"

enum {
    MAX_TEXTURE_LEVELS = 15
};

// Each level has a border of one texel, so that a read need not look for the edges.
typedef struct texture {
    uint32_t *texels;
    bool repeats;
    int last_level;
    float widths[MAX_TEXTURE_LEVELS], heights[MAX_TEXTURE_LEVELS];
    uint32_t starts[MAX_TEXTURE_LEVELS];
} texture;

// False if out of memory.
bool texture_make(texture *made, const image *from, int last_level, bool repeats);
void texture_free(texture *old);

// The mipmap for a pixel that spans this many of the finest texels, squared.
static inline int texture_level(const texture *of, float footprint) {
    int level = 0;
    for (; footprint > 2 && level < of->last_level; level++) {
        footprint *= 0.25f;
    }
    return level;
}

// A cube that repeats. It has one more texel along each axis, which is a copy of the first.
typedef struct noise_cube {
    uint32_t *texels;
    int side;
} noise_cube;

// False if out of memory. The caller frees its texels.
bool noise_cube_make(noise_cube *made, const uint8_t *texels, int side);

#endif
