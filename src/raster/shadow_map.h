// A square of depths from a light. Most places are far from any shadow, which one look at a coarse
// copy tells.
#ifndef RASTER_SHADOW_MAP_H
#define RASTER_SHADOW_MAP_H

#include "base/maths.h"

enum {
    SHADOW_BLOCK = 8, // Texels a side.
    SHADOW_BLUR = 3   // No tap reads a texel that is farther off.
};

typedef struct shadow_map {
    const float *depths;
    const float *nearest; // In each block and within the blur of it. It may be null.
    int side;
} shadow_map;

// Fills in some rows of the coarse copy, once the depths are all there.
void shadow_map_find_nearest(const float *depths, int side, float *nearest, int first_row,
                             int rows);

#endif
