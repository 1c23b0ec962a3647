// All the text of a scene that is being edited: its own file, and each placement's effect. A copy
// shares the texts, so it is cheap to keep one for each step to undo.
#ifndef APP_EDITOR_TEXT_MANUSCRIPT_H
#define APP_EDITOR_TEXT_MANUSCRIPT_H

#include "app/editor/text/merge.h"

// Two placements of one file have a page each, so that a change to one does not reach the other.
typedef struct page {
    char place[NAME_MAX_BYTES]; // "" for the scene's own.
    shared_text *path;          // Null until it is known which file `saved` is to be compared with.
    shared_text *saved, *text;  // As the file has it, and as it is edited.
    text_encoding encoding;
} page;

typedef struct manuscript {
    page *pages; // The scene's comes first.
    int count, capacity;
} manuscript;

// Reads the files that this scene was opened from. Free it even if this fails, as after the rest.
bool manuscript_read(manuscript *read, const scene *opened, error *problem);
bool manuscript_copy(manuscript *to, const manuscript *from, error *problem);
void manuscript_free(manuscript *old);

page *manuscript_find(const manuscript *within, const char *place);

// Adds a copy of `like` for this placement, in place of any page that it had.
bool manuscript_add(manuscript *to, const char *place, page like, error *problem);
void manuscript_drop(manuscript *from, const char *place);

bool manuscript_has_changes(const manuscript *of);
void manuscript_revert(manuscript *target);

// An effect that was opened alone stands on a stage that no file holds.
static inline bool manuscript_is_lone_effect(const manuscript *of) {
    return path_has_extension(of->pages[0].path->bytes, ".soot");
}

// Gives each [place] in the scene's text a page, and drops the pages of those that are gone. A
// page's changes are carried over to its file if that is another one now or, with `rereads`, if it
// was edited outside.
bool manuscript_settle(manuscript *target, bool rereads, merging *how, error *problem);

// Makes in `target` the changes that lead from `base` to `mine`. Settle it afterwards.
bool manuscript_merge(manuscript *target, const manuscript *base, const manuscript *mine,
                      merging *how, error *problem);

// For scene_open(). They last as long as the manuscript.
scene_texts manuscript_texts(const manuscript *of);

#endif
