// What a text holds, section by section and key by key, and how two texts differ.
#ifndef APP_EDITOR_TEXT_CONTENTS_H
#define APP_EDITOR_TEXT_CONTENTS_H

#include "app/editor/text/shared_text.h"
#include "param/table.h"

typedef struct text_key {
    const char *key, *value; // As written.
    int line;
} text_key;

typedef struct text_section {
    const char *kind, *name; // One that has no name goes by its kind.
    int line, last_line;
    const text_key *keys;
    int key_count;
} text_section;

// It does not point into the text, which may be replaced meanwhile.
typedef struct contents {
    text_section *sections;
    int count;
    int cursor; // Searches start at the latest find, since they tend to go in order.
    text_key *keys;
    int key_count;
    char *strings, *next_string;
} contents;

// `file` is for messages. On failure there is nothing to free.
bool contents_read(contents *read, const shared_text *text, const char *file, error *problem);
void contents_free(contents *old);

const text_section *contents_find(contents *within, const char *name);

// These take a null section too, and give null for a key that is not there.
const text_key *section_find_key(const text_section *owner, const char *key);
const char *section_value(const text_section *owner, const char *key);

// A name, a path or a list without its quotes; "" for none, or if the key is not there.
void section_string(const text_section *owner, const char *key, char value[PATH_MAX_BYTES]);

// Either may be null.
bool values_equal(const char *a, const char *b);
bool sections_have_equal_keys(const text_section *a, const text_section *b);

// `before` is null for a section that was added, and `after` for one that was removed. One that
// takes the place of another of its kind counts as that one, renamed.
typedef bool section_visitor(void *user, const text_section *before, const text_section *after,
                             error *problem);

// Visits each section that differs, in the order of the texts.
bool contents_compare(const shared_text *before, const shared_text *after, section_visitor *visit,
                      void *user, error *problem);

// Finds the next key that differs between two sections, of which either may be null. Start `*at`
// at 0.
const char *sections_next_difference(const text_section *before, const text_section *after,
                                     int *at);

#endif
