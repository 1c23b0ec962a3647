// The files that a scene was made from, and whether they have changed on disk since.
#ifndef APP_EDITOR_SOURCES_H
#define APP_EDITOR_SOURCES_H

#include "scene/scene.h"

typedef struct source {
    struct source *next;
    uint64_t loaded, latest; // Digests of its size, times and inode: when read, and last seen.
    char path[];
} source;

// Adds the files that the scene names and that are not yet in the list.
void sources_add_all(source **list, const scene *from);
void sources_free(source **list);

source *sources_find(source *list, const char *path);

// Takes the file as it is now for the one that was loaded.
void source_refresh(source *which);

// A file that has changed, and then stayed the same from one call to the next, so that its writer
// has most likely finished; or null. Each change is reported once.
const source *sources_poll(source *list);

#endif
