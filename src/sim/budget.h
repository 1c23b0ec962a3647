// The host's limit on the number of particles.
#ifndef SIM_BUDGET_H
#define SIM_BUDGET_H

#include "sim/world.h"

void budget_enforce(soot_world *world);

#endif
