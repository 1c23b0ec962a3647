// Edits to a scene's sections: adding, copying, renaming, moving and deleting them. Each is one
// step to undo, and on failure changes nothing.
#ifndef APP_EDITOR_STRUCTURE_STRUCTURE_H
#define APP_EDITOR_STRUCTURE_STRUCTURE_H

#include "app/editor/editor.h"

#define EFFECT_TEMPLATES BUILTIN "templates/parts.soot"
#define SCENE_TEMPLATES BUILTIN "templates/parts.scene"

// A section of the scene, or of one placement's effect.
typedef struct thing {
    char place[NAME_MAX_BYTES]; // "" in the scene.
    char name[NAME_MAX_BYTES];
} thing;

thing thing_named(const char *place, const char *name);
bool thing_is(const thing *a, const thing *b);

// A section of a file, which is copied with all that stands under it.
typedef struct specimen {
    const char *file, *name;
    const char *new_name; // Null keeps its own. A number is added if the name is taken.
} specimen;

// A part of an effect goes into the effect that `near` is, or is in; or else into the first one.
bool structure_add(editor *self, specimen from, thing near, thing *added, error *problem);

// Adds an object that is this mesh.
bool structure_add_mesh(editor *self, const char *file, thing *added, error *problem);

bool structure_duplicate(editor *self, thing which, thing *added, error *problem);

// What named it follows.
bool structure_rename(editor *self, thing *which, const char *name, error *problem);

// Puts a layer under a layer, and any part of an effect under a placement, whose effect it then
// joins. An object, a lamp or a placement rides on `parent`, or on nothing if that has no name.
bool structure_reparent(editor *self, thing *which, thing parent, error *problem);

// What stands under it goes too, as does a force or an animation that is left with nothing to act
// on. Returns how many sections that makes; 0 on failure.
int structure_delete(editor *self, thing which, error *problem);

#endif
