// The images and models that effects and the stage name. Each is loaded once.
#include "param/words.h"
#include "scene/internal.h"

#include <stdlib.h>
#include <string.h>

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

static bool load_resource(scene *target, const char *base, const char *name, bool is_model,
                          error *problem) {
    const resource *known = scene_resource(target, base, name);
    if (known && is_model != (known->shape.index_count > 0)) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not %s", known->path,
                    is_model ? "a mesh" : "an image");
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
    if (!(is_model ? model_load(path, &added->shape, problem)
                   : image_load(path, &added->picture, problem))) {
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
    return load_resource(target, base, name, false, problem);
}

bool scene_load_named(scene *target, const char *base, const soot_param *param, error *problem) {
    return param->type != SOOT_PATH ||
           load_resource(target, base, param->value, words_equal(param->key, "mesh"), problem);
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
