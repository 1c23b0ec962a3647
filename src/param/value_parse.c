// From the text of a value to the value.
#include "base/maths.h"
#include "param/number.h"
#include "param/table.h"
#include "param/words.h"

#include <stdio.h>
#include <string.h>

#define COMMA_HINT "; write decimals with a point"

typedef struct value_reader {
    const param_row *row;
    const char *text; // All of it, for messages.
    const char *at;
    error *problem;
} value_reader;

static const char *expected_form(soot_param_type type) {
    switch (type) {
    case SOOT_INTEGER:
        return "a whole number";
    case SOOT_RANGE:
        return "a number or a range such as 2..4";
    case SOOT_VECTOR:
        return "three numbers such as 0 1 0";
    case SOOT_COLOR:
        return "a colour such as #ffcc33 or 1 0.8 0.2 1";
    case SOOT_CURVE:
        return "a curve such as 0:1, 0.3:2.5, 1:3";
    case SOOT_GRADIENT:
        return "a gradient such as 0:#ffcc33ff, 1:#ff000000";
    case SOOT_KEYFRAMES:
        return "keyframes such as 0: 0 0 0, 2.5: 0 1 0";
    case SOOT_SWITCH:
        return "on or off";
    default:
        return "a number";
    }
}

static bool has_decimal_comma(const char *text) {
    for (const char *comma = strchr(text, ','); comma; comma = strchr(comma + 1, ',')) {
        if (comma > text && strspn(comma - 1, "0123456789") && strspn(comma + 1, "0123456789")) {
            return true;
        }
    }
    return false;
}

// For a value that reads as a wrong number. Where commas part a list, they say nothing.
static const char *comma_hint(const value_reader *reader) {
    const soot_param_type type = reader->row->type;
    const bool is_list = type == SOOT_VECTOR || type == SOOT_COLOR || strchr(reader->text, ':');
    return !is_list && has_decimal_comma(reader->text) ? COMMA_HINT : "";
}

static bool refuse(const value_reader *reader) {
    const param_row *row = reader->row;
    return fail(reader->problem, SOOT_BAD_TEXT, "%s must be %s%s%s, not '%.80s'%s", row->key,
                expected_form(row->type), row->words[0] ? ", or " : "", row->words, reader->text,
                has_decimal_comma(reader->text) ? COMMA_HINT : "");
}

static bool accept(value_reader *reader, const char *token) {
    reader->at += strspn(reader->at, " ");
    if (strncmp(reader->at, token, strlen(token)) != 0) {
        return false;
    }
    reader->at += strlen(token);
    return true;
}

static bool read_within(value_reader *reader, double low, double high, double *number) {
    reader->at += strspn(reader->at, " ");
    const char *start = reader->at;
    if (!number_read(&reader->at, number)) {
        return refuse(reader);
    }
    if (*number < low || *number > high) {
        char low_text[NUMBER_TEXT_MAX], high_text[NUMBER_TEXT_MAX];
        number_format((float)low, low_text);
        number_format((float)high, high_text);
        return fail(reader->problem, SOOT_BAD_TEXT, "%s: %.*s is outside the limits, %s to %s%s",
                    reader->row->key, mini((int)(reader->at - start), 40), start, low_text,
                    high_text, comma_hint(reader));
    }
    return true;
}

static bool read_float(value_reader *reader, float *value) {
    double number = 0;
    const bool ok = read_within(reader, reader->row->limits[0], reader->row->limits[1], &number);
    *value = ok ? (float)number : 0;
    return ok;
}

static bool read_integer(value_reader *reader, int *value) {
    double number = 0;
    if (!read_within(reader, reader->row->limits[0], reader->row->limits[1], &number)) {
        return false;
    }
    *value = (int)number;
    return number == *value || refuse(reader);
}

// People type three dots too, and editors turn those into an ellipsis. Only where the low end
// starts with its point, as in ".1...5", is the third dot taken for the high end's.
static bool accept_range_mark(value_reader *reader) {
    const char *low = reader->text + strspn(reader->text, " +-");
    return (*low != '.' && accept(reader, "...")) || accept(reader, "..") ||
           accept(reader, "\xe2\x80\xa6");
}

static bool read_range(value_reader *reader, range *span) {
    if (!read_float(reader, &span->low)) {
        return false;
    }
    span->high = span->low;
    if (accept_range_mark(reader) && !read_float(reader, &span->high)) {
        return false;
    }
    return span->low <= span->high ||
           fail(reader->problem, SOOT_BAD_TEXT, "%s: the range '%.80s' must run from low to high%s",
                reader->row->key, reader->text, comma_hint(reader));
}

// Reads from three to `most` numbers, in optional brackets. All the separators must be alike:
// otherwise "0 3,25" could be taken for three numbers.
static bool read_list(value_reader *reader, float *numbers, int most, bool allow_commas) {
    const char *close = accept(reader, "(") ? ")" : accept(reader, "[") ? "]" : NULL;
    bool commas = false;
    for (int count = 0; count < most; count++) {
        if (count > 0) {
            const bool spaced = *reader->at == ' ';
            const bool comma = (allow_commas || close) && accept(reader, ",");
            reader->at += strspn(reader->at, " ");
            if (count >= 3 && !comma && !strspn(reader->at, "+-.0123456789")) {
                break;
            }
            commas = count == 1 ? comma : commas;
            if (comma != commas || !(comma || spaced)) {
                return refuse(reader);
            }
        }
        if (!read_float(reader, &numbers[count])) {
            return false;
        }
    }
    return !close || accept(reader, close) || refuse(reader);
}

static int hex_digit(char c) {
    return c <= '9' ? c - '0' : (c | 0x20) - 'a' + 10;
}

static bool read_color(value_reader *reader, color *tint, bool allow_commas) {
    tint->channel[3] = 1;
    if (!accept(reader, "#")) {
        return read_list(reader, tint->channel, 4, allow_commas);
    }
    const size_t digits = strspn(reader->at, "0123456789abcdefABCDEF");
    if (digits != 6 && digits != 8) {
        return refuse(reader);
    }
    for (size_t i = 0; i < digits / 2; i++, reader->at += 2) {
        tint->channel[i] = (float)(16 * hex_digit(reader->at[0]) + hex_digit(reader->at[1])) / 255;
    }
    return true;
}

static bool read_key_value(value_reader *reader, color *value) {
    if (reader->row->type == SOOT_KEYFRAMES) {
        return read_list(reader, value->channel, 3, false);
    }
    return reader->row->type == SOOT_GRADIENT ? read_color(reader, value, false)
                                              : read_float(reader, &value->channel[0]);
}

static bool read_curve(value_reader *reader, curve *keys) {
    if (!strchr(reader->at, ':')) {
        keys->count = 1;
        return read_key_value(reader, &keys->value[0]);
    }
    const int latest = reader->row->type == SOOT_KEYFRAMES ? KEYFRAME_MAX_SECONDS : 1;
    do {
        double time = 0;
        if (keys->count == CURVE_MAX_KEYS) {
            return fail(reader->problem, SOOT_OVER_LIMIT, "%s has more than the limit of %d keys",
                        reader->row->key, CURVE_MAX_KEYS);
        }
        if (!read_within(reader, -INFINITY, INFINITY, &time)) {
            return false;
        }
        if (!accept(reader, ":")) {
            return refuse(reader);
        }
        if (time < 0 || time > latest ||
            (keys->count > 0 && (float)time <= keys->time[keys->count - 1])) {
            return fail(reader->problem, SOOT_BAD_TEXT,
                        "%s: the times before each ':' must rise, from 0 to %d, in '%.80s'",
                        reader->row->key, latest, reader->text);
        }
        keys->time[keys->count] = (float)time;
        if (!read_key_value(reader, &keys->value[keys->count++])) {
            return false;
        }
    } while (accept(reader, ","));
    return true;
}

static bool parse_choice(const param_row *row, const char *text, int *choice, error *problem) {
    const int index = words_find(row->words, text);
    if (index < 0) {
        return fail(problem, SOOT_BAD_TEXT, "%s must be one of %s, not '%.80s'", row->key,
                    row->words, text);
    }
    *choice = index;
    return true;
}

// A name or a path; `none` stands for an empty one.
static bool parse_string(const param_row *row, const char *text, char *value, error *problem) {
    const size_t capacity = value_size(row);
    size_t length = words_equal(text, "none") ? 0 : strlen(text);
    if (length >= 2 && text[0] == '"' && text[length - 1] == '"') {
        text++;
        length -= 2;
    }
    if (length >= capacity) {
        return fail(problem, SOOT_OVER_LIMIT, "%s is longer than the limit of %d bytes", row->key,
                    (int)capacity - 1);
    }
    snprintf(value, capacity, "%.*s", (int)length, text);
    return true;
}

size_t value_size(const param_row *row) {
    static const size_t sizes[] = {
        [SOOT_NUMBER] = sizeof(float),   [SOOT_INTEGER] = sizeof(int),
        [SOOT_RANGE] = sizeof(range),    [SOOT_VECTOR] = sizeof(soot_vec3),
        [SOOT_COLOR] = sizeof(color),    [SOOT_CURVE] = sizeof(curve),
        [SOOT_GRADIENT] = sizeof(curve), [SOOT_KEYFRAMES] = sizeof(curve),
        [SOOT_SWITCH] = sizeof(bool),    [SOOT_CHOICE] = sizeof(int),
        [SOOT_NAME] = NAME_MAX_BYTES,    [SOOT_PATH] = PATH_MAX_BYTES,
        [SOOT_TEXT] = PATH_MAX_BYTES,
    };
    return sizes[row->type];
}

static bool parse_numeric(value_reader *reader, void *value) {
    any_value parsed;
    memset(&parsed, 0, sizeof parsed);

    const bool unset = words_find(reader->row->words, reader->text) == 0;
    bool ok;
    switch (reader->row->type) {
    case SOOT_NUMBER:
        parsed.numbers[0] = UNSET;
        ok = unset || read_float(reader, parsed.numbers);
        break;
    case SOOT_INTEGER:
        parsed.integer = UNSET;
        ok = unset || read_integer(reader, &parsed.integer);
        break;
    case SOOT_RANGE:
        parsed.span = (range){UNSET, UNSET};
        ok = unset || read_range(reader, &parsed.span);
        break;
    case SOOT_VECTOR:
        ok = read_list(reader, parsed.numbers, 3, true);
        break;
    case SOOT_COLOR:
        ok = read_color(reader, &parsed.tint, true);
        break;
    default:
        ok = read_curve(reader, &parsed.keys);
        break;
    }

    if (ok && !unset && reader->at[strspn(reader->at, " ")] != '\0') {
        return refuse(reader);
    }
    if (ok) {
        memcpy(value, &parsed, value_size(reader->row));
    }
    return ok;
}

bool value_parse(const param_row *row, const char *text, void *value, error *problem) {
    value_reader reader = {.row = row, .text = text, .at = text, .problem = problem};
    if (*text == '\0') {
        return fail(problem, SOOT_BAD_TEXT, "%s has no value", row->key);
    }
    switch (row->type) {
    case SOOT_SWITCH: {
        const int index = words_find("off|on|no|yes|false|true|0|1", text);
        if (index < 0) {
            return refuse(&reader);
        }
        *(bool *)value = index % 2 == 1;
        return true;
    }
    case SOOT_CHOICE:
        return parse_choice(row, text, value, problem);
    case SOOT_NAME:
    case SOOT_PATH:
    case SOOT_TEXT:
        return parse_string(row, text, value, problem);
    default:
        return parse_numeric(&reader, value);
    }
}
