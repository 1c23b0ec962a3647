#include "sim/body.h"

#define SAME_SECONDS 1e-6f
#define SAME_RADIANS 1e-3f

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
    moving->has_target = moving->frame.is_open = moving->moved = false;
    moving->turn = v3_all(0);
}

// From the origin to the pivot.
static v3 arm_of(const body *moving, soot_quat rotation) {
    if (v3_is_zero(moving->pivot)) {
        return v3_all(0);
    }
    const transform axes = transform_from_pose((soot_pose){.rotation = rotation});
    return transform_direction(&axes, moving->pivot);
}

static v3 pivot_travel(const body *moving, soot_pose from, soot_pose to) {
    return v3_add(v3_sub(to.position, from.position),
                  v3_sub(arm_of(moving, to.rotation), arm_of(moving, from.rotation)));
}

static soot_pose shifted(const body *moving, soot_pose from, v3 travel, v3 turn) {
    if (v3_is_zero(turn)) {
        return (soot_pose){v3_add(from.position, travel), from.rotation};
    }
    const soot_quat rotation = quat_unit(quat_multiply(quat_from_turn(turn), from.rotation));
    const v3 swing = v3_sub(arm_of(moving, from.rotation), arm_of(moving, rotation));
    return (soot_pose){v3_add(from.position, v3_add(travel, swing)), rotation};
}

// Two poses do not tell how many whole turns lie between them. The spin that the host gave does.
static v3 turn_between(const body *moving, soot_pose from, soot_pose to, double seconds) {
    const v3 expected = v3_scale(moving->spin, (float)seconds);
    if (v3_length(expected) < PI / 2) {
        return quat_turn_between(from.rotation, to.rotation);
    }
    const soot_quat spun = quat_multiply(quat_from_turn(expected), from.rotation);
    if (v3_length(quat_turn_between(spun, to.rotation)) < SAME_RADIANS) {
        return expected;
    }
    const v3 shortest = quat_turn_between(from.rotation, to.rotation), axis = v3_unit(shortest);
    const float whole_turns =
        floorf((v3_dot(expected, axis) - v3_length(shortest)) / (2 * PI) + 0.5f);
    return v3_is_zero(shortest) ? shortest : v3_add_scaled(shortest, axis, 2 * PI * whole_turns);
}

// As much of `now` as `before` had along it. One jump is thus not taken for a speed to go on at.
static v3 steady_part(v3 now, v3 before) {
    return v3_scale(now, clampf(v3_dot(now, before) / (v3_dot(now, now) + 1e-30f), 0, 1));
}

void body_aim_for_frame(body *moving, double shown, double wanted) {
    const frame_target last = moving->frame;
    const double seconds = wanted - (last.is_open ? last.time : shown);
    if (!moving->has_target || !(seconds > 0)) {
        return;
    }
    const soot_pose from = last.is_open ? last.pose : moving->pose;
    frame_target *next = &moving->frame;
    *next = (frame_target){.is_open = true,
                           .pose = {moving->target.position, quat_unit(moving->target.rotation)},
                           .time = wanted};
    next->velocity = v3_scale(pivot_travel(moving, from, next->pose), (float)(1 / seconds));
    next->spin = v3_scale(turn_between(moving, from, next->pose, seconds), (float)(1 / seconds));
    next->steady_velocity =
        steady_part(next->velocity, last.is_open ? last.velocity : moving->velocity);
    next->steady_spin = steady_part(next->spin, last.is_open ? last.spin : moving->spin);
    moving->has_target = false;
}

// Steps run ahead of the frames, so the last step of a frame has to look past its pose.
static soot_pose toward_frame_target(const body *moving, double start_time, double end_time) {
    const frame_target *goal = &moving->frame;
    const double left = goal->time - start_time;
    const float past = (float)(end_time - goal->time);
    if (past > -SAME_SECONDS) {
        return past < SAME_SECONDS
                   ? goal->pose
                   : shifted(moving, goal->pose, v3_scale(goal->steady_velocity, past),
                             v3_scale(goal->steady_spin, past));
    }
    const float share = (float)((end_time - start_time) / left);
    return shifted(moving, moving->pose,
                   v3_scale(pivot_travel(moving, moving->pose, goal->pose), share),
                   v3_scale(turn_between(moving, moving->pose, goal->pose, left), share));
}

static void coast(body *moving, double step_length) {
    const v3 turn = v3_scale(moving->spin, (float)step_length);
    const soot_pose turned =
        shifted(moving, (soot_pose){.rotation = moving->pose.rotation}, v3_all(0), turn);
    double *position = moving->position;
    for (int axis = 0; axis < 3; axis++) {
        position[axis] +=
            v3_axis(moving->velocity, axis) * step_length + v3_axis(turned.position, axis);
    }
    moving->pose =
        (soot_pose){{(float)position[0], (float)position[1], (float)position[2]}, turned.rotation};
    moving->pivot_velocity = moving->velocity;
    moving->turn_rate = moving->spin;
    moving->turn = turn;
}

static void go_to(body *moving, soot_pose pose, double step_length) {
    set_pose(moving, pose);
    moving->turn = turn_between(moving, moving->previous, moving->pose, step_length);
    moving->turn_rate = v3_scale(moving->turn, (float)(1 / step_length));
    moving->pivot_velocity =
        v3_scale(pivot_travel(moving, moving->previous, moving->pose), (float)(1 / step_length));
}

void body_step(body *moving, double start_time, double end_time) {
    frame_target *goal = &moving->frame;
    const double length = end_time - start_time;
    moving->previous = moving->pose;
    moving->from = moving->to;
    if (moving->has_target) {
        go_to(moving, moving->target, length);
        moving->has_target = goal->is_open = false;
    } else if (goal->is_open && goal->time > start_time + SAME_SECONDS) {
        go_to(moving, toward_frame_target(moving, start_time, end_time), length);
        moving->pivot_velocity = goal->velocity;
        moving->turn_rate = goal->spin;
    } else if (goal->is_open && v3_is_zero(moving->velocity) && v3_is_zero(moving->spin)) {
        go_to(moving, goal->pose,
              length); // The host has stopped, so what looked past is taken back.
        moving->pivot_velocity = moving->turn_rate = v3_all(0);
        goal->is_open = false;
    } else {
        coast(moving, length);
        goal->is_open = false;
    }

    moving->moved = !pose_is_same(moving->previous, moving->pose) || !v3_is_zero(moving->turn);
    if (moving->moved) {
        moving->has_moved = true;
        moving->to = transform_from_pose(moving->pose);
    }
}

soot_pose body_pose_at(const body *moving, float moment) {
    if (!moving->moved || moment >= 1) {
        return moving->pose;
    }
    return shifted(moving, moving->previous,
                   v3_scale(pivot_travel(moving, moving->previous, moving->pose), moment),
                   v3_scale(moving->turn, moment));
}

body body_during(const body *moving, float begin, float end) {
    const soot_pose first = body_pose_at(moving, begin), last = body_pose_at(moving, end);
    return (body){.previous = first,
                  .pose = last,
                  .from = transform_from_pose(first),
                  .to = transform_from_pose(last),
                  .moved = moving->moved && begin < end};
}

// One that stood still in the latest step may since have been given a velocity.
body_rates body_rates_at(const body *moving, const transform *frame) {
    const bool is_measured = moving->moved || moving->frame.is_open;
    const v3 spin = is_measured ? moving->turn_rate : moving->spin;
    return (body_rates){v3_sub(is_measured ? moving->pivot_velocity : moving->velocity,
                               v3_cross(spin, transform_direction(frame, moving->pivot))),
                        spin};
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

v3 body_trace_back(const body *moving, v3 point, float moment) {
    if (!moving->moved) {
        return point;
    }
    const transform then = transform_from_pose(body_pose_at(moving, moment));
    return transform_point(&moving->from, transform_to_local(&then, point));
}

carriage carriage_between(const transform *from, const transform *to) {
    const v3 x = {from->x.x, from->y.x, from->z.x}, y = {from->x.y, from->y.y, from->z.y},
             z = {from->x.z, from->y.z, from->z.z};
    return (carriage){{transform_direction(to, x), transform_direction(to, y),
                       transform_direction(to, z), from->origin},
                      v3_sub(to->origin, from->origin),
                      !v3_is_zero(v3_sub(from->x, to->x)) || !v3_is_zero(v3_sub(from->y, to->y))};
}
