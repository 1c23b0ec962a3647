// A scene that is being edited: its unsaved changes, their history, and the files behind it. It
// needs no window.
#ifndef APP_EDITOR_EDITOR_H
#define APP_EDITOR_EDITOR_H

#include "app/editor/changes.h"
#include "app/editor/sources.h"
#include "app/player.h"

// How the text of each added object starts.
#define OBJECT_HEADER "\n[object "

enum {
    OBJECT_TEXT_MAX = FILE_PATH_MAX + 256
};

typedef struct editor {
    player playing;
    soot_simd simd;
    char path[FILE_PATH_MAX]; // What it is opened from.
    source *sources;
    char *added;         // Objects that the scene's file does not have yet; or null.
    char *removed;       // The names of those that it still has, each followed by '|'; or null.
    change_list waiting; // Changes that the files, as they are now, have no place for.
    int overruled;       // Changes that gave way to the files at the latest reopening.

    change_list history; // The path of one that adds an object is "[NAME]".
    int done, group;     // The history past `done` has been undone.

    bool is_framed; // The scene has no [camera], and `framed` was fitted to it.
    camera_params framed;

    char draft[FILE_PATH_MAX]; // Where its unsaved changes are kept; or "".

    // These count, so that the window can tell when to catch up.
    unsigned edits, openings;
    bool is_fresh; // Not edited since it was opened.
} editor;

bool editor_open(editor *opened, const char *name, const options *given, bool with_sets,
                 error *problem);
void editor_close(editor *old);

// Aims the camera of a scene that has none. It takes a few simulated seconds.
void editor_frame(editor *self);

// Opens a second scene from the files as they are, with no changes; null on failure.
scene *editor_open_twin(const editor *self, error *problem);

// Reads the files again, and makes the unsaved changes anew. Where a file has changed the same
// parameter, the file wins, and an undo brings the change back. On failure the scene is kept.
bool editor_reopen(editor *self, error *problem);

bool editor_has_changes(const editor *self);

// Prints the unsaved changes that no --set flag could make: added sections, and those that wait.
void editor_print_leftovers(const editor *self, FILE *out);

// The changes from here to the next call are undone as one.
void editor_begin_step(editor *self);
bool editor_set(editor *self, const char *path, const char *value, error *problem);

// Adds an object that is this mesh, and gives its name.
bool editor_add_mesh(editor *self, const char *file, char name[NAME_MAX_BYTES], error *problem);

// Undoes a step if `direction` is negative, and otherwise redoes one. Returns one of its changes.
const change *editor_retrace(editor *self, int direction, error *problem);

// Makes these changes, as one step. Those that the files have no place for go to `waiting`.
bool editor_take_changes(editor *self, const change_list *changes, error *problem);

// Lists all that is unsaved, in a form that editor_take_changes() takes. False if out of memory.
bool editor_list_unsaved(const editor *self, change_list *unsaved);

// The file now has the added objects, and lacks the removed.
void editor_accept_objects(editor *self);

static inline bool change_is_object(const change *which) {
    return which->path[0] == '[';
}

#endif
