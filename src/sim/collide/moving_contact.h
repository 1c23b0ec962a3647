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

// The point at `share` of each path, in the collider's space and as the collider sees the path.
static inline w3 w_local_along(const collider *solid, const paths *path, wfloat share) {
    return w3_lerp(w_local_start(solid, path), w3_to_local(&solid->motion.to, path->to), share);
}

WIDE wint w_is_slot(wfloat slots, wfloat slot) {
    return w_less(w_abs(slots - slot), w_all(0.5f));
}

// The point at `share` of each path, as the collider that it hit sees the path, and where that
// collider has it at `moment`.
static inline w3 w_point_on_collider(const collider_set *colliders, const paths *path,
                                     const hits *hit, wfloat share, wfloat moment) {
    const w3 on_line = w3_lerp(path->from, path->to, share);
    w3 point = on_line;
    for (int slot = 0; slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        const wint lanes = hit->found & w_is_slot(hit->slot, w_all((float)slot));
        if (solid && solid->motion.moved && w_any(lanes)) {
            const w3 local = w_local_along(solid, path, share);
            point = w3_select(lanes, w_world_point(&solid->motion, local, moment, on_line), point);
        }
    }
    return point;
}

// The lanes in which some other collider, which sees the path otherwise, has `contact` on its far
// side.
static inline wint w_contact_is_blocked(const collider_set *colliders, const paths *path,
                                        const hits *hit, w3 contact) {
    const wfloat moment = w_lerp(path->moment, w_all(1), hit->share);
    const paths hop = {.from = w3_lerp(path->from, path->to, hit->share),
                       .to = contact,
                       .skin = 0.5f * path->skin};
    wint blocked = wi_all(0);
    for (int slot = 0; slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        wint lanes = hit->found & ~w_is_slot(hit->slot, w_all((float)slot));
        if (solid && !solid->motion.moved) {
            lanes &= w_may_meet(solid, &hop, hop.skin);
        }
        if (!solid || !w_any(lanes)) {
            continue;
        }
        const w3 seen = w_local_along(solid, path, hit->share);
        const w3 placed = w_local_at(solid, contact, moment);
        lanes &= w_less(0.5f * hop.skin, w3_length(w3_sub(placed, seen)));
        if (w_any(lanes)) {
            const touching_plane plane = w_meet(solid, &hop, seen, placed, lanes);
            blocked |= plane.met & w_less(plane.end_gap, w_min(plane.start_gap, w_zero()));
        }
    }
    return blocked;
}

#endif
