// Making changes, undoing them and redoing them.
#include "app/editor/editor.h"
#include "param/words.h"
#include "scene/rewrite.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void editor_begin_step(editor *self) {
    self->group++;
}

static void record(editor *self, const char *path, const char *before, const char *after) {
    change_list *history = &self->history;
    changes_cut(history, self->done);

    // A drag sets one parameter many times, and only its two ends matter.
    int earlier = -1;
    for (int i = history->count - 1; i >= 0 && history->items[i].group == self->group; i--) {
        earlier = strcmp(history->items[i].path, path) == 0 ? i : earlier;
    }
    if (changes_add(history, path, earlier >= 0 ? history->items[earlier].before : before, after)) {
        history->items[history->count - 1].group = self->group;
        if (earlier >= 0) {
            changes_remove(history, earlier);
        }
    }
    self->done = history->count;
}

static bool check_not_animated(const scene *current, int index, error *problem) {
    const document *doc = &current->doc;
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        const animation_params *params = each->values;
        if (each->table == &animation_table &&
            scene_find_param(current, params->parameter, &(error){0}) == index) {
            return fail(problem, SOOT_BAD_ARGUMENT, "%s follows [animate %s]; change %s.values",
                        current->params[index].path, each->name, each->name);
        }
    }
    return true;
}

// Gives the parameter as it was and as it is, each in the form that a file would write.
static bool apply(editor *self, const char *path, const char *value, soot_param *before,
                  soot_param *after, error *problem) {
    scene *current = self->playing.scene;
    const int index = scene_find_param(current, path, problem);
    if (index < 0 || !check_not_animated(current, index, problem)) {
        return false;
    }
    scene_describe_param(current, index, before);
    if (!scene_set(current, path, value, problem)) {
        return false;
    }

    // Naming another effect makes a new list of parameters.
    scene_describe_param(current, maxi(scene_find_param(current, path, problem), 0), after);
    if (after->type == SOOT_PATH) {
        sources_add_all(&self->sources, current);
    }
    self->edits++;
    self->is_fresh = false;
    return true;
}

bool editor_set(editor *self, const char *path, const char *value, error *problem) {
    // The caller's strings may lie in the scene's list, which a change can replace.
    char own_path[PARAM_PATH_MAX], own_value[SOOT_VALUE_MAX];
    snprintf(own_path, sizeof own_path, "%s", path);
    snprintf(own_value, sizeof own_value, "%s", value);

    soot_param before, after;
    if (!apply(self, own_path, own_value, &before, &after, problem)) {
        return false;
    }
    if (strcmp(before.value, after.value) != 0) {
        record(self, own_path, before.value, after.value);
    }
    return true;
}

// A copy of `list` that lacks the `length` bytes at `cut`, and ends with `more`. Null if it is
// empty.
static char *edited_list(const char *list, const char *cut, size_t length, const char *more,
                         bool *ok) {
    list = list ? list : "";
    cut = cut ? cut : list;
    const size_t bytes = strlen(list) - length + strlen(more) + 1;
    char *made = bytes > 1 ? malloc(bytes) : NULL;
    if (made) {
        snprintf(made, bytes, "%.*s%s%s", (int)(cut - list), list, cut + length, more);
    }
    *ok = *ok && (made || bytes == 1);
    return made;
}

static const char *find_name(const char *list, const char *entry) {
    for (; list && *list; list += strcspn(list, "|") + 1) {
        if (strncmp(list, entry, strlen(entry)) == 0) {
            return list;
        }
    }
    return NULL;
}

// An object that has been saved cannot be taken from the added, so it goes among the removed.
static bool put_object(editor *self, const char *name, const char *text, error *problem) {
    char header[2 * NAME_MAX_BYTES], entry[NAME_MAX_BYTES + 1];
    snprintf(header, sizeof header, OBJECT_HEADER "%s]", name);
    snprintf(entry, sizeof entry, "%s|", name);
    char *const added = self->added, *const removed = self->removed;
    const char *unsaved = added && !text[0] ? strstr(added, header) : NULL;
    const char *next = unsaved ? strstr(unsaved + 1, OBJECT_HEADER) : NULL;
    const char *restored = text[0] ? find_name(removed, entry) : NULL;

    bool ok = true;
    const size_t unsaved_length = next ? (size_t)(next - unsaved) : unsaved ? strlen(unsaved) : 0;
    self->added = edited_list(added, unsaved, unsaved_length, restored ? "" : text, &ok);
    self->removed = edited_list(removed, restored, restored ? strlen(entry) : 0,
                                text[0] || unsaved ? "" : entry, &ok);
    ok = ok ? editor_reopen(self, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
    free(ok ? added : self->added);
    free(ok ? removed : self->removed);
    if (!ok) {
        self->added = added;
        self->removed = removed;
    }
    return ok;
}

static bool put_object_of(editor *self, const char *path, const char *text, error *problem) {
    char name[NAME_MAX_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path + 1, "]"), path + 1);
    return put_object(self, name, text, problem);
}

// Layers count too: an object of a layer's name would change the paths of its parameters.
static bool is_name_taken(const editor *self, const char *name) {
    const scene *current = self->playing.scene;
    return (self->removed && words_find(self->removed, name) >= 0) ||
           document_find_section(&current->doc, name) || words_find("world|air|panel", name) >= 0 ||
           scene_layer_is_ambiguous(current, NULL, name);
}

static void name_after_file(const editor *self, const char *file, char name[NAME_MAX_BYTES]) {
    char stem[NAME_MAX_BYTES / 2];
    path_stem(file, stem, sizeof stem);
    for (char *at = stem; *at; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? *at : '_');
    }
    snprintf(name, NAME_MAX_BYTES, "%s", stem);
    for (int number = 2; is_name_taken(self, name); number++) {
        snprintf(name, NAME_MAX_BYTES, "%s%d", stem, number);
    }
}

bool editor_add_mesh(editor *self, const char *file, char name[NAME_MAX_BYTES], error *problem) {
    char relative[FILE_PATH_MAX];
    path_relative(self->path, file, relative);
    name_after_file(self, file, name);

    char path[NAME_MAX_BYTES + 2], text[OBJECT_TEXT_MAX];
    const char *quote = rewrite_quote_for(relative);
    snprintf(path, sizeof path, "[%s]", name);
    snprintf(text, sizeof text,
             OBJECT_HEADER "%s]\nshape     = mesh\nfile      = %s%s%s\ndraggable = on\n", name,
             quote, relative, quote);
    if (!put_object(self, name, text, problem)) {
        return false;
    }
    editor_begin_step(self);
    record(self, path, "", text);
    return true;
}

static bool take_object(editor *self, const change *each, error *problem) {
    const bool ok = put_object_of(self, each->path, each->after, problem);
    if (ok && each->after[0]) {
        record(self, each->path, "", each->after);
    }
    return ok;
}

bool editor_take_changes(editor *self, const change_list *changes, error *problem) {
    bool *taken = calloc((size_t)changes->count + 1, sizeof *taken);
    if (!taken) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    bool ok = true;
    editor_begin_step(self);

    // One value may be valid only beside a later one.
    for (bool any = ok; any;) {
        any = false;
        for (int i = 0; ok && i < changes->count; i++) {
            const change *each = &changes->items[i];
            if (!taken[i] && change_is_object(each)) {
                ok = taken[i] = take_object(self, each, problem);
            } else if (!taken[i]) {
                taken[i] = editor_set(self, each->path, each->after, &(error){0});
                any = any || taken[i];
            }
        }
    }
    for (int i = 0; ok && i < changes->count; i++) {
        const change *each = &changes->items[i];
        ok = taken[i] || changes_add(&self->waiting, each->path, each->before, each->after) ||
             fail_plainly(problem, SOOT_NO_MEMORY);
    }
    editor_begin_step(self);
    free(taken);
    return ok;
}

const change *editor_retrace(editor *self, int direction, error *problem) {
    const bool undoing = direction < 0;
    int index = self->done - undoing;
    if (index < 0 || index >= self->history.count) {
        fail(problem, SOOT_NOT_FOUND, "There is nothing to %s", undoing ? "undo" : "redo");
        return NULL;
    }

    // A change that the files no longer allow is passed over, so that it blocks no earlier one.
    const int first = index, group = self->history.items[index].group;
    bool ok = true;
    while (index >= 0 && index < self->history.count && self->history.items[index].group == group) {
        const change each = self->history.items[index];
        const char *value = undoing ? each.before : each.after;
        soot_param before, after;
        if (!change_is_object(&each)) {
            ok = apply(self, each.path, value, &before, &after, problem) && ok;
        } else if (!put_object_of(self, each.path, value, problem)) {
            return NULL;
        }
        self->done += undoing ? -1 : 1;
        index = self->done - undoing;
    }
    editor_begin_step(self);
    return ok && first < self->history.count ? &self->history.items[first] : NULL;
}

void editor_accept_objects(editor *self) {
    for (int i = self->waiting.count - 1; self->removed && i >= 0; i--) {
        const char *path = self->waiting.items[i].path;
        char entry[PARAM_PATH_MAX + 1];
        snprintf(entry, sizeof entry, "%.*s|", (int)strcspn(path, "."), path);
        if (find_name(self->removed, entry)) {
            changes_remove(&self->waiting, i);
        }
    }
    free(self->added);
    free(self->removed);
    self->added = self->removed = NULL;
}
