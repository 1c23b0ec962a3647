// A table describes the parameters of one kind of section. The parser, --set, the panel and the
// reference page all walk these rows, so a new parameter is one row and the code that uses it.
#ifndef PARAM_TABLE_H
#define PARAM_TABLE_H

#include "base/error.h"

enum {
    CURVE_MAX_KEYS = 64,
    KEYFRAME_MAX_SECONDS = 100000,
    NAME_MAX_BYTES = 64,
    PATH_MAX_BYTES = 512
};

// What a numeric parameter holds when it is given as its word, such as `forever` or `auto`.
#define UNSET (-1)

// Times in files are floats: 0.1 is a little over a tenth, but means the end of the sixth step.
#define TIME_TOLERANCE 1e-6

// How each type is stored. The others are float, int, soot_vec3, bool, an int for a choice, and
// arrays of char.
typedef struct range {
    float low, high;
} range;

typedef struct color {
    float channel[4]; // sRGB and straight alpha
} color;

// A curve uses channel 0 of each key, keyframes three, and a gradient all four.
typedef struct curve {
    int count;
    float time[CURVE_MAX_KEYS];
    color value[CURVE_MAX_KEYS];
} curve;

// Room for a value of any type.
typedef union any_value {
    float numbers[3];
    int integer;
    bool is_on;
    range span;
    color tint;
    curve keys;
    char text[PATH_MAX_BYTES];
} any_value;

typedef struct param_row {
    const char *key;
    size_t offset;
    soot_param_type type;
    const char *default_value;
    double limits[2], slider[2];
    const char *unit;
    const char *help;
    const char *words; // A choice's words with '|' between them, or a number's word for UNSET.
} param_row;

// A subject, which runs from this key to the next group's.
typedef struct param_group {
    const char *first_key, *title;
} param_group;

typedef struct param_table {
    const char *kind;
    bool named; // [particles NAME], as opposed to [world]
    size_t values_size;
    const param_row *rows;
    int row_count;
    const param_group *groups; // Null, or a list that ends with zeros.
} param_table;

// Rows for the struct that the including file names as ROW_STRUCT. A key is its field's name.
#define ROW_START(field, type) #field, offsetof(ROW_STRUCT, field), type
#define LIMITS(low, high) \
    { (low), (high) }
#define SLIDER(low, high) \
    { (low), (high) }
#define ROW(field, type, initial, limits, slider, unit, help) \
    { ROW_START(field, type), initial, limits, slider, unit, help, "" }
#define ROW_OR_WORD(field, type, word, limits, slider, unit, help) \
    { ROW_START(field, type), word, limits, slider, unit, help, word }
#define ROW_WITH_WORD(field, type, initial, word, limits, slider, unit, help) \
    { ROW_START(field, type), initial, limits, slider, unit, help, word }
#define ROW_PLAIN(field, type, initial, help) \
    { ROW_START(field, type), initial, {0, 1}, {0, 1}, "", help, "" }
#define ROW_CHOICE(field, initial, words, help) \
    { ROW_START(field, SOOT_CHOICE), initial, {0, 1}, {0, 1}, "", help, words }

static inline float range_at(range span, float share) {
    return span.low + (span.high - span.low) * share;
}

// Held level before the first key and after the last.
float curve_channel_at(const curve *keys, int channel, float time);

static inline float curve_at(const curve *keys, float time) {
    return curve_channel_at(keys, 0, time);
}

// The area under a curve from 0 to `time`.
double curve_area(const curve *keys, double time);

// The most that its size reaches.
float curve_peak(const curve *keys);

// Whether it is 1 throughout, and so multiplies nothing. A gradient has four channels.
bool curve_is_one(const curve *keys, int channels);

// A smooth path through the keyframes. It eases in and out, unless it `loops`.
soot_vec3 keyframes_at(const curve *keys, float time, bool loops);

// The bytes that a row's value takes.
size_t value_size(const param_row *row);

// Parses and checks `text`, then stores it. On failure nothing changes.
bool value_parse(const param_row *row, const char *text, void *value, error *problem);

// The same checks, with no text. The numbers come in the order in which a file has them, and a
// gradient's keys all have an alpha. A switch is 0 or 1, and a choice is its word's index.
bool value_from_numbers(const param_row *row, const float *numbers, int count, void *value,
                        error *problem);

// Text that value_parse() reads back as the same value.
void value_format(const param_row *row, const void *value, char text[SOOT_VALUE_MAX]);

#endif
