// Turns some of a layer's particles into sprites, as they are at a moment within the step.
#ifndef FRAME_PACK_H
#define FRAME_PACK_H

#include "sim/body.h"
#include "sim/particles/layer.h"

// Consecutive particles of one instance.
typedef struct pack_piece {
    int first, count; // In the pool.
    uint16_t material;
} pack_piece;

// What the instances in one job have in common.
typedef struct pack_look {
    float scale;
    color tint;
    float moment, step_length;
    bool is_steered;     // Velocities are then taken from the paths,
    const body *carrier; // less this one's motion, unless it is null.
} pack_look;

typedef struct pack_job {
    const layer *source;
    pack_look look;
    const pack_piece *pieces;
    int skip, count; // Of their particles.

    // Each starts with the first that is not skipped.
    soot_sprite *sprites;
    soot_sprite_detail *details; // May be null.
    bool past_cache;             // Write `sprites` straight to memory.

    // Unless null, a sprite goes to the place that this gives it instead, and so does its rank.
    const uint32_t *slots;
    uint64_t *ranks;
} pack_job;

// Orders sprites of equal depth by layer, then by birth: neither changes from frame to frame.
static inline uint64_t sprite_rank(uint16_t material, uint32_t id) {
    return (uint64_t)material << 32 | id;
}

#endif
