#include "sim/view/ties.h"

#include <stdbool.h>

// With no branch, since the answer is a toss of a coin.
static bool goes_before(const tied_item *a, const tied_item *b) {
    const int farther = a->depth > b->depth, nearer = a->depth < b->depth;
    return farther - nearer + (a->rank < b->rank) > 0;
}

static void sift_down(tied_item *heap, size_t node, size_t count) {
    const tied_item sinking = heap[node];
    for (size_t child = 2 * node + 1; child < count; child = 2 * node + 1) {
        child += child + 1 < count && goes_before(&heap[child], &heap[child + 1]);
        if (!goes_before(&sinking, &heap[child])) {
            break;
        }
        heap[node] = heap[child];
        node = child;
    }
    heap[node] = sinking;
}

// Most ties are pairs. The rest get a heap sort, because a flat effect seen face on is all one tie.
void ties_order(tied_item *items, size_t count) {
    if (count == 2) {
        const tied_item pair[2] = {items[0], items[1]};
        const bool swaps = goes_before(&pair[1], &pair[0]);
        items[0] = pair[swaps];
        items[1] = pair[!swaps];
        return;
    }

    for (size_t node = count / 2; node-- > 0;) {
        sift_down(items, node, count);
    }
    for (size_t left = count; left > 1; left--) {
        const tied_item top = items[0];
        items[0] = items[left - 1];
        items[left - 1] = top;
        sift_down(items, 0, left - 1);
    }
}
