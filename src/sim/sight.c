#include "sim/sight.h"

static float half_extent_along(v3 half, v3 axis) {
    return fabsf(half.x * axis.x) + fabsf(half.y * axis.y) + fabsf(half.z * axis.z);
}

view_extent view_extent_of(const soot_view *view, bounds box) {
    const v3 half = v3_scale(v3_sub(box.high, box.low), 0.5f),
             centre = v3_sub(v3_add(box.low, half), view->eye);
    const v3 axes[2] = {v3_cross(view->forward, view->up), view->up};
    const float depth = v3_dot(centre, view->forward),
                thickness = half_extent_along(half, view->forward);
    const float per_near = 1 / maxf(depth - thickness, 1e-9f),
                per_far = 1 / maxf(depth + thickness, 1e-9f);
    view_extent found = {.is_behind = !(half.x >= 0 && depth + thickness > 0)};
    for (int axis = 0; axis < 2; axis++) {
        const float middle = v3_dot(centre, axes[axis]),
                    reach = half_extent_along(half, axes[axis]);
        found.low[axis] = (middle - reach) * (middle < reach ? per_near : per_far);
        found.high[axis] = (middle + reach) * (middle > -reach ? per_near : per_far);
    }
    return found;
}

bool view_sees_box(const soot_view *view, bounds box) {
    if (!view_has_frustum(view)) {
        return true;
    }
    const view_extent found = view_extent_of(view, box);
    const float *edge = view->tan_half_fov;
    return !found.is_behind && found.low[0] < edge[0] && found.high[0] > -edge[0] &&
           found.low[1] < edge[1] && found.high[1] > -edge[1];
}
