#include "app/editor/nudge.h"

#include "base/maths.h"
#include "param/number.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define COARSE_SHARE 0.1f
#define FINE_SHARE 0.01f

// A share of the value, so that one key serves small and large values alike; but never so little
// that it cannot get away from zero.
static float step_size(const soot_param *param, float number, bool fine) {
    const float span = (float)(param->slider_max - param->slider_min);
    const float share = fine ? FINE_SHARE : COARSE_SHARE;
    if (param_channel_count(param) > 1 || param->max <= 1) {
        return share * span / (param_channel_count(param) == 3 ? 4.0f : 2.0f);
    }
    return share * maxf(fabsf(number), span / 10);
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

static float nudged(const soot_param *param, const curve *keys, int key, value_part part,
                    int direction, bool fine) {
    const float number = keys->value[key].channel[part.channel];
    const bool is_whole = part.key == ALL_KEYS && keys->count > 1;

    // Both ends of a range grow or shrink together, so it keeps its proportions.
    if (is_whole && param->type == SOOT_RANGE &&
        keys->value[0].channel[0] != keys->value[1].channel[0]) {
        return number * powf(1 + (fine ? FINE_SHARE : COARSE_SHARE), (float)direction);
    }

    // A curve that fades in or out goes on doing so.
    const bool is_level = param->type == SOOT_CURVE || part.channel == 3;
    if (is_whole && is_level && number == 0) {
        return 0;
    }
    return number + (float)direction * step_size(param, number, fine);
}

static void nudge_keys(const soot_param *param, value_part part, int direction, bool fine,
                       char value[SOOT_VALUE_MAX]) {
    curve before = param_keys(param);
    if (param_is_word(param)) {
        keys_set(&before, param, (value_part){0, ALL_KEYS},
                 (float)(param->slider_min + param->slider_max) / 2);
    }

    curve after = before;
    for (int key = 0; key < before.count; key++) {
        if (part.key == ALL_KEYS || key == part.key) {
            keys_set(&after, param, (value_part){part.channel, key},
                     nudged(param, &before, key, part, direction, fine));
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

bool param_nudge(const soot_param *param, value_part part, int direction, bool fine,
                 char value[SOOT_VALUE_MAX]) {
    if (param->type >= SOOT_NAME) {
        return false;
    }

    if (param->type == SOOT_SWITCH) {
        snprintf(value, SOOT_VALUE_MAX, "%s", words_equal(param->value, "on") ? "off" : "on");
    } else if (param->type == SOOT_CHOICE) {
        nudge_choice(param, direction, value);
    } else if (param->choices[0] && !param_is_word(param) && direction < 0 &&
               param_keys(param).value[0].channel[0] <= (float)param->min) {
        snprintf(value, SOOT_VALUE_MAX, "%s", param->choices); // Its word lies below its numbers.
    } else if (param->type == SOOT_INTEGER) {
        nudge_integer(param, direction, fine, value);
    } else {
        nudge_keys(param, part, direction, fine, value);
    }
    return true;
}
