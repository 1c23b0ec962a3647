// An asset's memory: the records of its instances, and their spans of its pools. Unless it says
// otherwise, a function here fails only when memory runs out, and then loses nothing.
#ifndef SIM_STORAGE_H
#define SIM_STORAGE_H

#include "sim/asset.h"

// Makes a record with empty spans, which is not in use and is not yet among the free slots.
instance *storage_add_record(asset *target, float ambient);

// Gives a span room for at least this many particles.
bool storage_widen_span(asset *target, layer *of, emitter *own, int count, float ambient);

// Makes the pools suit the layers' values and any reservation, keeping live particles.
bool storage_fit(asset *target, float ambient);

// Gives up the room and the attributes that only earlier values needed. The pools must be empty.
void storage_trim(asset *target);

bool storage_give_body(instance *target);

#endif
