// What every part of one step reads, and none changes. An instance has its own copy, in which the
// times are on its clock, and gravity and the wind are at its scale.
#ifndef SIM_STEP_CONTEXT_H
#define SIM_STEP_CONTEXT_H

#include "base/maths.h"
#include "base/tasks.h"

typedef struct collider collider;
typedef struct kernel_table kernel_table;
typedef struct world_force world_force;

typedef struct collider_set {
    collider **slots; // A free slot holds null.
    int count;
} collider_set;

typedef struct step_context {
    const kernel_table *kernels;
    scheduler tasks, frame_tasks; // The second flushes denormals.
    uint64_t number;
    double start_time, end_time;
    float length;
    float scale;
    float ticks;  // The length, rounded so that an old age can hold it exactly. It keeps up over
                  // many steps.
    float dither; // From -0.5 to 0.5, spread evenly over any run of steps.
    uint32_t seed;
    v3 gravity, wind;
    float temperature;
    collider_set colliders;
    world_force *forces;
    int force_count;
} step_context;

#endif
