// Makes pictures that loop out of a simulation that does not.
//
// Two copies of a scene run, the second one loop ahead. A loop starts as that future, which carries
// on from the loop's last frame, and ends as the present. Fading between two pictures would show
// both, so their contents are merged before drawing: particles are swapped one by one, and grids
// and hair are blended into a single shape.
#ifndef APP_BAKE_BAKE_LOOP_H
#define APP_BAKE_BAKE_LOOP_H

#include "base/memory.h"
#include "stage/renderer.h"

// Owns the memory of the latest merged frame. All zeros is an empty one.
typedef struct loop_merger {
    void **blocks;
    int block_count, block_capacity;
} loop_merger;

// Merges `future` into `present`, whose loop_length and loop_phase are set. False if out of memory.
bool loop_merge(loop_merger *merger, shot *present, const shot *future);
void loop_merger_free(loop_merger *old);

// Zeroed memory that lasts until the next merge; or null.
void *loop_take(loop_merger *merger, size_t count, size_t item_size);

// The parts of loop_merge() that are not sprites. `shift` takes the future's places to the
// present's.
bool loop_blend_volumes(loop_merger *merger, shot *present, const soot_frame *future, v3 shift);
bool loop_blend_hair(loop_merger *merger, shot *present, const soot_frame *future, v3 shift);

#endif
