// Where pixels lie in a triangle.
#ifndef RASTER_COVERAGE_H
#define RASTER_COVERAGE_H

#include "raster/shading.h"
#include "raster/triangle.h"

WIDE wfloat plane_at(const local_triangle *shape, int plane, w2 at) {
    return at.x * shape->across[plane] + (at.y * shape->upward[plane] + shape->start[plane]);
}

WIDE w3 weights_at(const local_triangle *shape, w2 at) {
    return (w3){plane_at(shape, 0, at), plane_at(shape, 1, at), plane_at(shape, 2, at)};
}

WIDE wint is_inside(const local_triangle *shape, w3 weights) {
    return w_above(weights.x, shape->least[0]) & w_above(weights.y, shape->least[1]) &
           w_above(weights.z, shape->least[2]);
}

// The corners' shares in what is seen at a pixel, and how they change to the right and upward.
typedef struct shares {
    w3 here, across, upward;
} shares;

WIDE w3 change_of_shares(const float slopes[3], w3 here, wfloat per_sum) {
    const w3 own = {w_all(slopes[0]), w_all(slopes[1]), w_all(slopes[2])};
    return w3_scale(w3_add_scaled(own, here, w_all(-slopes[0] - slopes[1] - slopes[2])), per_sum);
}

// They are finite outside the triangle too.
WIDE shares shares_of(const local_triangle *shape, w3 weights) {
    weights = W3_EACH(w_positive, weights);
    const wfloat per_sum = 1.0f / (weights.x + weights.y + weights.z + 1e-30f);
    const w3 here = w3_scale(weights, per_sum);
    return (shares){here, change_of_shares(shape->across, here, per_sum),
                    change_of_shares(shape->upward, here, per_sum)};
}

// Of the floats at one index in each corner's array.
WIDE wfloat blend_corners(const float *const corners[3], int index, w3 share) {
    return share.x * corners[0][index] + share.y * corners[1][index] + share.z * corners[2][index];
}

WIDE w3 blend_vectors(const float *const corners[3], int index, w3 share) {
    return (w3){blend_corners(corners, index, share), blend_corners(corners, index + 1, share),
                blend_corners(corners, index + 2, share)};
}

#endif
