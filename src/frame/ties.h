// The last word on the order of items whose depths are equal, or too close to sort by bins.
#ifndef FRAME_TIES_H
#define FRAME_TIES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tied_item {
    uint64_t rank;
    float depth;
    uint32_t name; // The caller's own.
} tied_item;

// Farthest first, and then by rank. It has no branch, since the answer is a toss of a coin.
static inline bool tied_goes_before(const tied_item *a, const tied_item *b) {
    const int farther = a->depth > b->depth, nearer = a->depth < b->depth;
    return farther - nearer + (a->rank < b->rank) > 0;
}

void ties_order(tied_item *items, size_t count);

#endif
