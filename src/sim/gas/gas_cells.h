// Keeps a gas's particles sorted by cell, so that neighbours are found in a few short runs.
//
// Space is cut into rows along x, about two particles wide and two high, and each row into short
// cells. Any eight consecutive particles of a row then form a small cube: a group. A group fills
// one vector, and shares one search for neighbours.
#ifndef SIM_GAS_GAS_CELLS_H
#define SIM_GAS_GAS_CELLS_H

#include "base/memory.h"
#include "sim/step_context.h"

enum {
    GAS_GROUP = 8
};

typedef struct gas_particle gas_particle;

typedef struct gas_group {
    int first, count, row;
    float reach; // The longest of its particles'.
} gas_group;

typedef struct gas_cells {
    int counts[3];
    float corner[3], width[3], per_width[3];
    int *starts; // Each cell's first particle; x runs fastest, then y.

    float *row_reach;  // The longest reach of a row's own particles,
    float *row_search; // and of any that can touch it.

    gas_group *groups;
    int group_count;

    // For each particle. The search reads these a vector at a time.
    float *position[3], *reach;
    int *cell, *order;
} gas_cells;

void gas_cells_take_memory(gas_cells *cells, arena *from, int particle_count);
int gas_cells_most_groups(int particle_count);

// Covers a box, with cells that suit this spacing unless they would be too many.
void gas_cells_fit(gas_cells *cells, bounds box, float spacing, int particle_count);

// From `cell`, fills in `order`, the starts and the groups.
void gas_cells_sort(gas_cells *cells, int particle_count);

// From the groups' reaches, fills in the rows'.
void gas_cells_spread_reach(gas_cells *cells, bool wraps);

static inline int gas_cell_along(const gas_cells *cells, int axis, float place) {
    return (int)clampf((place - cells->corner[axis]) * cells->per_width[axis], 0,
                       (float)(cells->counts[axis] - 1));
}

static inline int gas_cell_of(const gas_cells *cells, v3 point) {
    const int row =
        gas_cell_along(cells, 1, point.y) + cells->counts[1] * gas_cell_along(cells, 2, point.z);
    return gas_cell_along(cells, 0, point.x) + cells->counts[0] * row;
}

#endif
