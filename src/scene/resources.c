#include "scene/resources.h"

#include "param/words.h"
#include "scene/grooms.h"

#include <stdlib.h>
#include <string.h>

typedef enum resource_kind {
    RESOURCE_IMAGE,
    RESOURCE_MODEL,
    RESOURCE_STRANDS
} resource_kind;

static resource_kind kind_of(const resource *loaded) {
    return loaded->picture.pixels          ? RESOURCE_IMAGE
           : loaded->shape.index_count > 0 ? RESOURCE_MODEL
                                           : RESOURCE_STRANDS;
}

const resource *scene_resource(const scene *from, const char *base, const char *name) {
    if (!name[0]) {
        return NULL;
    }
    char path[FILE_PATH_MAX];
    path_resolve(base, name, path);
    const resource *each = from->resources;
    while (each && strcmp(each->path, path) != 0) {
        each = each->next;
    }
    return each;
}

static bool load_resource(scene *target, const char *base, const char *name, resource_kind kind,
                          error *problem) {
    static const char *const names[] = {"an image", "a mesh", "a hair file"};
    const resource *known = scene_resource(target, base, name);
    if (known && kind != kind_of(known)) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not %s", known->path, names[kind]);
    }
    if (known || !name[0] || words_equal(name, "none")) {
        return true;
    }
    char path[FILE_PATH_MAX];
    path_resolve(base, name, path);
    resource *added = calloc(1, sizeof *added + strlen(path) + 1);
    if (!added) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    if ((kind == RESOURCE_MODEL && !model_load(path, &added->shape, problem)) ||
        (kind == RESOURCE_IMAGE && !image_load(path, &added->picture, problem))) {
        free(added);
        return false;
    }
    memcpy(added->path, path, strlen(path) + 1);
    added->serial = ++target->last_serial;
    added->next = target->resources;
    target->resources = added;
    return true;
}

bool scene_load_image(scene *target, const char *base, const char *name, error *problem) {
    return load_resource(target, base, name, RESOURCE_IMAGE, problem);
}

// A hair file is listed with no contents, since the library keeps its strands.
static bool load_strands(scene *target, const char *base, const soot_param *param, error *problem) {
    for (const node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if (each->effect_path == base &&
            !scene_give_strands(target, each->id, base, param, problem)) {
            return false;
        }
    }
    return load_resource(target, base, param->value, RESOURCE_STRANDS, problem);
}

bool scene_load_named(scene *target, const char *base, const soot_param *param, error *problem) {
    if (param_names_strands(param)) {
        return load_strands(target, base, param, problem);
    }
    return param->type != SOOT_PATH ||
           load_resource(target, base, param->value,
                         words_equal(param->key, "mesh") ? RESOURCE_MODEL : RESOURCE_IMAGE,
                         problem);
}

void scene_free_resources(scene *target) {
    while (target->resources) {
        resource *next = target->resources->next;
        image_free(&target->resources->picture);
        model_free(&target->resources->shape);
        free(target->resources);
        target->resources = next;
    }
}
