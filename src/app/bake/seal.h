// The last line of a baked Godot scene: a hash of the rest, which shows whether that has been
// edited. Godot drops the line when it saves a scene.
#ifndef APP_BAKE_SEAL_H
#define APP_BAKE_SEAL_H

#include "app/output.h"

// For a file that has been written and flushed.
bool seal_add(output *to, error *problem);
bool seal_is_whole(const char *path);

#endif
