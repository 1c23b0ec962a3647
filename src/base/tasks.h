// Runs work on the host's threads, with the same floating-point mode on each.
#ifndef BASE_TASKS_H
#define BASE_TASKS_H

#include "sootlight.h"

// All zeros runs every task on the calling thread.
typedef struct scheduler {
    void (*run)(void *user, soot_task *task, void *job, int count);
    void *user;
    bool flushes; // See float_mode_set().
} scheduler;

void tasks_run(const scheduler *on, soot_task *task, void *job, int count);

// Rounds to nearest until float_mode_restore(), since a host that left its own mode in force would
// get a different hash.
//
// Denormals are slow on many processors, so drawing `flushes` them to zero. The simulation must
// not, as WebAssembly cannot: it drops what has decayed to NEGLIGIBLE instead.
uint64_t float_mode_set(bool flushes);
void float_mode_restore(uint64_t saved);

static inline void float_mode_restore_from(const uint64_t *saved) {
    float_mode_restore(*saved);
}

// The same, for the rest of a block, however it is left.
#define USE_FLOAT_MODE(flushes)                                                          \
    __attribute__((cleanup(float_mode_restore_from), unused)) const uint64_t host_mode = \
        float_mode_set(flushes)
#define USE_SIMULATING_FLOAT_MODE USE_FLOAT_MODE(false)
#define USE_DRAWING_FLOAT_MODE USE_FLOAT_MODE(true)

#endif
