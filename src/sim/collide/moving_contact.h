// Where a contact with a moving collider is in the world.
//
// A path is swept as a straight line in the collider's space. If the collider turns, that is not a
// straight line in the world, and the same share of the world's line can lie beyond a thin wall.
#ifndef SIM_COLLIDE_MOVING_CONTACT_H
#define SIM_COLLIDE_MOVING_CONTACT_H

#include "sim/collide/sweep.h"

// The point that w_local_start() takes to `local`, by Cramer's rule from a point `near` it.
static inline w3 w_world_point(const body *motion, w3 local, wfloat moment, w3 near) {
    const w3 x = w3_lerp(w3_all(motion->from.x), w3_all(motion->to.x), moment);
    const w3 y = w3_lerp(w3_all(motion->from.y), w3_all(motion->to.y), moment);
    const w3 z = w3_lerp(w3_all(motion->from.z), w3_all(motion->to.z), moment);
    const w3 miss = w3_sub(
        local, w3_lerp(w3_to_local(&motion->from, near), w3_to_local(&motion->to, near), moment));

    w3 sum = w3_scale(w3_cross(y, z), miss.x);
    sum = w3_add_scaled(sum, w3_cross(z, x), miss.y);
    sum = w3_add_scaled(sum, w3_cross(x, y), miss.z);

    // The determinant vanishes only for half a turn in one step.
    return w3_add_scaled(near, sum, 1.0f / w_max(w3_dot(x, w3_cross(y, z)), w_all(0.01f)));
}

// `to`, in the lanes in which no collider that stands still is in the way. Otherwise `from`.
static inline w3 w_unless_blocked(const collider_set *colliders, wint lanes, w3 from, w3 to) {
    const paths hop = {.active = lanes, .from = from, .to = to, .skin = 0.5f * w_skin_at(to)};
    hits first = {.share = w_all(2)};
    for (int slot = 0; slot < colliders->count; slot++) {
        if (colliders->slots[slot] && !colliders->slots[slot]->motion.moved) {
            w_sweep_one(&first, &hop, colliders->slots[slot], slot);
        }
    }
    return w3_select(lanes & ~first.found, to, from);
}

// The point at `share` of each path, as the collider that it hit sees the path, and where that
// collider has it at `moment`.
static inline w3 w_point_on_collider(const collider_set *colliders, const paths *path,
                                     const hits *hit, wfloat share, wfloat moment) {
    const w3 on_line = w3_lerp(path->from, path->to, share);
    w3 point = on_line;
    wint carried = wi_all(0);
    for (int slot = 0; slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        const wint lanes = hit->found & w_less(w_abs(hit->slot - (float)slot), w_all(0.5f));
        if (solid && solid->motion.moved && w_any(lanes)) {
            const w3 local = w3_lerp(w_local_start(solid, path),
                                     w3_to_local(&solid->motion.to, path->to), share);
            point = w3_select(lanes, w_world_point(&solid->motion, local, moment, on_line), point);
            carried |= lanes;
        }
    }
    return w_any(carried) ? w_unless_blocked(colliders, carried, on_line, point) : on_line;
}

#endif
