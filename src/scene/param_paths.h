// One list of all of a scene's parameters, wherever they live.
#ifndef SCENE_PARAM_PATHS_H
#define SCENE_PARAM_PATHS_H

#include "scene/scene.h"

bool scene_list_params(scene *target, error *problem);
bool scene_describe_entry(const scene *from, const scene_param *entry, soot_param *param);

// "section.key", without any placement in front.
const char *scene_short_path(const scene_param *entry);

// Only passes the value on to the library.
bool scene_set_in_effect(scene *target, const scene_param *entry, const char *value,
                         error *problem);

#endif
