// Memory that is kept from frame to frame, and grows to the most that any has needed.
#ifndef RASTER_SCRATCH_H
#define RASTER_SCRATCH_H

#include "base/memory.h"

typedef struct scratch {
    void *memory;
    size_t bytes;
} scratch;

// What it held is lost if it has to grow. Null if out of memory.
static inline void *scratch_fit(scratch *room, size_t bytes) {
    if (bytes > room->bytes || !room->memory) {
        memory_release(&(allocator){0}, room->memory);
        room->memory = memory_allocate(&(allocator){0}, bytes + bytes / 4);
        room->bytes = room->memory ? bytes + bytes / 4 : 0;
    }
    return room->memory;
}

#define SCRATCH_ARRAY(room, type, count) ((type *)scratch_fit(room, sizeof(type) * (size_t)(count)))

static inline void scratch_free(scratch *old) {
    memory_release(&(allocator){0}, old->memory);
    *old = (scratch){0};
}

#endif
