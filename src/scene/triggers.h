// Triggers, which start layers and keyframes: from the scene's timeline, or from a key.
#ifndef SCENE_TRIGGERS_H
#define SCENE_TRIGGERS_H

#include "scene/scene.h"

// Starts and stops the placed effects, so that those run that should at this time.
void scene_run_places(scene *target, double time);

// Does that, and fires the triggers that have fallen due since the last call.
void scene_fire_timeline(scene *target, double time);

// Refuses a trigger's key that the window uses for something else.
bool scene_check_triggers(const scene *from, error *problem);

#endif
