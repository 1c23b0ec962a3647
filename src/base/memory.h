// Memory: blocks from the host's allocator, and arenas that carve up one block.
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

enum {
    CACHE_LINE = 64
};

// All zeros means malloc and free.
typedef struct allocator {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory);
    void *user;
    size_t *held; // Unless null, the bytes that have been allocated and not released.
} allocator;

// Returns zeroed memory that starts on a cache line, or null.
void *memory_allocate(const allocator *from, size_t bytes);
void memory_release(const allocator *from, void *memory);

// Returns an array with room for `needed` items: `items` itself or, releasing that, a larger copy.
// On failure it returns null and changes nothing.
void *memory_reserve(const allocator *from, void *items, size_t item_size, int *capacity,
                     int needed);

// An arena with no memory only measures, so one function can both size a block and lay it out.
typedef struct arena {
    char *memory;
    size_t used;
    size_t limit; // Unless 0, what would reach past this is only measured.
} arena;

// One that starts at the buffer's first cache line. The buffer must be longer than one.
arena arena_within(void *buffer, size_t bytes);
void *arena_take(arena *from, size_t bytes);

#define ARENA_ARRAY(from, type, count) ((type *)arena_take(from, sizeof(type) * (size_t)(count)))

static inline size_t round_up(size_t value, size_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

// Starts to bring memory into the cache. It is only a hint, and may reach past an array's end.
static inline void memory_prefetch(const void *start, size_t bytes) {
    for (size_t done = 0; done < bytes; done += CACHE_LINE) {
        __builtin_prefetch((const char *)start + done);
    }
}

// The same, for more than the first-level cache could hold until it is needed.
static inline void memory_prefetch_later(const void *start, size_t bytes) {
    for (size_t done = 0; done < bytes; done += CACHE_LINE) {
        __builtin_prefetch((const char *)start + done, 0, 2);
    }
}

// The public structs start with their size, so that a host built against an older or newer header
// still works. These copy the part that both sides know, and fail on a null or unsized struct.
bool sized_read(void *ours, size_t our_size, const void *theirs);
bool sized_write(void *theirs, const void *ours, size_t our_size);

#endif
