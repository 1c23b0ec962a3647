// Sub-emitters: the particles of one layer bear those of another.
#ifndef SIM_PARTICLES_EMIT_CHILDREN_H
#define SIM_PARTICLES_EMIT_CHILDREN_H

#include "sim/particles/birth.h"

void emit_from_parent(emission *by);

// A whole number of births from the layer's `burst`.
static inline double emit_burst_size(const layer *from, uint32_t batch) {
    return floor(range_at(from->params->burst, random_unit(from->keys[FOR_BURST], batch)) + 0.5);
}

#endif
