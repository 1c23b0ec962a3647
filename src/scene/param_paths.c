#include "scene/param_paths.h"

#include "param/words.h"
#include "scene/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool scene_describe_entry(const scene *from, const scene_param *entry, soot_param *param) {
    param->size = sizeof *param;
    if (!entry->place && !entry->in_world) {
        return document_describe(&from->doc, entry->index, param);
    }

    const soot_result result = soot_get_param(
        from->world, entry->place ? entry->place->id : SOOT_WORLD, entry->index, param);
    if (entry->in_world && entry->index < MAX_WORLD_KEYS) {
        param->line = from->world_lines[entry->index];
    }
    if (entry->muted) {
        snprintf(param->value, sizeof param->value, "on");
    }
    return result == SOOT_OK;
}

void scene_describe_param(const scene *from, int index, soot_param *param) {
    scene_describe_entry(from, &from->params[index], param);
}

static bool has_section(const scene *from, const node *place, const char *name) {
    soot_layer_info layer = {.size = sizeof layer};
    for (int i = 0; soot_get_layer(from->world, place->id, i, &layer) == SOOT_OK; i++) {
        if (words_equal(layer.name, name)) {
            return true;
        }
    }
    return false;
}

bool scene_layer_is_ambiguous(const scene *from, const node *place, const char *name) {
    for (const node *other = from->nodes; other < from->nodes + from->node_count; other++) {
        if (other != place && other->effect_path && has_section(from, other, name)) {
            return true;
        }
    }
    return false;
}

typedef struct listing {
    scene_param *entries;
    int count, capacity;
    name_index names;
} listing;

static bool list_owner(const scene *from, listing *list, scene_param entry) {
    soot_param param;
    const char *latest_section = NULL;
    bool prefixed = false;
    for (entry.index = 0; scene_describe_entry(from, &entry, &param); entry.index++) {
        if (param.section != latest_section) {
            latest_section = param.section;
            prefixed = entry.place && name_index_is_shared(&list->names, &param);
        }
        snprintf(entry.path, sizeof entry.path, "%s%s%s.%s",
                 prefixed ? entry.place->source->name : "", prefixed ? "." : "", param.section,
                 param.key);
        scene_param *entries = memory_reserve(&(allocator){0}, list->entries, sizeof entry,
                                              &list->capacity, list->count + 1);
        if (!entries) {
            return false;
        }
        list->entries = entries;
        list->entries[list->count++] = entry;
    }
    return true;
}

bool scene_list_params(scene *target, error *problem) {
    for (int i = 0; i < target->param_count; i++) {
        scene_mute(target, i, false);
    }

    listing list = {0};
    bool ok = name_index_fill(&list.names, target);
    for (const node *each = target->nodes; each < target->nodes + target->node_count; each++) {
        ok = ok && (!each->effect_path || list_owner(target, &list, (scene_param){.place = each}));
    }
    ok = ok && list_owner(target, &list, (scene_param){.in_world = true}) &&
         list_owner(target, &list, (scene_param){0});
    name_index_free(&list.names);
    if (!ok) {
        memory_release(&(allocator){0}, list.entries);
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    // After an effect is replaced, the changes made elsewhere are still on record.
    for (scene_param *old = target->params; old < target->params + target->param_count; old++) {
        for (int i = 0; old->original && i < list.count; i++) {
            if (strcmp(list.entries[i].path, old->path) == 0) {
                list.entries[i].original = old->original;
                old->original = NULL;
            }
        }
        free(old->original);
    }
    memory_release(&(allocator){0}, target->params);
    target->params = list.entries;
    target->param_count = list.count;
    return true;
}

const char *scene_short_path(const scene_param *entry) {
    const char *rest = strchr(entry->path, '.') + 1;
    return strchr(rest, '.') ? rest : entry->path;
}

void scene_full_path(const scene *from, int index, char path[PARAM_PATH_MAX]) {
    const scene_param *entry = &from->params[index];
    snprintf(path, PARAM_PATH_MAX, "%s%s%.127s", entry->place ? entry->place->source->name : "",
             entry->place ? "." : "", scene_short_path(entry));
}

static bool has_full_path(const scene_param *entry, const char *path) {
    const char *place = entry->place->source->name;
    const size_t length = strlen(place);
    return strncasecmp(path, place, length) == 0 && path[length] == '.' &&
           words_equal(path + length + 1, scene_short_path(entry));
}

int scene_find_param(const scene *from, const char *path, error *problem) {
    int found = -1, matches = 0;
    for (int i = 0; i < from->param_count; i++) {
        if (words_equal(from->params[i].path, path)) {
            return i;
        }
    }
    for (int i = 0; i < from->param_count; i++) {
        const scene_param *entry = &from->params[i];
        if (entry->place &&
            (words_equal(scene_short_path(entry), path) || has_full_path(entry, path))) {
            found = i;
            matches++;
        }
    }
    if (matches > 1) {
        fail(problem, SOOT_NOT_FOUND,
             "'%s' is in more than one effect; put the placement first, as in '%s'", path,
             from->params[found].path);
    } else if (matches == 0) {
        suggestion search = suggestion_for(path);
        for (int i = 0; i < from->param_count; i++) {
            suggestion_consider(&search, from->params[i].path);
        }
        suggestion_fail(&search, "parameter", problem);
    }
    return matches == 1 ? found : -1;
}

bool scene_set_in_effect(scene *target, const scene_param *entry, const char *value,
                         error *problem) {
    return scene_fail_as_world(
        target, soot_set(target->world, entry->place->id, scene_short_path(entry), value), problem);
}

bool scene_param_changed(const scene *from, int index) {
    const scene_param *entry = &from->params[index];
    soot_param param;
    return entry->original && scene_describe_entry(from, entry, &param) &&
           strcmp(param.value, entry->original) != 0;
}

void scene_accept_changes(scene *target) {
    for (int i = 0; i < target->param_count; i++) {
        scene_param *entry = &target->params[i];
        free(entry->original);
        entry->original = NULL;
    }
}

void scene_mute(scene *target, int index, bool muted) {
    scene_param *entry = &target->params[index];
    soot_param param;
    if (entry->muted != muted && scene_describe_entry(target, entry, &param) &&
        words_equal(param.value, "on")) {
        scene_set_in_effect(target, entry, muted ? "off" : "on", &(error){0});
        entry->muted = muted;
    }
}

const char *scene_file_of(const scene *from, int index) {
    return from->params[index].place ? from->params[index].place->effect_path : from->path;
}
