// Gives each placement its effect, in as many copies as it asks for.
#include "scene/grooms.h"
#include "scene/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN_TURN 0.38196601f

// A sunflower's spiral: even at any count, and adding copies moves none.
soot_pose place_copy_pose(const node *place, int copy) {
    const place_params *params = place->source->values;
    const transform frame = transform_from_pose(place->pose);
    const float out = params->spacing * sqrtf((float)copy / PI), around = GOLDEN_TURN * (float)copy;
    return (soot_pose){
        transform_point(&frame, (v3){out * sin_turns(around), 0, -out * cos_turns(around)}),
        place->pose.rotation};
}

bool scene_find_effect(const scene *from, soot_id effect, effect_cursor *at) {
    for (int nodes_left = from->node_count; nodes_left >= 0 && from->node_count > 0; nodes_left--) {
        for (const node *place = &from->nodes[at->node]; at->copy < place->copy_count; at->copy++) {
            if (place->copies[at->copy] == effect) {
                return true;
            }
        }
        *at = (effect_cursor){(at->node + 1) % from->node_count, 0};
    }
    return false;
}

static bool read_text(const scene *from, const node *place, char path[FILE_PATH_MAX],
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

static bool load_named_files(scene *target, const soot_id *copies, int count, const char *path,
                             error *problem) {
    soot_param param = {.size = sizeof param};
    for (int i = 0; count > 0 && soot_get_param(target->world, copies[0], i, &param) == SOOT_OK;
         i++) {
        if ((param_names_strands(&param) &&
             !scene_give_strands(target, copies, count, path, &param, problem)) ||
            !scene_load_named(target, path, &param, problem)) {
            return fail_at(problem, path, param.line);
        }
    }
    return true;
}

// A new copy takes on the changes that have been made to the others.
static void repeat_changes(scene *target, const node *place, soot_id copy) {
    for (int i = 0; i < target->param_count; i++) {
        if (target->params[i].place == place && target->params[i].original) {
            soot_param param;
            char path[PARAM_PATH_MAX];
            scene_describe_param(target, i, &param);
            snprintf(path, sizeof path, "%s.%s", param.section, param.key);
            soot_set(target->world, copy, path, param.value);
        }
    }
}

static void remove_copies(scene *target, const soot_id *copies, int from, int to) {
    for (int i = from; i < to; i++) {
        soot_remove(target->world, copies[i]);
    }
}

bool scene_build_place(scene *target, node *place, error *problem) {
    const int count = ((const place_params *)place->source->values)->count;
    char path[FILE_PATH_MAX];
    file_data text = {0};
    if (!read_text(target, place, path, &text, problem)) {
        return false;
    }
    const bool same_effect = place->effect_path && strcmp(place->effect_path, path) == 0;
    const int kept = same_effect ? mini(place->copy_count, count) : 0;
    soot_id *copies = calloc((size_t)count, sizeof *copies);
    char *kept_path = strdup(path);
    bool ok = copies && kept_path;
    if (!ok) {
        fail_plainly(problem, SOOT_NO_MEMORY);
    }

    int made = 0;
    for (; ok && made < count; made += ok) {
        if (made < kept) {
            copies[made] = place->copies[made];
            continue;
        }
        const soot_effect_def def = {.size = sizeof def,
                                     .text = text.bytes,
                                     .length = text.size,
                                     .name = path,
                                     .pose = place_copy_pose(place, made),
                                     .waits = true};
        ok = scene_fail_as_world(target, soot_add_effect(target->world, &def, &copies[made]),
                                 problem);
        if (ok && same_effect) {
            repeat_changes(target, place, copies[made]);
        }
    }
    file_free(&text);
    if (!ok || !load_named_files(target, copies + kept, count - kept, path, problem)) {
        remove_copies(target, copies, kept, made);
        free(copies);
        free(kept_path);
        return false;
    }

    for (int i = kept; place->running && i < count; i++) {
        soot_trigger(target->world, copies[i], "start");
    }
    remove_copies(target, place->copies, kept, place->copy_count);
    free(place->copies);
    free(place->effect_path);
    place->copies = copies;
    place->copy_count = count;
    place->id = copies[0];
    place->effect_path = kept_path;
    return true;
}
