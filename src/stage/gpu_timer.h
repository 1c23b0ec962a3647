// Asks the GPU how long it spent on the commands between two points.
#ifndef STAGE_GPU_TIMER_H
#define STAGE_GPU_TIMER_H

#include "stage/renderer.h"

// All zeros is a timer that measures nothing.
typedef struct gpu_timer {
    unsigned query;
} gpu_timer;

// Software renderers count only a part of their work, and some drivers have no counter. The timer
// then measures nothing.
gpu_timer gpu_timer_create(const renderer *drawer);
void gpu_timer_destroy(gpu_timer *old);

void gpu_timer_start(gpu_timer timer);
void gpu_timer_stop(gpu_timer timer);

// Waits for the result. It is 0 if nothing was measured, or if it cannot be true of work that
// began and ended within `wall_ms` on the CPU's clock.
double gpu_timer_read_ms(gpu_timer timer, double wall_ms);

bool gpu_time_is_plausible(double gpu_ms, double wall_ms);

enum {
    GPU_CLOCK_FRAMES = 6 // Drivers queue up to three frames.
};

// Times every frame, and is read some frames later, so that the processor never waits for the GPU.
// All zeros is a clock that measures nothing, as is one made where a timer would not.
typedef struct gpu_clock {
    gpu_timer timers[GPU_CLOCK_FRAMES];
    unsigned started, read; // How many frames.
    bool running;
} gpu_clock;

gpu_clock gpu_clock_create(const renderer *drawer);
void gpu_clock_destroy(gpu_clock *old);

static inline bool gpu_clock_measures(const gpu_clock *clock) {
    return clock->timers[0].query != 0;
}

// Around a frame's drawing, and before its swap. With every timer in use, the frame goes untimed.
void gpu_clock_start(gpu_clock *clock);
void gpu_clock_stop(gpu_clock *clock);

// The time of the newest frame that the GPU has finished since the last call, or 0. Never waits.
double gpu_clock_poll_ms(gpu_clock *clock);

#endif
