#include "scene/objects.h"

#include <stdlib.h>

static bool load_shape(const scene *from, const object_params *params, model *shape,
                       error *problem) {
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
        each->position = v3_scale(v3_with_y_up(each->position, params->up), params->scale);
        each->normal = v3_with_y_up(each->normal, params->up);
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

// The world keeps colliders in slots, the lowest free one first, and their order shows in the
// results. So that a changed scene runs as it will when saved and opened again, those from `first`
// up to `end` are made anew.
static void restore_order(scene *target, node *first, const node *end) {
    for (node *each = first; each < end; each++) {
        if (node_is(each, &object_table) && each->id) {
            soot_remove(target->world, each->id);
        }
    }
    for (node *each = first; each < end; each++) {
        if (node_is(each, &object_table) && each->id &&
            !add_collider(target, each, &each->shape, &each->id, &(error){0})) {
            each->id = 0;
        }
    }
}

bool scene_build_object(scene *target, node *object, error *problem) {
    const object_params *params = object->source->values;
    const bool is_change = object->serial != 0, collided = object->id != 0;

    model shape = {0};
    soot_id id = 0;
    if (!load_shape(target, params, &shape, problem) ||
        (params->collide && !add_collider(target, object, &shape, &id, problem))) {
        model_free(&shape);
        return fail_at(problem, target->path, section_line_of(object->source, "file"));
    }
    if (collided) {
        soot_remove(target->world, object->id);
    }
    object->id = id;
    model_free(&object->shape);
    object->shape = shape;
    object->serial = ++target->last_serial;

    if (is_change) {
        const bool keeps_its_slot = collided == params->collide;
        restore_order(target, object,
                      keeps_its_slot ? object + 1 : target->nodes + target->node_count);
    }
    return true;
}
