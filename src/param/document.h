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
    int first_index; // Of its parameters, among the document's.
    void *values;    // The table's struct. It stays put when the document grows.
    int *lines;      // For each row, the line that set it, or 0.
} section;

typedef struct document {
    allocator memory;
    const param_table *const *tables; // The kinds of section allowed, ending with null.
    section *sections;
    int count, capacity;
    int *by_name; // The sections' indices, in the order of their names.
    int by_name_capacity;
} document;

// One parameter of a document.
typedef struct param_ref {
    const section *owner;
    const param_row *row;
} param_ref;

void document_free(document *doc);

// Makes `to` a copy that shares only the allocator and the tables. On failure it is empty.
bool document_copy(document *to, const document *from);

// `to` must be a copy of `from`, made earlier.
void document_copy_values(document *to, const document *from);

// Adds a section that holds the defaults.
bool document_add(document *doc, const char *kind, const char *name, int line, error *problem);

// A text_visitor, whose user is the document.
bool document_take_entry(void *doc, const text_entry *entry, error *problem);

const section *document_find_section(const document *doc, const char *name);

// `path` is "section.key".
bool document_find(const document *doc, const char *path, param_ref *found, error *problem);

// A parameter's index counts through every row of every section.
int document_index_of(const document *doc, param_ref param);
bool document_param_at(const document *doc, int index, param_ref *found);

// False after the last parameter.
bool document_describe(const document *doc, int index, soot_param *param);

// The line that set a key or, failing that, the section's own.
int section_line_of(const section *owner, const char *key);

static inline void *param_value(param_ref param) {
    return (char *)param.owner->values + param.row->offset;
}

// Says whether the document still makes sense after a change.
typedef bool change_check(void *user, param_ref changed, error *problem);

// These set a parameter, then ask `accept`. If it refuses, the old value is put back.
bool document_set(document *doc, const char *path, const char *value, change_check *accept,
                  void *user, error *problem);
bool param_set_numbers(param_ref param, const float *numbers, int count, change_check *accept,
                       void *user, error *problem);

#endif
