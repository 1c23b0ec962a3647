#include "scene/triggers.h"

#include "param/words.h"
#include "scene/animate.h"

static void trigger_copies(scene *target, const node *place, const char *name) {
    for (int i = 0; i < place->copy_count; i++) {
        soot_trigger(target->world, place->copies[i], name);
    }
}

void scene_trigger(scene *target, const char *name) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if (each->running) {
            trigger_copies(target, each, name);
        }
        if (words_equal(each->at->trigger, name)) {
            each->playing = !each->playing;
        }
    }
}

// Even at any count, and unrelated to the spiral that the copies stand on.
static double delay_of_copy(const place_params *params, int copy) {
    return params->stagger * fmod(copy * 0.754877666, 1);
}

// How many times something has fallen due, so long after the first.
static double times_due(double since, float repeat) {
    return since < 0 ? 0 : repeat == UNSET ? 1 : floor(since / repeat) + 1;
}

static void start_copies(scene *target, node *place, double since) {
    const place_params *params = place->source->values;
    for (int i = 0; i < place->copy_count; i++) {
        const double delay = delay_of_copy(params, i);
        if (times_due(since - delay, params->repeat) >
            times_due(place->started_until - delay, params->repeat)) {
            soot_trigger(target->world, place->copies[i], "start");
        }
    }
    place->started_until = since;
}

void scene_run_places(scene *target, double time) {
    for (node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        if (!node_is(each, &place_table)) {
            continue;
        }
        const place_params *params = each->source->values;
        const double since = time + TIME_TOLERANCE - params->start;
        const bool due = since >= 0 && (params->duration == UNSET || since < params->duration);
        if (due != each->running) {
            each->running = due;
            each->started_until = -1;
            if (!due) {
                trigger_copies(target, each, "stop");
            }
        }
        if (due && (each->started_until < params->stagger || params->repeat != UNSET)) {
            start_copies(target, each, since);
        }
    }
}

static double times_fired(const trigger_params *params, double time) {
    return params->time == UNSET ? 0
                                 : times_due(time + TIME_TOLERANCE - params->time, params->repeat);
}

void scene_fire_timeline(scene *target, double time) {
    scene_animate(target, time);
    scene_run_places(target, time);
    for (const section *each = target->doc.sections;
         each < target->doc.sections + target->doc.count; each++) {
        if (each->table == &trigger_table &&
            times_fired(each->values, time) > times_fired(each->values, target->fired_until)) {
            scene_trigger(target, each->name);
        }
    }
    target->fired_until = time;
}

bool scene_check_triggers(const scene *from, error *problem) {
    // The window's table of keys, in app/window/keys.c, leaves these free.
    static const char free_keys[] = "F|I|M|O|P|U|X|Y|Z";
    for (const section *each = from->doc.sections; each < from->doc.sections + from->doc.count;
         each++) {
        const trigger_params *params = each->values;
        if (each->table == &trigger_table && params->key[0] &&
            words_find(free_keys, params->key) < 0) {
            fail(problem, SOOT_BAD_TEXT, "key must be one of %s, not '%s'; the others are in use",
                 free_keys, params->key);
            return fail_at(problem, from->path, section_line_of(each, "key"));
        }
    }
    return true;
}
