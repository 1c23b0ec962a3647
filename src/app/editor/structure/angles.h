// A rotation as the three angles that a file gives it by.
#ifndef APP_EDITOR_STRUCTURE_ANGLES_H
#define APP_EDITOR_STRUCTURE_ANGLES_H

#include "base/maths.h"

// The reverse of quat_from_degrees().
static inline v3 degrees_from_quat(soot_quat rotation) {
    const transform axes = transform_from_pose((soot_pose){.rotation = rotation});
    const float level = hypotf(axes.z.x, axes.z.z);

    // Pitched straight up or down, heading and roll turn about one axis.
    const bool is_steep = level < 1e-4f;
    const v3 radians = {atan2f(-axes.z.y, level),
                        is_steep ? atan2f(-axes.x.z, axes.x.x) : atan2f(axes.z.x, axes.z.z),
                        is_steep ? 0 : atan2f(axes.x.y, axes.y.y)};
    return v3_scale(radians, 180 / PI);
}

#endif
