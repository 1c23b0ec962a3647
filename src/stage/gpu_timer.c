#include "stage/gpu_timer.h"

#include "stage/gl/calls.h"

// Enough for a second, in nanoseconds.
enum {
    FEWEST_COUNTER_BITS = 30
};

gpu_timer gpu_timer_create(const renderer *drawer) {
    GLint bits = 0;
    if (!renderer_describe(drawer).is_software) {
        glGetQueryiv(GL_TIME_ELAPSED, GL_QUERY_COUNTER_BITS, &bits);
    }

    gpu_timer timer = {0};
    if (bits >= FEWEST_COUNTER_BITS) {
        glGenQueries(1, &timer.query);
    }
    return timer;
}

void gpu_timer_destroy(gpu_timer *old) {
    if (old->query) {
        glDeleteQueries(1, &old->query);
    }
    *old = (gpu_timer){0};
}

void gpu_timer_start(gpu_timer timer) {
    if (timer.query) {
        glBeginQuery(GL_TIME_ELAPSED, timer.query);
    }
}

void gpu_timer_stop(gpu_timer timer) {
    if (timer.query) {
        glEndQuery(GL_TIME_ELAPSED);
    }
}

// The two clocks run at slightly different rates, and tick at different moments.
bool gpu_time_is_plausible(double gpu_ms, double wall_ms) {
    return gpu_ms > 0 && gpu_ms <= 1.05 * wall_ms + 0.05;
}

double gpu_timer_read_ms(gpu_timer timer, double wall_ms) {
    GLuint64 nanoseconds = 0;
    if (timer.query) {
        glGetQueryObjectui64v(timer.query, GL_QUERY_RESULT, &nanoseconds);
    }

    const double gpu_ms = (double)nanoseconds / 1e6;
    return gpu_time_is_plausible(gpu_ms, wall_ms) ? gpu_ms : 0;
}

gpu_clock gpu_clock_create(const renderer *drawer) {
    gpu_clock clock = {0};
    for (int i = 0; i < GPU_CLOCK_FRAMES; i++) {
        clock.timers[i] = gpu_timer_create(drawer);
    }
    return clock;
}

void gpu_clock_destroy(gpu_clock *old) {
    for (int i = 0; i < GPU_CLOCK_FRAMES; i++) {
        gpu_timer_destroy(&old->timers[i]);
    }
    *old = (gpu_clock){0};
}

void gpu_clock_start(gpu_clock *clock) {
    clock->running = gpu_clock_measures(clock) && clock->started - clock->read < GPU_CLOCK_FRAMES;
    if (clock->running) {
        gpu_timer_start(clock->timers[clock->started % GPU_CLOCK_FRAMES]);
    }
}

void gpu_clock_stop(gpu_clock *clock) {
    if (clock->running) {
        gpu_timer_stop(clock->timers[clock->started++ % GPU_CLOCK_FRAMES]);
    }
    clock->running = false;
}

double gpu_clock_poll_ms(gpu_clock *clock) {
    GLuint64 nanoseconds = 0;
    for (; clock->read != clock->started; clock->read++) {
        const GLuint query = clock->timers[clock->read % GPU_CLOCK_FRAMES].query;
        GLint ready = 0;
        glGetQueryObjectiv(query, GL_QUERY_RESULT_AVAILABLE, &ready);
        if (!ready) {
            break;
        }
        glGetQueryObjectui64v(query, GL_QUERY_RESULT, &nanoseconds);
    }
    return (double)nanoseconds / 1e6;
}
