// Where a mesh stands that takes the place of a sprite.
#ifndef RENDER_CPU_PLACING_H
#define RENDER_CPU_PLACING_H

#include "base/maths.h"

// From the eye. It is as deep as it is wide.
static inline transform place_between(const soot_rib ribs[2], v3 eye) {
    const v3 x = v3_sub(ribs[1].position, ribs[0].position), z = v3_cross(x, ribs[0].side);
    return (transform){x, v3_scale(ribs[0].side, 2),
                       v3_scale(z, v3_length(x) / sqrtf(v3_dot(z, z) + 1e-36f)),
                       v3_add_scaled(v3_sub(ribs[0].position, eye), x, 0.5f)};
}

static inline v3 turned_about(v3 v, v3 axis, float turns) {
    return v3_add_scaled(v3_lerp(v3_scale(axis, v3_dot(axis, v)), v, cos_turns(turns)),
                         v3_cross(axis, v), sin_turns(turns));
}

// As shaders/render/debris.vert tumbles it.
static inline transform place_tumbled(const soot_sprite *sprite, v3 eye) {
    const float spin = (float)sprite->angle / 65536, own = (float)sprite->variant / 65536;
    const v3 axis = v3_unit(v3_add(
        (v3){sin_turns(7 * own), sin_turns(23 * own + 0.5f / PI), sin_turns(61 * own + 1 / PI)},
        v3_all(1e-4f)));
    v3 axes[3];
    for (int i = 0; i < 3; i++) {
        axes[i] = turned_about(turned_about(v3_along(i, sprite->size), (v3){1, 0, 0}, 13 * own),
                               axis, spin);
    }
    return (transform){axes[0], axes[1], axes[2], v3_sub(sprite->position, eye)};
}

#endif
