// Gives each object its model and collider, and each placement its effect and images.
#include "param/words.h"
#include "scene/internal.h"

#include <stdlib.h>
#include <string.h>

static const image *find_image(const scene *from, const char *path) {
    for (const cached_image *each = from->images; each; each = each->next) {
        if (strcmp(each->path, path) == 0) {
            return &each->picture;
        }
    }
    return NULL;
}

bool scene_load_image(scene *target, const char *base, const char *name, error *problem) {
    char path[FILE_PATH_MAX];
    path_resolve(base, name, path);
    if (!name[0] || words_equal(name, "none") || find_image(target, path)) {
        return true;
    }
    cached_image *added = calloc(1, sizeof *added + strlen(path) + 1);
    if (!added) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    if (!image_load(path, &added->picture, problem)) {
        free(added);
        return false;
    }
    memcpy(added->path, path, strlen(path) + 1);
    added->next = target->images;
    target->images = added;
    return true;
}

const image *scene_image(const scene *from, soot_id effect, const char *name) {
    if (!name[0]) {
        return NULL;
    }
    const char *base = from->path;
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        base = each->effect_path && each->id == effect ? each->effect_path : base;
    }
    char path[FILE_PATH_MAX];
    path_resolve(base, name, path);
    return find_image(from, path);
}

static v3 with_y_up(v3 v, int up) {
    return up == UP_Z ? (v3){v.x, v.z, -v.y} : up == UP_X ? (v3){-v.y, v.x, v.z} : v;
}

static bool load_shape(const scene *from, const object_params *params, model *shape,
                       error *problem) {
    if (params->shape != SOOT_MESH && params->file[0]) {
        return fail(problem, SOOT_BAD_TEXT, "a file needs 'shape = mesh'");
    }
    if (params->shape != SOOT_MESH) {
        return model_make_shape((soot_shape)params->shape, v3_scale(params->extent, params->scale),
                                params->radius * params->scale, shape, problem);
    }
    if (!params->file[0]) {
        return fail(problem, SOOT_BAD_TEXT, "a mesh needs a file");
    }
    char path[FILE_PATH_MAX];
    path_resolve(from->path, params->file, path);
    if (!model_load(path, shape, problem)) {
        return false;
    }
    for (model_vertex *each = shape->vertices; each < shape->vertices + shape->vertex_count;
         each++) {
        each->position = v3_scale(with_y_up(each->position, params->up), params->scale);
        each->normal = with_y_up(each->normal, params->up);
    }
    model_find_bounds(shape);
    return true;
}

static bool add_collider(scene *target, const node *object, const model *shape, soot_id *id,
                         error *problem) {
    const object_params *params = object->source->values;
    v3 *positions = malloc(sizeof(v3) * (shape->vertex_count + 1));
    if (!positions) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        positions[i] = shape->vertices[i].position;
    }
    const soot_collider_def def = {
        .size = sizeof def,
        .shape = (soot_shape)params->shape,
        .pose = object->pose,
        .extent = v3_scale(params->extent, params->scale),
        .radius = params->radius * params->scale,
        .vertices = positions,
        .vertex_count = shape->vertex_count,
        .indices = shape->indices,
        .triangle_count = shape->index_count / 3,
    };
    const soot_result result = soot_add_collider(target->world, &def, id);
    free(positions);
    return scene_fail_as_world(target, result, problem);
}

static void replace_id(scene *target, node *owner, soot_id id) {
    if (owner->id) {
        soot_remove(target->world, owner->id);
    }
    owner->id = id;
}

bool scene_build_object(scene *target, node *object, error *problem) {
    const object_params *params = object->source->values;
    model shape = {0};
    soot_id id = 0;
    if (!load_shape(target, params, &shape, problem) ||
        (params->collide && !add_collider(target, object, &shape, &id, problem))) {
        model_free(&shape);
        return fail_at(problem, target->path, section_line_of(object->source, "file"));
    }
    replace_id(target, object, id);
    model_free(&object->shape);
    object->shape = shape;
    object->serial = ++target->last_serial;
    return true;
}

static bool load_named_files(scene *target, soot_id effect, const char *path, error *problem) {
    soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(target->world, effect, i, &param) == SOOT_OK; i++) {
        if (param.type == SOOT_PATH && !scene_load_image(target, path, param.value, problem)) {
            return fail_at(problem, path, param.line);
        }
    }
    return true;
}

static bool read_effect_text(const scene *from, const node *place, char path[FILE_PATH_MAX],
                             file_data *text, error *problem) {
    const place_params *params = place->source->values;
    path_resolve(from->path, params->effect, path);
    if (params->effect[0]
            ? file_read(path, TEXT_MAX_BYTES, text, problem)
            : fail(problem, SOOT_BAD_TEXT, "[place %s] needs an effect", place->source->name)) {
        return true;
    }
    const int line = section_line_of(place->source, "effect");
    return line > 0 && fail_at(problem, from->path, line);
}

bool scene_build_place(scene *target, node *place, error *problem) {
    char path[FILE_PATH_MAX];
    file_data text = {0};
    if (!read_effect_text(target, place, path, &text, problem)) {
        return false;
    }
    const soot_effect_def def = {.size = sizeof def,
                                 .text = text.bytes,
                                 .length = text.size,
                                 .name = path,
                                 .pose = place->pose};
    soot_id id = 0;
    const soot_result result = soot_add_effect(target->world, &def, &id);
    file_free(&text);
    if (!scene_fail_as_world(target, result, problem)) {
        return false;
    }

    char *kept_path = strdup(path);
    if (!(kept_path ? load_named_files(target, id, path, problem)
                    : fail_plainly(problem, SOOT_NO_MEMORY))) {
        soot_remove(target->world, id);
        free(kept_path);
        return false;
    }
    replace_id(target, place, id);
    free(place->effect_path);
    place->effect_path = kept_path;
    return true;
}
