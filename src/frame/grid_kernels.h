// The vector loops that turn an effect's grids into the bytes of a soot_grid.
#ifndef FRAME_GRID_KERNELS_H
#define FRAME_GRID_KERNELS_H

#include "sim/cloud.h"

// What the channels of the light's and the heat's cells hold.
enum {
    SMALL_SMOKE,
    LARGE_SMOKE,
    EMISSION,
    SMOKE_OVERLAP
};
enum {
    TEMPERATURE_SUM,
    TEMPERATURE_WEIGHT,
    FUEL,
    FLAME_OVERLAP
};

typedef struct light_grid_job {
    const cloud_grid *grid;
    const cloud_cell *cells;
    float *scratch;
    v3 sun;
    const soot_light *fire;
    uint32_t *texels;
} light_grid_job;

// A flow's cells hold weighted velocities, and then the weight. It eases to 0 below `least_weight`.
#define GRID_KERNELS(X)                                                              \
    X(write_light_grid, void, (const light_grid_job *job))                           \
    X(write_heat_grid, void, (const cloud_cell *cells, int count, uint32_t *texels)) \
    X(write_flow_grid, void,                                                         \
      (const cloud_cell *cells, int count, float least_weight, float span, uint32_t *texels))

#endif
