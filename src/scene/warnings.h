// What a scene and its effects set to no purpose.
#ifndef SCENE_WARNINGS_H
#define SCENE_WARNINGS_H

#include "scene/scene.h"

// Each line is "file:line: warning: ...".
void scene_each_warning(const scene *from, void (*visit)(void *user, const char *line), void *user);

// Visits the keys that can do nothing in the named section of a placement's effect or, with null,
// of the scene. It may visit other sections too, and warnings that have no key.
void scene_each_idle_key(const scene *from, const node *place, const char *name,
                         void (*visit)(void *user, const soot_warning *warning), void *user);

#endif
