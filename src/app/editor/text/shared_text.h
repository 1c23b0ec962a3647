// A text that never changes, so that any number of undo steps can hold it for the cost of one.
#ifndef APP_EDITOR_TEXT_SHARED_TEXT_H
#define APP_EDITOR_TEXT_SHARED_TEXT_H

#include "param/text.h"

typedef struct shared_text {
    int holders;
    size_t length;
    char bytes[]; // UTF-8 with no byte-order mark. A zero follows.
} shared_text;

// These three give null if memory has run out. The first is filled with zeros, for its maker to
// replace.
shared_text *shared_text_allocate(size_t length);
shared_text *shared_text_from(const char *string);
shared_text *shared_text_decode(const char *bytes, size_t length);

// The bytes for a file, which the caller frees; or null.
char *shared_text_encode(const shared_text *from, text_encoding encoding, size_t *length);

// Null is allowed in the rest.
shared_text *shared_text_hold(shared_text *which);
void shared_text_release(shared_text *old);

// Lets go of what `*slot` held, and holds `next` in its place.
void shared_text_put(shared_text **slot, shared_text *next);
bool shared_text_equal(const shared_text *a, const shared_text *b);

#endif
