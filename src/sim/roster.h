// Which assets and instances a world has. Failures are recorded in the world.
#ifndef SIM_ROSTER_H
#define SIM_ROSTER_H

#include "sim/world.h"

// Takes the asset over, and gives it one record, so that every value has been checked. On failure
// it is destroyed.
bool roster_add_asset(soot_world *world, asset *added, const char *name);
void roster_remove_asset(soot_world *world, asset *old);

// Makes records until the asset has this many.
bool roster_reserve(soot_world *world, asset *target, int count, int *line);

// A record that is now in use, with a new id; or null.
instance *roster_take(soot_world *world, asset *from);

// Keeps its record for the next play. A private asset goes with it.
void roster_release(soot_world *world, instance *old);

// Moves an instance, with its id and its particles, to a private copy of its asset. Null on
// failure.
instance *roster_make_private(soot_world *world, instance *shared);

#endif
