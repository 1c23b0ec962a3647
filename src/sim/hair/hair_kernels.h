// The vector loops of hair.
#ifndef SIM_HAIR_HAIR_KERNELS_H
#define SIM_HAIR_HAIR_KERNELS_H

#include "sim/hair/hair.h"

typedef struct hair_job {
    const hair *target;
    const step_context *step;
    const field_list *fields;
    v3 origin; // The head's. A substep's moves would be lost in rounding far from the world's.
    int substeps;
    float eddies_per_metre;

    hair_obstacles near;
    soot_capsule skin[2][MAX_SKIN_CAPSULES]; // At the start and the end of the step.
} hair_job;

// Keeps one wisp, and the hairs around it, out of the colliders that are not skin.
typedef struct wisp_clearing {
    const collider_set *colliders;
    const hair_obstacles *near;
    float moment;
    float clearance, reach; // What the wisp keeps clear, and how far its hairs can stray.
    int count;              // Of points.
    float *anchor[3];       // For each, a simulated point close by, which is known to be outside.
    float *point[3];
    soot_hair_wall *walls;
} wisp_clearing;

#define HAIR_KERNELS(X)                                           \
    X(move_hair, void, (const hair_job *job, int begin, int end)) \
    X(clear_wisp, void, (const wisp_clearing *job))

#endif
