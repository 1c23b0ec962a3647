// The triangles that a layer emits from.
#ifndef SIM_PARTICLES_SURFACE_H
#define SIM_PARTICLES_SURFACE_H

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

typedef struct birth_surface {
    soot_surface_def mesh; // It has no triangles until it is given some.
    double *area_so_far;   // To the end of each triangle.
    void *memory;
    size_t bytes;
} birth_surface;

typedef struct surface_point {
    v3 position, normal, velocity;
} surface_point;

// On failure it is left as it was.
bool surface_set(birth_surface *target, const allocator *memory, const soot_surface_def *given,
                 error *problem);

// Even over the area, for keys that are.
surface_point surface_draw_point(const birth_surface *from, uint32_t key);

#endif
