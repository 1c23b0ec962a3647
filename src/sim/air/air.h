// An effect's moving air: a coarse incompressible flow on a staggered grid.
//
// Cell i holds its warmth, and the velocities through its three low faces. The outermost cells are
// the open air around the grid: they keep the wind, no warmth and no pressure. Arrays are flat and
// padded at both ends, so a kernel runs straight through them and tells cells apart by their flags.
#ifndef SIM_AIR_AIR_H
#define SIM_AIR_AIR_H

#include "base/error.h"
#include "base/memory.h"
#include "sim/params.h"
#include "sim/step_context.h"

enum {
    AIR_LOW_OPEN = 1,       // Shifted by an axis: air can cross the cell's low face.
    AIR_HIGH_OPEN = 1 << 3, // Likewise its high face.
    AIR_FREE = 1 << 6,      // Likewise: the low face is open and belongs to an inner cell.
    AIR_INNER = 1 << 9,     // Not in the outer shell, and not walled in on all sides.
    AIR_RED = 1 << 10,      // Inner cells are red or black, like a chessboard.
    AIR_BLACK = 1 << 11,
};

enum {
    AIR_WARMTH = 3,
    AIR_FIELDS = 4
}; // Fields 0 to 2 are the velocity.

typedef struct air_grid {
    const air_params *params;
    int cells[3], stride[3];
    int total; // Cells, with each plane padded to whole vectors.
    float cell_size;
    v3 corner;   // In world space. The grid follows its effect, without turning.
    v3 velocity; // Of the grid itself.
    v3 wind;     // As the grid feels it.
    bool started;
    bounds stale_walls; // Where colliders have changed, in world space.

    float *field[AIR_FIELDS]; // Warmth is the temperature rise over the surrounding temperature.
    float *pressure;          // In m/s: its difference across a face is the velocity taken off.
    float *heating;           // In this step, as a share of the heat that the air already holds.
    float *weight;            // 1 over the number of open faces.
    uint32_t *flags;

    // For each cell, the first cell of the space that it is in; 0 for all that is open to the
    // outside.
    int *room;
    bool knows_rooms, has_rooms;

    float *spare[AIR_FIELDS], *scratch[AIR_FIELDS];
} air_grid;

// Makes *grid, which may be null, match the parameters. It is one block, for memory_release().
bool air_fit(air_grid **grid, const allocator *memory, const air_params *params, error *problem);

void air_restart(air_grid *air);

// Moves the grid with its effect, and brings its walls up to date.
void air_place(air_grid *air, const step_context *step, v3 origin, v3 velocity);

// Marks a region whose colliders have changed.
void air_disturb(air_grid *air, bounds region);

// Bends a fresh, even wind around the walls.
void air_settle(air_grid *air, const step_context *step);

// Air in a sealed room swells only where it is heated more than the rest, which it presses
// together. Takes each room's mean off its cells' heating.
void air_balance_rooms(air_grid *air);

void air_step(air_grid *air, const step_context *step, uint32_t key);
uint64_t air_hash(const air_grid *air, uint64_t hash);

#endif
