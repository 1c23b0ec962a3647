#include "app/job.h"

#include "app/platform/clock.h"
#include "system/process.h"

#include <signal.h>
#include <stdio.h>

#define SECONDS_BETWEEN_REPORTS 0.1
#define LONGEST_STRIDE 0.25 // Simulated seconds between looks at the signals.

static _Thread_local const job_watcher *watcher;
static volatile sig_atomic_t stopped_by;

static struct {
    const char *verb;
    int steps, done;
    double started, reported;
    bool shown;
} progress;

static void note_signal(int number) {
    stopped_by = number;
    signal(number, note_signal); // C lets a system forget the handler once it has been called.
}

// One that is ignored, as under nohup, stays so.
static void catch_signal(int number) {
    if (signal(number, note_signal) == SIG_IGN) {
        signal(number, SIG_IGN);
    }
}

void job_watch(const job_watcher *by) {
    watcher = by;
}

bool job_is_trial(void) {
    return watcher && watcher->is_trial;
}

void job_show(const image *picture, const int grid[2], double fps) {
    if (watcher) {
        watcher->show(watcher->user, picture, grid, fps);
    }
}

void job_begin(void) {
    if (watcher) {
        return;
    }
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
#ifdef SIGHUP
    catch_signal(SIGHUP);
    catch_signal(SIGQUIT);
    catch_signal(SIGXCPU);
#endif
    system_let_writes_fail();
    progress.reported = clock_now();
}

bool job_carries_on(error *problem) {
    return (watcher ? watcher->carries_on(watcher->user) : !stopped_by) ||
           fail(problem, SOOT_OVER_LIMIT, "interrupted");
}

// Clears the line, if it is time for a new one.
static bool start_report(void) {
    const double now = clock_now();
    if (watcher || now - progress.reported < SECONDS_BETWEEN_REPORTS ||
        !system_errors_go_to_terminal()) {
        return false;
    }
    progress.reported = now;
    progress.shown = true;
    fputs("\r\033[K", stderr);
    return true;
}

void job_start_part(const char *verb, int steps) {
    progress.verb = verb;
    progress.steps = steps;
    progress.done = 0;
}

bool job_count_step(error *problem) {
    // The first step includes the wait for shaders and for the scene's start, so it is not timed.
    progress.done++;
    if (watcher) {
        watcher->count(watcher->user, progress.verb, progress.done, progress.steps);
    } else if (progress.done == 1) {
        progress.started = clock_now();
    } else if (start_report() || (progress.done == 2 && system_errors_go_to_terminal())) {
        const double each = (clock_now() - progress.started) / (progress.done - 1);
        const long left = lround(each * (progress.steps - progress.done));
        fprintf(stderr, "\r%s %d of %d, %ld:%02ld left\033[K", progress.verb, progress.done,
                progress.steps, left / 60, left % 60);
        progress.shown = true;
    }
    return job_carries_on(problem);
}

bool job_run_until(const scene *current, double time, error *problem) {
    time = round(time * 1e6) / 1e6;
    const double first = scene_info(current).time;

    // Two numbers within a factor of two have an exact difference, so the last stride starts there.
    double now = first;
    while (now < time && job_carries_on(problem)) {
        const double goal = now < time / 2 ? 0.75 * time : time;
        soot_advance(current->world, fmin(goal - now, LONGEST_STRIDE), 0);
        now = scene_info(current).time;
        if (time - first > 4 * LONGEST_STRIDE && start_report()) {
            fprintf(stderr, "Simulating %.1f of %.1f s", now, time);
        }
    }
    return job_carries_on(problem);
}

void job_clear_progress(void) {
    if (progress.shown) {
        fputs("\r\033[K", stderr);
        progress.shown = false;
    }
}

void job_end(void) {
    job_clear_progress();
    if (stopped_by) {
        signal(stopped_by, SIG_DFL);
        raise(stopped_by);
    }
}
