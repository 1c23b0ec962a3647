// Writes a scene's changes into its files, or into copies of them.
#ifndef APP_EDITOR_SAVE_H
#define APP_EDITOR_SAVE_H

#include "app/editor/editor.h"

typedef enum save_result {
    SAVE_DONE,
    SAVE_NEEDLESS,
    SAVE_WOULD_OVERWRITE, // An unrelated file, or edits made outside. Nothing was written.
    SAVE_FAILED
} save_result;

// With a `name`, the scene and its effects are copied to NAME.scene and NAME.soot, and the editor
// goes on with those. A built-in scene is always copied. `report` gets a sentence in every case.
save_result editor_save(editor *self, const char *name, bool overwrite, error *report);

#endif
