#include "base/tasks.h"

#if defined(__SSE2__)

enum {
    MASK_EXCEPTIONS = 0x1f80,
    FLUSH = 0x8040 // Both results and operands.
};

uint64_t float_mode_set(bool flushes) {
    const uint64_t saved = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(MASK_EXCEPTIONS | (flushes ? FLUSH : 0));
    return saved;
}

void float_mode_restore(uint64_t saved) {
    __builtin_ia32_ldmxcsr((unsigned)saved);
}

#elif defined(__aarch64__)

enum {
    FLUSH = 1 << 24
};

uint64_t float_mode_set(bool flushes) {
    uint64_t saved;
    __asm__ volatile("mrs %0, fpcr" : "=r"(saved));
    float_mode_restore(flushes ? FLUSH : 0);
    return saved;
}

void float_mode_restore(uint64_t saved) {
    __asm__ volatile("msr fpcr, %0" : : "r"(saved) : "memory");
}

#else

uint64_t float_mode_set(bool flushes) {
    (void)flushes;
    return 0;
}

void float_mode_restore(uint64_t saved) {
    (void)saved;
}

#endif

typedef struct wrapped_task {
    soot_task *task;
    void *job;
    bool flushes;
} wrapped_task;

static void run_in_our_mode(void *job, int index) {
    const wrapped_task *wrapped = job;
    const uint64_t saved = float_mode_set(wrapped->flushes);
    wrapped->task(wrapped->job, index);
    float_mode_restore(saved);
}

void tasks_run(const scheduler *on, soot_task *task, void *job, int count) {
    wrapped_task wrapped = {task, job, on->flushes};
    if (on->run && count > 1) {
        on->run(on->user, run_in_our_mode, &wrapped, count);
        return;
    }
    for (int index = 0; index < count; index++) {
        run_in_our_mode(&wrapped, index);
    }
}
