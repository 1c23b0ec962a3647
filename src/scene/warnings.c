#include "scene/warnings.h"

#include "param/idle.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

typedef struct reporter {
    const scene *scene;
    const node *place; // Whose effect is being looked at; null for the scene itself.
    void (*visit)(void *user, const char *line);
    void *user;
} reporter;

// What is idle at time 0 need not stay so.
static bool is_animated(const scene *current, const node *place, const char *name) {
    for (int i = 0; i < current->doc.count; i++) {
        const scene_param *entry = current->animated[i].entry;
        soot_param param;
        if (entry && entry->place == place) {
            scene_describe_param(current, (int)(entry - current->params), &param);
            if (words_equal(param.section, name)) {
                return true;
            }
        }
    }
    return false;
}

static void report(void *context, const soot_warning *warning) {
    const reporter *to = context;
    if (to->place && is_animated(to->scene, to->place, warning->section)) {
        return;
    }
    error line;
    fail(&line, SOOT_BAD_TEXT, "warning: %s", warning->text);
    fail_at(&line, to->place ? to->place->effect_path : to->scene->path, warning->line);
    to->visit(to->user, line.text);
}

static bool names_trigger(const soot_param *param) {
    return param->type == SOOT_NAME && words_find("trigger|until", param->key) >= 0 &&
           !words_equal(param->value, "none");
}

// A placement fires "start", and "stop" if it has a duration.
static void warn_if_never_fired(reporter *to, const soot_param *param) {
    const document *doc = &to->scene->doc;
    const section *fired = document_find_section(doc, param->value);
    if ((fired && fired->table == &trigger_table) ||
        (to->place && words_find("start|stop", param->value) >= 0)) {
        return;
    }
    suggestion search = suggestion_for(param->value);
    for (const section *each = doc->sections; each < doc->sections + doc->count; each++) {
        if (each->table == &trigger_table) {
            suggestion_consider(&search, each->name);
        }
    }
    error text;
    suggestion_fail(&search, "trigger", &text);
    fail_within(&text,
                "%s.%s waits for ever, as no [trigger] in a scene fires it: ", param->section,
                param->key);
    report(to, &(soot_warning){.section = "", .line = param->line, .text = text.text});
}

static void warn_if_never_heard(const warning_sink *to, const scene *current,
                                const section *trigger) {
    suggestion search = suggestion_for(trigger->name);
    for (int i = 0; i < current->param_count && search.distance != 0; i++) {
        soot_param param;
        const char *key = strrchr(current->params[i].path, '.') + 1;
        if (words_find("trigger|until", key) >= 0) {
            scene_describe_param(current, i, &param);
            suggestion_consider(&search, names_trigger(&param) ? param.value : "stop");
        }
    }
    if (search.distance != 0 && words_find("start|stop", trigger->name) < 0) {
        error text;
        suggestion_fail(&search, "name", &text);
        warn(to, trigger, NULL, "no trigger or until waits for this one: %s", text.text);
    }
}

static void warn_of_node(const warning_sink *to, const node *which) {
    const placement *at = which->at;
    const object_params *object = node_is(which, &object_table) ? which->source->values : NULL;
    const place_params *place = node_is(which, &place_table) ? which->source->values : NULL;
    const int shape = object ? object->shape : -1;
    const idle_rule rules[] = {
        {at->position_keys.count == 1 && at->rotation_keys.count == 1, "loop|trigger",
         "without position_keys or rotation_keys"},
        {object && shape != SOOT_MESH, "file|up", "without 'shape = mesh'"},
        {object && shape != SOOT_BOX && shape != SOOT_CAPSULE, "extent",
         "unless the shape is a box or a capsule"},
        {object && shape != SOOT_SPHERE && shape != SOOT_CAPSULE, "radius",
         "unless the shape is a sphere or a capsule"},
        {shape == SOOT_PLANE, "scale", "on a plane, which has no end"},
        {place && place->count == 1, "spacing|stagger", "without a count"},
    };
    warn_of_idle_keys(to, which->source, rules, COUNT_OF(rules));
    if (place && place->duration == 0 && !to->wants_defaults) {
        warn(to, which->source, "duration", "'%s' can never emit: its duration is 0",
             which->source->name);
    }
}

static void warn_of_force(const warning_sink *to, const scene *current, const section *force) {
    const force_values *own = &((const scene_force_params *)force->values)->force;
    const char *rest = words_equal(own->layers, "all") ? "" : own->layers;
    force_warn(to, force, own);
    for (char name[2 * NAME_MAX_BYTES];
         !to->wants_defaults && words_next(&rest, name, sizeof name);) {
        if (!scene_layer_is_ambiguous(current, NULL, name)) {
            warn(to, force, "layers", "'%s' names the layer '%s', which no effect here has",
                 force->name, name);
        }
    }
}

static void warn_of_section(const warning_sink *to, const scene *current, const section *each) {
    if (each->table == &trigger_table) {
        const trigger_params *params = each->values;
        if (params->time == UNSET && !params->key[0]) {
            warn(to, each, NULL, "'%s' never fires: it has no time and no key", each->name);
        }
        warn_of_idle_keys(to, each, &(idle_rule){params->time == UNSET, "repeat", "without a time"},
                          1);
        warn_if_never_heard(to, current, each);
    } else if (each->table == &scene_force_table) {
        warn_of_force(to, current, each);
    } else if (each->table == &camera_table) {
        const bool is_still =
            current->camera->position_keys.count == 1 && current->camera->target_keys.count == 1;
        warn_of_idle_keys(
            to, each, &(idle_rule){is_still, "loop", "without position_keys or target_keys"}, 1);
    }
}

static bool is_first_of_its_effect(const scene *current, const node *place) {
    const node *first = current->nodes;
    while (!first->effect_path || strcmp(first->effect_path, place->effect_path) != 0) {
        first++;
    }
    return first == place;
}

void scene_each_idle_key(const scene *from, const node *place, const char *name,
                         void (*visit)(void *user, const soot_warning *warning), void *user) {
    if (place) {
        soot_each_idle_key(from->world, place->id, visit, user);
        return;
    }
    const warning_sink sink = {visit, user, true};
    const section *about = document_find_section(&from->doc, name);
    if (!about) {
        return;
    }
    warn_of_section(&sink, from, about);
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        if (each->source == about) {
            warn_of_node(&sink, each);
        }
    }
}

void scene_each_warning(const scene *from, void (*visit)(void *user, const char *line),
                        void *user) {
    reporter to = {.scene = from, .visit = visit, .user = user};
    const warning_sink sink = {report, &to, false};
    for (int i = 0; i < from->doc.count; i++) {
        warn_of_section(&sink, from, &from->doc.sections[i]);
    }
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        to.place = NULL;
        warn_of_node(&sink, each);
        to.place = each;
        if (each->effect_path && is_first_of_its_effect(from, each)) {
            soot_each_warning(from->world, each->id, report, &to);
        }
    }
    for (int i = 0; i < from->param_count; i++) {
        if (words_find("trigger|until", strrchr(from->params[i].path, '.') + 1) >= 0) {
            soot_param param;
            scene_describe_param(from, i, &param);
            to.place = from->params[i].place;
            if (names_trigger(&param) && (!to.place || is_first_of_its_effect(from, to.place))) {
                warn_if_never_fired(&to, &param);
            }
        }
    }
}
