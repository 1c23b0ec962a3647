// The curves of hair, with an array for each coordinate, so that a kernel can run along them.
#ifndef FRAME_WISP_LINE_H
#define FRAME_WISP_LINE_H

#include "sim/hair/groom.h"

// A curve has a row of each of these, one after another. What follows its points in a row is
// unused.
enum {
    CURVE_POSITION,
    GUIDE_SKY = CURVE_POSITION + 3,
    GUIDE_ROWS,

    LOCK_SWAY = CURVE_POSITION + 3, // The part of its position that is its waves.
    LOCK_FREEDOM = LOCK_SWAY + 3,   // 0 where it is pinned.
    LOCK_ROWS
};

typedef struct wisp_blending {
    const hair_params *params;
    const transform *head;
    int points, row_length;
    const float *guides[3], *weights;
    const float *lock; // Null unless the hair was grown.
    float spacing, clumping;
    v3 drift;
    const soot_capsule *skin;
    int skin_count;
} wisp_blending;

typedef struct wisp_line {
    float x[MAX_DRAWN_POINTS], y[MAX_DRAWN_POINTS], z[MAX_DRAWN_POINTS], sky[MAX_DRAWN_POINTS];
} wisp_line;

#endif
