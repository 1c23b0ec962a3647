// Asks the GPU how long it spent on the commands between two points.
#ifndef RENDER_GPU_TIMER_H
#define RENDER_GPU_TIMER_H

#include <stdbool.h>

// All zeros is a timer that measures nothing.
typedef struct gpu_timer {
    unsigned query;
} gpu_timer;

// Software renderers count only a part of their work, and some drivers have no counter. The timer
// then measures nothing.
gpu_timer gpu_timer_create(void);
void gpu_timer_destroy(gpu_timer *old);

void gpu_timer_start(gpu_timer timer);
void gpu_timer_stop(gpu_timer timer);

// Waits for the result. It is 0 if nothing was measured, or if it cannot be true of work that
// began and ended within `wall_ms` on the CPU's clock.
double gpu_timer_read_ms(gpu_timer timer, double wall_ms);

bool gpu_time_is_plausible(double gpu_ms, double wall_ms);

#endif
