// Changes the text of a file, and leaves all else as its author wrote it: comments, order,
// alignment and line ends. Each function puts a new text in `*target`. A section that has no name
// goes by its kind.
#ifndef APP_EDITOR_TEXT_REWRITE_H
#define APP_EDITOR_TEXT_REWRITE_H

#include "app/editor/text/shared_text.h"

// Replaces the key's value, or adds the key at the end of its section; a null value takes the key
// out. A section that has no name is added if it is missing.
bool rewrite_set(shared_text **target, const char *kind, const char *name, const char *key,
                 const char *value, error *problem);

// The same for a name or a path, which is quoted if it would otherwise be misread.
bool rewrite_set_string(shared_text **target, const char *kind, const char *name, const char *key,
                        const char *value, error *problem);

// A section runs from the comments right above its header to its last key.
bool rewrite_remove(shared_text **target, const char *name, error *problem);
bool rewrite_rename(shared_text **target, const char *name, const char *new_name, error *problem);
shared_text *rewrite_copy(const shared_text *from, const char *name, error *problem);

// Puts such a copy after the named section; with "", before them all. With null, or a name that is
// not there, it goes at the end.
bool rewrite_insert(shared_text **target, const char *lines, const char *after, error *problem);

#endif
