// Gives each placement its effect, in as many copies as it asks for.
#include "scene/grooms.h"
#include "scene/internal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEBIBYTES = 1536
};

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

// Copies share their images and models, but each has its own strands.
static bool load_named_files(scene *target, soot_id copy, const char *path, bool is_first,
                             error *problem) {
    bool has_hair = false;
    soot_layer_info layer = {.size = sizeof layer};
    for (int i = 0; soot_get_layer(target->world, copy, i, &layer) == SOOT_OK; i++) {
        has_hair = has_hair || layer.kind == SOOT_HAIR;
    }

    soot_param param = {.size = sizeof param};
    for (int i = 0;
         (is_first || has_hair) && soot_get_param(target->world, copy, i, &param) == SOOT_OK; i++) {
        if ((param_names_strands(&param) &&
             !scene_give_strands(target, &copy, 1, path, &param, problem)) ||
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

// Known from the first new copy, before the rest take any memory.
static bool check_memory(const scene *from, const node *place, size_t bytes_before, int copies,
                         error *problem) {
    const double each = (double)(scene_info(from).bytes - bytes_before);
    const double mebibytes = ((double)bytes_before + each * copies) / (1 << 20);
    if (mebibytes <= MAX_MEBIBYTES) {
        return true;
    }
    fail(problem, SOOT_OVER_LIMIT,
         "'%s' brings the scene's effects to %.0f MiB, past the limit of %d MiB",
         place->source->name, mebibytes, MAX_MEBIBYTES);
    return fail_at(problem, from->path, section_line_of(place->source, "count"));
}

static void remove_copies(scene *target, const soot_id *copies, int from, int to) {
    for (int i = from; i < to; i++) {
        soot_remove(target->world, copies[i]);
    }
}

// Fills in the copies after those that are `kept`. On failure it leaves none of them in the world.
static bool add_copies(scene *target, const node *place, soot_effect_def def, soot_id *copies,
                       int kept, error *problem) {
    const int count = ((const place_params *)place->source->values)->count;
    const size_t bytes_before = scene_info(target).bytes;
    for (int i = kept; i < count; i++) {
        def.pose = place_copy_pose(place, i);
        const bool added =
            scene_fail_as_world(target, soot_add_effect(target->world, &def, &copies[i]), problem);
        if (added && kept > 0) {
            repeat_changes(target, place, copies[i]);
        }
        if (!added || !load_named_files(target, copies[i], def.name, i == 0, problem) ||
            (i == kept && !check_memory(target, place, bytes_before, count - kept, problem))) {
            remove_copies(target, copies, kept, i + added);
            return false;
        }
    }
    return true;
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

    if (ok && kept > 0) {
        memcpy(copies, place->copies, sizeof *copies * (size_t)kept);
    }
    const soot_effect_def def = {
        .size = sizeof def, .text = text.bytes, .length = text.size, .name = path, .waits = true};
    ok = ok && add_copies(target, place, def, copies, kept, problem);
    file_free(&text);
    if (!ok) {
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
