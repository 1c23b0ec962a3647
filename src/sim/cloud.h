// Grids fitted around a cloud of particles, and the light that gets through them.
#ifndef SIM_CLOUD_H
#define SIM_CLOUD_H

#include "base/maths.h"

#include <stddef.h>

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

void cloud_weigh(cloud_extent *extent, v3 position, float radius, float weight);
void cloud_measure(cloud_extent *extent, v3 position, float weight);

static inline float cloud_mean_radius(const cloud_extent *extent) {
    return (float)(extent->radius_sum / extent->weight);
}

// Cubic cells, about `budget` of them and never more than cloud_max_cells(budget).
cloud_grid cloud_fit(const cloud_extent *extent, int budget);

static inline size_t cloud_max_cells(int budget) {
    return 2 * (size_t)budget + (size_t)mini(4096, 8 * budget + 125);
}

static inline int cloud_total(const cloud_grid *grid) {
    return grid->cells[0] * grid->cells[1] * grid->cells[2];
}

float cloud_distance_outside(const cloud_grid *grid, v3 point);

// The eight cells around a point. Their weights fade to 0 just outside the cloud, so that nothing
// jumps when a particle leaves the grid.
typedef struct cloud_stencil {
    int index[8];
    float weight[8];
} cloud_stencil;

bool cloud_stencil_at(const cloud_grid *grid, v3 point, cloud_stencil *stencil);

typedef struct cloud_cell {
    float channel[4];
} cloud_cell;

void cloud_add(cloud_cell *cells, const cloud_stencil *stencil, cloud_cell amount);
cloud_cell cloud_read(const cloud_cell *cells, const cloud_stencil *stencil);

// Blurs each channel by its own standard deviation, in cells.
void cloud_blur(const cloud_grid *grid, cloud_cell *cells, cloud_cell deviation);

// The optical depth from each cell out of the grid, toward a unit direction. `density` is the
// optical depth across one cell.
void cloud_sweep(const cloud_grid *grid, const float *density, v3 direction, float *depth);

// The share of the sky's light that reaches each cell. `depth` is scratch.
void cloud_find_sky(const cloud_grid *grid, const float *density, float *depth, float *sky);

// The optical depth of a billow, integrated over its quad, for unit thickness and size.
#define BILLOW_COVER 0.35f

#endif
