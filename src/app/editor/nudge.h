// What the arrow keys do to a parameter's value.
#ifndef APP_EDITOR_NUDGE_H
#define APP_EDITOR_NUDGE_H

#include "app/editor/value_keys.h"

// Writes the value one step up or down. False if the arrow keys cannot change this type.
bool param_nudge(const soot_param *param, value_part part, int direction, bool fine,
                 char value[SOOT_VALUE_MAX]);

#endif
