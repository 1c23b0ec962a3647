// Setting several parameters at once, from the command line or from a list of changes.
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "app/options.h"

typedef struct setting {
    char path[2 * PARAM_PATH_MAX];
    const char *value;
    bool taken;
} setting;

// `assignment` is PATH=VALUE, with any spaces around the '='. The value points into it.
setting setting_from(const char *assignment);

// Sets them in order. One value may be valid only beside a later one, so those that are refused are
// tried again while that helps. Returns the index of the first that is still refused, or -1.
int settings_apply(scene *target, setting *all, int count, error *problem);

// The same for the words that were given to a flag, which the error names.
bool settings_apply_words(scene *target, const char *flag_name, const word_list *words,
                          error *problem);

#endif
