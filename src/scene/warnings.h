// What a scene and its effects set to no purpose.
#ifndef SCENE_WARNINGS_H
#define SCENE_WARNINGS_H

#include "scene/scene.h"

// Each line is "file:line: warning: ...".
void scene_each_warning(const scene *from, void (*visit)(void *user, const char *line), void *user);

#endif
