#include "sim/body.h"

static void set_pose(body *moving, soot_pose pose) {
    moving->pose = (soot_pose){pose.position, quat_unit(pose.rotation)};
    for (int axis = 0; axis < 3; axis++) {
        moving->position[axis] = v3_axis(pose.position, axis);
    }
}

void body_place(body *moving, soot_pose pose) {
    set_pose(moving, pose);
    moving->previous = moving->pose;
    moving->to = transform_from_pose(moving->pose);
    moving->from = moving->to;
    moving->has_target = false;
    moving->moved = false;
}

static void coast(body *moving, double step_length) {
    double *position = moving->position;
    for (int axis = 0; axis < 3; axis++) {
        position[axis] += v3_axis(moving->velocity, axis) * step_length;
    }
    moving->pose.position = (v3){(float)position[0], (float)position[1], (float)position[2]};
    if (!v3_is_zero(moving->spin)) {
        const soot_quat turn = quat_from_turn(v3_scale(moving->spin, (float)step_length));
        moving->pose.rotation = quat_unit(quat_multiply(turn, moving->pose.rotation));
    }
}

void body_step(body *moving, double step_length) {
    moving->previous = moving->pose;
    moving->from = moving->to;
    if (moving->has_target) {
        set_pose(moving, moving->target);
        moving->has_target = false;
    } else {
        coast(moving, step_length);
    }

    const soot_quat a = moving->previous.rotation, b = moving->pose.rotation;
    moving->moved = !v3_is_zero(v3_sub(moving->pose.position, moving->previous.position)) ||
                    a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
    if (moving->moved) {
        moving->to = transform_from_pose(moving->pose);
    }
}

v3 body_carry(const body *moving, v3 point, float moment) {
    if (!moving->moved) {
        return point;
    }
    const v3 local = v3_lerp(transform_to_local(&moving->from, point),
                             transform_to_local(&moving->to, point), moment);
    return transform_point(&moving->to, local);
}

v3 body_velocity_at(const body *moving, v3 local, float step_length) {
    const v3 travel =
        v3_sub(transform_point(&moving->to, local), transform_point(&moving->from, local));
    return v3_scale(travel, 1 / step_length);
}
