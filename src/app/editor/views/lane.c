#include "app/editor/views/lane.h"

#include "param/words.h"

bool lane_exists(const outline_item *item) {
    return words_find("particles|place|trigger|animate", item->kind) >= 0;
}

static void wait_for_trigger(lane *own, const scene *current, int param) {
    const soot_param name = sibling_read(current, param, "trigger");
    const section *trigger = document_find_section(&current->doc, name.value);
    const float time = trigger && trigger->table == &trigger_table
                           ? ((const trigger_params *)trigger->values)->time
                           : UNSET;
    own->origin = time != UNSET ? time : own->origin;
    own->waits = (time == UNSET && words_find("none|start", name.value) < 0) ||
                 sibling_is(current, param, "when", "host");
}

static void follow_parent(lane *own, const lane *parent, const scene *current, int param) {
    const soot_param when = sibling_read(current, param, "when");
    const bool is_auto = words_equal(when.value, "auto");
    const bool is_path = words_equal(when.value, "path") || (is_auto && own->has_bar);
    const bool is_last = !is_path && (is_auto || words_find("death|contact", when.value) >= 0);
    own->origin = parent->origin + parent->scale * (parent->start + (is_last ? parent->life : 0));
    own->waits = parent->waits;
    own->has_bar = is_path && own->has_bar;
    own->has_burst = !is_path && own->has_burst;
    own->repeat = UNSET;
    own->repeat_key = NULL;
    if (!is_path && !words_equal(when.value, "age")) {
        own->start = 0;
        own->start_key = NULL;
    }
    if (own->duration == UNSET) {
        own->duration = maxf(parent->life - own->start, 0);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as layers are nested, which is limited.
lane lane_of(const outline *tree, const scene *current, int item) {
    const outline_item *about = &tree->items[item];
    const int param = about->param;
    const bool is_trigger = words_equal(about->kind, "trigger");
    lane own = {.scale = 1,
                .start_key = is_trigger ? "time" : "start",
                .duration_key = is_trigger ? NULL : "duration",
                .repeat_key = "repeat",
                .duration = sibling_number(current, param, "duration"),
                .repeat = sibling_number(current, param, "repeat"),
                .has_bar = !is_trigger,
                .has_burst = is_trigger};
    own.start = sibling_number(current, param, own.start_key);
    own.waits = own.start == UNSET;
    own.start = maxf(own.start, 0);

    const node *place = current->params[param].place;
    if (!place) {
        return own;
    }
    const place_params *placed = place->source->values;
    own.origin = placed->start;
    own.scale = 1 / (double)placed->time_scale;
    own.life = sibling_number(current, param, "life");
    own.has_burst = sibling_number(current, param, "burst") > 0;
    own.has_bar = sibling_number(current, param, "rate") > 0 ||
                  sibling_number(current, param, "rate_per_meter") > 0;
    if (words_equal(tree->items[about->parent].kind, "particles")) {
        const lane parent = lane_of(tree, current, about->parent);
        follow_parent(&own, &parent, current, param);
    } else {
        wait_for_trigger(&own, current, param);
    }
    return own;
}
