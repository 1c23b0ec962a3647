#include "scene/places.h"

#include "param/number.h"
#include "param/words.h"
#include "scene/resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_MEBIBYTES = 1536
};

#define GOLDEN_TURN 0.38196601f

// A sunflower's spiral: even at any count, and adding copies moves none.
v3 place_copy_offset(const node *place, int copy) {
    const place_params *params = place->source->values;
    const float out = params->spacing * sqrtf((float)copy / PI), around = GOLDEN_TURN * (float)copy;
    return (v3){out * sin_turns(around), 0, -out * cos_turns(around)};
}

soot_pose place_copy_pose(const node *place, int copy) {
    const transform frame = transform_from_pose(place->pose);
    return (soot_pose){transform_point(&frame, place_copy_offset(place, copy)),
                       place->pose.rotation};
}

bool scene_read_text(const scene *from, const char *place, const char *path, file_data *text,
                     error *problem) {
    *text = (file_data){0};
    text->bytes = from->texts ? from->texts->find(from->texts->user, place, &text->size) : NULL;
    return text->bytes || file_read(path, TEXT_MAX_BYTES, text, problem);
}

static bool read_text(const scene *from, const node *place, const char *path, file_data *text,
                      error *problem) {
    const place_params *params = place->source->values;
    if (params->effect[0]
            ? scene_read_text(from, place->source->name, path, text, problem)
            : fail(problem, SOOT_BAD_TEXT, "[place %s] needs an effect", place->source->name)) {
        return true;
    }
    const int line = section_line_of(place->source, "effect");
    return line > 0 && fail_at(problem, from->path, line);
}

static bool load_named_files(scene *target, soot_id asset, const char *path, error *problem) {
    soot_param param = {.size = sizeof param};
    for (int i = 0; soot_get_param(target->world, asset, i, &param) == SOOT_OK; i++) {
        if (!scene_load_named(target, asset, path, &param, problem)) {
            return fail_at(problem, path, param.line);
        }
    }
    return true;
}

// Returns 0 on failure.
static soot_id load_asset(scene *target, const node *place, const char *path, error *problem) {
    file_data text = {0};
    soot_id asset = 0;
    if (read_text(target, place, path, &text, problem)) {
        const soot_asset_def def = {
            .size = sizeof def, .text = text.bytes, .length = text.size, .name = path};
        scene_fail_as_world(target, soot_load(target->world, &def, &asset), problem);
    }
    file_free(&text);
    if (asset && !load_named_files(target, asset, path, problem)) {
        soot_remove(target->world, asset);
        return 0;
    }
    return asset;
}

bool scene_may_hold(const node *place, double bytes, error *problem) {
    return bytes / (1 << 20) <= MAX_MEBIBYTES ||
           fail(problem, SOOT_OVER_LIMIT,
                "'%s' brings the scene's effects to %.0f MiB, past the limit of %d MiB",
                place->source->name, bytes / (1 << 20), MAX_MEBIBYTES);
}

// Known from the first few copies, before the rest take any memory.
static bool check_memory(const scene *from, const node *place, size_t bytes_before, int made,
                         int wanted, error *problem) {
    const double each = ((double)scene_info(from).bytes - (double)bytes_before) / made;
    return each <= 0 || scene_may_hold(place, (double)bytes_before + each * wanted, problem) ||
           fail_at(problem, from->path, section_line_of(place->source, "count"));
}

static void remove_copies(scene *target, const soot_id *copies, int from, int to) {
    for (int i = to - 1; i >= from; i--) {
        soot_remove(target->world, copies[i]);
    }
}

// By its place in the file, so that a scene which was changed runs as one that was opened so.
static uint32_t seed_of_copy(const node *place, int copy) {
    return ~((uint32_t)place->place_number * MAX_COPIES + (uint32_t)copy);
}

static bool give_inputs(scene *target, const node *place, soot_id copy, error *problem) {
    const char *rest = ((const place_params *)place->source->values)->inputs;
    char name[2 * NAME_MAX_BYTES], text[NUMBER_TEXT_MAX];
    bool ok = true;
    while (ok && words_next(&rest, name, sizeof name)) {
        double value = 0;
        ok = (words_next(&rest, text, sizeof text) && number_parse(text, &value) && value >= 0 &&
              value <= 1000) ||
             fail(problem, SOOT_BAD_TEXT, "the input '%s' needs a number from 0 to 1000 after it",
                  name);
        ok = ok && scene_fail_as_world(
                       target, soot_set_input(target->world, copy, name, (float)value), problem);
    }
    return ok || fail_at(problem, target->path, section_line_of(place->source, "inputs"));
}

// Fills in the copies after those that are `kept`. On failure it leaves none of them in the world.
static bool add_copies(scene *target, const node *place, soot_id asset, soot_id *copies, int kept,
                       error *problem) {
    const place_params *params = place->source->values;
    soot_play_def def = {.size = sizeof def,
                         .scale = params->scale,
                         .time_scale = params->time_scale,
                         .seed = seed_of_copy(place, kept),
                         .waits = true,
                         .stays = true};
    size_t bytes_before = 0;
    for (int i = kept; i < params->count; i++, def.seed--) {
        // The asset came with room for its first.
        bytes_before = i == maxi(kept, 1) ? scene_info(target).bytes : bytes_before;
        def.pose = place_copy_pose(place, i);
        const bool added =
            scene_fail_as_world(target, soot_play(target->world, asset, &def, &copies[i]),
                                problem) ||
            fail_at(problem, target->path, section_line_of(place->source, "scale"));
        const int made = i + 1 - maxi(kept, 1);
        if (!added || !give_inputs(target, place, copies[i], problem) ||
            (made > 0 && (made & (made - 1)) == 0 &&
             !check_memory(target, place, bytes_before, made, params->count - maxi(kept, 1),
                           problem))) {
            remove_copies(target, copies, kept, i + added);
            return false;
        }
        soot_set_tint(target->world, copies[i], params->tint.channel);
    }
    return true;
}

bool scene_restyle_place(scene *target, const node *place, error *problem) {
    const place_params *params = place->source->values;
    for (int i = 0; i < place->copy_count; i++) {
        if (!scene_fail_as_world(
                target, soot_set_scale(target->world, place->copies[i], params->scale), problem)) {
            return false;
        }
        soot_set_time_scale(target->world, place->copies[i], params->time_scale);
        soot_set_tint(target->world, place->copies[i], params->tint.channel);
    }
    return true;
}

bool scene_build_place(scene *target, node *place, bool keeps_copies, error *problem) {
    const place_params *params = place->source->values;
    char path[FILE_PATH_MAX];
    path_resolve(target->path, params->effect, path);
    const bool same_effect = place->effect_path && strcmp(place->effect_path, path) == 0;
    const soot_id asset = same_effect ? place->id : load_asset(target, place, path, problem);
    if (!asset) {
        return false;
    }

    const int kept = same_effect && keeps_copies ? mini(place->copy_count, params->count) : 0;
    soot_id *copies = calloc((size_t)params->count, sizeof *copies);
    char *kept_path = strdup(path);
    if (copies && kept > 0) {
        memcpy(copies, place->copies, sizeof *copies * (size_t)kept);
    }
    if (!copies || !kept_path) {
        fail_plainly(problem, SOOT_NO_MEMORY);
    }
    if (!copies || !kept_path || !add_copies(target, place, asset, copies, kept, problem)) {
        free(copies);
        free(kept_path);
        if (!same_effect) {
            soot_remove(target->world, asset);
        }
        return false;
    }

    for (int i = kept; place->running && i < params->count; i++) {
        soot_trigger(target->world, copies[i], "start");
    }
    remove_copies(target, place->copies, kept, place->copy_count);
    if (!same_effect && place->id) {
        soot_remove(target->world, place->id);
    }
    free(place->copies);
    free(place->effect_path);
    place->copies = copies;
    place->copy_count = params->count;
    place->id = asset;
    place->effect_path = kept_path;
    return true;
}
