// What the arrow keys do to a parameter's value.
#ifndef APP_WINDOW_NUDGE_H
#define APP_WINDOW_NUDGE_H

#include "sootlight.h"

// The rows that a parameter takes in the panel: 3 for a vector, 4 for a colour, and otherwise 1.
int param_part_count(const soot_param *param);

// Reads a vector's or a colour's numbers, or a range's two ends, or a number. 0 for a word.
void param_numbers(const soot_param *param, float numbers[4]);

// Writes the value one step up or down. False if the arrow keys cannot change this type.
bool param_nudge(const soot_param *param, int part, int direction, bool fine,
                 char value[SOOT_VALUE_MAX]);

// Writes numbers as a value of the parameter's type, rounded to what is worth reading.
void param_write_numbers(const soot_param *param, const float numbers[4],
                         char value[SOOT_VALUE_MAX]);

#endif
