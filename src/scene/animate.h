// Parameters that follow a curve on the scene's timeline.
#ifndef SCENE_ANIMATE_H
#define SCENE_ANIMATE_H

#include "scene/scene.h"

// Refuses an [animate] that names no number. The scene's parameters must have been listed.
bool scene_link_animations(scene *from, error *problem);

// Gives each animated parameter its value at this time. These do not count as the user's changes.
void scene_animate(scene *target, double time);

#endif
