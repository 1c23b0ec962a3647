// The clock, and the order of one step.
#ifndef SIM_STEP_H
#define SIM_STEP_H

#include "sim/instance.h"

// Restarts the instance as if that had been `seconds` of its own time ago.
void step_prewarm(instance *target, const step_context *world, float seconds);

#endif
