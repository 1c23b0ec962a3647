// The vector loops of the sort by depth.
#ifndef FRAME_SORT_KERNELS_H
#define FRAME_SORT_KERNELS_H

#include "base/maths.h"

enum {
    BLOCK_ITEMS = 8192, // The parts of the input that are scattered side by side.
    MAX_BUCKETS = 2048,
    PARTITION_ITEMS = 3584, // The most that are sorted in one go, on the stack.
    PARTITION_PADDING = 64  // Loops over a partition need no tail.
};

// Divides a range of depths into equal parts, from the farthest. The ends take all beyond them.
typedef struct depth_scale {
    float farthest, parts_per_metre, last_part;
} depth_scale;

static inline depth_scale depth_scale_over(float nearest, float farthest, int parts) {
    const float last = (float)parts * (1 - 0x1p-20f);
    return (depth_scale){farthest, last / maxf(farthest - nearest, 1e-30f), last};
}

static inline uint32_t depth_part(depth_scale scale, float depth) {
    const float part = (scale.farthest - depth) * scale.parts_per_metre;
    return (uint32_t)(int32_t)clampf(part, 0, scale.last_part);
}

typedef struct sort_block {
    const float *depths;
    int count, buckets;
    depth_scale scale;

    // What will be written next, for each slot. `sprites` may be null.
    const soot_sprite *sprites;
    const uint64_t *ranks;

    // The results.
    uint32_t *slots;         // For each item.
    float *scattered_depths; // For each slot.
    uint32_t *starts;        // The first slot of each bucket, and then `count`.
} sort_block;

// Items of about the same depth.
typedef struct partition {
    int count;
    float depths[PARTITION_ITEMS + PARTITION_PADDING];
    uint32_t slots[PARTITION_ITEMS + PARTITION_PADDING];

    // The results. `order` has indices into the arrays above, farthest first. A bit of `unsettled`
    // says that its entry may yet have to change places with the next.
    uint32_t order[PARTITION_ITEMS + PARTITION_PADDING];
    uint32_t unsettled[PARTITION_ITEMS / 32];
} partition;

#define SORT_KERNELS(X)                             \
    X(scatter_block, void, (const sort_block *job)) \
    X(sort_partition, void, (partition * target))

#endif
