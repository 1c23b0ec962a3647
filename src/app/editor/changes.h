// Lists of changed parameters: those that are not yet saved, and those that can be undone.
#ifndef APP_EDITOR_CHANGES_H
#define APP_EDITOR_CHANGES_H

#include "scene/scene.h"

typedef struct change {
    char *path, *before, *after;
    int group; // Changes that one key or one drag made are undone together.
} change;

typedef struct change_list {
    change *items;
    int count, capacity;
} change_list;

// The strings are copied. False if out of memory.
bool changes_add(change_list *list, const char *path, const char *before, const char *after);

// Drops all but the first `count`.
void changes_cut(change_list *list, int count);
void changes_remove(change_list *list, int index);
void changes_free(change_list *list);

// Adds each parameter that differs from its value as loaded.
bool changes_collect(change_list *list, const scene *from);
int changes_count(const scene *from);

// Sets the parameters, and leaves in the list only those that were refused.
void changes_apply(change_list *list, scene *target);

// Muting is no change, and so is carried over apart from them.
void changes_copy_muting(const scene *from, scene *to);

// Prints the scene's changed parameters as --set flags.
void changes_print(const scene *from);

#endif
