// Gives each object its model and its collider.
#ifndef SCENE_OBJECTS_H
#define SCENE_OBJECTS_H

#include "scene/scene.h"

// Replaces what the object had, or on failure leaves it. An error says where its cause is.
bool scene_build_object(scene *target, node *object, error *problem);

#endif
