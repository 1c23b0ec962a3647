#include "base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// Kept just before the aligned address.
typedef struct block_header {
    void *start;
    size_t bytes;
} block_header;

void *memory_allocate(const allocator *from, size_t bytes) {
    const size_t padded = bytes + CACHE_LINE + sizeof(block_header);
    if (padded < bytes) {
        return NULL;
    }
    char *block = from->allocate ? from->allocate(from->user, padded) : calloc(1, padded);
    if (!block) {
        return NULL;
    }
    if (from->allocate) {
        memset(block, 0, padded);
    }

    const size_t address = (size_t)(uintptr_t)block;
    char *aligned = block + (round_up(address + sizeof(block_header), CACHE_LINE) - address);
    memcpy(aligned - sizeof(block_header), &(block_header){block, padded}, sizeof(block_header));
    if (from->held) {
        *from->held += padded;
    }
    return aligned;
}

void memory_release(const allocator *from, void *memory) {
    if (!memory) {
        return;
    }
    block_header header;
    memcpy(&header, (char *)memory - sizeof header, sizeof header);
    if (from->held) {
        *from->held -= header.bytes;
    }
    if (from->release) {
        from->release(from->user, header.start);
    } else {
        free(header.start);
    }
}

void *memory_reserve(const allocator *from, void *items, size_t item_size, int *capacity,
                     int needed) {
    if (needed <= *capacity) {
        return items;
    }
    const int larger = 2 * needed;
    void *grown = memory_allocate(from, item_size * (size_t)larger);
    if (!grown) {
        return NULL;
    }
    if (items) {
        memcpy(grown, items, item_size * (size_t)*capacity);
    }
    memory_release(from, items);
    *capacity = larger;
    return grown;
}

arena arena_within(void *buffer, size_t bytes) {
    const size_t address = (size_t)(uintptr_t)buffer;
    return (arena){.memory = (char *)buffer + (round_up(address, CACHE_LINE) - address),
                   .limit = bytes - CACHE_LINE};
}

void *arena_take(arena *from, size_t bytes) {
    const size_t start = from->used;
    from->used += round_up(bytes, CACHE_LINE);
    return from->memory && (from->limit == 0 || from->used <= from->limit) ? from->memory + start
                                                                           : NULL;
}

static size_t shared_size(const void *theirs, size_t our_size) {
    size_t their_size = 0;
    if (theirs) {
        memcpy(&their_size, theirs, sizeof their_size);
    }
    return their_size < our_size ? their_size : our_size;
}

bool sized_read(void *ours, size_t our_size, const void *theirs) {
    const size_t size = shared_size(theirs, our_size);
    memset(ours, 0, our_size);
    if (size < sizeof(size_t)) {
        return false;
    }
    memcpy(ours, theirs, size);
    return true;
}

bool sized_write(void *theirs, const void *ours, size_t our_size) {
    const size_t size = shared_size(theirs, our_size);
    const size_t skip = sizeof(size_t);
    if (size < skip) {
        return false;
    }
    memcpy((char *)theirs + skip, (const char *)ours + skip, size - skip);
    return true;
}
