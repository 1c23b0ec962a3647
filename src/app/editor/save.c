#include "app/editor/save.h"

#include "app/editor/save_plan.h"
#include "system/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static void add_to_report(error *report, const char *first, const char *second) {
    const size_t used = strlen(report->text);
    snprintf(report->text + used, sizeof report->text - used, "%s%s", first, second);
}

// A missing file holds no edits.
static bool is_edited_outside(const page *known) {
    file_data now;
    if (!file_read(known->path->bytes, TEXT_MAX_BYTES, &now, &(error){0})) {
        return system_has_file(known->path->bytes);
    }
    shared_text *text = shared_text_decode(now.bytes, now.size);
    const bool is_same = shared_text_equal(text, known->saved);
    shared_text_release(text);
    file_free(&now);
    return !is_same;
}

static bool would_overwrite(const save_plan *plan, const editor *from, error *report) {
    report->text[0] = '\0';
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        const char *path = plan->result.pages[each->page].path->bytes;
        if (each->is_new ? system_has_file(path)
                         : is_edited_outside(&from->files.pages[each->page])) {
            add_to_report(report, report->text[0] ? ", and " : "", path);
            add_to_report(report, each->is_new ? " exists already" : " was edited outside", "");
        }
    }
    return report->text[0] != '\0';
}

static bool write_page(output *to, const page *from, error *problem) {
    size_t length = 0;
    char *bytes = shared_text_encode(from->text, from->encoding, &length);
    const bool ok = (bytes ? output_open(to, from->path->bytes, problem)
                           : fail_plainly(problem, SOOT_NO_MEMORY)) &&
                    ((fwrite(bytes, 1, length, to->stream) == length && system_flush(to->stream)) ||
                     fail(problem, SOOT_NOT_FOUND, "cannot write '%s': %s", from->path->bytes,
                          strerror(errno)));
    free(bytes);
    return ok;
}

// All are safely on disk under other names before the first replaces anything.
static bool write_files(save_plan *plan, error *problem) {
    planned_file *const end = plan->files + plan->count;
    bool ok = true;
    for (planned_file *each = plan->files; ok && each < end; each++) {
        ok = write_page(&each->stream, &plan->result.pages[each->page], problem);
    }
    for (planned_file *each = plan->files; ok && each < end; each++) {
        ok = output_finish(&each->stream, problem);
    }
    return ok;
}

// The scene runs on, unless it now lives in other files.
static void carry_on(editor *self, save_plan *plan, error *report) {
    char folder[FILE_PATH_MAX] = "";
    bool has_moved = false;
    report->text[0] = '\0';
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        const char *path = plan->result.pages[each->page].path->bytes;
        add_to_report(report, each == plan->files ? "Saved " : " and ", path);
        source *known = sources_find(self->sources, path);
        if (known) {
            source_refresh(known);
        }
        if (!each->is_new) {
            history_note_save(&self->past, &self->files.pages[each->page],
                              plan->result.pages[each->page].saved);
        }
        has_moved = has_moved || each->is_new;
        if (each->is_new && !system_is_absolute(path)) {
            folder[path_absolute(path, folder)] = '\0';
        }
    }
    add_to_report(report, folder[0] ? " in " : "", folder);

    scene_accept_changes(self->playing.scene);
    manuscript_free(&self->files);
    self->files = plan->result;
    plan->result = (manuscript){0};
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
    if (!save_plan_make(&plan, &self->files, name, report)) {
        result = SAVE_FAILED;
    } else if (plan.count == 0) {
        snprintf(report->text, sizeof report->text, "There are no changes to save");
        result = SAVE_NEEDLESS;
    } else if (!overwrite && would_overwrite(&plan, self, report)) {
        result = SAVE_WOULD_OVERWRITE;
    } else if (write_files(&plan, report)) {
        carry_on(self, &plan, report);
        result = SAVE_DONE;
    }
    save_plan_free(&plan);
    return result;
}
