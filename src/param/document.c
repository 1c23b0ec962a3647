#include "param/document.h"

#include "param/words.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

void document_free(document *doc) {
    for (int i = 0; i < doc->count; i++) {
        memory_release(&doc->memory, doc->sections[i].values);
    }
    memory_release(&doc->memory, doc->sections);
    memory_release(&doc->memory, doc->by_name);
    *doc = (document){.memory = doc->memory, .tables = doc->tables};
}

// How many sections have names that come before this one.
static int rank_of_name(const document *doc, const char *name) {
    int low = 0, high = doc->count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (words_compare(doc->sections[doc->by_name[middle]].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const section *document_find_section(const document *doc, const char *name) {
    const int rank = rank_of_name(doc, name);
    const section *found = rank < doc->count ? &doc->sections[doc->by_name[rank]] : NULL;
    return found && words_equal(found->name, name) ? found : NULL;
}

// A section's values and its lines are one block.
static size_t block_size(const param_table *table) {
    return round_up(table->values_size, sizeof(int)) + sizeof(int) * (size_t)table->row_count;
}

// Returns a new last section, whose values are zeros; or null if memory has run out.
static section *append_section(document *doc, const param_table *table, const char *name,
                               int line) {
    section *sections = memory_reserve(&doc->memory, doc->sections, sizeof(section), &doc->capacity,
                                       doc->count + 1);
    doc->sections = sections ? sections : doc->sections;
    int *by_name = memory_reserve(&doc->memory, doc->by_name, sizeof(int), &doc->by_name_capacity,
                                  doc->count + 1);
    doc->by_name = by_name ? by_name : doc->by_name;
    char *block = sections && by_name ? memory_allocate(&doc->memory, block_size(table)) : NULL;
    if (!block) {
        return NULL;
    }

    const int rank = rank_of_name(doc, name);
    memmove(by_name + rank + 1, by_name + rank, sizeof(int) * (size_t)(doc->count - rank));
    by_name[rank] = doc->count;

    section *added = &sections[doc->count++];
    *added = (section){
        .table = table,
        .line = line,
        .first_index = added > sections ? added[-1].first_index + added[-1].table->row_count : 0,
        .values = block,
        .lines = (void *)(block + round_up(table->values_size, sizeof(int))),
    };
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

bool document_copy(document *to, const document *from) {
    assert(to != from);
    *to = (document){.memory = from->memory, .tables = from->tables};
    for (int i = 0; i < from->count; i++) {
        const section *original = &from->sections[i];
        const section *copy = append_section(to, original->table, original->name, original->line);
        if (!copy) {
            document_free(to);
            return false;
        }
        memcpy(copy->values, original->values, block_size(original->table));
    }
    return true;
}

void document_copy_values(document *to, const document *from) {
    assert(to->count == from->count);
    for (int i = 0; i < from->count; i++) {
        memcpy(to->sections[i].values, from->sections[i].values,
               from->sections[i].table->values_size);
    }
}

static const param_table *find_table(const document *doc, const char *kind, error *problem) {
    suggestion search = suggestion_for(kind);
    for (const param_table *const *table = doc->tables; *table; table++) {
        if (words_equal((*table)->kind, kind)) {
            return *table;
        }
        suggestion_consider(&search, (*table)->kind);
    }
    suggestion_fail(&search, "kind of section", problem);
    return NULL;
}

static bool check_name(const param_table *table, const char *name, error *problem) {
    if (table->named && !*name) {
        return fail(problem, SOOT_BAD_TEXT, "this section needs a name, as in [%s first]",
                    table->kind);
    }
    if (!table->named && *name) {
        return fail(problem, SOOT_BAD_TEXT, "[%s] takes no name", table->kind);
    }
    if (strlen(name) >= NAME_MAX_BYTES) {
        return fail(problem, SOOT_OVER_LIMIT, "the name is longer than the limit of %d bytes",
                    NAME_MAX_BYTES - 1);
    }
    // A name is part of a parameter's path, and a cell in CSV files.
    if (strpbrk(name, " .,=\"'") || strspn(name, "+-@")) {
        return fail(problem, SOOT_BAD_TEXT,
                    "the name '%s' must be one word, without dots, commas, quotes or '=', and "
                    "cannot start with '+', '-' or '@'",
                    name);
    }
    return true;
}

bool document_add(document *doc, const char *kind, const char *name, int line, error *problem) {
    const param_table *table = find_table(doc, kind, problem);
    if (!table || !check_name(table, name, problem)) {
        return false;
    }
    name = table->named ? name : table->kind;
    const section *twin = document_find_section(doc, name);
    if (twin) {
        return fail(problem, SOOT_BAD_TEXT, "the section name '%s' is already used on line %d",
                    name, twin->line);
    }
    if (doc->count == DOCUMENT_MAX_SECTIONS) {
        return fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d sections",
                    DOCUMENT_MAX_SECTIONS);
    }

    const section *added = append_section(doc, table, name, line);
    if (!added) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (const param_row *row = table->rows; row < table->rows + table->row_count; row++) {
        if (!value_parse(row, row->default_value, param_value((param_ref){added, row}), problem)) {
            return false;
        }
    }
    return true;
}

static const param_row *find_row(const param_table *table, const char *key, error *problem) {
    for (int i = 0; i < table->row_count; i++) {
        if (words_equal(table->rows[i].key, key)) {
            return &table->rows[i];
        }
    }
    suggestion search = suggestion_for(key);
    for (int i = 0; i < table->row_count; i++) {
        suggestion_consider(&search, table->rows[i].key);
    }
    suggestion_fail(&search, "key", problem);
    return NULL;
}

bool document_take_entry(void *user, const text_entry *entry, error *problem) {
    document *doc = user;
    if (!entry->key) {
        return document_add(doc, entry->kind, entry->name, entry->line, problem);
    }
    const section *owner = &doc->sections[doc->count - 1];
    const param_row *row = find_row(owner->table, entry->key, problem);
    if (!row) {
        return false;
    }
    int *line = &owner->lines[row - owner->table->rows];
    if (*line) {
        return fail(problem, SOOT_BAD_TEXT, "%s is already set on line %d", row->key, *line);
    }
    *line = entry->line;
    return value_parse(row, entry->value, param_value((param_ref){owner, row}), problem);
}

bool document_find(const document *doc, const char *path, param_ref *found, error *problem) {
    const char *dot = strchr(path, '.');
    if (!dot) {
        fail(problem, SOOT_NOT_FOUND, "'%.100s' is not a path of the form section.key", path);
        return false;
    }
    char name[2 * NAME_MAX_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)(dot - path), path);
    found->owner = document_find_section(doc, name);
    if (!found->owner) {
        suggestion search = suggestion_for(name);
        for (int i = 0; i < doc->count; i++) {
            suggestion_consider(&search, doc->sections[i].name);
        }
        suggestion_fail(&search, "section", problem);
        return false;
    }
    found->row = find_row(found->owner->table, dot + 1, problem);
    return found->row != NULL;
}

int document_index_of(const document *doc, param_ref param) {
    assert(param.owner >= doc->sections && param.owner < doc->sections + doc->count);
    (void)doc;
    return param.owner->first_index + (int)(param.row - param.owner->table->rows);
}

bool document_param_at(const document *doc, int index, param_ref *found) {
    if (index < 0 || doc->count == 0) {
        return false;
    }
    int low = 0, high = doc->count - 1;
    while (low < high) {
        const int middle = (low + high + 1) / 2;
        if (doc->sections[middle].first_index <= index) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    const section *owner = &doc->sections[low];
    if (index - owner->first_index >= owner->table->row_count) {
        return false;
    }
    *found = (param_ref){owner, &owner->table->rows[index - owner->first_index]};
    return true;
}

static const char *group_of(param_ref param) {
    const param_group *next = param.owner->table->groups;
    const char *title = "";
    for (const param_row *row = param.owner->table->rows;
         next && next->first_key && row <= param.row; row++) {
        if (row->key[0] == next->first_key[0] && strcmp(row->key, next->first_key) == 0) {
            title = next++->title;
        }
    }
    return title;
}

// Field by field, since clearing the room for the value would take longer than all the rest.
bool document_describe(const document *doc, int index, soot_param *param) {
    param_ref found;
    if (!document_param_at(doc, index, &found)) {
        return false;
    }
    const section *owner = found.owner;
    const param_row *row = found.row;
    param->size = sizeof *param;
    param->kind = owner->table->kind;
    param->section = owner->name;
    param->key = row->key;
    param->group = group_of(found);
    param->type = row->type;
    param->unit = row->unit;
    param->help = row->help;
    param->choices = row->words;
    param->default_value = row->default_value;
    param->min = row->limits[0];
    param->max = row->limits[1];
    param->slider_min = row->slider[0];
    param->slider_max = row->slider[1];
    param->line = owner->lines[index - owner->first_index];
    value_format(row, param_value(found), param->value);
    return true;
}

int section_line_of(const section *owner, const char *key) {
    error ignored;
    const param_row *row = find_row(owner->table, key, &ignored);
    const int line = row ? owner->lines[row - owner->table->rows] : 0;
    return line ? line : owner->line;
}

static bool accept_or_undo(param_ref param, const any_value *before, change_check *accept,
                           void *user, error *problem) {
    if (accept(user, param, problem)) {
        return true;
    }
    memcpy(param_value(param), before, value_size(param.row));
    return false;
}

bool document_set(document *doc, const char *path, const char *value, change_check *accept,
                  void *user, error *problem) {
    param_ref param = {0};
    if (!document_find(doc, path, &param, problem)) {
        return false;
    }
    any_value before;
    memcpy(&before, param_value(param), value_size(param.row));
    return value_parse(param.row, value, param_value(param), problem) &&
           accept_or_undo(param, &before, accept, user, problem);
}

bool param_set_numbers(param_ref param, const float *numbers, int count, change_check *accept,
                       void *user, error *problem) {
    any_value before;
    memcpy(&before, param_value(param), value_size(param.row));
    return value_from_numbers(param.row, numbers, count, param_value(param), problem) &&
           accept_or_undo(param, &before, accept, user, problem);
}
