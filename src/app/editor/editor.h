// A scene that is being edited. Its text is the truth: every edit rewrites that, and undoing,
// drafts and saving deal in nothing else. The running scene is kept in step with it. It needs no
// window.
#ifndef APP_EDITOR_EDITOR_H
#define APP_EDITOR_EDITOR_H

#include "app/editor/history.h"
#include "app/editor/sources.h"
#include "app/player.h"

typedef struct editor {
    player playing;
    soot_simd simd;
    manuscript files;
    source *sources;
    history past;
    change_list waiting; // Values that the files, as they are now, have no place for.

    // The changes that gave way to the files at the latest reloading, and the first of them.
    int overruled;
    char first_overruled[PARAM_PATH_MAX];

    bool is_framed; // The scene has no [camera], and `framed` was fitted to it.
    camera_params framed;

    char draft[FILE_PATH_MAX]; // Where its unsaved changes are kept; or "".

    // These count, so that the window can tell when to catch up.
    unsigned edits, openings;
    bool is_fresh; // Not edited since it was opened.
} editor;

static inline const char *editor_path(const editor *of) {
    return of->files.pages[0].path->bytes;
}

bool editor_open(editor *opened, const char *name, const options *given, bool with_sets,
                 error *problem);
void editor_close(editor *old);

// Aims the camera of a scene that has none. It takes a few simulated seconds.
void editor_frame(editor *self);

// Opens a second scene, from these texts; null on failure.
scene *editor_open_twin(const editor *self, const manuscript *from, error *problem);

// If the texts make a scene, they become the editor's, and that scene starts. The caller's are
// freed either way.
bool editor_adopt(editor *self, manuscript *next, error *problem);

// Opens the scene anew from the present texts.
bool editor_reopen(editor *self, error *problem);

// Reads the files again, and makes the unsaved changes anew. Where a file has changed the same
// thing, the file wins, and an undo brings the change back. On failure the scene is kept.
bool editor_reload(editor *self, error *problem);

// The changes from here to the next call are undone as one.
void editor_begin_step(editor *self);

// A value reaches the running scene, whose particles are kept.
bool editor_set(editor *self, const char *path, const char *value, error *problem);

// Writes into the text what has been set in the scene directly, as --set does. It is no step.
bool editor_absorb(editor *self, error *problem);

// Tries the values that wait, and keeps those that still have no place.
void editor_place_waiting(editor *self);

// editor_adopt(), as a step that can be undone.
bool editor_revise(editor *self, manuscript *next, const char *label, error *problem);

// Makes the changes that lead from `base` to `mine`, as one step.
bool editor_take_changes(editor *self, const manuscript *base, const manuscript *mine,
                         const char *label, error *problem);

// Undoes a step if `direction` is negative, and otherwise redoes one. Returns its label, or null.
const char *editor_retrace(editor *self, int direction, error *problem);

// Gives each parameter that differs from the file's its `original`.
void editor_mark_changes(editor *self);

bool editor_has_changes(const editor *self);

// Each value counts as one, and so does a section that was added, removed or renamed.
int editor_count_changes(const editor *self);

// Prints the unsaved values as --set flags on `flags`, and what no flag could say on `rest`.
void editor_print_changes(const editor *self, FILE *flags, FILE *rest);

#endif
