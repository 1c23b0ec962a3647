// A pool of threads for the library's tasks.
#ifndef APP_PLATFORM_THREADS_H
#define APP_PLATFORM_THREADS_H

#include "sootlight.h"

typedef struct thread_pool thread_pool;

int threads_available(void);

// The calling thread counts as one of the `count`. Null if they cannot be started.
thread_pool *thread_pool_create(int count);
void thread_pool_destroy(thread_pool *old);

// A soot_world_def's `run_tasks`.
void thread_pool_run(void *pool, soot_task *task, void *job, int count);

#endif
