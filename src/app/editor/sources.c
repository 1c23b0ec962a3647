#include "app/editor/sources.h"

#include "base/random.h"
#include "scene/inputs.h"
#include "system/files.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t stamp_of(const char *path) {
    file_facts file;
    if (path_is_builtin(path) || !system_examine(path, &file)) {
        return 0;
    }
    const uint64_t facts[] = {file.size, file.number, file.changed};
    return hash_memory(1, facts, sizeof facts);
}

void source_refresh(source *which) {
    which->loaded = which->latest = stamp_of(which->path);
}

source *sources_find(source *list, const char *path) {
    while (list && strcmp(list->path, path) != 0) {
        list = list->next;
    }
    return list;
}

static void add(void *user, const char *path) {
    source **list = user;
    source *added = sources_find(*list, path) ? NULL : calloc(1, sizeof *added + strlen(path) + 1);
    if (added) {
        memcpy(added->path, path, strlen(path) + 1);
        source_refresh(added);
        added->next = *list;
        *list = added;
    }
}

void sources_add_all(source **list, const scene *from) {
    scene_each_input(from, add, list);
}

void sources_free(source **list) {
    while (*list) {
        source *next = (*list)->next;
        free(*list);
        *list = next;
    }
}

const source *sources_poll(source *list) {
    const source *changed = NULL;
    bool settled = true;
    for (source *each = list; each; each = each->next) {
        const uint64_t stamp = stamp_of(each->path);
        settled = settled && stamp == each->latest;
        changed = stamp != each->loaded ? each : changed;
        each->latest = stamp;
    }
    for (source *each = list; settled && each; each = each->next) {
        each->loaded = each->latest;
    }
    return settled ? changed : NULL;
}
