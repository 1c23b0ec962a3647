// Gives each new particle its place, velocity, life and heat.
#ifndef SIM_PARTICLES_BIRTH_H
#define SIM_PARTICLES_BIRTH_H

#include "sim/particles/layer.h"

// A large run only reserves its places. It is then borne by birth_finish(), chunk by chunk.
void birth_particles(layer *target, const step_context *step, const birth_run *run);
void birth_finish(layer *target, const step_context *step, int begin, int end);

#endif
