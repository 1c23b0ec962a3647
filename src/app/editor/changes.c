#include "app/editor/changes.h"

#include "app/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void free_change(change *old) {
    free(old->path);
    free(old->before);
    free(old->after);
}

bool changes_add(change_list *list, const char *path, const char *before, const char *after) {
    change added = {.path = strdup(path), .before = strdup(before), .after = strdup(after)};
    change *items = memory_reserve(&(allocator){0}, list->items, sizeof added, &list->capacity,
                                   list->count + 1);
    list->items = items ? items : list->items;
    if (!items || !added.path || !added.before || !added.after) {
        free_change(&added);
        return false;
    }
    items[list->count++] = added;
    return true;
}

void changes_cut(change_list *list, int count) {
    while (list->count > count) {
        free_change(&list->items[--list->count]);
    }
}

void changes_remove(change_list *list, int index) {
    change removed = list->items[index];
    list->count--;
    memmove(&list->items[index], &list->items[index + 1],
            sizeof(change) * (size_t)(list->count - index));
    free_change(&removed);
}

void changes_free(change_list *list) {
    changes_cut(list, 0);
    memory_release(&(allocator){0}, list->items);
    *list = (change_list){0};
}

bool changes_collect(change_list *list, const scene *from) {
    for (int i = 0; i < from->param_count; i++) {
        if (!scene_param_changed(from, i)) {
            continue;
        }
        soot_param param;
        scene_describe_param(from, i, &param);
        if (!changes_add(list, from->params[i].path, from->params[i].original, param.value)) {
            return false;
        }
    }
    return true;
}

int changes_count(const scene *from) {
    int count = 0;
    for (int i = 0; i < from->param_count; i++) {
        count += scene_param_changed(from, i);
    }
    return count;
}

void changes_apply(change_list *list, scene *target) {
    setting *all = calloc((size_t)list->count + 1, sizeof *all);
    if (!all) {
        return;
    }
    for (int i = 0; i < list->count; i++) {
        snprintf(all[i].path, sizeof all[i].path, "%s", list->items[i].path);
        all[i].value = list->items[i].after;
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
static void print_word(const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.,:=/+-";
    if (word[strspn(word, plain)] == '\0') {
        fputs(word, stdout);
        return;
    }
    putchar('\'');
    for (; *word; word++) {
        printf("%.*s", *word == '\'' ? 4 : 1, *word == '\'' ? "'\\''" : word);
    }
    putchar('\'');
}

void changes_print(const scene *from) {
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
        fputs(printed > 1 ? " --set " : "--set ", stdout);
        print_word(assignment);
    }
    if (printed > 0) {
        putchar('\n');
        fflush(stdout);
    }
}
