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

static bool check_not_animated(const scene *stage, int index, error *problem) {
    const document *doc = &stage->doc;
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        const animation_params *params = each->values;
        if (each->table == &animation_table &&
            scene_find_param(stage, params->parameter, &(error){0}) == index) {
            return fail(problem, SOOT_BAD_ARGUMENT, "%s follows [animate %s]; change %s.values",
                        stage->params[index].path, each->name, each->name);
        }
    }
    return true;
}

// Gives the parameter as it was and as it is, each in the form that a file would write.
static bool apply(editor *self, const char *path, const char *value, soot_param *before,
                  soot_param *after, error *problem) {
    scene *stage = self->playing.stage;
    const int index = scene_find_param(stage, path, problem);
    if (index < 0 || !check_not_animated(stage, index, problem)) {
        return false;
    }
    scene_describe_param(stage, index, before);
    if (!scene_set(stage, path, value, problem)) {
        return false;
    }

    // Naming another effect makes a new list of parameters.
    scene_describe_param(stage, maxi(scene_find_param(stage, path, problem), 0), after);
    if (after->type == SOOT_PATH) {
        sources_add_all(&self->sources, stage);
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

static bool replace_added(editor *self, const char *sections, error *problem) {
    char *earlier = self->added;
    self->added = sections[0] ? strdup(sections) : NULL;
    if ((sections[0] && !self->added && !fail_plainly(problem, SOOT_NO_MEMORY)) ||
        !editor_reopen(self, problem)) {
        free(self->added);
        self->added = earlier;
        return false;
    }
    free(earlier);
    return true;
}

// Layers count too: an object of a layer's name would change the paths of its parameters.
static bool is_name_taken(const scene *stage, const char *name) {
    return document_find_section(&stage->doc, name) || words_find("world|air|panel", name) >= 0 ||
           scene_layer_is_ambiguous(stage, NULL, name);
}

static void name_after_file(const scene *stage, const char *file, char name[NAME_MAX_BYTES]) {
    char stem[NAME_MAX_BYTES / 2];
    path_stem(file, stem, sizeof stem);
    for (char *at = stem; *at; at++) {
        *at = (char)(isalnum((unsigned char)*at) ? *at : '_');
    }
    snprintf(name, NAME_MAX_BYTES, "%s", stem);
    for (int number = 2; is_name_taken(stage, name); number++) {
        snprintf(name, NAME_MAX_BYTES, "%s%d", stem, number);
    }
}

bool editor_add_mesh(editor *self, const char *file, char name[NAME_MAX_BYTES], error *problem) {
    char relative[FILE_PATH_MAX];
    path_relative(self->path, file, relative);
    name_after_file(self->playing.stage, file, name);

    char *before = strdup(self->added ? self->added : "");
    const size_t capacity = before ? strlen(before) + sizeof relative + 256 : 1;
    char *after = malloc(capacity);
    bool ok = before && after;
    if (ok) {
        const char *quote = rewrite_quote_for(relative);
        snprintf(after, capacity,
                 "%s\n[object %s]\nshape     = mesh\nfile      = %s%s%s\ndraggable = on\n", before,
                 name, quote, relative, quote);
        ok = replace_added(self, after, problem);
    } else {
        fail_plainly(problem, SOOT_NO_MEMORY);
    }

    if (ok) {
        editor_begin_step(self);
        record(self, "", before, after);
    }
    free(before);
    free(after);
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
        if (each.path[0]) {
            ok = apply(self, each.path, value, &before, &after, problem) && ok;
        } else if (!replace_added(self, value, problem)) {
            return NULL;
        }
        self->done += undoing ? -1 : 1;
        index = self->done - undoing;
    }
    editor_begin_step(self);
    return ok && first < self->history.count ? &self->history.items[first] : NULL;
}

void editor_accept_additions(editor *self) {
    free(self->added);
    self->added = NULL;
    for (int i = self->history.count - 1; i >= 0; i--) {
        if (!self->history.items[i].path[0]) {
            changes_remove(&self->history, i);
            self->done -= i < self->done;
        }
    }
}
