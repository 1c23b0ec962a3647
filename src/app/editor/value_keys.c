#include "app/editor/value_keys.h"

#include "base/maths.h"
#include "param/number.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define KEY_SPACING 0.005f
#define LATEST_KEYFRAME 1e5f
#define LOGARITHMIC_RATIO 100
#define CRAMPED_SHARE 0.04f // A value this near a slider's start cannot be set by it.

// The table's own parser and formatter do the reading and the writing.
static param_row row_of(const soot_param *param) {
    return (param_row){.key = param->key,
                       .type = param->type == SOOT_INTEGER ? SOOT_NUMBER : param->type,
                       .limits = {param->min, param->max},
                       .words = ""};
}

bool param_is_word(const soot_param *param) {
    return param->type > SOOT_KEYFRAMES || words_equal(param->value, param->choices);
}

bool param_has_times(const soot_param *param) {
    return param->type >= SOOT_CURVE && param->type <= SOOT_KEYFRAMES;
}

int param_channel_count(const soot_param *param) {
    return param->type == SOOT_VECTOR || param->type == SOOT_KEYFRAMES ? 3
           : param->type == SOOT_COLOR || param->type == SOOT_GRADIENT ? 4
                                                                       : 1;
}

void param_tidy(const soot_param *param, const char *written, char value[SOOT_VALUE_MAX]) {
    param_row row = row_of(param);
    row.type = param->type;
    row.words = param->choices;
    any_value parsed;
    written = written ? written : param->default_value;
    if (value_parse(&row, written, &parsed, &(error){0})) {
        value_format(&row, &parsed, value);
    } else {
        snprintf(value, SOOT_VALUE_MAX, "%s", written);
    }
}

curve param_keys(const soot_param *param) {
    const param_row row = row_of(param);
    curve keys = {.count = param->type == SOOT_RANGE ? 2 : 1};
    if (!param_is_word(param)) {
        value_parse(&row, param->value, param_has_times(param) ? (void *)&keys : keys.value,
                    &(error){0});
    }
    if (param->type == SOOT_RANGE) {
        keys.value[1].channel[0] = keys.value[0].channel[1];
    }
    return keys;
}

void param_write_keys(const soot_param *param, const curve *keys, char value[SOOT_VALUE_MAX]) {
    const param_row row = row_of(param);
    const float first = keys->value[0].channel[0], second = keys->value[1].channel[0];
    if (param->type == SOOT_INTEGER) {
        snprintf(value, SOOT_VALUE_MAX, "%.0f", fmin(first, param->max));
    } else if (param->type == SOOT_RANGE) {
        value_format(&row, &(range){minf(first, second), maxf(first, second)}, value);
    } else {
        value_format(&row, param_has_times(param) ? (const void *)keys : keys->value, value);
    }
}

float keys_size(const curve *keys, const soot_param *param) {
    float size = 0;
    for (int key = 0; key < keys->count; key++) {
        for (int channel = 0; channel < param_channel_count(param); channel++) {
            size = maxf(size, fabsf(keys->value[key].channel[channel]));
        }
    }
    return size;
}

float param_size_of(const soot_param *param, const char *value) {
    soot_param other = *param;
    snprintf(other.value, sizeof other.value, "%s", value);
    const curve keys = param_keys(&other);
    return keys_size(&keys, &other);
}

static double with_digits(float number, int digits) {
    char text[NUMBER_TEXT_MAX];
    double rounded = 0;
    snprintf(text, sizeof text, "%.*g", digits, (double)number);
    number_parse(text, &rounded);
    return rounded;
}

void keys_set(curve *keys, const soot_param *param, value_part part, float number) {
    number = param_channel_count(param) == 4
                 ? roundf(255 * clampf(number, 0, 1)) / 255
                 : (float)fmin(fmax(with_digits(number, 4), param->min), param->max);
    for (int key = 0; key < keys->count; key++) {
        if (part.key == ALL_KEYS || key == part.key) {
            keys->value[key].channel[part.channel] = number;
        }
    }
}

static float round_time(float time) {
    return roundf(time * 1000) / 1000;
}

int keys_insert(curve *keys, const soot_param *param, float time) {
    time = round_time(time);
    int index = 0;
    while (index < keys->count && keys->time[index] < time) {
        index++;
    }
    if (keys->count == CURVE_MAX_KEYS || (index < keys->count && keys->time[index] == time)) {
        return -1;
    }

    const curve before = *keys;
    for (int i = keys->count++; i > index; i--) {
        keys->time[i] = keys->time[i - 1];
        keys->value[i] = keys->value[i - 1];
    }
    keys->time[index] = time;
    for (int channel = 0; channel < param_channel_count(param); channel++) {
        keys_set(keys, param, (value_part){channel, index},
                 curve_channel_at(&before, channel, time));
    }
    return index;
}

void keys_remove(curve *keys, int key) {
    if (keys->count == 1) {
        return;
    }
    for (keys->count--; key < keys->count; key++) {
        keys->time[key] = keys->time[key + 1];
        keys->value[key] = keys->value[key + 1];
    }
    keys->time[0] = keys->count == 1 ? 0 : keys->time[0];
}

void keys_move(curve *keys, const soot_param *param, int key, float time) {
    const float end = param->type == SOOT_KEYFRAMES ? LATEST_KEYFRAME : 1;
    const float earliest = key > 0 ? keys->time[key - 1] + KEY_SPACING : 0;
    const float latest = key + 1 < keys->count ? keys->time[key + 1] - KEY_SPACING : end;
    if (earliest <= latest) {
        keys->time[key] = round_time(clampf(time, earliest, latest));
    }
}

static slider_scale scale_around(const soot_param *param, const char *usual) {
    slider_scale scale = {(float)param->slider_min, (float)param->slider_max, false};
    soot_param reference = *param;
    snprintf(reference.value, sizeof reference.value, "%s", usual);

    const curve keys = param_keys(&reference);
    for (int key = 0; key < keys.count && !param_is_word(&reference); key++) {
        for (int channel = 0; channel < param_channel_count(param); channel++) {
            const float number = keys.value[key].channel[channel];
            scale.high = number > scale.high ? number + fabsf(number) : scale.high;
            scale.low = number >= scale.low ? scale.low : number * (number > 0 ? 0.5f : 2);
        }
    }
    scale.low = maxf(scale.low, (float)param->min);
    scale.high = minf(scale.high, (float)param->max);
    scale.logarithmic = scale.low > 0 && scale.high >= LOGARITHMIC_RATIO * scale.low;

    const float size = keys_size(&keys, &reference), reach = maxf(scale.high, -scale.low);
    if (!scale.logarithmic && param_channel_count(param) < 4 && size > 0 && scale.low <= 0 &&
        size < CRAMPED_SHARE * reach) {
        const float narrower = (float)with_digits(4 * size, 1);
        scale.low = maxf(scale.low, -narrower);
        scale.high = narrower;
    }
    return scale;
}

slider_scale slider_scale_for(const soot_param *param, const char *usual) {
    const slider_scale scale = scale_around(param, usual ? usual : param->value);
    const float size = param_size_of(param, param->value), reach = maxf(scale.high, -scale.low);
    const bool is_cramped = !scale.logarithmic && size > 0 && size < CRAMPED_SHARE / 4 * reach;
    return size > reach || is_cramped ? scale_around(param, param->value) : scale;
}

float slider_share(slider_scale scale, float number) {
    return clampf(scale.logarithmic ? logf(number / scale.low) / logf(scale.high / scale.low)
                                    : (number - scale.low) / (scale.high - scale.low),
                  0, 1);
}

float slider_number(slider_scale scale, float share) {
    share = clampf(share, 0, 1);
    if (scale.logarithmic) {
        return (float)with_digits(scale.low * powf(scale.high / scale.low, share), 3);
    }

    // In round steps, a few hundred from end to end.
    const float step = powf(10, floorf(log10f(scale.high - scale.low)) - 2);
    return roundf(lerp(scale.low, scale.high, share) / step) * step;
}
