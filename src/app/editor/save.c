#include "app/editor/save.h"

#include "app/editor/save_plan.h"
#include "scene/system.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static void add_to_report(error *report, const char *first, const char *second) {
    const size_t used = strlen(report->text);
    snprintf(report->text + used, sizeof report->text - used, "%s%s", first, second);
}

static bool would_overwrite(const save_plan *plan, error *report) {
    report->text[0] = '\0';
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        const bool is_origin = each->origin && strcmp(each->origin->path, each->path) == 0;
        if (is_origin && !each->is_new ? source_edited_outside(each->origin)
                                       : access(each->path, F_OK) == 0) {
            add_to_report(report, report->text[0] ? ", and " : "", each->path);
            add_to_report(report, each->is_new ? " exists already" : " was edited outside", "");
        }
    }
    return report->text[0] != '\0';
}

// All are safely on disk under other names before the first replaces anything.
static bool write_files(save_plan *plan, error *problem) {
    planned_file *const end = plan->files + plan->count;
    for (planned_file *each = plan->files; each < end; each++) {
        if (!output_open(&each->stream, each->path, problem)) {
            return false;
        }
        FILE *stream = each->stream.stream;
        if (fwrite(each->text.text, 1, each->text.length, stream) != each->text.length ||
            !system_flush(stream)) {
            return fail(problem, SOOT_NOT_FOUND, "cannot write '%s': %s", each->path,
                        strerror(errno));
        }
    }
    for (planned_file *each = plan->files; each < end; each++) {
        if (!output_finish(&each->stream, problem)) {
            return false;
        }
    }
    return true;
}

// The scene runs on, unless it now lives in other files.
static void carry_on(editor *self, const save_plan *plan, error *report) {
    bool has_moved = false;
    report->text[0] = '\0';
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        add_to_report(report, each == plan->files ? "Saved " : " and ", each->path);
        has_moved = has_moved || each->is_new;
        source *known = sources_find(self->sources, each->path);
        if (known) {
            source_refresh(known);
        }
        if (!each->place) {
            snprintf(self->path, sizeof self->path, "%s", each->path);
        }
    }

    scene_accept_changes(self->playing.scene);
    editor_accept_objects(self);
    self->edits++;
    self->is_fresh = false;

    error problem;
    if (has_moved && !editor_reopen(self, &problem)) {
        add_to_report(report, ", but ", problem.text);
    }
}

save_result editor_save(editor *self, const char *name, bool overwrite, error *report) {
    save_plan plan;
    save_result result = SAVE_FAILED;
    if (!save_plan_make(&plan, self, name, report)) {
        result = SAVE_FAILED;
    } else if (plan.count == 0) {
        snprintf(report->text, sizeof report->text, "There are no changes to save");
        result = SAVE_NEEDLESS;
    } else if (!overwrite && would_overwrite(&plan, report)) {
        result = SAVE_WOULD_OVERWRITE;
    } else if (write_files(&plan, report)) {
        carry_on(self, &plan, report);
        result = SAVE_DONE;
    }
    save_plan_free(&plan);
    return result;
}
