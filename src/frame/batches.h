// Cuts a frame's sprites into the runs that one shader can draw.
#ifndef FRAME_BATCHES_H
#define FRAME_BATCHES_H

#include "sootlight.h"

// Appends the batches of the sprites from `first` to `end`, and returns how many there are then.
size_t batches_add(soot_batch *batches, size_t count, const soot_frame *frame, size_t first,
                   size_t end);

#endif
