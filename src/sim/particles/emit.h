// Decides how many particles an instance bears in a layer, and at which moments.
#ifndef SIM_PARTICLES_EMIT_H
#define SIM_PARTICLES_EMIT_H

#include "sim/particles/birth.h"

// The births of one step. A parent must have moved through it already. If a trial is postponed, the
// emitter is left as it was.
void emit_for_step(emission *by);

// The burst with no delay of a schedule that has just begun, at the end of the latest step.
void emit_first_burst(emission *by);

// Half a birth in hand makes the count after any time the nearest whole number to rate x time.
static inline schedule schedule_from(double time) {
    return (schedule){.started = time, .owed = 0.5};
}

#endif
