// Moving an object by hand.
#ifndef SCENE_DRAG_H
#define SCENE_DRAG_H

#include "scene/scene.h"

// The nearest `draggable` object whose box a ray meets, or null. `ray` has length 1.
node *scene_pick_node(scene *from, v3 eye, v3 ray, float *distance);

// Moves it by `offset`, in world space, over the coming steps. A restart puts it back.
void scene_drag_node(node *object, v3 offset);

#endif
