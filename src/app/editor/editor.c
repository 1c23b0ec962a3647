// Opening the scene, and opening it again without losing its changes.
#include "app/editor/editor.h"

#include <stdio.h>

bool editor_open(editor *opened, const char *name, const options *given, bool with_sets,
                 error *problem) {
    *opened = (editor){.simd = (soot_simd)given->simd};
    if (!player_open(&opened->playing, name, given, with_sets, problem)) {
        return false;
    }
    sources_add_all(&opened->sources, opened->playing.scene);
    if (!manuscript_read(&opened->files, opened->playing.scene, problem) ||
        !editor_absorb(opened, problem)) {
        editor_close(opened);
        return false;
    }
    opened->is_fresh = true;
    return true;
}

void editor_close(editor *old) {
    player_close(&old->playing);
    manuscript_free(&old->files);
    sources_free(&old->sources);
    history_free(&old->past);
    changes_free(&old->waiting);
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

scene *editor_open_twin(const editor *self, const manuscript *from, error *problem) {
    const soot_world_def def = {.size = sizeof def,
                                .simd = self->simd,
                                .run_tasks = self->playing.pool ? thread_pool_run : NULL,
                                .scheduler = self->playing.pool};
    const scene_texts texts = manuscript_texts(from);
    scene *twin = scene_open(from->pages[0].path->bytes, &texts, &def, problem);

    // Framing it anew would be slow, and would move the view at every edit.
    if (twin && self->is_framed) {
        scene_adopt_framing(twin, &self->framed);
    }
    return twin;
}

// A file that changed while it was being read is still newer than its old stamp.
static void watch_sources(editor *self) {
    source *sources = NULL;
    sources_add_all(&sources, self->playing.scene);
    for (source *each = sources; each; each = each->next) {
        const source *earlier = sources_find(self->sources, each->path);
        each->loaded = earlier ? earlier->loaded : each->loaded;
    }
    sources_free(&self->sources);
    self->sources = sources;
}

bool editor_adopt(editor *self, manuscript *next, error *problem) {
    scene *opened = editor_open_twin(self, next, problem);
    manuscript_free(opened ? &self->files : next);
    if (!opened) {
        return false;
    }
    self->files = *next;
    *next = (manuscript){0};

    changes_copy_muting(self->playing.scene, opened);
    scene_close(self->playing.scene);
    self->playing.scene = opened;
    editor_mark_changes(self);
    watch_sources(self);
    self->openings++;
    self->is_fresh = true;
    return true;
}

bool editor_reopen(editor *self, error *problem) {
    manuscript same;
    const bool ok =
        manuscript_copy(&same, &self->files, problem) && editor_adopt(self, &same, problem);
    manuscript_free(&same);
    return ok;
}

static bool reread(const manuscript *from, bool keeps_changes, manuscript *next, merging *how,
                   error *problem) {
    bool ok = manuscript_copy(next, from, problem);
    for (const page *each = from->pages; ok && !keeps_changes && each < from->pages + from->count;
         each++) {
        how->place = each->place;
        ok = merge_give_way(each->saved, each->text, how, problem);
    }
    if (!keeps_changes) {
        manuscript_revert(next);
    }
    return ok && manuscript_settle(next, true, how, problem);
}

// A step from the files with my changes in them to the files as they have won. If the two make no
// scene together, it is from my texts as they were.
static void record_overruling(editor *self, const manuscript *earlier, bool can_join) {
    manuscript joined = {0};
    merging how = {.insists = true};
    can_join = can_join && reread(earlier, true, &joined, &how, &(error){0});
    editor_begin_step(self);
    history_record(&self->past, can_join ? &joined : earlier, &self->files, self->first_overruled);
    editor_begin_step(self);
    changes_free(&how.waiting);
    manuscript_free(&joined);
}

// If my changes and the files' make no scene together, the files are tried alone, which also gives
// an error its true line. My values are then set one by one.
bool editor_reload(editor *self, error *problem) {
    manuscript earlier, next = {0};
    merging how = {0};
    bool ok = false;
    const int attempts = !manuscript_copy(&earlier, &self->files, problem) ? 0
                         : manuscript_has_changes(&earlier)                ? 2
                                                                           : 1;
    int attempt = 0;
    for (; attempt < attempts && !ok; attempt++) {
        changes_free(&how.waiting);
        how = (merging){0};
        ok = reread(&earlier, attempt == 0, &next, &how, problem) &&
             editor_adopt(self, &next, problem);
        manuscript_free(&next);
    }

    if (ok) {
        changes_append(&self->waiting, &how.waiting);
        editor_place_waiting(self);
        scene_restart(self->playing.scene);
        self->overruled = how.overruled;
        snprintf(self->first_overruled, sizeof self->first_overruled, "%s", how.first_overruled);
    }
    if (ok && how.overruled > 0) {
        record_overruling(self, &earlier, attempt == 1);
    }
    changes_free(&how.waiting);
    manuscript_free(&earlier);
    return ok;
}
