// Splits the text of a .soot or .scene file into section headers and `key = value` lines.
// It knows the syntax, and nothing of what the sections mean.
#ifndef PARAM_TEXT_H
#define PARAM_TEXT_H

#include "base/error.h"
#include "base/memory.h"

enum {
    TEXT_FORMAT = 1,
    TEXT_MAX_BYTES = 16 << 20
};

// A header has a null `key`. A section without a name has "" for one.
typedef struct text_entry {
    int line;
    const char *kind, *name;
    const char *key, *value;
} text_entry;

typedef bool text_visitor(void *user, const text_entry *entry, error *problem);

// Checks the `format` line, then visits each entry in turn. Any failure, the visitor's included,
// gets the file and the line put in front of it.
bool text_read(const allocator *memory, const char *file, const char *bytes, size_t length,
               text_visitor *visit, void *user, error *problem);

// The rest is for code that changes a text and must keep its form.
typedef enum text_encoding {
    TEXT_UTF8,
    TEXT_UTF8_MARKED, // With a byte-order mark.
    TEXT_UTF16_LITTLE,
    TEXT_UTF16_BIG
} text_encoding;

text_encoding text_encoding_of(const char *bytes, size_t length);

// `out` needs room for twice the length. Returns the new length.
size_t text_copy_as_utf8(char *out, const char *bytes, size_t length);

// The bytes of the space, tab or no-break space that `text` starts with; or 0.
size_t text_blank_length(const char *text);

// The bytes of a line up to its comment or, if it has none, its end.
size_t text_length_before_comment(const char *line);

#endif
