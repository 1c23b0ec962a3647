// The steps that can be undone. Each keeps the whole text from before it and from after it, so an
// undo gives back the very bytes.
#ifndef APP_EDITOR_HISTORY_H
#define APP_EDITOR_HISTORY_H

#include "app/editor/text/manuscript.h"

typedef struct revision {
    manuscript before, after;
    char label[PARAM_PATH_MAX]; // The path of a parameter, or words such as "adding sparks".
} revision;

typedef struct history {
    revision *steps;
    int count, capacity;
    int done;     // Those past this have been undone.
    bool is_open; // What is recorded next joins the latest step, as the parts of a drag do.
    size_t bytes;
} history;

// The oldest steps are forgotten past 256 MiB. False if out of memory.
bool history_record(history *to, const manuscript *before, const manuscript *after,
                    const char *label);

// The file that `before` was read from now holds `saved`. A page that an undo brings back must not
// take that for an edit from outside.
void history_note_save(history *of, const page *before, shared_text *saved);
void history_free(history *old);

#endif
