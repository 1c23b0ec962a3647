// The vector loops of hair.
#ifndef SIM_HAIR_HAIR_KERNELS_H
#define SIM_HAIR_HAIR_KERNELS_H

#include "sim/hair/hair.h"

typedef struct hair_job {
    const hair *target;
    const step_context *step;
    v3 origin; // The head's. A substep's moves would be lost in rounding far from the world's.
    int substeps;
    float eddies_per_metre;

    // The round colliders nearby, at the start and the end of the step. They are met in every
    // substep. All others, and any from `unseen_slot` on, are swept once.
    soot_capsule skin[2][MAX_SKIN_CAPSULES];
    int skin_count, unseen_slot;
} hair_job;

#define HAIR_KERNELS(X) X(move_hair, void, (const hair_job *job, int begin, int end))

#endif
