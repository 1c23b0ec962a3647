#include "app/editor/param_list.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_FEATURED = 64,
    GUESSED_FEATURED = 8
};

int param_section_length(const scene *current, int index) {
    const char *path = current->params[index].path;
    return (int)(strrchr(path, '.') - path);
}

bool param_starts_section(const scene *current, int index) {
    const size_t length = (size_t)param_section_length(current, index) + 1;
    return index == 0 ||
           strncmp(current->params[index].path, current->params[index - 1].path, length) != 0;
}

int param_sibling(const scene *current, int index, const char *key) {
    while (!param_starts_section(current, index)) {
        index--;
    }
    const int length = param_section_length(current, index) + 1;
    do {
        if (strcmp(current->params[index].path + length, key) == 0) {
            return index;
        }
    } while (++index < current->param_count && !param_starts_section(current, index));
    return -1;
}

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

    for (int i = 0; i < count; i++) {
        if (i == 0) {
            add_row(list, (list_row){.param = indices[0], .is_heading = true, .is_featured = true});
        }
        add_row(list, (list_row){.param = indices[i], .is_featured = true});
    }
}

static bool has_part(const char *text, const char *part, size_t length) {
    while (*text && strncasecmp(text, part, length) != 0) {
        text++;
    }
    return *text != '\0';
}

static bool matches(const scene *current, int index, const char *search, bool reads_help) {
    soot_param param = {.help = ""};
    if (reads_help) {
        scene_describe_param(current, index, &param);
    }
    for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
        const size_t length = strcspn(search, " ");
        if (!has_part(current->params[index].path, search, length) &&
            !has_part(param.help, search, length)) {
            return false;
        }
        search += length;
    }
    return true;
}

static bool is_about_the_panel(const scene *current, int index) {
    const char *path = current->params[index].path, *end = "panel.first";
    return strlen(path) >= strlen(end) && strcmp(path + strlen(path) - strlen(end), end) == 0;
}

// [panel] tends to open a file, but says nothing of the effect, so it is listed last.
static void add_matches(param_list *list, const scene *current, const char *search,
                        bool reads_help) {
    for (int pass = 0; pass < 2; pass++) {
        bool has_heading = false;
        for (int i = 0; i < current->param_count; i++) {
            has_heading = has_heading && !param_starts_section(current, i);
            if (is_about_the_panel(current, i) != (pass == 1) ||
                !matches(current, i, search, reads_help)) {
                continue;
            }
            if (!has_heading) {
                add_row(list, (list_row){.param = i, .is_heading = true});
            }
            has_heading = true;
            add_row(list, (list_row){.param = i});
        }
    }
}

// Its own row if there is one, and otherwise the same parameter's other row; or -1.
static int find_selection(const param_list *list, const scene *current) {
    int found = -1;
    for (int i = 0; i < list->count; i++) {
        const list_row *row = &list->rows[i];
        if (!row->is_heading && strcmp(current->params[row->param].path, list->path) == 0 &&
            (found < 0 || row->is_featured == list->is_featured)) {
            found = i;
        }
    }
    return found;
}

static int first_numeric_row(const param_list *list, const scene *current) {
    for (int i = 0; i < list->count; i++) {
        soot_param param;
        scene_describe_param(current, list->rows[i].param, &param);
        if (!list->rows[i].is_heading && param.type <= SOOT_VECTOR) {
            return i;
        }
    }
    return 1;
}

void param_list_fill(param_list *list, const scene *current, const char *search) {
    list->count = 0;
    if (!search[0]) {
        add_featured(list, current);
    }
    add_matches(list, current, search, false);
    if (list->count == 0) {
        add_matches(list, current, search, true);
    }

    const int found = find_selection(list, current);
    if (found >= 0) {
        list->follows = list->follows || found != list->selected;
        list->selected = found;
    } else {
        param_list_select(list, current, search[0] ? 1 : first_numeric_row(list, current));
    }
}

void param_list_search(param_list *list, const scene *current, const char *search) {
    param_list_fill(list, current, search);
    int best = 1;
    for (int row = list->count - 1; row > 0; row--) {
        const int index = list->rows[row].param;
        const char *path = current->params[index].path;
        if (!list->rows[row].is_heading &&
            (strcasecmp(path, search) == 0 ||
             strcasecmp(path + param_section_length(current, index) + 1, search) == 0)) {
            best = row;
        }
    }
    param_list_select(list, current, best);
}

void param_list_free(param_list *old) {
    memory_release(&(allocator){0}, old->rows);
    *old = (param_list){0};
}

int param_list_selected(const param_list *list) {
    return list->selected < list->count ? list->rows[list->selected].param : -1;
}

void param_list_select(param_list *list, const scene *current, int row) {
    if (row < list->count && !list->rows[row].is_heading) {
        list->selected = row;
        list->part = (value_part){0, ALL_KEYS};
        list->is_featured = list->rows[row].is_featured;
        list->follows = true;
        snprintf(list->path, sizeof list->path, "%s", current->params[list->rows[row].param].path);
    }
}

static int selected_channels(const param_list *list, const scene *current) {
    soot_param param;
    scene_describe_param(current, param_list_selected(list), &param);
    return param_channel_count(&param);
}

void param_list_move(param_list *list, const scene *current, int direction) {
    if (param_list_selected(list) < 0) {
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
    } while (list->rows[row].is_heading);
    param_list_select(list, current, row);
    list->part.channel = direction > 0 ? 0 : selected_channels(list, current) - 1;
}

void param_list_move_section(param_list *list, const scene *current, int direction) {
    if (param_list_selected(list) < 0) {
        return;
    }
    int heading = list->selected - 1;
    do {
        heading = (heading + direction + list->count) % list->count;
    } while (!list->rows[heading].is_heading);
    param_list_select(list, current, heading + 1);
    list->top = heading;
}
