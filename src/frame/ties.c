#include "frame/ties.h"

static void sift_down(tied_item *heap, size_t node, size_t count) {
    const tied_item sinking = heap[node];
    for (size_t child = 2 * node + 1; child < count; child = 2 * node + 1) {
        child += child + 1 < count && tied_goes_before(&heap[child], &heap[child + 1]);
        if (!tied_goes_before(&sinking, &heap[child])) {
            break;
        }
        heap[node] = heap[child];
        node = child;
    }
    heap[node] = sinking;
}

// A heap sort, because a flat effect seen face on is all one tie.
void ties_order(tied_item *items, size_t count) {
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
