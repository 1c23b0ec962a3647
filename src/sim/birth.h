// Gives each new particle its place, velocity, life and heat.
#ifndef SIM_BIRTH_H
#define SIM_BIRTH_H

#include "sim/layer.h"

// Births from one source, evenly spaced in time.
typedef struct birth_run {
    transform from, to; // The source, at the start and the end of the step.
    v3 velocity;        // What the particles can inherit.
    double count;
    float first_moment, spacing; // As shares of the step. A burst has no spacing.
    uint32_t batch;              // Picks the lumps, and names the ribbon.
    uint32_t first_place;        // How many its parent has borne before these.
    bool between_steps;          // Born now, and not within the step that is about to run.
} birth_run;

void birth_particles(layer *target, const step_context *step, const birth_run *run);

#endif
