// A layer of hair. A few hundred control hairs are simulated; the many that are drawn are blended
// from them.
#ifndef SIM_HAIR_HAIR_H
#define SIM_HAIR_HAIR_H

#include "param/document.h"
#include "sim/body.h"
#include "sim/hair/groom.h"
#include "sim/step_context.h"

enum {
    MAX_SKIN_CAPSULES = 12
};

typedef struct hair {
    const section *source;
    const hair_params *params;
    const body *motion; // The effect's.
    uint32_t key;
    v3 eddy_shift; // In noise cells. The eddies drift with the wind.
    groom *strands;
    strand_file *imported; // Null unless the host has given strands.
} hair;

// Makes the groom again if its style has changed.
bool hair_fit(hair *target, const allocator *memory, error *problem);
bool hair_import(hair *target, const allocator *memory, const soot_strands_def *def,
                 error *problem);
void hair_destroy(hair *target, const allocator *memory);

// Puts the hair in its rest shape, still.
void hair_restart(hair *target);
void hair_step(hair *target, const step_context *step);

// Carries the hair along with a teleport, so that it does not whip.
void hair_carry(hair *target, const transform *from, const transform *to);

// All that the hair could touch in the latest step.
bounds hair_reach(const hair *from);

// The spheres and capsules within reach, as they are at a moment of the step, up to the limit.
// Returns how many. Any in slots from *unseen_slot on were not looked at.
int hair_find_skin(const hair *from, const collider_set *colliders, float moment,
                   soot_capsule skin[MAX_SKIN_CAPSULES], int *unseen_slot);

size_t hair_point_count(const hair *from);
void hair_visit(const hair *from, void (*visit)(void *, const soot_particle *), void *host);
uint64_t hair_hash(const hair *from, uint64_t hash);

#endif
