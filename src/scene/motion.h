// Where each node is, from step to step.
#ifndef SCENE_MOTION_H
#define SCENE_MOTION_H

#include "scene/scene.h"

// Finds what each node and the camera ride on.
bool scene_link_nodes(scene *target, error *problem);

// Puts every node where its values say, with no motion on the way.
void scene_place_nodes(scene *target);

// The world's `before_step`.
void scene_move_nodes(void *target, double end_time);

#endif
