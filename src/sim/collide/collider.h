// A solid shape or a mesh that particles, hair and air cannot pass.
#ifndef SIM_COLLIDE_COLLIDER_H
#define SIM_COLLIDE_COLLIDER_H

#include "base/error.h"
#include "base/memory.h"
#include "sim/body.h"
#include "sim/collide/mesh.h"
#include "sim/step_context.h"

struct collider {
    soot_id id;
    body motion;
    soot_shape shape;
    v3 half_extent; // A capsule's line is twice half_extent.y long; a sphere's has no length.
    float radius;
    mesh *triangles;
    bounds swept; // Holds it throughout the step.
};

collider *collider_create(const allocator *memory, const soot_collider_def *def, error *problem);
void collider_destroy(collider *target, const allocator *memory);

// Call after its body has moved.
void collider_update_bounds(collider *target);

#endif
