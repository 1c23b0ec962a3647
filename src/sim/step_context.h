// What every part of one step reads, and none changes.
#ifndef SIM_STEP_CONTEXT_H
#define SIM_STEP_CONTEXT_H

#include "base/maths.h"
#include "base/tasks.h"

typedef struct collider collider;
typedef struct kernel_table kernel_table;

typedef struct collider_set {
    collider **slots; // A free slot holds null.
    int count;
} collider_set;

typedef struct step_context {
    const kernel_table *kernels;
    scheduler tasks;
    uint64_t number;
    double start_time, end_time;
    float length;
    uint32_t seed;
    v3 gravity, wind;
    float temperature;
    collider_set colliders;
} step_context;

#endif
