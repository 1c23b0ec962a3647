// Turning the form into a command, and looking after the job that runs it.
#include "app/commands/commands.h"
#include "app/window/input.h"
#include "param/words.h"
#include "system/files.h"

#include <string.h>

#define TRIAL_SIDE 1024.0f // Pixels, of the whole sheet.

enum {
    MAX_WORDS = 2 * EXPORT_FIELD_COUNT + 20,
    MADE_WORDS = 6
};

typedef struct command_line {
    const char *words[MAX_WORDS];
    int count;
    char made[MADE_WORDS][128];
    int made_count;
} command_line;

static void add(command_line *line, const char *name, const char *value) {
    line->words[line->count++] = name;
    if (value) {
        line->words[line->count++] = value;
    }
}

// Room for a value that the form does not hold.
static char *add_made(command_line *line, const char *name) {
    add(line, name, line->made[line->made_count]);
    return line->made[line->made_count++];
}

static void add_vector(command_line *line, const char *path, v3 vector) {
    snprintf(add_made(line, "--set"), sizeof line->made[0], "%s=%.9g %.9g %.9g", path,
             (double)vector.x, (double)vector.y, (double)vector.z);
}

// The view is the window's.
static void write_line(const window *self, bool is_trial, command_line *line) {
    const export_form *form = &self->exporting;
    const size_t room = sizeof line->made[0];
    add(line, "SCENE", NULL);
    for (int i = 0; i < EXPORT_FIELD_COUNT; i++) {
        const export_field *each = &export_fields[i];
        const char *value = form->values[i];
        if (each->kind != form->kind || (is_trial && !each->shapes_preview) ||
            words_find("auto|off", value) >= 0) {
            continue;
        }
        if (words_equal(value, "now")) {
            snprintf(add_made(line, each->flag), room, "%.6f", timeline_aim(&self->clock));
        } else {
            add(line, each->flag, each->choices && words_equal(value, "on") ? NULL : value);
        }
    }
    if (is_trial) {
        const float aspect = export_aspect(form);
        snprintf(add_made(line, "--size"), room, "%.0fx%.0f",
                 (double)(TRIAL_SIDE * minf(aspect, 1)), (double)(TRIAL_SIDE / maxf(aspect, 1)));
        add(line, "--supersample", "1");
    }
    add_vector(line, "camera.position", self->camera.position);
    add_vector(line, "camera.target", self->camera.target);
    snprintf(add_made(line, "--set"), room, "camera.fov=%.9g", (double)self->camera.fov);
}

static void start_job(window *self, bool is_trial) {
    export_form *form = &self->exporting;
    command_line line = {0};
    write_line(self, is_trial, &line);
    export_job_free(form->job);
    form->outcome = (error){0};
    form->job =
        export_job_start(form->kind == EXPORT_SHEET ? &bake_command : &render_command, line.words,
                         line.count, &self->work.files, is_trial, &form->outcome);
    form->is_trial = is_trial;
    form->is_cancelled = form->needs_trial = false;
    form->tried_edits = self->work.edits + (unsigned)self->work.past.done;
    form->progress = (export_progress){.verb = "Starting"};
    if (!form->job && !is_trial) {
        fprintf(stderr, "Not exported: %s\n", form->outcome.text);
    }
}

static bool overwrite(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from, (void)text, (void)refusal;
    start_job(self, false);
    return true;
}

void export_start(window *self, int unused) {
    (void)unused;
    export_form *form = &self->exporting;
    const char *file = export_value(form, "-o");
    if (export_is_writing(form)) {
        form->is_cancelled = true;
        export_job_cancel(form->job);
    } else if (system_has_file(file)) {
        char question[FILE_PATH_MAX + 32];
        snprintf(question, sizeof question, "%s exists already", file);
        ask_to_overwrite(self, question, "", overwrite);
    } else {
        start_job(self, false);
    }
}

static void report_end(window *self) {
    export_form *form = &self->exporting;
    char path[FILE_PATH_MAX];
    path_absolute(export_value(form, "-o"), path);
    form->outcome = form->progress.outcome;
    if (form->outcome.code == SOOT_OK) {
        snprintf(form->outcome.text, sizeof form->outcome.text, "Exported %.1000s", path);
    } else if (form->is_cancelled) {
        form->outcome = (error){.text = "Cancelled. Nothing was written."};
    } else {
        fail_within(&form->outcome, "Not exported: ");
    }
    fprintf(stderr, "%s\n", form->outcome.text);
}

// A trial that is out of date is told to stop, and the next starts once it has.
void export_carry_on(window *self) {
    export_form *form = &self->exporting;
    form->needs_trial =
        form->needs_trial || form->tried_edits != self->work.edits + (unsigned)self->work.past.done;
    if (form->job) {
        const bool is_stale = form->is_trial && (form->needs_trial || !form->is_open);
        export_preview unwanted = {0};
        if (is_stale) {
            export_job_cancel(form->job);
        }
        form->progress = export_job_poll(form->job, is_stale ? &unwanted : &form->preview);
        image_free(&unwanted.picture);
        if (form->progress.is_over && !form->is_trial) {
            report_end(self);
        } else if (form->progress.is_over && form->progress.outcome.code && !is_stale) {
            form->outcome = form->progress.outcome;
            image_free(&form->preview.picture);
        }
        if (form->progress.is_over) {
            export_job_free(form->job);
            form->job = NULL;
            self->needs_redraw = true;
        }
    } else if (form->is_open && form->kind == EXPORT_SHEET && form->needs_trial) {
        start_job(self, true);
    }
    self->needs_redraw = self->needs_redraw || export_covers_picture(form);
}

void export_end(window *self) {
    export_form *form = &self->exporting;
    export_job_free(form->job);
    image_free(&form->preview.picture);
    memset(form, 0, sizeof *form);
}
