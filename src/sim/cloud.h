// Grids fitted around a cloud of particles, and the light that gets through them.
#ifndef SIM_CLOUD_H
#define SIM_CLOUD_H

#include "base/maths.h"
#include "base/memory.h"
#include "simd/sets.h"

#include <string.h>

typedef struct cloud_grid {
    int cells[3];
    v3 corner;
    float cell_size;
    v3 centre, half_size; // Of the cloud itself. The grid's own edge moves in whole cells.
} cloud_grid;

// A cloud's extent, from weighted moments. A bounding box would jump when its outermost particle
// died, and the whole cloud's light would flicker; these change smoothly. Add each particle with
// cloud_weigh(), then each again with cloud_measure().
typedef struct cloud_extent {
    double weight, sum[3], radius_sum;
    double spread[3];
} cloud_extent;

static inline void cloud_weigh(cloud_extent *extent, v3 position, float radius, float weight) {
    extent->weight += weight;
    extent->radius_sum += radius * weight;
    extent->sum[0] += (double)position.x * weight;
    extent->sum[1] += (double)position.y * weight;
    extent->sum[2] += (double)position.z * weight;
}

static inline void cloud_measure(cloud_extent *extent, v3 position, float weight) {
    const double per_weight = 1 / (extent->weight + 1e-30);
    for (int axis = 0; axis < 3; axis++) {
        const double offset = v3_axis(position, axis) - extent->sum[axis] * per_weight;
        const double fourth = offset * offset * offset * offset;
        extent->spread[axis] += fourth * fourth * weight;
    }
}

static inline float cloud_mean_radius(const cloud_extent *extent) {
    return (float)(extent->radius_sum / extent->weight);
}

// Cubic cells, about `budget` of them and never more than cloud_most_cells(budget).
cloud_grid cloud_fit(const cloud_extent *extent, int budget);

static inline size_t cloud_most_cells(int budget) {
    return 2 * (size_t)budget + (size_t)mini(4096, 8 * budget + 125);
}

// The length of each array for such a grid. Kernels read and write whole vectors.
static inline size_t cloud_room(int budget) {
    return cloud_most_cells(budget) + 2 * (size_t)MAX_LANES;
}

static inline int cloud_total(const cloud_grid *grid) {
    return grid->cells[0] * grid->cells[1] * grid->cells[2];
}

static inline size_t cloud_padded(const cloud_grid *grid) {
    return round_up((size_t)cloud_total(grid), MAX_LANES) + MAX_LANES;
}

static inline float cloud_distance_outside(const cloud_grid *grid, v3 point) {
    const v3 offset = v3_sub(point, grid->centre);
    return maxf(maxf(fabsf(offset.x) - grid->half_size.x, fabsf(offset.y) - grid->half_size.y),
                fabsf(offset.z) - grid->half_size.z);
}

// Four channels, which C's operators work on together.
typedef float cloud_cell __attribute__((vector_size(4 * sizeof(float))));

// The eight cells around a point, as four pairs along x. Their weights fade to 0 just outside the
// cloud, so that nothing jumps when a particle leaves the grid.
typedef struct cloud_stencil {
    int pair[4];
    cloud_cell weight[2]; // Of each pair's first, and of its second.
} cloud_stencil;

static inline bool cloud_stencil_at(const cloud_grid *grid, v3 point, cloud_stencil *stencil) {
    const float per_cell = 1 / grid->cell_size;
    const v3 at = v3_sub(v3_scale(v3_sub(point, grid->corner), per_cell), v3_all(0.5f));
    if (!(at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < (float)(grid->cells[0] - 1) &&
          at.y < (float)(grid->cells[1] - 1) && at.z < (float)(grid->cells[2] - 1))) {
        return false;
    }
    const float fade = clampf(1 - cloud_distance_outside(grid, point) * per_cell, 0, 1);
    const int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    const v3 high = v3_sub(at, (v3){(float)x, (float)y, (float)z});
    const v3 low = v3_sub(v3_all(1), high);
    const int row = grid->cells[0], plane = row * grid->cells[1], first = x + y * row + z * plane;
    const cloud_cell across = fade * (cloud_cell){low.y, high.y, low.y, high.y} *
                              (cloud_cell){low.z, low.z, high.z, high.z};
    *stencil = (cloud_stencil){{first, first + row, first + plane, first + plane + row},
                               {across * low.x, across * high.x}};
    return true;
}

static inline void cloud_add(cloud_cell *cells, const cloud_stencil *stencil, cloud_cell amount) {
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        cells[stencil->pair[i]] += amount * stencil->weight[0][i];
        cells[stencil->pair[i] + 1] += amount * stencil->weight[1][i];
    }
}

// One number of each cell, where those are `stride` floats apart.
static inline float cloud_read(const float *values, ptrdiff_t stride,
                               const cloud_stencil *stencil) {
    const float *at[4];
    for (int i = 0; i < 4; i++) {
        at[i] = values + stencil->pair[i] * stride;
    }
    const cloud_cell sums = stencil->weight[0] * (cloud_cell){*at[0], *at[1], *at[2], *at[3]} +
                            stencil->weight[1] * (cloud_cell){at[0][stride], at[1][stride],
                                                              at[2][stride], at[3][stride]};
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

static inline void cloud_clear(const cloud_grid *grid, cloud_cell *cells) {
    memset(cells, 0, sizeof *cells * cloud_padded(grid));
}

// The arrays of floats that light is worked out in.
typedef struct cloud_light {
    float *density; // The optical depth across a cell.
    float *depth;   // From each cell out of the grid, in the latest direction.
    float *sky;     // The share of the sky's light that reaches it.
} cloud_light;

// `scratch` has three times cloud_room().
static inline cloud_light cloud_light_within(float *scratch, const cloud_grid *grid) {
    const size_t length = cloud_padded(grid);
    return (cloud_light){scratch, scratch + length, scratch + 2 * length};
}

// It is 1 outside the cloud.
static inline float cloud_sky_at(const cloud_grid *grid, cloud_light light, v3 point) {
    cloud_stencil around;
    if (!cloud_stencil_at(grid, point, &around)) {
        return 1;
    }
    const cloud_cell weights = around.weight[0] + around.weight[1];
    const float within = (weights[0] + weights[1]) + (weights[2] + weights[3]);
    return maxf(1 - within + cloud_read(light.sky, 1, &around), 0);
}

// cloud_blur() takes each channel's standard deviation, in cells. cloud_find_sky() takes the
// density as the sum of the first two channels. cloud_sweep() takes a unit direction.
#define CLOUD_KERNELS(X)                                                                         \
    X(cloud_blur, void, (const cloud_grid *grid, cloud_cell *cells, cloud_cell deviation))       \
    X(cloud_find_sky, void, (const cloud_grid *grid, const cloud_cell *cells, cloud_light into)) \
    X(cloud_sweep, void, (const cloud_grid *grid, v3 direction, cloud_light into))

// The optical depth of a billow, integrated over its quad, for unit thickness and size.
#define BILLOW_COVER 0.35f

#endif
