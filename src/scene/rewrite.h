// Changes values in the text of a file, and leaves all else as its author wrote it: comments,
// order, alignment, line ends and encoding.
#ifndef SCENE_REWRITE_H
#define SCENE_REWRITE_H

#include "param/text.h"

typedef struct rewrite {
    char *text; // UTF-8 with no byte-order mark, until rewrite_finish().
    size_t length;
    text_encoding encoding;
    const char *line_end;
} rewrite;

bool rewrite_open(rewrite *opened, const char *bytes, size_t length, error *problem);
void rewrite_free(rewrite *old);

// Replaces the key's value, or adds the key at the end of its section. `name` is the kind again
// for a section that has none; such a section is added if it is missing.
bool rewrite_set(rewrite *target, const char *kind, const char *name, const char *key,
                 const char *value, error *problem);

// Takes out the named section, from its header to its last key, if it is there.
bool rewrite_remove(rewrite *target, const char *kind, const char *name, error *problem);

// Adds sections at the end. Their lines end with '\n'.
bool rewrite_append(rewrite *target, const char *lines, error *problem);

// Turns `text` back into the file's own encoding.
bool rewrite_finish(rewrite *target, error *problem);

// The quotation mark to put around a name or a path that would otherwise be misread; or "".
const char *rewrite_quote_for(const char *value);

#endif
