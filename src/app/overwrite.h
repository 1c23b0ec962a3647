// What a command must not write over, whatever its options say.
#ifndef APP_OVERWRITE_H
#define APP_OVERWRITE_H

#include "scene/scene.h"

// Refuses a path that is one of the scene's own files, or any effect or scene, or that cannot be
// written. A long job then does not end in finding that out. Null is allowed.
bool overwrite_check(const scene *inputs, const char *path, error *problem);

// Refuses two outputs that are one file. Either may be null.
bool overwrite_check_apart(const char *first, const char *second, error *problem);

#endif
