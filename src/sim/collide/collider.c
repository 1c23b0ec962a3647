#include "sim/collide/collider.h"

#define ENDLESS 1e30f

static bool is_valid(const soot_collider_def *def) {
    const v3 extent = def->extent;
    return (unsigned)def->shape <= SOOT_MESH && v3_is_finite(extent) && isfinite(def->radius) &&
           def->radius >= 0 && extent.x >= 0 && extent.y >= 0 && extent.z >= 0;
}

collider *collider_create(const allocator *memory, const soot_collider_def *def, error *problem) {
    if (!is_valid(def)) {
        fail(problem, SOOT_BAD_ARGUMENT, "a collider needs a known shape and sizes of 0 or more");
        return NULL;
    }
    collider *created = memory_allocate(memory, sizeof *created);
    if (!created) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    created->shape = def->shape;
    if (def->shape == SOOT_BOX) {
        created->half_extent = v3_scale(def->extent, 0.5f);
    } else if (def->shape == SOOT_SPHERE || def->shape == SOOT_CAPSULE) {
        created->half_extent.y = def->shape == SOOT_CAPSULE ? def->extent.y / 2 : 0;
        created->radius = def->radius;
    } else if (def->shape == SOOT_MESH) {
        created->triangles = mesh_create(memory, def, problem);
        if (!created->triangles) {
            memory_release(memory, created);
            return NULL;
        }
    }
    body_place(&created->motion, def->pose);
    collider_update_bounds(created);
    return created;
}

void collider_destroy(collider *target, const allocator *memory) {
    memory_release(memory, target->triangles);
    memory_release(memory, target);
}

void collider_update_bounds(collider *target) {
    if (target->shape == SOOT_PLANE) {
        target->swept = (bounds){v3_all(-ENDLESS), v3_all(ENDLESS)};
        return;
    }
    const v3 half = v3_add(target->half_extent, v3_all(target->radius));
    const bounds local =
        target->triangles ? target->triangles->nodes[0].box : (bounds){v3_scale(half, -1), half};
    const transform *from = &target->motion.from, *to = &target->motion.to;

    // In a turn it swings wide of both ends.
    const float turn = minf(2 * v3_length(target->motion.turn), 2);
    const float lever = v3_length(v3_max(local.high, v3_scale(local.low, -1))) +
                        v3_length(v3_sub(to->origin, from->origin)) +
                        v3_length(target->motion.pivot);
    target->swept = bounds_grown(
        bounds_union(transform_bounds(from, local), transform_bounds(to, local)), turn * lever);
}
