#include "app/window/nudge.h"

#include "base/maths.h"
#include "param/number.h"
#include "param/table.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define COARSE_SHARE 0.1f
#define FINE_SHARE 0.01f

typedef union param_storage {
    float numbers[4];
    int integer;
    curve keys;
} param_storage;

// The table's own parser and formatter do the reading and the writing.
static param_row row_of(const soot_param *param) {
    return (param_row){.key = param->key,
                       .type = param->type,
                       .limits = {param->min, param->max},
                       .words = param->choices};
}

static param_storage read_value(const soot_param *param) {
    const param_row row = row_of(param);
    param_storage value;
    memset(&value, 0, sizeof value);
    if (param->type <= SOOT_GRADIENT && !words_equal(param->value, param->choices)) {
        value_parse(&row, param->value, &value, &(error){0});
    }
    return value;
}

int param_part_count(const soot_param *param) {
    return param->type == SOOT_VECTOR ? 3 : param->type == SOOT_COLOR ? 4 : 1;
}

void param_numbers(const soot_param *param, float numbers[4]) {
    const param_storage value = read_value(param);
    memcpy(numbers, value.numbers, sizeof value.numbers);
    if (param->type == SOOT_INTEGER) {
        numbers[0] = (float)value.integer;
    }
}

static float tidy(const soot_param *param, float number) {
    char text[NUMBER_TEXT_MAX];
    double rounded = 0;
    snprintf(text, sizeof text, "%.4g", (double)number);
    number_parse(text, &rounded);
    return (float)fmin(fmax(rounded, param->min), param->max);
}

void param_write_numbers(const soot_param *param, const float numbers[4],
                         char value[SOOT_VALUE_MAX]) {
    const param_row row = row_of(param);
    float tidied[4];
    for (int i = 0; i < 4; i++) {
        tidied[i] = param->type == SOOT_COLOR ? roundf(255 * clampf(numbers[i], 0, 1)) / 255
                                              : tidy(param, numbers[i]);
    }
    value_format(&row, tidied, value);
}

// A share of the value, so that one key serves small and large values alike; but never so little
// that it cannot get away from zero.
static float step_size(const soot_param *param, float number, bool fine) {
    const float span = (float)(param->slider_max - param->slider_min);
    const float share = fine ? FINE_SHARE : COARSE_SHARE;
    if (param->type == SOOT_VECTOR || param->type == SOOT_COLOR || param->max <= 1) {
        return share * span / (param->type == SOOT_VECTOR ? 4.0f : 2.0f);
    }
    return share * maxf(fabsf(number), span / 10);
}

static void nudge_numbers(const soot_param *param, int part, int direction, bool fine,
                          char value[SOOT_VALUE_MAX]) {
    float numbers[4];
    param_numbers(param, numbers);
    const bool has_word = param->choices[0] != '\0';
    if (has_word && words_equal(param->value, param->choices)) {
        numbers[0] = numbers[1] = (float)(param->slider_min + param->slider_max) / 2;
    } else if (has_word && direction < 0 && numbers[0] <= (float)param->min) {
        snprintf(value, SOOT_VALUE_MAX, "%s", param->choices);
        return;
    }

    if (param->type == SOOT_INTEGER) {
        const double now = words_equal(param->value, param->choices)
                               ? numbers[0]
                               : (double)read_value(param).integer;
        const double step = fine ? 1 : fmax(floor(fmin(now, param->slider_max) * COARSE_SHARE), 1);
        snprintf(value, SOOT_VALUE_MAX, "%.0f",
                 fmin(fmax(now + direction * step, param->min), param->max));
        return;
    }
    if (param->type == SOOT_RANGE && numbers[0] != numbers[1]) {
        // Both ends grow or shrink together, so the range keeps its proportions.
        const float factor = powf(1 + (fine ? FINE_SHARE : COARSE_SHARE), (float)direction);
        numbers[0] *= factor;
        numbers[1] *= factor;
    } else {
        numbers[part] += (float)direction * step_size(param, numbers[part], fine);
        numbers[1] = param->type == SOOT_RANGE ? numbers[0] : numbers[1];
    }
    param_write_numbers(param, numbers, value);
}

// Raises or lowers a whole curve, or a gradient's opacity.
static void nudge_curve(const soot_param *param, int direction, bool fine,
                        char value[SOOT_VALUE_MAX]) {
    const param_row row = row_of(param);
    param_storage stored = read_value(param);
    for (int key = 0; key < stored.keys.count; key++) {
        float *level = &stored.keys.value[key].channel[param->type == SOOT_GRADIENT ? 3 : 0];
        if (*level != 0 || stored.keys.count == 1) {
            *level = tidy(param, *level + (float)direction * step_size(param, *level, fine));
        }
    }
    value_format(&row, &stored, value);
}

bool param_nudge(const soot_param *param, int part, int direction, bool fine,
                 char value[SOOT_VALUE_MAX]) {
    switch (param->type) {
    case SOOT_KEYFRAMES:
    case SOOT_NAME:
    case SOOT_PATH:
    case SOOT_TEXT:
        return false;
    case SOOT_SWITCH:
        snprintf(value, SOOT_VALUE_MAX, "%s", words_equal(param->value, "on") ? "off" : "on");
        return true;
    case SOOT_CHOICE: {
        int count = 1;
        for (const char *bar = strchr(param->choices, '|'); bar; bar = strchr(bar + 1, '|')) {
            count++;
        }
        return words_pick(param->choices,
                          (words_find(param->choices, param->value) + direction + count) % count,
                          value, SOOT_VALUE_MAX);
    }
    case SOOT_CURVE:
    case SOOT_GRADIENT:
        nudge_curve(param, direction, fine, value);
        return true;
    default:
        nudge_numbers(param, part, direction, fine, value);
        return true;
    }
}
