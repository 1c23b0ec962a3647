// The work on texts behind structure.h. None of it opens a scene.
#ifndef APP_EDITOR_STRUCTURE_RESTRUCTURE_H
#define APP_EDITOR_STRUCTURE_RESTRUCTURE_H

#include "app/editor/structure/structure.h"
#include "app/editor/text/contents.h"

// Gives the kind of section that it is, in lower case.
bool restructure_find(const manuscript *within, thing which, char kind[NAME_MAX_BYTES],
                      error *problem);

// Names are kept apart across all of a scene's files, so that paths stay short.
bool restructure_has_name(const manuscript *within, const char *name);

typedef struct graft {
    const page *from;     // Of the manuscript, or of any other file.
    const char *name;     // The section at the top of the branch,
    const char *new_name; // and what it is to be called, if that is free.
    const char *place;    // Whose text it goes into.
} graft;

// Copies a section and all that stands under it. References among them follow their new names, and
// those that have no meaning in the new file are dropped.
bool restructure_graft(manuscript *target, graft what, thing *added, error *problem);

// `running` is the scene that the manuscript was before any change.
typedef struct restructuring {
    manuscript next;
    const scene *running;
    int deleted;
} restructuring;

// Makes all that names `old` name `next`, which may be in another effect.
bool restructure_follow(restructuring *self, thing old, thing next, const char *kind,
                        error *problem);
bool restructure_delete(restructuring *self, thing which, error *problem);

// Puts the placement in front of each path that an [animate] names, ahead of a second effect that
// may have a layer of the same name.
bool restructure_qualify(restructuring *self, error *problem);

#endif
