// What it takes to draw one layer of hair. Control hairs are smoothed into guides; locks and wisps
// are blended from those; and the wisps are cut into pieces and sorted.
#ifndef FRAME_HAIR_H
#define FRAME_HAIR_H

#include "frame/sort.h"
#include "sim/cloud.h"
#include "sim/hair/hair.h"

typedef struct guide_point {
    v3 position;
    float sky;
} guide_point;

typedef struct lock_point {
    v3 position;
    v3 sway;       // The part of that which is its waves.
    float freedom; // 0 where it is pinned.
} lock_point;

typedef struct frame_hair {
    const hair *source;
    const struct instance *owner;
    const step_context *step;
    hair_obstacles near;
    float moment;
    transform head;
    int points; // As drawn.
    guide_point *guides;
    lock_point *locks;
    soot_wisp_point *wisps;
    soot_capsule *skin;
    soot_hair_wall *walls; // Null unless some obstacle is not skin.

    cloud_cell *cells;
    float *scratch;

    float *depths;
    soot_hair_piece *pieces;
    depth_sort sort;
} frame_hair;

void guide_tessellate(const frame_hair *into, int strand);
void lock_blend(const frame_hair *into, int lock);
void wisp_blend(const frame_hair *into, int index);

#endif
