#include "app/window/export/export_job.h"

#include "app/command_list.h"
#include "app/job.h"

#include <SDL.h>
#include <string.h>

enum {
    MAX_ARGUMENTS = 64,
    STACK_BYTES = 16 << 20,
    PREVIEW_SIDE = 2048
};

struct export_job {
    const command *chosen;
    char *arguments[MAX_ARGUMENTS];
    options given;
    manuscript files; // Only the window's thread holds and releases its texts.
    scene_texts texts;
    job_watcher watcher;
    SDL_Thread *thread;
    SDL_atomic_t is_cancelled;

    SDL_mutex *lock; // Of the rest.
    export_progress progress;
    export_preview latest;
};

static bool carries_on(void *user) {
    export_job *job = user;
    return !SDL_AtomicGet(&job->is_cancelled);
}

static void count(void *user, const char *verb, int done, int steps) {
    export_job *job = user;
    SDL_LockMutex(job->lock);
    job->progress = (export_progress){.verb = verb, .done = done, .steps = steps};
    SDL_UnlockMutex(job->lock);
}

// Light that a premultiplied sheet adds is made as opaque as it is bright.
static void straighten(image *picture) {
    uint8_t *const end = picture->pixels + 4 * (size_t)picture->width * (size_t)picture->height;
    for (uint8_t *at = picture->pixels; at < end; at += 4) {
        const int alpha = maxi(maxi(at[0], at[1]), maxi(at[2], at[3]));
        for (int channel = 0; alpha > 0 && channel < 3; channel++) {
            at[channel] = (uint8_t)(at[channel] * 255 / alpha);
        }
        at[3] = (uint8_t)alpha;
    }
}

static void show(void *user, const image *picture, const int grid[2], double fps) {
    export_job *job = user;
    export_preview next = {.grid = {grid[0], grid[1]}, .fps = fps};
    if (!image_copy_within(picture, PREVIEW_SIDE, &next.picture)) {
        return;
    }
    if (image_is_premultiplied(picture)) {
        straighten(&next.picture);
    }
    SDL_LockMutex(job->lock);
    image_free(&job->latest.picture);
    job->latest = next;
    SDL_UnlockMutex(job->lock);
}

static int work(void *user) {
    export_job *job = user;
    error problem = {0};
    job_watch(&job->watcher);
    const bool ok = job->chosen->run(&job->given, &problem) == EXIT_SUCCESS;
    SDL_LockMutex(job->lock);
    job->progress.is_over = true;
    job->progress.outcome = problem;
    job->progress.outcome.code = ok ? SOOT_OK : problem.code ? problem.code : SOOT_BAD_ARGUMENT;
    SDL_UnlockMutex(job->lock);
    return 0;
}

export_job *export_job_start(const command *chosen, const char *const *arguments, int count_given,
                             const manuscript *texts, bool is_trial, error *problem) {
    export_job *job = calloc(1, sizeof *job);
    if (!job) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    *job = (export_job){.chosen = chosen,
                        .watcher = {carries_on, count, show, job, is_trial},
                        .lock = SDL_CreateMutex(),
                        .progress.verb = "Starting"};
    bool ok = job->lock && count_given <= MAX_ARGUMENTS;
    for (int i = 0; ok && i < count_given; i++) {
        job->arguments[i] = strdup(arguments[i]);
        ok = job->arguments[i] != NULL;
    }
    ok = (ok || fail_plainly(problem, SOOT_NO_MEMORY)) &&
         manuscript_copy(&job->files, texts, problem) &&
         options_parse(&job->given, chosen, all_commands, count_given, job->arguments, problem);

    job->texts = manuscript_texts(&job->files);
    job->given.texts = &job->texts;
    job->given.draw = DRAW_CPU;
    if (ok) {
        job->given.scenes.words[0] = job->files.pages[0].path->bytes;
    }
    job->thread = ok ? SDL_CreateThreadWithStackSize(work, "export", STACK_BYTES, job) : NULL;
    if (job->thread) {
        return job;
    }
    if (ok) {
        fail(problem, SOOT_NO_MEMORY, "cannot start a thread: %s", SDL_GetError());
    }
    export_job_free(job);
    return NULL;
}

export_progress export_job_poll(export_job *job, export_preview *preview) {
    SDL_LockMutex(job->lock);
    const export_progress now = job->progress;
    if (job->latest.picture.pixels) {
        image_free(&preview->picture);
        *preview = job->latest;
        job->latest = (export_preview){0};
    }
    SDL_UnlockMutex(job->lock);
    return now;
}

void export_job_cancel(export_job *job) {
    SDL_AtomicSet(&job->is_cancelled, 1);
}

void export_job_free(export_job *old) {
    if (!old) {
        return;
    }
    export_job_cancel(old);
    SDL_WaitThread(old->thread, NULL);
    SDL_DestroyMutex(old->lock);
    image_free(&old->latest.picture);
    options_free(&old->given, old->chosen);
    manuscript_free(&old->files);
    for (int i = 0; i < MAX_ARGUMENTS; i++) {
        free(old->arguments[i]);
    }
    free(old);
}
