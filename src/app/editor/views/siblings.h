// A section's parameters lie together in the scene's list. `index` is any one of them.
#ifndef APP_EDITOR_VIEWS_SIBLINGS_H
#define APP_EDITOR_VIEWS_SIBLINGS_H

#include "app/editor/structure/structure.h"

// The length of a parameter's path without its key.
int param_section_length(const scene *current, int index);
bool param_starts_section(const scene *current, int index);
thing param_owner(const scene *current, int index);

// The index of the parameter with this key in the same section, or -1.
int param_sibling(const scene *current, int index, const char *key);

// It is empty if there is no such key.
soot_param sibling_read(const scene *current, int index, const char *key);
bool sibling_is(const scene *current, int index, const char *key, const char *word);
v3 sibling_vector(const scene *current, int index, const char *key);

// The middle of a range. UNSET if there is no such key, or it holds a word.
float sibling_number(const scene *current, int index, const char *key);

#endif
