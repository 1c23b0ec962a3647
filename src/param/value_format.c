// From a value to its text.
#include "param/number.h"
#include "param/table.h"
#include "param/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void append(char *text, const char *more) {
    const size_t used = strlen(text);
    snprintf(text + used, SOOT_VALUE_MAX - used, "%s", more);
}

static void append_numbers(char *text, const float *numbers, int count, const char *separator) {
    for (int i = 0; i < count; i++) {
        char number[NUMBER_TEXT_MAX];
        number_format(numbers[i], number);
        append(text, i > 0 ? separator : "");
        append(text, number);
    }
}

static void append_color(char *text, const color *tint) {
    char hex[16] = "#";
    for (size_t i = 0; i < 4; i++) {
        const float level = roundf(tint->channel[i] * 255);
        if (level / 255 != tint->channel[i]) {
            append_numbers(text, tint->channel, 4, " ");
            return;
        }
        snprintf(hex + 1 + 2 * i, 3, "%02x", (unsigned)level & 0xffU);
    }
    append(text, hex);
}

static void append_curve(char *text, const curve *keys, soot_param_type type) {
    for (int i = 0; i < keys->count; i++) {
        append(text, i > 0 ? ", " : "");
        if (keys->count > 1 || keys->time[0] != 0) {
            append_numbers(text, &keys->time[i], 1, "");
            append(text, ":");
        }
        if (type == SOOT_GRADIENT) {
            append_color(text, &keys->value[i]);
        } else {
            append_numbers(text, keys->value[i].channel, type == SOOT_KEYFRAMES ? 3 : 1, " ");
        }
    }
}

static bool is_unset(const param_row *row, const void *value) {
    if (!row->words[0] || row->type == SOOT_CHOICE) {
        return false;
    }
    return row->type == SOOT_INTEGER ? *(const int *)value == UNSET
                                     : *(const float *)value == UNSET;
}

void value_format(const param_row *row, const void *value, char text[SOOT_VALUE_MAX]) {
    text[0] = '\0';
    if (is_unset(row, value)) {
        append(text, row->words);
        return;
    }
    switch (row->type) {
    case SOOT_NUMBER:
        append_numbers(text, value, 1, "");
        break;
    case SOOT_INTEGER:
        snprintf(text, SOOT_VALUE_MAX, "%d", *(const int *)value);
        break;
    case SOOT_RANGE: {
        const range *span = value;
        append_numbers(text, (float[]){span->low, span->high}, span->low == span->high ? 1 : 2,
                       "..");
        break;
    }
    case SOOT_VECTOR: {
        const soot_vec3 *vector = value;
        append_numbers(text, (float[]){vector->x, vector->y, vector->z}, 3, " ");
        break;
    }
    case SOOT_COLOR:
        append_color(text, value);
        break;
    case SOOT_CURVE:
    case SOOT_GRADIENT:
    case SOOT_KEYFRAMES:
        append_curve(text, value, row->type);
        break;
    case SOOT_SWITCH:
        append(text, *(const bool *)value ? "on" : "off");
        break;
    case SOOT_CHOICE:
        words_pick(row->words, *(const int *)value, text, SOOT_VALUE_MAX);
        break;
    case SOOT_NAME:
    case SOOT_PATH:
    case SOOT_TEXT:
        append(text, *(const char *)value ? value : "none");
        break;
    }
}
