// The files that a scene is made from.
#ifndef SCENE_INPUTS_H
#define SCENE_INPUTS_H

#include "scene/scene.h"

typedef void input_visitor(void *user, const char *path);

// A file may come more than once. Those that a change has replaced are among them.
void scene_each_input(const scene *from, input_visitor *visit, void *user);

#endif
