// The forces of an effect and of the world, made ready for one layer of one instance.
#ifndef SIM_FORCES_FORCES_H
#define SIM_FORCES_FORCES_H

#include "param/document.h"
#include "sim/params.h"
#include "sim/step_context.h"

// One of soot_set_forces().
struct world_force {
    soot_force force;
    char layers[PATH_MAX_BYTES];
};

// An effect's own, and where they are now.
typedef struct effect_forces {
    const document *values;
    const int *sections;
    int count;
    soot_pose pose;
} effect_forces;

typedef struct force_field {
    soot_force_kind kind;
    v3 position, direction;
    float strength, falloff;
    float per_metre; // Turns a distance into the force's own metres.
    float reach, kill_radius;
    float core; // Within it, one step would throw a particle past the centre.
} force_field;

typedef struct field_list {
    int count;
    bool pushes, orbits, kills;
    force_field items[2 * SOOT_MAX_FORCES];
} field_list;

void fields_gather(field_list *found, const effect_forces *own, const char *layer_name,
                   const step_context *step);

// A bit for each kind of the effect's forces that acts on the layer.
unsigned forces_kinds_on(const effect_forces *own, const char *layer_name);

#endif
