// An [input] multiplies the parameters that it drives. So an asset that has any keeps two copies of
// its values: as they were written, and as they are used. An instance that is given inputs of its
// own has a third, and layers that read that; the pools stay the asset's.
#ifndef SIM_INPUTS_H
#define SIM_INPUTS_H

#include "sim/asset.h"

#define MAX_INPUT 1000.0f

// Brings the values that are used in line with those that are written, after one parameter has
// changed or, if `changed` is null, any. On failure *line is where the cause is.
bool inputs_refresh_asset(asset *target, const param_ref *changed, int *line, error *problem);

// The same for an instance, after its asset.
bool inputs_refresh_instance(instance *target, const param_ref *changed, error *problem);

// The index of the input with this name among the asset's sections, or -1.
int inputs_find(const asset *source, const char *name, error *problem);

// Follow it with instance_fit().
bool inputs_set(instance *target, int section_index, float value, error *problem);

// False if out of memory.
bool inputs_give_controls(instance *target);
void inputs_free_controls(controls *old, const allocator *memory);

#endif
