#include "app/editor/save_plan.h"

#include "param/words.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    STEM_MAX = FILE_PATH_MAX - 2 * NAME_MAX_BYTES
};

// Of a place's effect or, with null, of the scene itself.
static bool has_changes(const scene *current, const node *place) {
    for (int i = 0; i < current->param_count; i++) {
        if (current->params[i].place == place && scene_param_changed(current, i)) {
            return true;
        }
    }
    return false;
}

static bool shares_its_effect(const scene *current, const node *place) {
    for (const node *other = current->nodes; other < current->nodes + current->node_count;
         other++) {
        if (other != place && other->effect_path &&
            strcmp(other->effect_path, place->effect_path) == 0) {
            return true;
        }
    }
    return false;
}

// The file that will hold the place's effect, if one is written. Unchanged twins share a copy.
static const planned_file *file_for(const save_plan *plan, const scene *current,
                                    const node *place) {
    for (const planned_file *each = plan->files; each < plan->files + plan->count; each++) {
        if (each->place == place ||
            (each->place && strcmp(each->place->effect_path, place->effect_path) == 0 &&
             !has_changes(current, each->place) && !has_changes(current, place))) {
            return each;
        }
    }
    return NULL;
}

// For a file that the user did not ask for by name, and that therefore must replace none.
static void find_free_path(char path[FILE_PATH_MAX], const char *stem, const char *part,
                           const char *extension) {
    const char *dash = part[0] ? "-" : "";
    snprintf(path, FILE_PATH_MAX, "%.*s%s%s%s", STEM_MAX, stem, dash, part, extension);
    for (int number = 2; access(path, F_OK) == 0; number++) {
        snprintf(path, FILE_PATH_MAX, "%.*s%s%s-%d%s", STEM_MAX, stem, dash, part, number,
                 extension);
    }
}

static planned_file *add_file(save_plan *plan, const editor *from, const node *place) {
    const char *path = place ? place->effect_path : from->playing.scene->path;
    planned_file *added = &plan->files[plan->count++];
    *added = (planned_file){.place = place, .origin = sources_find(from->sources, path)};
    snprintf(added->path, sizeof added->path, "%s", path);
    return added;
}

// Returns whether any effect goes to a new file, which the scene must then name.
static bool choose_effects(save_plan *plan, const editor *from, const char *stem, bool copies) {
    const scene *current = from->playing.scene;
    bool any_new = false;
    for (const node *place = current->nodes; place < current->nodes + current->node_count;
         place++) {
        if (!place->effect_path || !(copies || has_changes(current, place)) ||
            file_for(plan, current, place)) {
            continue;
        }

        // Changes to one placement must not reach the others that name the same file.
        planned_file *file = add_file(plan, from, place);
        file->is_new = copies || path_is_builtin(file->path) || shares_its_effect(current, place);
        if (copies && plan->count == 1) {
            snprintf(file->path, sizeof file->path, "%.*s.soot", STEM_MAX, stem);
        } else if (file->is_new) {
            find_free_path(file->path, stem, place->source->name, ".soot");
        }
        any_new = any_new || file->is_new;
    }
    return any_new;
}

static void choose_files(save_plan *plan, const editor *from, const char *name) {
    const scene *current = from->playing.scene;
    const bool copies = name || path_is_builtin(current->path);
    const bool is_alone = path_has_extension(current->path, ".soot");

    char stem[FILE_PATH_MAX];
    snprintf(stem, sizeof stem, "%s", name ? name : copies ? current->name : current->path);
    if (path_has_extension(stem, ".scene") || path_has_extension(stem, ".soot")) {
        *strrchr(stem, '.') = '\0';
    }

    if (choose_effects(plan, from, stem, copies) || copies || from->added || from->removed ||
        has_changes(current, NULL)) {
        planned_file *file = add_file(plan, from, NULL);
        file->is_new = copies || is_alone;
        file->origin = is_alone ? NULL : file->origin;
        if (copies) {
            snprintf(file->path, sizeof file->path, "%.*s.scene", STEM_MAX, stem);
        } else if (is_alone) {
            find_free_path(file->path, stem, "", ".scene");
        }
    }
}

static bool open_text(planned_file *file, const scene *current, error *problem) {
    if (file->origin && file->origin->text.bytes) {
        return rewrite_open(&file->text, file->origin->text.bytes, file->origin->text.size,
                            problem);
    }
    if (file->place || file->origin) {
        return fail(problem, SOOT_NOT_FOUND, "cannot read the text that '%s' is made from",
                    file->path);
    }

    // The stage that an effect opened alone stands on.
    char text[256];
    snprintf(text, sizeof text, "format = %d\n\n[object %s]\nshape = plane\n\n[place %s]\n",
             TEXT_FORMAT, current->doc.sections[0].name, current->doc.sections[1].name);
    return rewrite_open(&file->text, text, strlen(text), problem);
}

// A copy may lie in another folder than its origin, and may name other copies. Returns whether
// the name that `param` holds had to change for that.
static bool redirect(const save_plan *plan, const planned_file *file, const scene *current,
                     int index, soot_param *param) {
    char meant[FILE_PATH_MAX], name[FILE_PATH_MAX];
    path_resolve(scene_file_of(current, index), param->value, meant);
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        const bool is_named =
            !file->place && each->effect_path && words_equal(each->source->name, param->section);
        const planned_file *copy = is_named ? file_for(plan, current, each) : NULL;
        if (copy) {
            snprintf(meant, sizeof meant, "%s", copy->path);
        }
    }

    path_resolve(file->path, param->value, name);
    if (strcmp(name, meant) == 0) {
        return false;
    }
    path_relative(file->path, meant, name);
    snprintf(param->value, sizeof param->value, "%.*s", SOOT_VALUE_MAX - 1, name);
    return true;
}

// A [camera] ends the framing, so one that is new must say where the framing had put it.
static bool fixes_camera(const scene *current, const soot_param *param) {
    if (!words_equal(param->kind, "camera") || words_find("position|target", param->key) < 0 ||
        document_find_section(&current->doc, "camera")->line > 0) {
        return false;
    }
    for (int i = 0; i < current->param_count; i++) {
        if (strncmp(current->params[i].path, "camera.", strlen("camera.")) == 0 &&
            scene_param_changed(current, i)) {
            return true;
        }
    }
    return false;
}

static bool write_values(const save_plan *plan, planned_file *file, const scene *current,
                         error *problem) {
    for (int i = 0; i < current->param_count; i++) {
        if (current->params[i].place != file->place) {
            continue;
        }
        soot_param param;
        scene_describe_param(current, i, &param);
        const bool names_file = param.type == SOOT_PATH && !words_equal(param.value, "none");
        if (!(names_file && (redirect(plan, file, current, i, &param) || !file->origin)) &&
            !scene_param_changed(current, i) && !fixes_camera(current, &param)) {
            continue;
        }

        char value[SOOT_VALUE_MAX + 2];
        const char *quote = param.type >= SOOT_NAME ? rewrite_quote_for(param.value) : "";
        snprintf(value, sizeof value, "%s%s%s", quote, param.value, quote);
        if (!rewrite_set(&file->text, param.kind, param.section, param.key, value, problem)) {
            return false;
        }
    }
    return true;
}

static bool write_objects(planned_file *file, const editor *from, error *problem) {
    char name[NAME_MAX_BYTES];
    for (int i = 0; from->removed && words_pick(from->removed, i, name, sizeof name) && name[0];
         i++) {
        if (!rewrite_remove(&file->text, "object", name, problem)) {
            return false;
        }
    }
    return !from->added || rewrite_append(&file->text, from->added, problem);
}

bool save_plan_make(save_plan *plan, const editor *from, const char *name, error *problem) {
    const scene *current = from->playing.scene;
    *plan = (save_plan){.files = calloc((size_t)current->node_count + 1, sizeof(planned_file))};
    if (!plan->files) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    choose_files(plan, from, name);

    for (planned_file *file = plan->files; file < plan->files + plan->count; file++) {
        if (!open_text(file, current, problem) ||
            (!file->place && !write_objects(file, from, problem)) ||
            !write_values(plan, file, current, problem) || !rewrite_finish(&file->text, problem)) {
            return false;
        }
    }
    return true;
}

void save_plan_free(save_plan *old) {
    for (int i = 0; i < old->count; i++) {
        output_abandon(&old->files[i].stream);
        rewrite_free(&old->files[i].text);
    }
    free(old->files);
}
