#include "app/editor/views/nudge.h"

#include "base/maths.h"
#include "param/number.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define COARSE_SHARE 0.1f
#define FINE_SHARE 0.01f

// A share of the value's size, so that one key serves small and large values alike. It does not
// dwindle far below the usual size, so that zero can be reached. With no usual size, values that
// began at zero go on in equal steps.
static float step_size(const soot_param *param, float size, nudge by) {
    const float span = (float)(param->slider_max - param->slider_min);
    const float share = by.fine ? FINE_SHARE : COARSE_SHARE;
    if (param_channel_count(param) == 4) {
        return share / 2;
    }
    const float most = param->max <= 1 ? share * span / 2 : INFINITY;
    if (by.usual > 0) {
        return minf(share * maxf(size, by.usual / 2), most);
    }
    const float first = param->max <= 1                   ? most
                        : param_channel_count(param) == 3 ? share * span / 4
                                                          : share * span / 10;
    const bool is_on_step = fabsf(remainderf(size, first)) < 1e-3f * first;
    return minf(maxf(share * size, is_on_step ? first : 0), most);
}

// In doubles, since a seed has more digits than a float.
static void nudge_integer(const soot_param *param, int direction, bool fine,
                          char value[SOOT_VALUE_MAX]) {
    double now = (param->slider_min + param->slider_max) / 2;
    number_parse(param->value, &now);
    const double step = fine ? 1 : fmax(floor(fmin(now, param->slider_max) * COARSE_SHARE), 1);
    snprintf(value, SOOT_VALUE_MAX, "%.0f",
             fmin(fmax(now + direction * step, param->min), param->max));
}

static float nudged(const soot_param *param, const curve *keys, int key, nudge by) {
    const value_part part = by.part;
    const float number = keys->value[key].channel[part.channel];
    const bool is_whole = part.key == ALL_KEYS && keys->count > 1;

    // Both ends of a range grow or shrink together, so it keeps its proportions.
    if (is_whole && param->type == SOOT_RANGE &&
        keys->value[0].channel[0] != keys->value[1].channel[0]) {
        return number * powf(1 + (by.fine ? FINE_SHARE : COARSE_SHARE), (float)by.direction);
    }

    // A curve that fades in or out goes on doing so.
    const bool is_level = param->type == SOOT_CURVE || part.channel == 3;
    if (is_whole && is_level && number == 0) {
        return 0;
    }
    const float size = param_channel_count(param) == 3 ? keys_size(keys, param) : fabsf(number);
    return number + (float)by.direction * step_size(param, size, by);
}

static void nudge_keys(const soot_param *param, nudge by, char value[SOOT_VALUE_MAX]) {
    const value_part part = by.part;
    curve before = param_keys(param);
    if (param_is_word(param)) {
        keys_set(&before, param, (value_part){0, ALL_KEYS},
                 (float)(param->slider_min + param->slider_max) / 2);
    }

    curve after = before;
    for (int key = 0; key < before.count; key++) {
        if (part.key == ALL_KEYS || key == part.key) {
            keys_set(&after, param, (value_part){part.channel, key},
                     nudged(param, &before, key, by));
        }
    }
    param_write_keys(param, &after, value);
}

static void nudge_choice(const soot_param *param, int direction, char value[SOOT_VALUE_MAX]) {
    int count = 1;
    for (const char *bar = strchr(param->choices, '|'); bar; bar = strchr(bar + 1, '|')) {
        count++;
    }
    words_pick(param->choices,
               (words_find(param->choices, param->value) + direction + count) % count, value,
               SOOT_VALUE_MAX);
}

bool param_nudge(const soot_param *param, nudge by, char value[SOOT_VALUE_MAX]) {
    if (param->type >= SOOT_NAME) {
        return false;
    }

    if (param->type == SOOT_SWITCH) {
        snprintf(value, SOOT_VALUE_MAX, "%s", words_equal(param->value, "on") ? "off" : "on");
    } else if (param->type == SOOT_CHOICE) {
        nudge_choice(param, by.direction, value);
    } else if (param->choices[0] && !param_is_word(param) && by.direction < 0 &&
               param_keys(param).value[0].channel[0] <= (float)param->min) {
        snprintf(value, SOOT_VALUE_MAX, "%s", param->choices); // Its word lies below its numbers.
    } else if (param->type == SOOT_INTEGER) {
        nudge_integer(param, by.direction, by.fine, value);
    } else {
        nudge_keys(param, by, value);
    }
    return true;
}
