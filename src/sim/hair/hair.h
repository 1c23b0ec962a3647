// A layer of hair. A few hundred control hairs are simulated; the many that are drawn are blended
// from them.
#ifndef SIM_HAIR_HAIR_H
#define SIM_HAIR_HAIR_H

#include "param/document.h"
#include "sim/body.h"
#include "sim/forces/forces.h"
#include "sim/hair/groom.h"
#include "sim/step_context.h"

enum {
    MAX_SKIN_CAPSULES = 12
};

typedef struct hair {
    const section *source;
    const hair_params *params;
    const body *motion; // The instance's.
    uint32_t key;
    v3 eddy_shift; // In noise cells. The eddies drift with the wind.
    groom *strands;
    uint32_t import_serial; // Of the strands that it was made from.
} hair;

// The strands that the host has given for a layer.
typedef struct hair_import {
    strand_file *strands; // Null if it has given none.
    uint32_t serial;      // Changes whenever they do.
    bool names_file;      // The layer did, at the latest change.
    bool is_set_aside;    // By the change that is being tried.
} hair_import;

// Makes the groom again if its style or its strands have changed.
bool hair_fit(hair *target, const allocator *memory, const hair_import *imported, error *problem);

// Puts the hair in its rest shape, still.
void hair_restart(hair *target);
void hair_step(hair *target, const effect_forces *forces, const step_context *step);

// Carries the hair along with a teleport, so that it does not whip.
void hair_carry(hair *target, const transform *from, const transform *to);

// All that the hair could touch in the latest step.
bounds hair_reach(const hair *from);

// The colliders within its reach. The first spheres and capsules are its skin, which is quick to
// meet. All the others lie among the slots from `first_slot` up to `end_slot`.
typedef struct hair_obstacles {
    int skin_slots[MAX_SKIN_CAPSULES], skin_count;
    int first_slot, end_slot;
} hair_obstacles;

hair_obstacles hair_find_obstacles(const hair *from, const collider_set *colliders);

// As it is at a moment of the step.
void hair_place_skin(const hair_obstacles *near, const collider_set *colliders, float moment,
                     soot_capsule skin[MAX_SKIN_CAPSULES]);

static inline bool hair_sweeps(const hair_obstacles *near, const collider_set *colliders,
                               int slot) {
    for (int i = 0; i < near->skin_count; i++) {
        if (near->skin_slots[i] == slot) {
            return false;
        }
    }
    return colliders->slots[slot] != NULL;
}

size_t hair_point_count(const hair *from);
void hair_visit(const hair *from, void (*visit)(void *, const soot_particle *), void *host);
uint64_t hair_hash(const hair *from, uint64_t hash);

#endif
