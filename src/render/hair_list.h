// Which hairs are drawn. Most of a head's lie behind many others, and are left out.
#ifndef RENDER_HAIR_LIST_H
#define RENDER_HAIR_LIST_H

#include "raster/scratch.h"
#include "render/lighting.h"

#define MAX_SKIN 12

enum {
    CASTER_THINNING = 16, // In a light's maps, one hair in this many is drawn, that much wider,
    CASTER_STRIDE = 4,    // and through every fourth point.
    CORE_THINNING = 4     // The same, for the depths that hair leaves.
};

// One hair, from a point to the next or, where it looks straight, to the one after.
typedef struct hair_segment {
    uint16_t wisp, first_point, hair;
    uint16_t last_point;
} hair_segment;

typedef struct drawn_hair {
    const soot_hair_batch *batch;
    int hairs_per_wisp;
    float width;
    int head;                     // Among those with shadows, or -1.
    const hair_segment *segments; // The farthest first. Only sorted ribbons have them.
    int segment_count;
} drawn_hair;

typedef struct hair_list {
    drawn_hair *layers;
    int count;
    scratch layer_room, segment_room;
} hair_list;

// False if out of memory.
bool hair_list_fill(hair_list *list, const shown_frame *shown, const lighting *lights);
void hair_list_free(hair_list *old);

static inline int hair_casters_of(const drawn_hair *layer) {
    return (layer->hairs_per_wisp + CASTER_THINNING - 1) / CASTER_THINNING;
}

static inline int hair_cores_of(const drawn_hair *layer) {
    return (layer->hairs_per_wisp + CORE_THINNING - 1) / CORE_THINNING;
}

// The segments along a hair, if each passes `stride` points.
static inline int hair_steps_of(const drawn_hair *layer, int stride) {
    return (layer->batch->points + stride - 2) / stride;
}

#endif
