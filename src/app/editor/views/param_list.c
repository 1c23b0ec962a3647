#include "app/editor/views/param_list.h"

#include "param/words.h"
#include "scene/warnings.h"

#include <stdio.h>
#include <string.h>

#define IDLE_TITLE "idle keys"

enum {
    MAX_FEATURED = 64,
    GUESSED_FEATURED = 8,
    MAX_SECTION_KEYS = 160
};

static void add_row(param_list *list, list_row row) {
    list_row *rows =
        memory_reserve(&(allocator){0}, list->rows, sizeof row, &list->capacity, list->count + 1);
    if (rows) {
        list->rows = rows;
        rows[list->count++] = row;
    }
}

// Where the files name none, the first numbers that their author set stand in.
static void add_featured(param_list *list, const scene *current) {
    int indices[MAX_FEATURED];
    int count = scene_featured_params(current, indices, MAX_FEATURED, &(error){0});
    const bool guesses = count == 0;
    for (int i = 0; guesses && count < GUESSED_FEATURED && current->params[i].place; i++) {
        soot_param param;
        scene_describe_param(current, i, &param);
        if (param.line > 0 && param.type <= SOOT_RANGE) {
            indices[count++] = i;
        }
    }

    // The wind follows the inputs, if there are any.
    const int wind = scene_find_param(current, "world.wind", &(error){0});
    int inputs = 0;
    while (inputs < count && param_sibling(current, indices[inputs], "value") == indices[inputs]) {
        inputs++;
    }
    for (int i = 0; i <= count; i++) {
        if (i == (inputs > 0 ? inputs : maxi(count, 0))) {
            add_row(list, (list_row){.param = wind});
        }
        if (i < count && indices[i] != wind) {
            add_row(list, (list_row){.param = indices[i]});
        }
    }
}

typedef struct section_rows {
    const scene *current;
    const char *name;
    int first, count;
    list_row rows[MAX_SECTION_KEYS];
    bool is_set[MAX_SECTION_KEYS];
} section_rows;

static void note_idle(void *user, const soot_warning *warning) {
    section_rows *all = user;
    const char *reason = strstr(warning->text, "does nothing");
    const int index = reason && warning->key && words_equal(warning->section, all->name)
                          ? param_sibling(all->current, all->first, warning->key)
                          : -1;
    if (index >= 0) {
        snprintf(all->rows[index - all->first].idle, IDLE_REASON_MAX, "It %s.", reason);
    }
}

static void read_section(section_rows *all) {
    do {
        const int index = all->first + all->count;
        soot_param param;
        scene_describe_param(all->current, index, &param);
        all->rows[all->count] = (list_row){.param = index, .title = param.group};
        all->is_set[all->count++] = strcmp(param.value, param.default_value) != 0 ||
                                    scene_param_changed(all->current, index);
    } while (all->count < MAX_SECTION_KEYS && all->first + all->count < all->current->param_count &&
             !param_starts_section(all->current, all->first + all->count));
    scene_each_idle_key(all->current, all->current->params[all->first].place, all->name, note_idle,
                        all);
}

// One that has been set is shown even so, with the reason. Returns how many are not.
static int add_group(param_list *list, const section_rows *all, int from, int to) {
    list_row heading = {
        .kind = ROW_GROUP, .param = all->first + from, .title = all->rows[from].title};
    bool is_shown[MAX_SECTION_KEYS], is_used = from == 0, holds_selection = false;
    int needless = 0;
    for (int i = from; i < to; i++) {
        const bool is_selected = strcmp(all->current->params[all->first + i].path, list->path) == 0;
        const bool is_needed = !all->rows[i].idle[0] || all->is_set[i] || is_selected;
        is_shown[i] = is_needed || list->shows_idle;
        needless += !is_needed;
        heading.count += is_shown[i];
        is_used = is_used || all->is_set[i];
        holds_selection = holds_selection || is_selected;
    }

    // One that a search has opened stays open when the selection moves on.
    char name[PARAM_PATH_MAX + NAME_MAX_BYTES];
    snprintf(name, sizeof name, "%s.%s.%s", list->subject.place, all->name, heading.title);
    heading.is_open =
        !heading.title[0] || holds_selection || folds_is_open(&list->groups, name, is_used);
    if (heading.is_open && !folds_is_open(&list->groups, name, is_used)) {
        folds_set(&list->groups, name, true);
    }
    if (heading.title[0] && heading.count > 0) {
        add_row(list, heading);
    }
    for (int i = from; heading.is_open && i < to; i++) {
        if (is_shown[i]) {
            add_row(list, all->rows[i]);
        }
    }
    return needless;
}

static bool add_subject(param_list *list, const scene *current) {
    section_rows all = {.current = current, .name = list->subject.name, .first = -1};
    for (int i = 0; all.first < 0 && all.name[0] && i < current->param_count; i++) {
        const thing owner = param_starts_section(current, i) ? param_owner(current, i) : (thing){0};
        all.first = thing_is(&owner, &list->subject) ? i : -1;
    }
    if (all.first < 0) {
        return false;
    }
    read_section(&all);

    int needless = 0;
    for (int from = 0, to = 0; from < all.count; from = to) {
        while (to < all.count && all.rows[to].title == all.rows[from].title) {
            to++;
        }
        needless += add_group(list, &all, from, to);
    }
    if (needless > 0) {
        add_row(list, (list_row){.kind = ROW_IDLE,
                                 .title = IDLE_TITLE,
                                 .is_open = list->shows_idle,
                                 .count = needless});
    }
    return true;
}

static void add_matches(param_list *list, const scene *current, const char *search,
                        bool reads_help) {
    bool has_heading = false;
    for (int i = 0; i < current->param_count; i++) {
        soot_param param = {.help = ""};
        if (reads_help) {
            scene_describe_param(current, i, &param);
        }
        has_heading = has_heading && !param_starts_section(current, i);
        if (!words_all_occur(search, current->params[i].path, param.help)) {
            continue;
        }
        if (!has_heading) {
            add_row(list, (list_row){.kind = ROW_SECTION, .param = i});
        }
        has_heading = true;
        add_row(list, (list_row){.param = i});
    }
}

static const char *name_of(const list_row *row, const scene *current) {
    return row->kind == ROW_PARAM ? current->params[row->param].path : row->title ? row->title : "";
}

void param_list_fill(param_list *list, const scene *current, const char *search) {
    list->count = 0;
    for (int reads_help = 0; search[0] && list->count == 0 && reads_help < 2; reads_help++) {
        add_matches(list, current, search, reads_help);
    }
    if (!search[0] && !add_subject(list, current)) {
        list->subject = (thing){0};
        add_featured(list, current);
    }

    int found = -1, first = 0;
    for (int i = list->count - 1; i >= 0; i--) {
        found =
            list->path[0] && strcmp(name_of(&list->rows[i], current), list->path) == 0 ? i : found;
        first = list->rows[i].kind == ROW_PARAM ? i : first;
    }
    if (found >= 0) {
        list->follows = list->follows || found != list->selected;
        list->selected = found;
    } else {
        list->top = 0;
        param_list_select(list, current, first);
    }
}

void param_list_search(param_list *list, const scene *current, const char *search) {
    list->path[0] = '\0';
    param_list_fill(list, current, search);
    for (int row = list->count - 1; row > 0; row--) {
        const char *path = name_of(&list->rows[row], current), *key = strrchr(path, '.');
        if (key && (words_equal(path, search) || words_equal(key + 1, search))) {
            param_list_select(list, current, row);
        }
    }
}

void param_list_free(param_list *old) {
    memory_release(&(allocator){0}, old->rows);
    *old = (param_list){0};
}

void param_list_show(param_list *list, const scene *current, int index) {
    snprintf(list->path, sizeof list->path, "%s", current->params[index].path);
    param_list_fill(list, current, "");
    if (param_list_selected(list) != index) {
        list->subject = param_owner(current, index);
        snprintf(list->path, sizeof list->path, "%s", current->params[index].path);
        param_list_fill(list, current, "");
    }
    list->follows = true;
}

int param_list_selected(const param_list *list) {
    return list->selected < list->count && list->rows[list->selected].kind == ROW_PARAM
               ? list->rows[list->selected].param
               : -1;
}

void param_list_select(param_list *list, const scene *current, int row) {
    if (row < list->count && list->rows[row].kind != ROW_SECTION) {
        list->selected = row;
        list->part = (value_part){0, ALL_KEYS};
        list->follows = true;
        snprintf(list->path, sizeof list->path, "%s", name_of(&list->rows[row], current));
    }
}

static int selected_channels(const param_list *list, const scene *current) {
    soot_param param = {.type = SOOT_NUMBER};
    if (param_list_selected(list) >= 0) {
        scene_describe_param(current, param_list_selected(list), &param);
    }
    return param_channel_count(&param);
}

void param_list_move(param_list *list, const scene *current, int direction) {
    if (list->count == 0) {
        return;
    }
    list->follows = true;
    const int channel = list->part.channel + direction;
    if (channel >= 0 && channel < selected_channels(list, current)) {
        list->part.channel = channel;
        return;
    }

    int row = list->selected;
    do {
        row = (row + direction + list->count) % list->count;
    } while (list->rows[row].kind == ROW_SECTION);
    param_list_select(list, current, row);
    list->part.channel = direction > 0 ? 0 : selected_channels(list, current) - 1;
}

bool param_list_fold(param_list *list, const scene *current) {
    const list_row *row = list->selected < list->count ? &list->rows[list->selected] : NULL;
    if (!row || row->kind < ROW_GROUP) {
        return false;
    }
    char name[PARAM_PATH_MAX + NAME_MAX_BYTES];
    snprintf(name, sizeof name, "%s.%s.%s", list->subject.place, list->subject.name, row->title);
    if (row->kind == ROW_GROUP) {
        folds_set(&list->groups, name, !row->is_open);
    } else {
        list->shows_idle = !list->shows_idle;
    }
    param_list_fill(list, current, "");
    return true;
}
