// Lists of values for parameters.
#ifndef APP_EDITOR_CHANGES_H
#define APP_EDITOR_CHANGES_H

#include "scene/scene.h"

#include <stdio.h>

typedef struct change {
    char *path, *value;
} change;

typedef struct change_list {
    change *items;
    int count, capacity;
} change_list;

// The strings are copied. False if out of memory.
bool changes_add(change_list *list, const char *path, const char *value);
bool changes_append(change_list *list, const change_list *more);
void changes_free(change_list *list);

// Sets the parameters, and leaves in the list only those that were refused.
void changes_apply(change_list *list, scene *target);

// Muting is no change, and so is carried over apart from them.
void changes_copy_muting(const scene *from, scene *to);

// Prints the scene's changed parameters as --set flags.
void changes_print(const scene *from, FILE *out);

#endif
