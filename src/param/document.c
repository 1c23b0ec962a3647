#include "param/document.h"

#include "param/words.h"

#include <stdio.h>
#include <string.h>

void document_free(document *doc) {
    for (int i = 0; i < doc->count; i++) {
        memory_release(&doc->memory, doc->sections[i].values);
    }
    memory_release(&doc->memory, doc->sections);
    doc->sections = NULL;
    doc->count = 0;
    doc->capacity = 0;
}

const section *document_find_section(const document *doc, const char *name) {
    for (int i = 0; i < doc->count; i++) {
        if (words_equal(doc->sections[i].name, name)) {
            return &doc->sections[i];
        }
    }
    return NULL;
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

    section *sections = memory_reserve(&doc->memory, doc->sections, sizeof(section), &doc->capacity,
                                       doc->count + 1);
    if (!sections) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    doc->sections = sections;
    const size_t values_size = round_up(table->values_size, sizeof(int));
    char *values =
        memory_allocate(&doc->memory, values_size + sizeof(int) * (size_t)table->row_count);
    if (!values) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    section *added = &sections[doc->count++];
    *added = (section){
        .table = table, .line = line, .values = values, .lines = (void *)(values + values_size)};
    snprintf(added->name, sizeof added->name, "%s", name);
    for (const param_row *row = table->rows; row < table->rows + table->row_count; row++) {
        if (!value_parse(row, row->default_value, values + row->offset, problem)) {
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

bool document_describe(const document *doc, int index, soot_param *param) {
    for (int i = 0; i < doc->count && index >= 0; i++) {
        const section *owner = &doc->sections[i];
        if (index >= owner->table->row_count) {
            index -= owner->table->row_count;
            continue;
        }
        const param_row *row = &owner->table->rows[index];
        *param = (soot_param){
            .size = sizeof *param,
            .kind = owner->table->kind,
            .section = owner->name,
            .key = row->key,
            .type = row->type,
            .unit = row->unit,
            .help = row->help,
            .choices = row->words,
            .default_value = row->default_value,
            .min = row->limits[0],
            .max = row->limits[1],
            .slider_min = row->slider[0],
            .slider_max = row->slider[1],
            .line = owner->lines[index],
        };
        value_format(row, param_value((param_ref){owner, row}), param->value);
        return true;
    }
    return false;
}

int section_line_of(const section *owner, const char *key) {
    error ignored;
    const param_row *row = find_row(owner->table, key, &ignored);
    const int line = row ? owner->lines[row - owner->table->rows] : 0;
    return line ? line : owner->line;
}

bool document_set(document *doc, const char *path, const char *value,
                  bool (*accept)(void *user, param_ref changed, error *problem), void *user,
                  error *problem) {
    param_ref param = {0};
    if (!document_find(doc, path, &param, problem)) {
        return false;
    }
    char before[SOOT_VALUE_MAX];
    value_format(param.row, param_value(param), before);
    if (!value_parse(param.row, value, param_value(param), problem)) {
        return false;
    }
    if (accept(user, param, problem)) {
        return true;
    }
    error ignored;
    value_parse(param.row, before, param_value(param), &ignored);
    return false;
}
