// A layer of hair. A few hundred control hairs are simulated; the many that are drawn are blended
// from them.
#ifndef SIM_HAIR_H
#define SIM_HAIR_H

#include "param/document.h"
#include "sim/body.h"
#include "sim/params.h"
#include "sim/step_context.h"

enum {
    MAX_HAIR_POINTS = 32,
    HAIR_SOURCES = 3
};

typedef struct hair_params {
    float length, parting, volume;
    v3 scalp, position;
    int strands, points;
    float stiffness, gravity, drag, flutter;
    bool collide;
    int hairs;
    float width, clumping, wave, frizz;
    color color;
} hair_params;

// A drawn hair: the control hairs nearest its root, nearest first, and their weights there.
typedef struct hair_blend {
    int source[HAIR_SOURCES];
    float weight[HAIR_SOURCES];
} hair_blend;

// One block of memory. Its arrays hold the roots of all strands, then all their second points, and
// so on, so that a vector of strands is solved at once.
typedef struct groom {
    hair_params made_from;
    int strands, points;
    int stride;     // The strands, padded to whole vectors.
    float *rest[3]; // In the effect's space.
    float *length;  // Of the segment that ends at each point.
    float *position[3], *velocity[3], *previous[3];
    hair_blend *blends;
} groom;

typedef struct hair {
    const section *source;
    const hair_params *params;
    const body *motion; // The effect's.
    uint32_t key;
    groom *strands;
} hair;

// Combs the hair again if its style has changed.
bool hair_fit(hair *target, const allocator *memory, error *problem);
void hair_destroy(hair *target, const allocator *memory);
void hair_step(hair *target, const step_context *step);

size_t hair_point_count(const hair *from);
void hair_visit(const hair *from, void (*visit)(void *, const soot_particle *), void *host);

// Puts the hair in its rest shape, still.
void hair_restart(hair *target);

// Carries the hair along with a teleport, so that it does not whip.
void hair_carry(hair *target, const transform *from, const transform *to);

uint64_t hair_hash(const hair *from, uint64_t hash);

// Fills in the rest shape, the lengths and the blends.
void groom_comb(groom *target);

static inline v3 groom_vector(float *const columns[3], int index) {
    return (v3){columns[0][index], columns[1][index], columns[2][index]};
}

static inline void groom_set_vector(float *const columns[3], int index, v3 value) {
    columns[0][index] = value.x;
    columns[1][index] = value.y;
    columns[2][index] = value.z;
}

#endif
