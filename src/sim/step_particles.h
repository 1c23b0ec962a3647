// The particles' part of a step.
#ifndef SIM_STEP_PARTICLES_H
#define SIM_STEP_PARTICLES_H

#include "sim/instance.h"

// All the assets' instances or, unless it is null, the `only` one.
typedef struct step_scope {
    asset *const *assets; // Some may be null.
    int asset_count;
    instance *only;
} step_scope;

void step_particles(step_scope scope, const step_context *world);

#endif
