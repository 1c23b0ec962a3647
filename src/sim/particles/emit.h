// Decides how many particles an instance bears in a layer, and at which moments.
#ifndef SIM_PARTICLES_EMIT_H
#define SIM_PARTICLES_EMIT_H

#include "sim/particles/birth.h"

// The births of one step. A parent must have moved through it already. If a trial is postponed, the
// emitter is left as it was.
void emit_for_step(emission *by);

// The burst with no delay of a schedule that has just begun, at the end of the latest step.
void emit_first_burst(emission *by);

// One birth for each, at the end of the latest step.
void emit_for_host(emission *by, const soot_birth *births, size_t count);

// Half a birth in hand makes the count after any time the nearest whole number to rate x time.
static inline schedule schedule_from(double time) {
    return (schedule){.started = time, .owed = 0.5};
}

// Whether all that the layer bears comes at one rate that never ends.
static inline bool emits_steadily(const layer *of) {
    const particle_params *params = of->params;
    return !of->parent && params->rate.low == params->rate.high && params->duration == UNSET &&
           params->repeat == UNSET && params->rate_per_meter == 0;
}

// The births that such an emitter owes at the end of a step; negative if it is not simply running.
static inline double steady_births_due(const emitter *own, const particle_params *params,
                                       double from, double to) {
    const bool is_running = !own->firings && own->own.started != NOT_STARTED &&
                            own->own.started + params->start <= from;
    return is_running ? own->own.owed + params->rate.low * (to - from) : -1;
}

// In place of emit_for_step(), when so many are due and there is room for them.
void emit_steady_births(emission *by, double due);

#endif
