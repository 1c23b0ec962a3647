// The world: what it holds, and its clock.
#ifndef SIM_WORLD_H
#define SIM_WORLD_H

#include "sim/collide/collider.h"
#include "sim/effect.h"

struct soot_world {
    soot_world_def host;
    allocator memory;
    size_t bytes_held;
    soot_simd simd;
    error problem;

    document settings;
    const world_params *params;

    // A free slot holds null. An id is a slot and a serial number that is never used again.
    effect **effects;
    int effect_count, effect_capacity;
    int collider_capacity;
    uint32_t last_serial;

    step_context step; // The latest. It also holds the colliders.
    double shown_time;
    double rate_changed_at; // Step times count from here, so that they gather no rounding error.
    uint64_t steps_at_rate;
};

// Null for a stale id, or one of the other kind.
effect *world_effect(const soot_world *world, soot_id id);
collider *world_collider(const soot_world *world, soot_id id);

// Copies the settings, and the wind at `time`, into the step's context.
void world_refresh_context(soot_world *world, double time);

// How far through the latest step the shown time is, from 0 to 1.
float world_shown_moment(const soot_world *world);

// Records a failure in the world, and returns its code.
soot_result world_refuse(soot_world *world, soot_result code);

#endif
