// Unsaved changes, kept in the user's data folder so that they outlive the program. Each window
// writes its own file, so two that edit one scene lose nothing.
#ifndef APP_EDITOR_DRAFTS_H
#define APP_EDITOR_DRAFTS_H

#include "app/editor/editor.h"

#include <time.h>

typedef struct draft {
    char path[FILE_PATH_MAX]; // Empty for none.
    time_t written;
    int change_count;
} draft;

// Brings the editor's draft up to date, or removes it if there is nothing to lose. What --set alone
// has changed is not kept, since the command still has it.
bool draft_keep(editor *of, error *problem);

// The newest draft of the editor's scene, other than its own.
draft draft_find(const editor *of);

// Makes the draft's changes, as one step to undo, and takes them into the editor's own draft.
bool draft_restore(editor *into, const draft *from, error *problem);
void draft_discard(const draft *old);

#endif
