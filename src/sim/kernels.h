// The vector loops. They are written once, and compiled once for each instruction set.
#ifndef SIM_KERNELS_H
#define SIM_KERNELS_H

#include "frame/sort_kernels.h"
#include "sim/air/air.h"
#include "sim/gas/gas.h"
#include "sim/hair/hair_kernels.h"
#include "sim/particles/layer.h"

// The widest vector. Arrays that kernels run through are padded to a multiple of it.
enum {
    MAX_LANES = 8
};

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

// What a launch knew of a particle, for giving it the attributes that only some layers have.
typedef struct launch_note {
    v3 place;       // In the emitter's shape, whose rim is at 1.
    uint32_t rolls; // How many of its random numbers have been used.
} launch_note;

typedef struct launch_job {
    const layer *target;
    const placed_run *placed;
    int begin, end; // In the pool.
    float step_length;
    launch_note *notes; // One for each particle; or null.
} launch_job;

// Turns some of a layer's particles into sprites, as they are at a moment within the step.
typedef struct pack_job {
    const layer *source;
    int begin, end;
    float moment, step_length;
    uint16_t material;

    // Each starts with the particle `begin`.
    soot_sprite *sprites;
    soot_sprite_detail *details; // May be null.
    bool past_cache;             // Write `sprites` straight to memory.

    // Unless null, a sprite goes to the seat that this gives it instead, and so does its rank.
    const uint32_t *seats;
    uint64_t *ranks;
} pack_job;

// Orders sprites of equal depth by layer, then by birth: neither changes from frame to frame.
static inline uint64_t sprite_rank(uint16_t material, uint32_t id) {
    return (uint64_t)material << 32 | id;
}

// name, result, arguments
#define KERNELS(X)                                                                                \
    X(launch_particles, void, (const launch_job *job))                                            \
    X(move_particles, void, (layer * target, const step_context *step, int begin, int end))       \
    HAIR_KERNELS(X)                                                                               \
    SORT_KERNELS(X)                                                                               \
    X(find_depths, range, (const pack_job *job, const soot_view *view, float *depths))            \
    X(pack_sprites, void, (const pack_job *job))                                                  \
    X(gather_sprites, void,                                                                       \
      (soot_sprite * to, const soot_sprite *from, const uint32_t *seats, size_t count,            \
       bool past_cache))                                                                          \
    X(largest_magnitude, float, (const float *values, int count))                                 \
    X(air_find_walls, void,                                                                       \
      (air_grid * air, const collider_set *colliders, const int first[3], int count))             \
    X(air_advect, void, (const air_advection *pass))                                              \
    X(air_heat_and_curl, void, (const air_pass *pass, int begin, int end))                        \
    X(air_find_forces, void, (const air_pass *pass, int begin, int end))                          \
    X(air_accelerate, void, (const air_pass *pass, int begin, int end))                           \
    X(air_find_divergence, void, (const air_pass *pass, int begin, int end))                      \
    X(air_relax, void, (const air_pass *pass, int begin, int end))                                \
    X(air_project, void, (const air_pass *pass, int begin, int end))                              \
    X(air_probe, void, (const effect *from, const step_context *step, v3 point, soot_air *found)) \
    X(gas_mark_walls, void, (const gas_substep *job, int begin, int end))                         \
    X(gas_collide, void, (const gas_substep *substep, int begin, int end))                        \
    X(gas_find_densities, void, (const gas *target, int first_group, int end_group))              \
    X(gas_apply_forces, float, (const gas_substep *substep, int first_group, int end_group))      \
    X(gas_sample_rows, void, (const gas *from, const gas_field *field, int y, int z))             \
    X(gas_probe, void, (const gas *from, v3 point, soot_gas *found))

// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define KERNEL_FIELD(name, result, arguments) result(*name) arguments;
struct kernel_table {
    KERNELS(KERNEL_FIELD)
};

// The table for an instruction set, or null if it cannot run here. AUTO is replaced by the best.
const kernel_table *kernels_choose(soot_simd *simd);

// In a kernel's own file, KERNEL(name) is that name for the instruction set being compiled.
#ifdef KERNEL_SET
#define KERNEL_PASTE(name, set) name##_##set
#define KERNEL_IN(name, set) KERNEL_PASTE(name, set)
#define KERNEL(name) KERNEL_IN(name, KERNEL_SET)
// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration.
#define KERNEL_PROTOTYPE(name, result, arguments) result KERNEL(name) arguments;
KERNELS(KERNEL_PROTOTYPE)
#endif

#endif
