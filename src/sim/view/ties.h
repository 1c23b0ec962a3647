// The last word on the order of items whose depths are equal, or too close to sort by bins.
#ifndef SIM_VIEW_TIES_H
#define SIM_VIEW_TIES_H

#include <stddef.h>
#include <stdint.h>

typedef struct tied_item {
    uint64_t rank;
    float depth;
    uint32_t name; // The caller's own.
} tied_item;

// Farthest first, and then by rank.
void ties_order(tied_item *items, size_t count);

#endif
