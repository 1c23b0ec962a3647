#include "scene/mesh_normals.h"

#include <stdlib.h>

#define CREASE_COSINE 0.766f // 40 degrees

enum {
    PLACE_BITS = 20,    // On each axis. Vertices that differ by less are at one place.
    MOST_AT_PLACE = 256 // More, as at the tip of a fine cone, keep their own normals.
};

typedef struct placed_vertex {
    uint64_t place;
    uint32_t index;
} placed_vertex;

static int by_place(const void *first, const void *second) {
    const placed_vertex *a = first, *b = second;
    return a->place != b->place ? (a->place > b->place) - (a->place < b->place)
                                : (a->index > b->index) - (a->index < b->index);
}

static void find_places(placed_vertex *placed, const v3 *positions, uint32_t count) {
    bounds box = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        box = bounds_including(box, positions[i]);
    }
    const float cells = (1 << PLACE_BITS) - 1,
                per_metre = cells / (v3_length(v3_sub(box.high, box.low)) + 1e-30f);
    for (uint32_t i = 0; i < count; i++) {
        placed[i] = (placed_vertex){.index = i};
        for (int axis = 0; axis < 3; axis++) {
            const float cell = v3_axis(v3_sub(positions[i], box.low), axis) * per_metre + 0.5f;
            placed[i].place =
                placed[i].place << PLACE_BITS | (cell >= 0 ? (uint64_t)minf(cell, cells) : 0);
        }
    }
    qsort(placed, count, sizeof *placed, by_place);
}

static void smooth_place(v3 *normals, const placed_vertex *group, uint32_t count) {
    v3 own[MOST_AT_PLACE];
    for (uint32_t i = 0; i < count; i++) {
        own[i] = normals[group[i].index];
    }
    for (uint32_t i = 0; i < count; i++) {
        v3 sum = v3_all(0);
        for (uint32_t j = 0; j < count; j++) {
            sum = v3_dot(own[i], own[j]) >= CREASE_COSINE ? v3_add(sum, own[j]) : sum;
        }
        normals[group[i].index] = v3_unit(sum);
    }
}

void mesh_smooth_normals(const v3 *positions, v3 *normals, uint32_t count) {
    placed_vertex *placed = calloc((size_t)count + 1, sizeof *placed);
    if (!placed) {
        return;
    }
    find_places(placed, positions, count);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && placed[end].place == placed[first].place) {
            end++;
        }
        if (end - first <= MOST_AT_PLACE) {
            smooth_place(normals, placed + first, end - first);
        }
    }
    free(placed);
}
