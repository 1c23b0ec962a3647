// Puts sprites that have details in their order of drawing: by slabs, from the farthest.
#ifndef FRAME_ORDER_H
#define FRAME_ORDER_H

#include "frame/sort.h"

typedef struct sprite_order {
    const soot_material *materials;
    const soot_view *view;

    // These have room for `most`: a billow may be drawn twice.
    soot_sprite *unsorted;
    soot_sprite_detail *unsorted_details;
    uint32_t *ids; // Order the sprites of one material in one slab.
    size_t count, most;

    float *depths;
    uint32_t *scattered_items; // The unsorted sprite at each place of the sort.
    depth_sort sort;
    soot_sprite *sprites;
    soot_sprite_detail *details;
} sprite_order;

// `spare` is room for billows' second copies, and for what is added before the sort.
void order_take_memory(sprite_order *order, arena *from, size_t count, size_t spare);

// Leaves out those of no size. The result ends just before the two pointers; returns its length.
size_t order_sprites(sprite_order *order, const step_context *step, soot_sprite *end,
                     soot_sprite_detail *details_end);

#endif
