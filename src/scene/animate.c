#include "scene/animate.h"

#include <stdio.h>
#include <string.h>

static const scene_param *find_animated(const scene *from, const animation_params *params,
                                        soot_param *described, error *problem) {
    const int index = scene_find_param(from, params->parameter, problem);
    if (index < 0) {
        return NULL;
    }
    const scene_param *entry = &from->params[index];
    scene_describe_param(from, index, described);
    if ((!entry->place && !entry->in_world) || described->type > SOOT_RANGE) {
        fail(problem, SOOT_BAD_TEXT, "'%s' is not a number in an effect or in [world]",
             entry->path);
        return NULL;
    }
    return entry;
}

bool scene_check_animations(const scene *from, error *problem) {
    for (const section *each = from->doc.sections; each < from->doc.sections + from->doc.count;
         each++) {
        soot_param described;
        if (each->table == &animation_table &&
            !find_animated(from, each->values, &described, problem)) {
            return fail_at(problem, from->path, section_line_of(each, "parameter"));
        }
    }
    return true;
}

static void animate(scene *target, const animation_params *params, double time) {
    soot_param described;
    const scene_param *entry = find_animated(target, params, &described, &(error){0});
    if (!entry) {
        return;
    }
    const double since = fmax(time - params->start, 0);
    const double played = params->repeat == UNSET ? since : fmod(since, params->repeat);
    const float wanted = curve_at(&params->values, (float)(played / params->duration));
    const float number = clampf(described.type == SOOT_INTEGER ? roundf(wanted) : wanted,
                                (float)described.min, (float)described.max);

    char path[PARAM_PATH_MAX], value[SOOT_VALUE_MAX];
    snprintf(path, sizeof path, "%s.%s", described.section, described.key);
    value_format(&(param_row){.type = SOOT_NUMBER, .words = ""}, &number, value);

    // Each copy is asked, since one that was just added does not have the value yet.
    for (int i = 0; i < (entry->place ? entry->place->copy_count : 1); i++) {
        const soot_id owner = entry->place ? entry->place->copies[i] : SOOT_WORLD;
        if (soot_get_param(target->world, owner, entry->index, &described) == SOOT_OK &&
            strcmp(described.value, value) != 0) {
            soot_set(target->world, owner, path, value);
        }
    }
}

void scene_animate(scene *target, double time) {
    for (const section *each = target->doc.sections;
         each < target->doc.sections + target->doc.count; each++) {
        if (each->table == &animation_table) {
            animate(target, each->values, time);
        }
    }
}
