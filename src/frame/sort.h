// Sorts by depth, farthest first, in parallel and in linear time.
//
// Each block of the input is scattered into buckets of depth, which gives every item a slot within
// its own block. Neighbouring buckets then collect their slots from all the blocks into a
// partition, which is sorted within the cache and handed to the caller. Memory is thus read and
// written in runs.
#ifndef FRAME_SORT_H
#define FRAME_SORT_H

#include "base/memory.h"
#include "frame/ties.h"
#include "sim/step_context.h"

typedef struct depth_sort {
    size_t count;
    const float *depths;
    float nearest, farthest; // Of most items. Any beyond them are sorted too, but more slowly.

    // Puts item `first + i` at slot `first + slots[i]`: its rank, and whatever `deliver` will need.
    void (*scatter)(void *user, size_t first, const uint32_t *slots, int count);

    // Receives the slots of the items that belong at `first` onward.
    void (*deliver)(void *user, size_t first, const uint32_t *slots, size_t count);
    void *user; // For those two, which may be called from any thread.

    // Optional. Where `scatter` puts sprites, so that their memory can be fetched early.
    const soot_sprite *scattered_sprites;

    // For each slot. Ranks order items of equal depth, lowest first. If they are distinct, the
    // result does not depend on the order in which the items are stored.
    uint64_t *ranks;

    float *scattered_depths,
        *spare_depths[2]; // These and `ranks` are from depth_sort_take_memory().
    uint32_t *spare_slots[2], *starts;
    tied_item *tied;
} depth_sort;

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count);

// Takes its kernels and its threads from `step`.
void depth_sort_run(const depth_sort *sort, const step_context *step);

#endif
