// Where an effect or a collider is, and how it moves through the latest step.
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include "base/maths.h"

// The latest pose that the host gave for a frame, and not for a step.
typedef struct frame_target {
    bool is_open; // The body has yet to settle on it.
    soot_pose pose;
    double time;
    v3 velocity, spin;               // Since the one before.
    v3 steady_velocity, steady_spin; // The part of those that the one before had too.
} frame_target;

// Within a step its pivot moves in a straight line, and it turns about that at an even rate.
typedef struct body {
    soot_pose previous, pose; // At the start and the end of the step.
    transform from, to;       // The same, as axes.
    bool moved;               // In this step,
    v3 turn;                  // and by how many radians, about which axis.
    bool has_moved;           // In any step so far.
    v3 pivot;                 // In its own space.
    v3 pivot_velocity, turn_rate;

    soot_pose target; // For the end of the next step, if `has_target`.
    bool has_target;
    frame_target frame;
    v3 velocity, spin;  // With no target it keeps these.
    double position[3]; // Floats would drift under many small additions.
} body;

void body_place(body *moving, soot_pose pose);

// Takes a target that waits as meant for the time `wanted`, up to which the world is about to run.
void body_aim_for_frame(body *moving, double shown, double wanted);
void body_step(body *moving, double start_time, double end_time);

// At a share of the latest step.
soot_pose body_pose_at(const body *moving, float moment);

// The part of the latest step between two such shares, as if it were a whole one.
body body_during(const body *moving, float begin, float end);

// Where a point that is fixed to the body from `moment`, a share of the step, is at its end.
v3 body_carry(const body *moving, v3 point, float moment);

// The reverse: where a point that is fixed to the body at `moment` was at the step's start.
v3 body_trace_back(const body *moving, v3 point, float moment);

// The move from one frame to another, in a form that is exact where it does not turn.
typedef struct carriage {
    transform turn; // Its origin is that of the first.
    v3 shift;
    bool turns;
} carriage;

carriage carriage_between(const transform *from, const transform *to);

// The mean velocity through the step of the point at `local`.
v3 body_velocity_at(const body *moving, v3 local, float step_length);

// How fast it moves and turns at one moment, when its axes are `frame`.
typedef struct body_rates {
    v3 velocity, spin; // The velocity is its origin's.
} body_rates;

body_rates body_rates_at(const body *moving, const transform *frame);

#endif
