// Where an effect or a collider is, and how it moves through the latest step.
#ifndef SIM_BODY_H
#define SIM_BODY_H

#include "base/maths.h"

typedef struct body {
    soot_pose previous, pose; // At the start and the end of the step.
    transform from, to;       // The same, as axes.
    bool moved;               // In this step.

    soot_pose target; // For the end of the next step, if `has_target`.
    bool has_target;
    v3 velocity, spin;  // Otherwise it keeps these.
    double position[3]; // Floats would drift under many small additions.
} body;

void body_place(body *moving, soot_pose pose);
void body_step(body *moving, double step_length);

// Where a point that is fixed to the body from `moment`, a share of the step, is at its end.
v3 body_carry(const body *moving, v3 point, float moment);

// The mean velocity through the step of the point at `local`.
v3 body_velocity_at(const body *moving, v3 local, float step_length);

#endif
