// Sorts by depth, farthest first, in parallel and in linear time.
//
// Each stripe of the input is dealt into buckets by the top bits of its keys. A bucket then
// collects its items from all the stripes, radix-sorts them within the cache, and hands them to the
// caller.
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "base/memory.h"
#include "base/tasks.h"

typedef struct depth_sort {
    size_t count;
    const float *depths;
    float nearest, farthest; // Depths beyond these count as equal to them.

    // Orders items of equal depth, lowest first. With distinct ranks, the result does not depend
    // on the order in which the items are stored.
    uint64_t (*rank)(void *user, uint32_t item);

    // Receives the items that belong at `first` onward, from any thread. Each is in the low half
    // of an entry.
    void (*deliver)(void *user, size_t first, const uint64_t *entries, size_t count);
    void *user;

    uint64_t *dealt, *sorted, *spare; // Scratch, from depth_sort_take_memory().
    uint32_t *starts, *numbers;
} depth_sort;

void depth_sort_take_memory(depth_sort *sort, arena *from, size_t max_count);
void depth_sort_run(const depth_sort *sort, const scheduler *on);

#endif
