// The images and models that effects and the stage name. Each is loaded once.
#ifndef SCENE_RESOURCES_H
#define SCENE_RESOURCES_H

#include "scene/scene.h"

// Loads the image that `name` means in the file `base`, unless it is loaded already or is "none".
bool scene_load_image(scene *target, const char *base, const char *name, error *problem);

// Likewise the image or the model that an effect's parameter names, if it is a path.
bool scene_load_named(scene *target, soot_id asset, const char *base, const soot_param *param,
                      error *problem);
void scene_free_resources(scene *target);

#endif
