// A long export: its progress on a terminal, and its clean end on Ctrl+C.
#ifndef APP_JOB_H
#define APP_JOB_H

#include "scene/scene.h"

// Whoever runs a job on a thread of its own, in place of a terminal and its signals.
typedef struct job_watcher {
    bool (*carries_on)(void *user);
    void (*count)(void *user, const char *verb, int done, int steps);

    // A frame; or a sheet, with the columns and rows of its cells and their rate.
    void (*show)(void *user, const image *picture, const int grid[2], double fps);
    void *user;
    bool is_trial; // It wants only to be shown the result, and no files.
} job_watcher;

// For the jobs of the calling thread.
void job_watch(const job_watcher *by);
bool job_is_trial(void);
void job_show(const image *picture, const int grid[2], double fps);

// From here on, a signal to stop only makes the calls below fail, so that the caller can remove
// what it has half written.
void job_begin(void);

// False if the job has been told to stop.
bool job_carries_on(error *problem);

// Starts a part of the work, which has this many steps.
void job_start_part(const char *verb, int steps);

// Counts a step, and shows the time left.
bool job_count_step(error *problem);

// Runs the scene on to `time`, which is rounded to the microsecond. The clock lands on exactly the
// same moment whatever way it came.
bool job_run_until(const scene *current, double time, error *problem);

void job_clear_progress(void);

// If a signal stopped the job, it now ends the program.
void job_end(void);

#endif
