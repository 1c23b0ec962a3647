// Opening the scene, and opening it again without losing its changes.
#include "app/editor/editor.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool editor_open(editor *opened, const char *name, const options *given, bool with_sets,
                 error *problem) {
    *opened = (editor){.simd = (soot_simd)given->simd, .is_fresh = true};
    if (!player_open(&opened->playing, name, given, with_sets, problem)) {
        return false;
    }
    snprintf(opened->path, sizeof opened->path, "%s", opened->playing.scene->path);
    sources_add_all(&opened->sources, opened->playing.scene);
    return true;
}

void editor_close(editor *old) {
    player_close(&old->playing);
    sources_free(&old->sources);
    changes_free(&old->waiting);
    changes_free(&old->history);
    free(old->added);
    free(old->removed);
    *old = (editor){0};
}

void editor_frame(editor *self) {
    scene *current = self->playing.scene;
    if (scene_needs_framing(current)) {
        scene_frame_effects(current);
        self->framed = *current->camera;
        self->is_framed = true;
    }
}

scene *editor_open_twin(const editor *self, error *problem) {
    const soot_world_def def = {.size = sizeof def,
                                .simd = self->simd,
                                .run_tasks = self->playing.pool ? thread_pool_run : NULL,
                                .scheduler = self->playing.pool};
    scene *twin =
        scene_open_with(self->path, (scene_amendments){self->added, self->removed}, &def, problem);

    // Framing it anew would be slow, and would move the view at every edit.
    if (twin && self->is_framed) {
        scene_adopt_framing(twin, &self->framed);
    }
    return twin;
}

// What was typed into a file is newer than the change in the window.
static void yield_to_files(editor *self, change_list *unsaved, const scene *next) {
    self->overruled = 0;
    for (int i = 0; i < unsaved->count; i++) {
        const change *each = &unsaved->items[i];
        const int index = scene_find_param(next, each->path, &(error){0});
        soot_param param = {0};
        if (index >= 0) {
            scene_describe_param(next, index, &param);
        }
        if (param.line == 0 || strcmp(param.value, each->before) == 0 ||
            strcmp(param.value, each->after) == 0) {
            continue;
        }

        self->group += self->overruled++ == 0;
        changes_cut(&self->history, self->done);
        if (changes_add(&self->history, each->path, each->after, param.value)) {
            self->history.items[self->done++].group = self->group;
        }
        changes_remove(unsaved, i--);
    }
}

static bool collect_unsaved(const editor *self, change_list *unsaved) {
    for (int i = 0; i < self->waiting.count; i++) {
        const change *each = &self->waiting.items[i];
        if (!changes_add(unsaved, each->path, each->before, each->after)) {
            return false;
        }
    }
    return changes_collect(unsaved, self->playing.scene);
}

static bool list_object(change_list *to, const char *name, size_t length, const char *text) {
    char path[NAME_MAX_BYTES + 2];
    snprintf(path, sizeof path, "[%.*s]", (int)length, name);
    return changes_add(to, path, "", text);
}

bool editor_list_unsaved(const editor *self, change_list *unsaved) {
    bool ok = true;
    for (const char *at = self->removed; ok && at && *at; at += strcspn(at, "|") + 1) {
        ok = list_object(unsaved, at, strcspn(at, "|"), "");
    }
    for (const char *at = self->added, *next; ok && at; at = next) {
        next = strstr(at + 1, OBJECT_HEADER);
        char text[OBJECT_TEXT_MAX];
        snprintf(text, sizeof text, "%.*s", (int)(next ? (size_t)(next - at) : strlen(at)), at);
        const char *name = at + strlen(OBJECT_HEADER);
        ok = list_object(unsaved, name, strcspn(name, "]"), text);
    }
    return ok && collect_unsaved(self, unsaved);
}

bool editor_reopen(editor *self, error *problem) {
    change_list unsaved = {0};
    scene *next = collect_unsaved(self, &unsaved) || fail_plainly(problem, SOOT_NO_MEMORY)
                      ? editor_open_twin(self, problem)
                      : NULL;
    if (!next) {
        changes_free(&unsaved);
        return false;
    }

    yield_to_files(self, &unsaved, next);
    changes_apply(&unsaved, next);
    changes_free(&self->waiting);
    self->waiting = unsaved;
    changes_copy_muting(self->playing.scene, next);
    scene_restart(next);

    // A file that changed while it was being read is still newer than its old stamp.
    source *sources = NULL;
    sources_add_all(&sources, next);
    for (source *each = sources; each; each = each->next) {
        const source *earlier = sources_find(self->sources, each->path);
        each->loaded = earlier ? earlier->loaded : each->loaded;
    }
    sources_free(&self->sources);
    self->sources = sources;

    scene_close(self->playing.scene);
    self->playing.scene = next;
    self->openings++;
    self->is_fresh = true;
    return true;
}

bool editor_has_changes(const editor *self) {
    return self->added || self->removed || self->waiting.count > 0 ||
           changes_count(self->playing.scene) > 0;
}

void editor_print_leftovers(const editor *self, FILE *out) {
    const char *name = self->playing.scene->name;
    if (self->added) {
        fprintf(out, "Not saved in %s:%s", name, self->added);
    }
    for (int i = 0; i < self->waiting.count; i++) {
        const change *each = &self->waiting.items[i];
        fprintf(out, "Not saved in %s, which has no place for it now: %s = %s\n", name, each->path,
                each->after);
    }
}
