// Gives each new particle its place, velocity, life and heat.
//
// Most sources bear one particle in a step, or none. So births from many are queued, and launched
// together in full vectors.
#ifndef SIM_PARTICLES_BIRTH_H
#define SIM_PARTICLES_BIRTH_H

#include "sim/body.h"
#include "sim/particles/emitter.h"

enum {
    QUEUED_BIRTHS = 64,
    LARGE_RUN = 2048 // Births that are worth sharing among threads.
};

// What some births have in common. It is all floats, so that a kernel can gather from it.
typedef struct birth_source {
    transform frame;   // At the start of the step.
    v3 travel;         // Of its origin, through the step.
    v3 velocity, spin; // That the particles can inherit.
    float scale;
    float wait; // The step's length; 0 for a birth between steps.
} birth_source;

typedef struct birth_queue {
    layer *target;
    const step_context *step;
    int count, source_count;
    birth_source sources[QUEUED_BIRTHS];

    // For each birth.
    uint32_t source[QUEUED_BIRTHS], index[QUEUED_BIRTHS], id[QUEUED_BIRTHS], batch[QUEUED_BIRTHS];
    float moment[QUEUED_BIRTHS];
    float fan_side[QUEUED_BIRTHS]; // From -1 to 1 across a burst.

    // The kernel leaves these, for the attributes that only some layers have.
    float place[3][QUEUED_BIRTHS]; // In the emitter's shape, whose rim is at 1.
    uint32_t rolls;                // How many of each one's random numbers it has used.
} birth_queue;

// What births take from a parent, as the attributes hold it.
typedef struct heritage {
    float shade, size, stuck_to;
} heritage;

#define NO_HERITAGE ((heritage){WHITE_SHADE, 1, 0})

// Births from one source, evenly spaced in time.
typedef struct birth_run {
    birth_source source;
    const body *turning; // Unless null, each birth takes its frame from this instead.
    double count;
    float first_moment, spacing;   // As shares of the step. A burst has no spacing.
    uint32_t batch;                // Picks the lumps.
    uint32_t ribbon, ribbon_place; // The place is that of the first.
    heritage inherited;
} birth_run;

// One instance's births in one layer.
typedef struct emission {
    layer *target;
    emitter *own;
    const emitter *parent; // Null if the layer has none.
    const step_context *step;
    soot_pose pose;
    const body *motion; // Null if the instance has never moved.
    float time_scale;
    uint32_t offset; // Of its ids, and of all else that picks a random number.
    uint32_t teleports;
    birth_queue *queue;

    // A trial stops at a run that does not fit or is large, and from there on only counts.
    bool is_trial, is_postponed;
    double needed; // Places in the span.
} emission;

static inline void birth_queue_begin(birth_queue *queue, layer *target, const step_context *step) {
    queue->target = target;
    queue->step = step;
    queue->count = queue->source_count = 0;
}

// The step carries local particles from where the effect was at its start. So that is where they
// are born.
static inline bool emission_is_carried(const emission *by) {
    return by->motion && by->target->params->space == SPACE_LOCAL;
}

// Takes places for the run's particles, and queues them. Those that find none are dropped.
void birth_particles(emission *by, const birth_run *run);
void birth_flush(birth_queue *queue);

#endif
