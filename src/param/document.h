// A document is the sections of one file, each with its values. Effects, scenes and the world's
// own settings are all documents over different tables.
#ifndef PARAM_DOCUMENT_H
#define PARAM_DOCUMENT_H

#include "param/table.h"
#include "param/text.h"

enum {
    DOCUMENT_MAX_SECTIONS = 4096
};

typedef struct section {
    const param_table *table;
    char name[NAME_MAX_BYTES]; // An unnamed section goes by its kind.
    int line;
    void *values; // The table's struct. It stays put when the document grows.
    int *lines;   // For each row, the line that set it, or 0.
} section;

typedef struct document {
    allocator memory;
    const param_table *const *tables; // The kinds of section allowed, ending with null.
    section *sections;
    int count, capacity;
} document;

// One parameter of a document.
typedef struct param_ref {
    const section *owner;
    const param_row *row;
} param_ref;

void document_free(document *doc);

// Adds a section that holds the defaults.
bool document_add(document *doc, const char *kind, const char *name, int line, error *problem);

// A text_visitor, whose user is the document.
bool document_take_entry(void *doc, const text_entry *entry, error *problem);

const section *document_find_section(const document *doc, const char *name);

// `path` is "section.key".
bool document_find(const document *doc, const char *path, param_ref *found, error *problem);

// Counts through every row of every section; false after the last.
bool document_describe(const document *doc, int index, soot_param *param);

// The line that set a key or, failing that, the section's own.
int section_line_of(const section *owner, const char *key);

static inline void *param_value(param_ref param) {
    return (char *)param.owner->values + param.row->offset;
}

// Sets a parameter, then asks `accept` whether the document still makes sense. If not, the old
// value is put back.
bool document_set(document *doc, const char *path, const char *value,
                  bool (*accept)(void *user, param_ref changed, error *problem), void *user,
                  error *problem);

#endif
