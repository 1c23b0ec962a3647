// Setting a value, in the running scene and in its text.
#include "app/editor/editor.h"
#include "app/editor/text/contents.h"
#include "app/editor/text/rewrite.h"
#include "app/editor/value_keys.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

static bool check_not_animated(const scene *current, int index, error *problem) {
    for (int i = 0; i < current->doc.count; i++) {
        const char *name = current->doc.sections[i].name;
        if (current->animated[i].entry == &current->params[index]) {
            return fail(problem, SOOT_BAD_ARGUMENT, "%s follows [animate %s]; change %s.values",
                        current->params[index].path, name, name);
        }
    }
    return true;
}

static bool names_effect(const soot_param *param) {
    return words_equal(param->kind, "place") && words_equal(param->key, "effect");
}

static bool note_difference(void *found, const text_section *before, const text_section *after,
                            error *problem) {
    (void)problem;
    const bool is_emptied =
        !before && after && after->key_count == 0 && words_find("world|stage", after->kind) >= 0;
    *(bool *)found = *(bool *)found || !is_emptied;
    return true;
}

// A value that is the file's again is written as the file has it, or not at all.
static bool write_value(page *onto, const soot_param *param, error *problem) {
    contents saved;
    if (!contents_read(&saved, onto->saved, onto->path->bytes, problem)) {
        return false;
    }
    const char *written = section_value(contents_find(&saved, param->section), param->key);
    char usual[SOOT_VALUE_MAX];
    param_tidy(param, written, usual);

    const bool is_usual = strcmp(usual, param->value) == 0;
    bool ok = is_usual || param->type < SOOT_NAME
                  ? rewrite_set(&onto->text, param->kind, param->section, param->key,
                                is_usual ? written : param->value, problem)
                  : rewrite_set_string(&onto->text, param->kind, param->section, param->key,
                                       param->value, problem);
    contents_free(&saved);

    bool differs = !is_usual;
    ok = ok &&
         (differs || contents_compare(onto->saved, onto->text, note_difference, &differs, problem));
    if (ok && !differs) {
        shared_text_put(&onto->text, onto->saved);
    }
    return ok;
}

// A [camera] ends the framing, so one that is new must say where the framing had put it.
static bool fix_camera(editor *self, error *problem) {
    scene *current = self->playing.scene;
    self->openings += scene_needs_framing(current);
    editor_frame(self);
    current->frames_itself = false;

    static const char *const paths[] = {"camera.position", "camera.target"};
    bool ok = true;
    for (int i = 0; ok && i < COUNT_OF(paths); i++) {
        soot_param param;
        scene_describe_param(current, scene_find_param(current, paths[i], problem), &param);
        ok = rewrite_set(&self->files.pages[0].text, "camera", "camera", param.key, param.value,
                         problem);
    }
    return ok;
}

static bool has_camera(const shared_text *text) {
    contents all;
    const bool found = contents_read(&all, text, "", &(error){0}) && contents_find(&all, "camera");
    contents_free(&all);
    return found;
}

static bool write_param(editor *self, int index, error *problem) {
    const scene *current = self->playing.scene;
    const node *place = current->params[index].place;
    page *onto = manuscript_find(&self->files, place ? place->source->name : "");
    soot_param param;
    scene_describe_param(current, index, &param);
    if (!onto) {
        return fail(problem, SOOT_NOT_FOUND, "cannot read '%s' any more",
                    scene_file_of(current, index));
    }
    if (param.type == SOOT_PATH) {
        sources_add_all(&self->sources, current);
    }
    self->edits++;
    self->is_fresh = false;
    return (!words_equal(param.kind, "camera") || has_camera(onto->text) ||
            fix_camera(self, problem)) &&
           write_value(onto, &param, problem) &&
           (!names_effect(&param) ||
            manuscript_settle(&self->files, false, &(merging){0}, problem));
}

// The scene's own come first, since they say which files the effects are.
bool editor_absorb(editor *self, error *problem) {
    const scene *current = self->playing.scene;
    bool ok = true;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; ok && i < current->param_count; i++) {
            if ((current->params[i].place != NULL) == pass && scene_param_changed(current, i)) {
                ok = write_param(self, i, problem);
            }
        }
    }
    return ok;
}

void editor_place_waiting(editor *self) {
    const int count = self->waiting.count;
    changes_apply(&self->waiting, self->playing.scene);
    if (self->waiting.count < count) {
        editor_absorb(self, &(error){0});
    }
}

// Another effect brings other parameters, and the changes to the old one stay behind with it.
static bool change_effect(editor *self, const soot_param *param, const char *value,
                          error *problem) {
    char name[SOOT_VALUE_MAX], label[PARAM_PATH_MAX];
    param_tidy(param, value, name);
    if (strcmp(name, param->value) == 0) {
        return true;
    }
    snprintf(label, sizeof label, "%s.effect", param->section);

    manuscript next;
    bool ok = manuscript_copy(&next, &self->files, problem);
    manuscript_drop(&next, param->section);
    ok =
        ok &&
        rewrite_set_string(&next.pages[0].text, "place", param->section, "effect", name, problem) &&
        editor_revise(self, &next, label, problem);
    manuscript_free(&next);
    return ok;
}

bool editor_set(editor *self, const char *path, const char *value, error *problem) {
    scene *current = self->playing.scene;
    const int index = scene_find_param(current, path, problem);
    if (index < 0 || !check_not_animated(current, index, problem)) {
        return false;
    }
    soot_param before, after;
    scene_describe_param(current, index, &before);
    if (names_effect(&before)) {
        return change_effect(self, &before, value, problem);
    }
    if (!scene_set(current, path, value, problem)) {
        return false;
    }
    scene_describe_param(current, index, &after);
    if (strcmp(before.value, after.value) == 0) {
        return true;
    }

    manuscript earlier;
    const bool is_kept = manuscript_copy(&earlier, &self->files, problem);
    const bool ok =
        is_kept && write_param(self, index, problem) &&
        (history_record(&self->past, &earlier, &self->files, current->params[index].path) ||
         fail_plainly(problem, SOOT_NO_MEMORY));
    if (!ok) {
        scene_set(current, path, before.value, &(error){0});
    }
    if (!ok && is_kept) {
        manuscript_free(&self->files);
        self->files = earlier;
    } else {
        manuscript_free(&earlier);
    }
    return ok;
}
