// Making a step from one set of texts to another, undoing it and redoing it.
#include "app/editor/editor.h"
#include "app/editor/text/contents.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

void editor_begin_step(editor *self) {
    self->past.is_open = false;
}

bool editor_revise(editor *self, manuscript *next, const char *label, error *problem) {
    manuscript earlier;
    merging how = {.insists = true};
    const bool ok = manuscript_copy(&earlier, &self->files, problem) &&
                    manuscript_settle(next, false, &how, problem) &&
                    editor_adopt(self, next, problem) &&
                    (history_record(&self->past, &earlier, &self->files, label) ||
                     fail_plainly(problem, SOOT_NO_MEMORY));
    changes_free(&how.waiting);
    manuscript_free(&earlier);
    manuscript_free(next);
    return ok;
}

typedef struct value_search {
    const scene *running;
    const char *place;
    change_list values;
} value_search;

// Fails at any difference that the running scene cannot take.
static bool list_values(void *user, const text_section *before, const text_section *after,
                        error *problem) {
    value_search *search = user;
    const text_section *either = after ? after : before;
    if (!either || (!(before && after && strcmp(before->name, after->name) == 0) &&
                    words_find("world|stage", either->kind) < 0)) {
        return false;
    }

    const char *key;
    for (int at = 0; (key = sections_next_difference(before, after, &at)) != NULL;) {
        char path[PARAM_PATH_MAX];
        snprintf(path, sizeof path, "%.63s%s%.63s.%.62s", search->place,
                 search->place[0] ? "." : "", either->name, key);
        const int index = scene_find_param(search->running, path, problem);
        if (index < 0 || words_equal(key, "effect")) {
            return false;
        }
        soot_param param;
        scene_describe_param(search->running, index, &param);
        const char *value = section_value(after, key);
        if (!changes_add(&search->values, path, value ? value : param.default_value)) {
            return false;
        }
    }
    return true;
}

// If only values differ, the scene runs on.
static bool move_without_restart(editor *self, manuscript *next) {
    value_search search = {.running = self->playing.scene};
    bool ok = next->count == self->files.count;
    for (int i = 0; ok && i < next->count; i++) {
        const page *now = &self->files.pages[i], *then = &next->pages[i];
        search.place = then->place;
        ok = strcmp(now->place, then->place) == 0 &&
             contents_compare(now->text, then->text, list_values, &search, &(error){0});
    }
    if (ok) {
        changes_apply(&search.values, self->playing.scene);
        sources_add_all(&self->sources, self->playing.scene);
        self->edits++;
        self->is_fresh = false;
    }
    ok = ok && search.values.count == 0;
    changes_free(&search.values);
    if (ok) {
        manuscript_free(&self->files);
        self->files = *next;
        *next = (manuscript){0};
    }
    return ok;
}

static bool make_changes(editor *self, const manuscript *base, const manuscript *mine,
                         change_list *homeless, error *problem) {
    manuscript next;
    merging how = {.insists = true, .place = ""};
    const unsigned edits = self->edits;
    const bool ok = manuscript_copy(&next, &self->files, problem) &&
                    manuscript_merge(&next, base, mine, &how, problem) &&
                    manuscript_settle(&next, false, &how, problem) &&
                    (move_without_restart(self, &next) || editor_adopt(self, &next, problem));
    if (!ok && self->edits != edits) {
        editor_reopen(self, &(error){0}); // Some of the values were taken.
    }
    if (ok && homeless) {
        changes_append(homeless, &how.waiting);
    }
    changes_free(&how.waiting);
    manuscript_free(&next);
    return ok;
}

bool editor_take_changes(editor *self, const manuscript *base, const manuscript *mine,
                         const char *label, error *problem) {
    manuscript earlier;
    const bool ok = manuscript_copy(&earlier, &self->files, problem) &&
                    make_changes(self, base, mine, &self->waiting, problem);
    if (ok) {
        editor_place_waiting(self);
        editor_begin_step(self);
        history_record(&self->past, &earlier, &self->files, label);
        editor_begin_step(self);
    }
    manuscript_free(&earlier);
    return ok;
}

const char *editor_retrace(editor *self, int direction, error *problem) {
    history *past = &self->past;
    const bool undoing = direction < 0;
    const int index = past->done - undoing;
    if (index < 0 || index >= past->count) {
        fail(problem, SOOT_NOT_FOUND, "There is nothing to %s", undoing ? "undo" : "redo");
        return NULL;
    }

    // A step that the files no longer allow is passed over, so that it blocks no earlier one.
    const revision *step = &past->steps[index];
    past->done += undoing ? -1 : 1;
    editor_begin_step(self);
    return make_changes(self, undoing ? &step->after : &step->before,
                        undoing ? &step->before : &step->after, NULL, problem)
               ? step->label
               : NULL;
}
