// What an instance has of its own besides particles: moving air, gas and hair.
#ifndef SIM_MEDIA_H
#define SIM_MEDIA_H

#include "sim/air/air.h"
#include "sim/gas/gas.h"
#include "sim/hair/hair.h"

// What an asset asks of each instance's media.
typedef struct media_plan {
    const document *doc;
    int air; // The index of its section; -1 without one.
    int hair_count, gas_count;
    hair_import *imports; // One for each layer of hair.
    bool has_particles, has_shelter;
} media_plan;

typedef struct media {
    air_grid *air;
    gas gas;
    hair *hairs;
    int hair_count;
    float *shelter; // Scratch for shelter_update(); null unless a layer needs it.

    // The asset's values, at the instance's scale.
    air_params air_values;
    gas_params *gas_values;
    hair_params *hair_values;
} media;

static inline bool media_are_needed(const media_plan *plan) {
    return plan->air >= 0 || plan->hair_count > 0 || plan->gas_count > 0 || plan->has_shelter;
}

// Makes *made, which may be null, suit the plan's values. On failure it runs on as before, and
// *line is where the cause is. `outdated` is set if a running gas must be started again.
bool media_fit(media **made, const media_plan *plan, const body *motion, float scale,
               bool *outdated, int *line, error *problem);
void media_destroy(media *old, const allocator *memory);

void media_seed(media *target, uint32_t key);

// Stills the air and the hair, and leaves the gas waiting to be started.
void media_restart(media *target);
void media_teleport(media *target, const transform *from, const transform *to,
                    const step_context *step);

// Before the particles move. `changed` holds the colliders that have moved.
void media_begin_step(media *target, const body *motion, bounds changed, const step_context *step);

// After the particles have heated the air.
void media_end_step(media *target, uint32_t key, const effect_forces *forces,
                    const step_context *step);

// A collider has come, gone or jumped here.
void media_disturb(media *target, bounds region);

bounds media_bounds(const media *from);
uint64_t media_hash(const media *from, uint64_t hash);

#endif
