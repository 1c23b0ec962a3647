#include "app/editor/sources.h"

#include "base/random.h"
#include "scene/inputs.h"
#include "scene/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (path_is_builtin(path) || stat(path, &status) != 0) {
        return 0;
    }
    const uint64_t facts[] = {(uint64_t)status.st_size, status.st_ino, system_change_time(&status)};
    return hash_memory(1, facts, sizeof facts);
}

void source_refresh(source *which) {
    which->loaded = which->latest = stamp_of(which->path);
    file_free(&which->text);
    if (path_has_extension(which->path, ".soot") || path_has_extension(which->path, ".scene")) {
        file_read(which->path, TEXT_MAX_BYTES, &which->text, &(error){0});
    }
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

    // An effect's file may have any name.
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        source *effect = each->effect_path ? sources_find(*list, each->effect_path) : NULL;
        if (effect && !effect->text.bytes) {
            file_read(effect->path, TEXT_MAX_BYTES, &effect->text, &(error){0});
        }
    }
}

void sources_free(source **list) {
    while (*list) {
        source *next = (*list)->next;
        file_free(&(*list)->text);
        free(*list);
        *list = next;
    }
}

bool source_edited_outside(const source *which) {
    file_data now;
    if (!file_read(which->path, TEXT_MAX_BYTES, &now, &(error){0})) {
        return stamp_of(which->path) != 0;
    }
    const bool same = which->text.bytes && now.size == which->text.size &&
                      memcmp(now.bytes, which->text.bytes, now.size) == 0;
    file_free(&now);
    return !same;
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
