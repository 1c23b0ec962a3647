// The heat that particles give to the air.
#ifndef SIM_AIR_AIR_HEAT_H
#define SIM_AIR_AIR_HEAT_H

#include "sim/air/air.h"
#include "sim/particles/layer.h"

// Scatters in the span's order, on one thread, so that the sums round the same everywhere.
void air_take_heat(air_grid *air, const layer *from, pool_span part, const step_context *step);

#endif
