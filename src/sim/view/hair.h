// What it takes to draw one layer of hair.
#ifndef SIM_VIEW_HAIR_H
#define SIM_VIEW_HAIR_H

#include "sim/cloud.h"
#include "sim/hair.h"

typedef struct guide_point {
    v3 position;
    float sun, sky;
} guide_point;

typedef struct frame_hair {
    const hair *source;
    int hairs, points; // As drawn.
    guide_point *guides;

    cloud_cell *cells;
    float *scratch;
} frame_hair;

#endif
