// What a view takes in.
#ifndef SIM_SIGHT_H
#define SIM_SIGHT_H

#include "base/maths.h"

// Where a box lies in a view, as tangents of the angle from its axis.
typedef struct view_extent {
    float low[2], high[2];
    bool is_behind;
} view_extent;

static inline bool view_has_frustum(const soot_view *view) {
    return view->tan_half_fov[0] > 0 && view->tan_half_fov[1] > 0;
}

// It may be larger than the box, but is never smaller.
view_extent view_extent_of(const soot_view *view, bounds box);
bool view_sees_box(const soot_view *view, bounds box);

static inline bool view_sees_point(const soot_view *view, v3 right, v3 point) {
    const v3 offset = v3_sub(point, view->eye);
    const float depth = v3_dot(offset, view->forward);
    return fabsf(v3_dot(offset, right)) < depth * view->tan_half_fov[0] &&
           fabsf(v3_dot(offset, view->up)) < depth * view->tan_half_fov[1];
}

#endif
