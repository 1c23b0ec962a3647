#include "frame/ties.h"

enum {
    FEW = 8
};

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

static void heap_sort(tied_item *items, size_t count) {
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

static void insertion_sort(tied_item *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const tied_item next = items[i];
        size_t place = i;
        for (; place > 0 && tied_goes_before(&next, &items[place - 1]); place--) {
            items[place] = items[place - 1];
        }
        items[place] = next;
    }
}

// Lomuto's partition about the middle item, with no branch. Returns where that ends up.
static size_t split(tied_item *items, size_t count) {
    const tied_item pivot = items[count / 2];
    items[count / 2] = items[count - 1];
    size_t before = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        const tied_item next = items[i];
        items[i] = items[before];
        items[before] = next;
        before += tied_goes_before(&next, &pivot);
    }
    items[count - 1] = items[before];
    items[before] = pivot;
    return before;
}

static void quick_sort(tied_item *items, size_t count, int splits_left) {
    if (count <= FEW) {
        insertion_sort(items, count);
    } else if (splits_left == 0) {
        heap_sort(items, count);
    } else {
        const size_t middle = split(items, count);
        quick_sort(items, middle, splits_left - 1);
        quick_sort(items + middle + 1, count - middle - 1, splits_left - 1);
    }
}

// An introsort, because a flat effect seen face on is all one tie.
void ties_order(tied_item *items, size_t count) {
    quick_sort(items, count, 2 * (64 - __builtin_clzll(count | 1)));
}
