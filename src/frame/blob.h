// Fits a soft ellipsoid to a cloud of sprites. For a few dozen that fill a few dozen pixels it
// shows all that a grid would, at a tenth of the cost.
#ifndef FRAME_BLOB_H
#define FRAME_BLOB_H

#include "base/maths.h"

// Offsets are from a point near the cloud, so that the squares do not swamp its size.
typedef struct blob_sums {
    float weight, radius;
    v3 offset, square, product; // The products are xy, xz and yz.
} blob_sums;

static inline void blob_add(blob_sums *sums, v3 offset, float radius, float weight) {
    const v3 weighted = v3_scale(offset, weight);
    sums->weight += weight;
    sums->radius += radius * weight;
    sums->offset = v3_add(sums->offset, weighted);
    sums->square = v3_add(sums->square, v3_mul(weighted, offset));
    sums->product = v3_add(
        sums->product, (v3){weighted.x * offset.y, weighted.x * offset.z, weighted.y * offset.z});
}

// Its density adds up to the sum of the weights. Each sprite is spread by `blur` times their
// radius.
soot_blob blob_fit(const blob_sums *sums, v3 origin, float blur);

static inline float blob_density(const soot_blob *blob, v3 point) {
    const v3 offset = v3_sub(point, blob->centre);
    const v3 along = {v3_dot(blob->axes[0], offset), v3_dot(blob->axes[1], offset),
                      v3_dot(blob->axes[2], offset)};

    // Close to exp(-q / 2), with a longer tail.
    const float eighth = v3_dot(along, along) / 8, root = 1 / (1 + eighth * (1 + 0.5f * eighth));
    return blob->peak * root * root * root * root;
}

#endif
