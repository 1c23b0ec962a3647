// What the fuzz targets share.
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "sootlight.h"

#include <stdio.h>
#include <stdlib.h>

// libFuzzer calls this with each input.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define require(condition) ((condition) ? (void)0 : broken(#condition))

static inline _Noreturn void broken(const char *promise) {
    fprintf(stderr, "not so: %s\n", promise);
    abort();
}

// A valid file may ask for gigabytes, and for minutes of work. Refusing large blocks keeps each
// input quick, and tries the paths that run out of memory.
static inline void *allocate_small(void *allocator, size_t bytes) {
    (void)allocator;
    return bytes <= 1 << 20 ? malloc(bytes) : NULL;
}

static inline void release_small(void *allocator, void *memory) {
    (void)allocator;
    free(memory);
}

static const soot_world_def small_world = {
    .size = sizeof small_world, .allocate = allocate_small, .release = release_small};

// Whatever was accepted must also run, and give a frame.
static inline void step_and_prepare(soot_world *world) {
    require(soot_step(world) == SOOT_OK);
    require(soot_step(world) == SOOT_OK);

    const size_t bytes = soot_frame_bytes(world, NULL);
    void *buffer = bytes <= 16 << 20 ? malloc(bytes) : NULL;
    if (buffer) {
        const soot_view view = {.size = sizeof view,
                                .eye = {0, 1, 6},
                                .forward = {0, 0, -1},
                                .up = {0, 1, 0},
                                .tan_half_fov = {0.7f, 0.4f},
                                .sun = {0, 1, 0},
                                .economy = 1};
        soot_frame frame = {.size = sizeof frame};
        require(soot_prepare(world, &view, buffer, bytes, &frame) == SOOT_OK);
    }
    free(buffer);
}

#endif
