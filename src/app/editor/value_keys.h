// Any numeric value, seen as keys that each hold up to four channels. A number is one key of one
// channel, a range two such keys, and a colour one key of four. So one editor serves them all.
#ifndef APP_EDITOR_VALUE_KEYS_H
#define APP_EDITOR_VALUE_KEYS_H

#include "param/table.h"

enum {
    ALL_KEYS = -1
};

typedef struct value_part {
    int channel;
    int key; // Or ALL_KEYS.
} value_part;

// A word such as `auto` has no numbers, and reads as zeros.
bool param_is_word(const soot_param *param);
bool param_has_times(const soot_param *param);
int param_channel_count(const soot_param *param);

// What the parameter reads as once `written` is set; with null, its default.
void param_tidy(const soot_param *param, const char *written, char value[SOOT_VALUE_MAX]);

curve param_keys(const soot_param *param);
void param_write_keys(const soot_param *param, const curve *keys, char value[SOOT_VALUE_MAX]);

// The largest of its numbers, without their signs.
float keys_size(const curve *keys, const soot_param *param);

// The same for another value of this parameter; 0 for a word.
float param_size_of(const soot_param *param, const char *value);

// Sets the part, within the parameter's limits and to no more digits than are worth reading.
void keys_set(curve *keys, const soot_param *param, value_part part, float number);

// Adds a key that leaves the curve's shape as it is. Returns its index, or -1 if there is no room.
int keys_insert(curve *keys, const soot_param *param, float time);

// The last one stays.
void keys_remove(curve *keys, int key);

// It stays between its neighbours.
void keys_move(curve *keys, const soot_param *param, int key, float time);

typedef struct slider_scale {
    float low, high;
    bool logarithmic;
} slider_scale;

// The useful range, widened or narrowed to suit `usual`, the file's value. If the present value has
// left that behind, it suits the present one.
slider_scale slider_scale_for(const soot_param *param, const char *usual);
float slider_share(slider_scale scale, float number);
float slider_number(slider_scale scale, float share);

#endif
