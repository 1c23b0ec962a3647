// A camera for a scene that has none.
#include "param/words.h"
#include "scene/scene.h"

#include <string.h>

#define WATCH_SECONDS 4.0

enum {
    STEPS_BETWEEN_LOOKS = 6,
    GAS_COST = 400, // Of a substep of one gas particle, in plain particles' steps.

    MAX_PARTICLE_STEPS = 100000000
};

static void include_particle(void *box, const soot_particle *particle) {
    const bounds own =
        bounds_grown((bounds){particle->position, particle->position}, particle->size / 2);
    *(bounds *)box = bounds_union(*(bounds *)box, own);
}

static bounds from_carrier(const scene *from, bounds box) {
    const v3 origin = from->camera_carrier ? from->camera_carrier->pose.position : v3_all(0);
    return (bounds){v3_sub(box.low, origin), v3_sub(box.high, origin)};
}

// Beams, and quads that are wide or turn about a pivot, reach well beyond their particles.
static bounds include_forms(const scene *from, const node *place, int copy, bounds box) {
    bounds own;
    return place->has_wide_forms &&
                   soot_get_bounds(from->world, place->copies[copy], &own.low, &own.high) == SOOT_OK
               ? bounds_union(box, own)
               : box;
}

static bool has_wide_forms(const scene *from, const node *place) {
    soot_param param = {.size = sizeof param};
    for (int i = 0; place->copies && soot_get_param(from->world, place->id, i, &param) == SOOT_OK;
         i++) {
        if (words_equal(param.kind, "particles") &&
            words_find("form|aspect|pivot", param.key) >= 0 &&
            strcmp(param.value, param.default_value) != 0) {
            return true;
        }
    }
    return false;
}

// As the camera sees them, which may be carried along.
static bounds include_effects(const scene *from, bounds box) {
    bounds now = bounds_empty();
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        for (int copy = 0; copy < each->copy_count; copy++) {
            int layer = 0;
            while (soot_each_particle(from->world, each->copies[copy], layer, include_particle,
                                      &now) == SOOT_OK) {
                layer++;
            }
            now = include_forms(from, each, copy, now);
        }
    }
    return bounds_union(box, from_carrier(from, now));
}

// Watches the effects for a few seconds, or less if that would hold up the start.
static bounds measure_scene(scene *target) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        each->has_wide_forms = has_wide_forms(target, each);
    }
    bounds box = include_effects(target, bounds_empty());
    size_t work = 0;
    for (bool done = false; !done;) {
        soot_step(target->world);
        const soot_world_info info = scene_info(target);
        work += info.particles;
        done = info.time >= WATCH_SECONDS || work + GAS_COST * info.gas_work >= MAX_PARTICLE_STEPS;
        if (done || info.steps % STEPS_BETWEEN_LOOKS == 0) {
            box = include_effects(target, box);
        }
    }
    scene_restart(target);

    for (const node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        const object_params *params = each->source->values;
        if (node_is(each, &object_table) && params->visible && params->shape != SOOT_PLANE) {
            const transform frame = node_transform(each, 1);
            box =
                bounds_union(box, from_carrier(target, transform_bounds(&frame, each->shape.box)));
        }
    }
    return box;
}

bool scene_needs_framing(const scene *from) {
    return from->frames_itself &&
           !(from->is_framed && words_equal(from->framed_on, from->camera->on));
}

void scene_adopt_framing(scene *target, const camera_params *framed) {
    if (target->frames_itself) {
        target->camera->position = framed->position;
        target->camera->target = framed->target;
        memcpy(target->framed_on, framed->on, sizeof target->framed_on);
        target->is_framed = true;
    }
}

void scene_frame_effects(scene *target) {
    if (!scene_needs_framing(target)) {
        return;
    }
    scene_adopt_framing(target, target->camera);
    const bounds box = measure_scene(target);
    const v3 half = v3_scale(v3_sub(box.high, box.low), 0.5f);
    if (!(half.x >= 0 && v3_length(half) < 1e5f)) {
        return;
    }
    const float tangent = tanf(target->camera->fov * PI / 360);
    const float distance = maxf(1.15f * maxf(half.y, 0.7f * half.x) / tangent + half.z, 0.05f);
    target->camera->target = v3_add(box.low, half);
    target->camera->position = v3_add(target->camera->target, (v3){0, 0.12f * distance, distance});
}
