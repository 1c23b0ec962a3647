// Runs `render` or `bake` on a thread of its own, on the texts as they are being edited. It draws
// on the processor, since the window has the OpenGL context.
#ifndef APP_WINDOW_EXPORT_EXPORT_JOB_H
#define APP_WINDOW_EXPORT_EXPORT_JOB_H

#include "app/editor/text/manuscript.h"
#include "app/options.h"

typedef struct export_job export_job;

// A frame, or a sheet of them. Its alpha is straight.
typedef struct export_preview {
    image picture;
    int grid[2];
    double fps;
} export_preview;

typedef struct export_progress {
    const char *verb;
    int done, steps;
    bool is_over;
    error outcome; // Once it is over.
} export_progress;

// The `arguments` are those after the command's name, and the texts' scene takes the place of the
// first. A trial writes nothing. Null on failure.
export_job *export_job_start(const command *chosen, const char *const *arguments, int count,
                             const manuscript *texts, bool is_trial, error *problem);

// Replaces the preview if there is a newer one.
export_progress export_job_poll(export_job *job, export_preview *preview);

// It stops soon after, and leaves no file behind.
void export_job_cancel(export_job *job);

// Waits for it to end. Null is allowed.
void export_job_free(export_job *old);

#endif
