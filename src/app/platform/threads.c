// A step is dozens of short rounds of tasks. Between them a worker spins briefly, since sleeping
// and waking would take longer than a round. Then it sleeps, which leaves the cores to a software
// renderer.
#include "app/platform/threads.h"

#include "system/process.h"

#include <SDL.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    SPIN_MICROSECONDS = 60,
    CACHE_LINE_BYTES = 64
};

// Each thread starts on its own share of a round, so that it meets the same memory each time, and
// then helps with the others'.
typedef struct worker {
    _Atomic uint64_t share; // The end of its tasks in the high half, and the next in the low.
    thread_pool *pool;
    SDL_Thread *thread;
    int index;
    char padding[CACHE_LINE_BYTES];
} worker;

struct thread_pool {
    soot_task *task;
    void *job;
    atomic_uint round;
    atomic_int unfinished, sleeping;
    atomic_bool stopping;
    SDL_sem *wake;
    int count;
    worker workers[];
};

int threads_available(void) {
    return SDL_GetCPUCount();
}

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

// Returns a task's index, or -1 if the share is used up. Its owner takes from the front, and
// helpers from the back.
static int claim(worker *from, bool is_owner) {
    uint64_t share = atomic_load(&from->share);
    while ((uint32_t)share < (uint32_t)(share >> 32)) {
        if (atomic_compare_exchange_weak(&from->share, &share,
                                         is_owner ? share + 1 : share - (1ULL << 32))) {
            return is_owner ? (int)(uint32_t)share : (int)(share >> 32) - 1;
        }
    }
    return -1;
}

static void work(thread_pool *pool, int first) {
    int done = 0;
    for (int i = 0; i < pool->count; i++) {
        worker *from = &pool->workers[(first + i) % pool->count];
        for (int index = claim(from, i == 0); index >= 0; index = claim(from, i == 0)) {
            pool->task(pool->job, index);
            done++;
        }
    }
    atomic_fetch_sub(&pool->unfinished, done);
}

static Uint64 spin_deadline(void) {
    return SDL_GetPerformanceCounter() +
           SDL_GetPerformanceFrequency() * SPIN_MICROSECONDS / 1000000;
}

static void wait_for_round(thread_pool *pool, unsigned seen) {
    const Uint64 deadline = spin_deadline();
    while (atomic_load(&pool->round) == seen) {
        if (SDL_GetPerformanceCounter() < deadline) {
            relax();
            continue;
        }
        // Counted before the last look, so that a round that starts now is sure to post. A post
        // that turns out not to be needed only costs a later turn of this loop.
        atomic_fetch_add(&pool->sleeping, 1);
        if (atomic_load(&pool->round) == seen) {
            SDL_SemWait(pool->wake);
        }
    }
}

static int run_worker(void *context) {
    const worker *self = context;
    thread_pool *pool = self->pool;
    for (;;) {
        const unsigned seen = atomic_load(&pool->round);
        if (atomic_load(&pool->stopping)) {
            return 0;
        }
        work(pool, self->index);
        wait_for_round(pool, seen);
    }
}

static void start_round(thread_pool *pool) {
    atomic_fetch_add(&pool->round, 1);
    for (int asleep = atomic_exchange(&pool->sleeping, 0); asleep > 0; asleep--) {
        SDL_SemPost(pool->wake);
    }
}

void thread_pool_run(void *context, soot_task *task, void *job, int count) {
    thread_pool *pool = context;
    pool->task = task;
    pool->job = job;
    atomic_store(&pool->unfinished, count);
    for (int i = 0; i < pool->count; i++) {
        const uint64_t begin = (uint64_t)count * (uint64_t)i / (uint64_t)pool->count;
        const uint64_t end = (uint64_t)count * (uint64_t)(i + 1) / (uint64_t)pool->count;
        atomic_store(&pool->workers[i].share, end << 32 | begin);
    }
    start_round(pool);
    work(pool, 0);

    // With more threads than cores, the one that is waited for may need this core.
    const Uint64 deadline = spin_deadline();
    while (atomic_load(&pool->unfinished) > 0) {
        if (SDL_GetPerformanceCounter() < deadline) {
            relax();
        } else {
            system_yield();
        }
    }
}

thread_pool *thread_pool_create(int count) {
    thread_pool *pool = calloc(1, sizeof *pool + sizeof(worker) * (size_t)count);
    if (!pool) {
        return NULL;
    }
    pool->count = count;
    pool->wake = SDL_CreateSemaphore(0);
    bool ok = pool->wake != NULL;
    for (int i = 1; ok && i < count; i++) {
        pool->workers[i].pool = pool;
        pool->workers[i].index = i;
        pool->workers[i].thread = SDL_CreateThread(run_worker, "sootlight", &pool->workers[i]);
        ok = pool->workers[i].thread != NULL;
    }
    if (!ok) {
        thread_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void thread_pool_destroy(thread_pool *old) {
    if (!old) {
        return;
    }
    atomic_store(&old->stopping, true);
    start_round(old);
    for (int i = 1; i < old->count; i++) {
        SDL_WaitThread(old->workers[i].thread, NULL);
    }
    SDL_DestroySemaphore(old->wake);
    free(old);
}
