// Makes in one text the changes that were made in another. Reloading a file, restoring a draft, and
// undoing past either of those all come down to this.
#ifndef APP_EDITOR_TEXT_MERGE_H
#define APP_EDITOR_TEXT_MERGE_H

#include "app/editor/changes.h"
#include "app/editor/text/shared_text.h"

typedef struct merging {
    bool insists;        // Where both have changed one thing, mine wins. Otherwise theirs does.
    const char *place;   // Whose effect the texts are, or "". It goes in front of paths.
    change_list waiting; // My values for sections that theirs lacks.
    int overruled;       // My changes that gave way,
    char first_overruled[PARAM_PATH_MAX];
} merging;

// `file` names `*theirs` in messages.
bool merge_texts(const shared_text *base, shared_text *mine, shared_text **theirs, const char *file,
                 merging *how, error *problem);

// Lists all of my values as waiting, and counts my other changes as overruled.
bool merge_give_way(const shared_text *base, const shared_text *mine, merging *how, error *problem);

#endif
