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

static bool give_surface(scene *target, soot_id asset, const char *layer, const model *shape,
                         error *problem) {
    v3 *vertices = calloc(2 * (size_t)shape->vertex_count, sizeof *vertices);
    if (!vertices) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (size_t i = 0; i < shape->vertex_count; i++) {
        vertices[i] = shape->vertices[i].position;
        vertices[shape->vertex_count + i] = shape->vertices[i].normal;
    }
    const soot_surface_def def = {.size = sizeof def,
                                  .vertices = vertices,
                                  .normals = vertices + shape->vertex_count,
                                  .vertex_count = shape->vertex_count,
                                  .indices = shape->indices,
                                  .triangle_count = shape->index_count / 3};
    const bool ok =
        scene_fail_as_world(target, soot_set_surface(target->world, asset, layer, &def), problem);
    free(vertices);
    return ok;
}

// A hair file is listed with no contents, since the library keeps its strands.
bool scene_load_named(scene *target, soot_id asset, const char *base, const soot_param *param,
                      error *problem) {
    if (param->type != SOOT_PATH || words_equal(param->value, "none")) {
        return true;
    }
    if (param_names_strands(param)) {
        return scene_give_strands(target, asset, base, param, problem) &&
               load_resource(target, base, param->value, RESOURCE_STRANDS, problem);
    }
    const bool is_shape = words_equal(param->key, "shape_file");
    return load_resource(target, base, param->value,
                         is_shape || words_equal(param->key, "mesh") ? RESOURCE_MODEL
                                                                     : RESOURCE_IMAGE,
                         problem) &&
           (!is_shape || give_surface(target, asset, param->section,
                                      &scene_resource(target, base, param->value)->shape, problem));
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
