// The vector loops. They are written once, and compiled once for each instruction set.
#ifndef SIM_KERNELS_H
#define SIM_KERNELS_H

#include "sim/air/air.h"
#include "sim/cloud.h"
#include "sim/forces/forces.h"
#include "sim/gas/gas.h"
#include "sim/hair/hair_kernels.h"
#include "sim/particles/birth.h"
#include "simd/sets.h"

typedef struct air_pass {
    air_grid *air;
    const step_context *step;
    uint32_t key;
    v3 wind_change;

    // For a half sweep of the pressure.
    uint32_t color;
    const float *from;
    float *to;
} air_pass;

typedef void air_kernel(const air_pass *pass, int begin, int end);

typedef struct air_advection {
    const air_grid *air;
    int field, axis;
    float cells_per_speed;
    const float *from;
    float *to;
} air_advection;

// What flows around an instance's particles, besides the wind.
typedef struct own_flow {
    const air_grid *air;     // Null without [air].
    const gas *gas;          // Null unless one is running.
    const eddy_drift *drift; // Null unless the layer is turbulent.
    uint32_t key;            // Of the eddies. Layers with like settings share them.
} own_flow;

// Moves the particles in a stretch of the pool. It may cover several spans that share the step and
// have no flow of their own.
typedef struct move_job {
    layer *target;
    const step_context *step;
    own_flow flow;
    const field_list *fields;
    const body *carrier; // Null unless the particles are local, and their effect has moved.
    int begin, end;
    int first_newborn; // None lies below it.
} move_job;

// name, result, arguments
#define KERNELS(X)                                                                    \
    X(launch_particles, void, (birth_queue * queue))                                  \
    X(move_particles, void, (const move_job *job))                                    \
    X(carry_particles, void,                                                          \
      (const pool *particles, int begin, int end, const carriage *by, bool is_jump))  \
    X(measure_particles, bounds, (const layer *from, pool_span part, float stretch))  \
    CLOUD_KERNELS(X)                                                                  \
    HAIR_KERNELS(X)                                                                   \
    X(largest_magnitude, float, (const float *values, int count))                     \
    X(air_find_walls, void,                                                           \
      (air_grid * air, const collider_set *colliders, const int first[3], int count)) \
    X(air_advect, void, (const air_advection *pass))                                  \
    X(air_heat_and_curl, void, (const air_pass *pass, int begin, int end))            \
    X(air_find_forces, void, (const air_pass *pass, int begin, int end))              \
    X(air_accelerate, void, (const air_pass *pass, int begin, int end))               \
    X(air_find_divergence, void, (const air_pass *pass, int begin, int end))          \
    X(air_relax, void, (const air_pass *pass, int begin, int end))                    \
    X(air_project, void, (const air_pass *pass, int begin, int end))                  \
    X(air_probe, void, (own_flow flow, const step_context *step, v3 point, soot_air *found))

// The gas goes by groups of eight.
#define GAS_KERNELS(X)                                                                       \
    X(gas_mark_walls, void, (const gas_substep *job, int begin, int end))                    \
    X(gas_collide, void, (const gas_substep *substep, int begin, int end))                   \
    X(gas_find_densities, void, (const gas *target, int first_group, int end_group))         \
    X(gas_apply_forces, float, (const gas_substep *substep, int first_group, int end_group)) \
    X(gas_sample_rows, void, (const gas *from, const gas_field *field, int y, int z))        \
    X(gas_probe, void, (const gas *from, v3 point, soot_gas *found))

_Static_assert(MAX_DRAWN_POINTS % MAX_LANES == 0 && QUEUED_BIRTHS % MAX_LANES == 0,
               "kernels run to the end of a vector");

struct kernel_table {
    const struct frame_kernels *frame; // Of the same instruction set.
    KERNELS(KERNEL_FIELD)
    GAS_KERNELS(KERNEL_FIELD)
};

// The table for an instruction set, or null if it cannot run here. AUTO is replaced by the best.
const kernel_table *kernels_choose(soot_simd *simd);

KERNELS(KERNEL_PROTOTYPE)
GAS_KERNELS(NARROW_PROTOTYPE)

#endif
