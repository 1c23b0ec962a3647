// Every name that a parameter's path could start with, sorted, to tell which occur twice.
#ifndef SCENE_NAMES_H
#define SCENE_NAMES_H

#include "scene/scene.h"

typedef struct name_index {
    const char **names;
    int count, capacity;
    int effect_count;
} name_index;

// False if out of memory. Free it either way.
bool name_index_fill(name_index *index, const scene *from);
void name_index_free(name_index *old);

// Whether the path of an effect's parameter needs its placement in front.
bool name_index_is_shared(const name_index *index, const soot_param *param);

#endif
