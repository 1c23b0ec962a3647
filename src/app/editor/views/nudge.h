// What the arrow keys do to a parameter's value.
#ifndef APP_EDITOR_VIEWS_NUDGE_H
#define APP_EDITOR_VIEWS_NUDGE_H

#include "app/editor/value_keys.h"

typedef struct nudge {
    value_part part;
    int direction;
    bool fine;
    float usual; // The size of such values here, such as the file's own; 0 if that is not known.
} nudge;

// Writes the value one step up or down. False if the arrow keys cannot change this type.
bool param_nudge(const soot_param *param, nudge by, char value[SOOT_VALUE_MAX]);

#endif
