// Finds room for points that bouncing has not got clear of the colliders about them.
#ifndef SIM_COLLIDE_WEDGED_H
#define SIM_COLLIDE_WEDGED_H

#include "sim/collide/moving_contact.h"

enum {
    WEDGE_TRIES = 12
};

#define SHARPEST_WEDGE 1e-3f // Its sine squared. Nothing slips out of one under 2 degrees.

typedef struct way_out {
    w3 to;
    wint crushed; // Two colliders have closed on it, and left no room.
} way_out;

// The shortest move that gains `depth` along `normal`, and loses nothing along `other`.
WIDE w3 w_out_of_crease(w3 normal, w3 other, wfloat depth) {
    const wfloat cosine = w_min(w3_dot(normal, other), w_zero());
    const wfloat sine_squared = 1.0f - cosine * cosine;
    const w3 along = w3_scale(w3_add_scaled(normal, other, -cosine),
                              1.0f / w_max(sine_squared, w_all(SHARPEST_WEDGE)));
    return w3_scale(w3_select(w_less(sine_squared, w_all(SHARPEST_WEDGE)), normal, along), depth);
}

WIDE wint w_surface_moves(const hits *hit) {
    return hit->found & w_less(w_zero(), w3_dot(hit->surface_travel, hit->surface_travel));
}

// Each path that `first` found starts at the last place known to be outside. It rides along from
// there with what it hit, and gives way to whatever else it then meets. Its radius is given up.
static inline way_out w_find_way_out(const collider_set *colliders, const paths *wedged,
                                     const hits *first) {
    const w3 riding = w_point_on_collider(colliders, wedged, first, w_zero(), w_all(1));
    paths path = {.active = first->found,
                  .from = wedged->from,
                  .to = riding,
                  .moment = wedged->moment,
                  .skin = 0.5f * wedged->skin};
    wint pressed = w_surface_moves(first), between_two = wi_all(0);
    w3 last_normal = w3_all(v3_all(0));

    for (int tries = 0; tries < WEDGE_TRIES && w_any(path.active); tries++) {
        const hits hit = w_sweep(colliders, &path);
        pressed |= w_surface_moves(&hit);
        between_two |= hit.found & ~w_is_slot(hit.slot, first->slot);

        const w3 move = w_out_of_crease(hit.normal, last_normal, path.skin - hit.end_gap);
        path.to = w3_select(hit.found, w3_add(path.to, move), path.to);
        path.active = hit.found;
        last_normal = hit.normal;
    }
    return (way_out){w3_select(path.active, riding, path.to), path.active & pressed & between_two};
}

#endif
