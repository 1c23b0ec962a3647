// Hands the library the strands of the files that hair layers name.
#ifndef SCENE_GROOMS_H
#define SCENE_GROOMS_H

#include "scene/scene.h"

// Whether the parameter is a hair layer's `file`.
bool param_names_strands(const soot_param *param);

// `base` is the effect's own file.
bool scene_give_strands(scene *target, soot_id asset, const char *base, const soot_param *param,
                        error *problem);

#endif
