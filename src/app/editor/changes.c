#include "app/editor/changes.h"

#include "app/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void free_change(change *old) {
    free(old->path);
    free(old->value);
}

bool changes_add(change_list *list, const char *path, const char *value) {
    change added = {.path = strdup(path), .value = strdup(value)};
    change *items = memory_reserve(&(allocator){0}, list->items, sizeof added, &list->capacity,
                                   list->count + 1);
    list->items = items ? items : list->items;
    if (!items || !added.path || !added.value) {
        free_change(&added);
        return false;
    }
    items[list->count++] = added;
    return true;
}

bool changes_append(change_list *list, const change_list *more) {
    bool ok = true;
    for (int i = 0; ok && i < more->count; i++) {
        ok = changes_add(list, more->items[i].path, more->items[i].value);
    }
    return ok;
}

static void changes_remove(change_list *list, int index) {
    change removed = list->items[index];
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            sizeof(change) * (size_t)(list->count - index));
    free_change(&removed);
}

void changes_free(change_list *list) {
    for (int i = 0; i < list->count; i++) {
        free_change(&list->items[i]);
    }
    memory_release(&(allocator){0}, list->items);
    *list = (change_list){0};
}

void changes_apply(change_list *list, scene *target) {
    setting *all = calloc((size_t)list->count + 1, sizeof *all);
    if (!all) {
        return;
    }
    for (int i = 0; i < list->count; i++) {
        snprintf(all[i].path, sizeof all[i].path, "%s", list->items[i].path);
        all[i].value = list->items[i].value;
    }

    settings_apply(target, all, list->count, &(error){0});
    for (int i = list->count - 1; i >= 0; i--) {
        if (all[i].taken) {
            changes_remove(list, i);
        }
    }
    free(all);
}

void changes_copy_muting(const scene *from, scene *to) {
    for (int i = 0; i < to->param_count; i++) {
        scene_mute(to, i, false);
    }
    for (int i = 0; i < from->param_count; i++) {
        const int index =
            from->params[i].muted ? scene_find_param(to, from->params[i].path, &(error){0}) : -1;
        if (index >= 0 && to->params[index].place) {
            scene_mute(to, index, true);
        }
    }
}

// In single quotes, if a shell would otherwise change it.
static void print_word(const char *word, FILE *out) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,:=/+-";
    if (word[strspn(word, plain)] == '\0') {
        fputs(word, out);
        return;
    }
    fputc('\'', out);
    for (; *word; word++) {
        fprintf(out, "%.*s", *word == '\'' ? 4 : 1, *word == '\'' ? "'\\''" : word);
    }
    fputc('\'', out);
}

void changes_print(const scene *from, FILE *out) {
    int printed = 0;
    for (int i = 0; i < from->param_count; i++) {
        if (!scene_param_changed(from, i)) {
            continue;
        }
        if (printed++ == 0) {
            fprintf(stderr, "Changes to %s:\n", from->name);
        }
        soot_param param;
        char assignment[PARAM_PATH_MAX + SOOT_VALUE_MAX];
        scene_describe_param(from, i, &param);
        snprintf(assignment, sizeof assignment, "%s=%s", from->params[i].path, param.value);
        fputs(printed > 1 ? " --set " : "--set ", out);
        print_word(assignment, out);
    }
    if (printed > 0) {
        fputc('\n', out);
        fflush(out);
    }
}
