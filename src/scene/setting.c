// Sets any of a scene's parameters, and remakes what follows from it.
#include "param/words.h"
#include "scene/animate.h"
#include "scene/motion.h"
#include "scene/objects.h"
#include "scene/param_paths.h"
#include "scene/places.h"
#include "scene/resources.h"
#include "scene/triggers.h"

#include <string.h>

static bool accept_node_change(scene *target, node *changed, const char *key, error *problem) {
    if (node_is(changed, &place_table) && words_find("scale|time_scale|tint", key) >= 0) {
        return scene_restyle_place(target, changed, problem);
    }
    if (words_find("shape|file|scale|up|extent|radius|collide|effect|count|inputs|target", key) <
        0) {
        return true;
    }
    if (node_is(changed, &object_table)) {
        const object_params *params = changed->source->values;
        return (params->shape == SOOT_MESH && words_find("extent|radius", key) >= 0) ||
               scene_build_object(target, changed, problem);
    }
    return !node_is(changed, &place_table) ||
           (scene_build_place(target, changed, words_find("inputs|target", key) < 0, problem) &&
            (!words_equal(key, "effect") || scene_list_params(target, problem)));
}

static bool accept_stage_change(void *user, param_ref changed, error *problem) {
    scene *target = user;
    if (changed.owner->table == &stage_table) {
        return scene_load_image(target, target->path, target->stage->panorama, problem);
    }
    if (changed.owner->table == &trigger_table) {
        return scene_check_triggers(target, problem);
    }
    if (changed.owner->table == &animation_table) {
        return scene_link_animations(target, problem);
    }
    if (!scene_link_nodes(target, problem)) {
        return false;
    }
    if (changed.owner->table == &camera_table) {
        target->frames_itself = target->frames_itself && changed.row->type != SOOT_VECTOR;
        return true;
    }
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if (each->source == changed.owner &&
            !accept_node_change(target, each, changed.row->key, problem)) {
            return false;
        }
    }
    scene_place_nodes(target);
    return true;
}

static bool set_in_owner(scene *target, scene_param entry, const soot_param *before,
                         const char *value, error *problem) {
    if (entry.in_world) {
        return scene_fail_as_world(target, soot_set(target->world, SOOT_WORLD, entry.path, value),
                                   problem);
    }
    if (!entry.place) {
        const bool ok =
            document_set(&target->doc, entry.path, value, accept_stage_change, target, problem);
        // A refused value may have reached some of what follows from it.
        scene_link_nodes(target, &(error){0});
        scene_link_animations(target, &(error){0});
        for (const node *each = target->nodes; !ok && each < target->nodes + target->node_count;
             each++) {
            if (each->effect_path) {
                scene_restyle_place(target, each, &(error){0});
            }
        }
        return ok;
    }

    const size_t bytes_before = scene_info(target).bytes;
    if (!scene_set_in_effect(target, &entry, value, problem)) {
        return false;
    }
    soot_param now;
    scene_describe_entry(target, &entry, &now);
    const size_t bytes = scene_info(target).bytes;
    if ((bytes <= bytes_before || scene_may_hold(entry.place, (double)bytes, problem)) &&
        scene_load_named(target, entry.place->id, entry.place->effect_path, &now, problem) &&
        (!words_equal(now.kind, "panel") || scene_featured_params(target, NULL, 0, problem) >= 0)) {
        return true;
    }
    scene_set_in_effect(target, &entry, before->value, &(error){0});
    return false;
}

bool scene_set(scene *target, const char *path, const char *value, error *problem) {
    const int index = scene_find_param(target, path, problem);
    if (index < 0) {
        return false;
    }
    scene_mute(target, index, false);
    scene_param *entry = &target->params[index];
    soot_param param;
    scene_describe_entry(target, entry, &param);
    if (!entry->original) {
        entry->original = strdup(param.value);
    }
    return set_in_owner(target, *entry, &param, value, problem);
}
