#include "scene/animate.h"

#include <stdlib.h>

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

bool scene_link_animations(scene *target, error *problem) {
    const document *doc = &target->doc;
    target->animated =
        target->animated ? target->animated : calloc((size_t)doc->count, sizeof *target->animated);
    if (!target->animated) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    bool ok = true;
    for (int i = doc->count - 1; i >= 0; i--) {
        const section *each = &doc->sections[i];
        soot_param described;
        const scene_param *entry = each->table == &animation_table
                                       ? find_animated(target, each->values, &described, problem)
                                       : NULL;
        target->animated[i] = (animated_param){0};
        if (entry) {
            target->animated[i] = (animated_param){entry,
                                                   {(float)described.min, (float)described.max},
                                                   described.type == SOOT_INTEGER};
        } else if (each->table == &animation_table) {
            ok = fail_at(problem, target->path, section_line_of(each, "parameter"));
        }
    }
    return ok;
}

static void animate(scene *target, const animation_params *params, const animated_param *linked,
                    double time) {
    const double since = fmax(time - params->start, 0);
    const double played = params->repeat == UNSET ? since : fmod(since, params->repeat);
    const float wanted = curve_at(&params->values, (float)(played / params->duration));
    const float number =
        clampf(linked->is_whole ? roundf(wanted) : wanted, linked->limits.low, linked->limits.high);
    const scene_param *entry = linked->entry;
    soot_set_numbers(target->world, entry->place ? entry->place->id : SOOT_WORLD, entry->index,
                     &number, 1);
}

void scene_animate(scene *target, double time) {
    for (int i = 0; i < target->doc.count; i++) {
        if (target->animated[i].entry) {
            animate(target, target->doc.sections[i].values, &target->animated[i], time);
        }
    }
}
