// One instance's part of a layer: its particles, and when it bears more.
#ifndef SIM_PARTICLES_EMITTER_H
#define SIM_PARTICLES_EMITTER_H

#include "sim/particles/layer.h"

// One run through the layer's schedule.
typedef struct schedule {
    double started; // On the instance's clock; NOT_STARTED if it is not running.
    double owed;    // The fraction of a birth that the rate has built up.
} schedule;

#define NOT_STARTED (-1e300)

// A schedule that a trigger began.
typedef struct firing {
    schedule now, next; // `next` takes over once the step's births are known to fit.
    uint32_t borne, next_borne;
    bool is_left_behind; // By a teleport, at `pose`.
    soot_pose pose;
} firing;

typedef struct firing_list {
    int count, capacity;
    firing items[];
} firing_list;

typedef struct emitter {
    pool_span particles;
    uint64_t born, dropped;
    schedule own; // That "start" begins.
    firing_list *firings;

    bounds reach;      // Of its particles' centres through the latest step, if `is_measured`.
    int first_newborn; // In the span, in the latest step.
    bool is_measured;
    bool has_fired;
    uint8_t group;     // Scratch for the frame that is being made.
    bool is_postponed; // Its births in this step need more room, or more threads.
} emitter;

// Leaves it with no particles, and nothing running.
void emitter_clear(emitter *target, layer *of);

// False if out of memory.
bool emitter_reserve_firings(emitter *target, const allocator *memory, int count);

// Firings that will end stay where the effect has been until now.
void emitter_leave_firings(emitter *target, const layer *of, soot_pose pose);

// Whether a schedule can bear nothing after `time`.
bool schedule_is_spent(const schedule *which, const particle_params *params, double time);

// About how many births one cycle of a schedule has; or one life's worth, if it has no end.
double schedule_births(const particle_params *params);

// Whether it has no particles, and none to come.
bool emitter_is_idle(const emitter *which, const layer *of, double time);

uint64_t emitter_hash(const emitter *from, const layer *of, uint64_t hash);

static inline int emitter_alive(const emitter *from) {
    return from->particles.count - from->particles.deaths;
}

#endif
