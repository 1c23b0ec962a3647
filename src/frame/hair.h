// What it takes to draw one layer of hair. Control hairs are smoothed into guides; locks and wisps
// are blended from those; and the wisps are cut into pieces and sorted.
#ifndef FRAME_HAIR_H
#define FRAME_HAIR_H

#include "frame/sort.h"
#include "frame/wisp_line.h"
#include "sim/cloud.h"
#include "sim/hair/hair.h"

typedef struct frame_hair {
    const hair *source;
    const struct instance *owner;
    const step_context *step;
    hair_obstacles near;
    float moment;
    transform head;
    int points;     // As drawn.
    int row_length; // Those, in whole vectors.
    float *guides, *locks;
    soot_wisp_point *wisps;
    soot_capsule *skin;
    soot_hair_wall *walls; // Null unless some obstacle is not skin.

    cloud_cell *cells;
    float *scratch;

    float *depths;
    soot_hair_piece *pieces;
    depth_sort sort;
} frame_hair;

static inline float *guide_curve(const frame_hair *of, int strand) {
    return of->guides + (ptrdiff_t)strand * GUIDE_ROWS * of->row_length;
}

static inline v3 guide_position(const frame_hair *of, int strand, int point) {
    const float *rows = guide_curve(of, strand);
    const int at = CURVE_POSITION * of->row_length + point;
    return (v3){rows[at], rows[at + of->row_length], rows[at + 2 * of->row_length]};
}

void guide_tessellate(const frame_hair *into, int strand);
void lock_blend(const frame_hair *into, int lock);
void wisp_blend(const frame_hair *into, int index);

#endif
