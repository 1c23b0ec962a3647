// Decides how many particles a layer bears in a step, and at which moments.
#ifndef SIM_PARTICLES_EMIT_H
#define SIM_PARTICLES_EMIT_H

#include "sim/particles/layer.h"

// Starts the layer's schedule at the end of the latest step. A burst with no delay is born at once.
void emit_activate(layer *target, const step_context *latest);

// The births of a layer that has no parent.
void emit_on_schedule(layer *target, const step_context *step);

// The births that a layer's parent causes. The parent must have moved through the step already.
void emit_from_parent(layer *target, const step_context *step);

// A whole number of births from the layer's `burst`.
double emit_burst_size(const layer *from, uint32_t batch);

#endif
