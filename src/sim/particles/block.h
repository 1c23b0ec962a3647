// The stages that move a block of particles, and the scratch arrays that they hand on. A block is
// small enough to stay in the first-level cache from the first stage to the last.
#ifndef SIM_PARTICLES_BLOCK_H
#define SIM_PARTICLES_BLOCK_H

#include "sim/particles/attributes.h"

enum {
    BLOCK_PARTICLES = 256,
    BLOCK_VECTORS = BLOCK_PARTICLES / LANES
};

// What acts on one vector of particles through the step.
typedef struct particle_forces {
    w3 air_velocity, acceleration;
    wfloat air_temperature, drag;
} particle_forces;

typedef struct particle_block {
    _Alignas(CACHE_LINE) float start_velocity[3][BLOCK_PARTICLES];
    particle_forces forces[BLOCK_VECTORS];
    layer *target;
    const step_context *step;
    own_flow flow;
    const field_list *fields;
    int begin, end;
    int ahead; // How far to look for what to prefetch: to the next block, if there is one.
    ramps size_curve, spin_curve;
    float sliding_friction;                 // The share of speed lost in one step.
    uint32_t used[BLOCK_PARTICLES / 32];    // A bit for each place that holds a particle,
    uint32_t newborn[BLOCK_PARTICLES / 32]; // and for each that was born within the step.

    // Those that may have hit something, from this block and earlier ones, with their start
    // velocities.
    int waiting;
    uint32_t waiting_index[BLOCK_PARTICLES + 2 * LANES];
    float waiting_velocity[3][BLOCK_PARTICLES + 2 * LANES];
} particle_block;

// Runs `bit` over the vectors that a word of 32 marks covers, of which `left` places remain. The
// places past those may be another task's.
#define EACH_VECTOR_OF_WORD(bit, left) \
    _Pragma("GCC unroll 4") for (int bit = 0; bit < 32; bit += LANES) if (bit < (left)) // NOLINT

// The part of the step that a particle of this age is alive for.
WIDE wfloat w_time_alive(wfloat age, float step_length) {
    return w_clamp(age + step_length, 0, step_length);
}

// Fills `forces` from the wind, the air grid, turbulence and the fields.
void KERNEL(find_flow)(particle_block *block);

// Burns and cools the particles, and adds the forces that depend on their heat.
void KERNEL(apply_heat)(particle_block *block);

// Between flight and ageing; and after ageing.
void KERNEL(steer)(particle_block *block);
void KERNEL(end_arrivals)(particle_block *block);

// Last of all, for children that are born by distance.
void KERNEL(measure_travel)(const move_job *job);

// Corrects the end of each flight for what it hit. Some may be left waiting for the next block.
void KERNEL(collide)(particle_block *block);
void KERNEL(collide_waiting)(particle_block *block);

// Sets a bit in `marks` for each particle that needs a sweep. `radii` is NULL for points.
void KERNEL(mark_nearby)(particle_block *block, const wfloat radii[], uint32_t marks[]);

#endif
