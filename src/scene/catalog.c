#include "scene/catalog.h"

#include "param/text.h"
#include "param/words.h"
#include "scene/files.h"

#include <stdio.h>

static bool take_entry(void *user, const text_entry *entry, error *problem) {
    catalog *list = user;
    if (!entry->key) {
        if (list->count == CATALOG_MAX) {
            return fail_plainly(problem, SOOT_OVER_LIMIT);
        }
        snprintf(list->entries[list->count++].name, NAME_MAX_BYTES, "%s", entry->name);
        return true;
    }
    catalog_entry *latest = &list->entries[list->count - 1];
    if (words_equal(entry->key, "digit")) {
        latest->digit = entry->value[0];
    } else {
        snprintf(latest->about, sizeof latest->about, "%s", entry->value);
    }
    return true;
}

void catalog_load(catalog *list) {
    catalog_load_from(list, BUILTIN "catalog.txt");
}

void catalog_load_from(catalog *list, const char *path) {
    *list = (catalog){0};
    file_data text;
    error problem;
    if (!file_read(path, TEXT_MAX_BYTES, &text, &problem) ||
        !text_read(&(allocator){0}, path, text.bytes, text.size, take_entry, list, &problem)) {
        fprintf(stderr, "%s\n", problem.text);
    }
}

int catalog_find(const catalog *list, const char *name) {
    for (int i = 0; i < list->count; i++) {
        if (words_equal(list->entries[i].name, name)) {
            return i;
        }
    }
    return -1;
}
