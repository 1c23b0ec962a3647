// A long export: its progress on a terminal, and its clean end on Ctrl+C.
#ifndef APP_JOB_H
#define APP_JOB_H

#include "scene/scene.h"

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
