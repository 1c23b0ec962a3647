#include "app/window/dialogs/recents.h"

#include "app/output.h"
#include "app/platform/data_folder.h"
#include "app/window/guides/sketch.h"
#include "base/random.h"
#include "system/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define PREFIX "recent-"

enum {
    MAX_RECENTS = 8,
    THUMBNAIL_WIDTH = 320
};

typedef struct recent {
    char stem[FILE_PATH_MAX - 8]; // Of its note and its picture.
    uint64_t time;
} recent;

static const char *with_extension(const recent *of, const char *extension,
                                  char path[FILE_PATH_MAX]) {
    snprintf(path, FILE_PATH_MAX, "%s%s", of->stem, extension);
    return path;
}

typedef struct recent_list {
    char folder[DATA_FOLDER_MAX];
    recent items[MAX_RECENTS + 1];
    int count;
} recent_list;

// Keeps the list in order, and removes from disk the one that falls off its end.
static void consider_note(void *user, const char *name) {
    recent_list *list = user;
    recent found = {0};
    file_facts facts;
    char path[FILE_PATH_MAX];
    snprintf(found.stem, sizeof found.stem, "%s%.*s", list->folder, (int)strlen(PREFIX "01234567"),
             name);
    if (strncmp(name, PREFIX, strlen(PREFIX)) != 0 || !path_has_extension(name, ".txt") ||
        !system_examine(with_extension(&found, ".txt", path), &facts)) {
        return;
    }
    found.time = facts.changed;
    int at = list->count++;
    for (; at > 0 && list->items[at - 1].time < found.time; at--) {
        list->items[at] = list->items[at - 1];
    }
    list->items[at] = found;
    if (list->count > MAX_RECENTS) {
        const recent *oldest = &list->items[--list->count];
        remove(with_extension(oldest, ".txt", path));
        remove(with_extension(oldest, ".png", path));
    }
}

static void find_recents(recent_list *list) {
    list->count = 0;
    if (data_folder(list->folder, &(error){0})) {
        system_list_folder(list->folder, consider_note, list);
    }
}

static void keep_picture(const char *path, const renderer *drawer, const shot *part) {
    image whole = {0}, small = {0};
    if (!renderer_read(drawer, &whole, &(error){0})) {
        return;
    }
    const rect middle = rect_fit(view_area(part), 16.0f / 9);
    image cut = whole;
    cut.width = maxi((int)middle.width, 1);
    cut.height = maxi((int)middle.height, 1);
    for (size_t row = 0; row < (size_t)cut.height; row++) {
        memmove(cut.pixels + 4 * row * (size_t)cut.width,
                whole.pixels +
                    4 * ((row + (size_t)middle.y) * (size_t)whole.width + (size_t)middle.x),
                4 * (size_t)cut.width);
    }
    if (image_copy_within(&cut, THUMBNAIL_WIDTH, &small)) {
        output_png(path, &small, &(error){0});
    }
    image_free(&small);
    image_free(&whole);
}

void recents_note(const char *path, const renderer *drawer, const shot *part) {
    char folder[DATA_FOLDER_MAX], absolute[FILE_PATH_MAX], own[FILE_PATH_MAX];
    if (path_is_builtin(path) || !data_folder(folder, &(error){0})) {
        return;
    }
    path_absolute(path, absolute);
    recent noted = {0};
    snprintf(noted.stem, sizeof noted.stem, "%s" PREFIX "%08" PRIx32, folder,
             random_key_from_name(0, absolute));

    output file;
    if (output_open(&file, with_extension(&noted, ".txt", own), &(error){0})) {
        fputs(absolute, file.stream);
        output_finish(&file, &(error){0});
    }
    keep_picture(with_extension(&noted, ".png", own), drawer, part);
    find_recents(&(recent_list){0});
}

void recents_offer(chooser *choices) {
    recent_list list;
    find_recents(&list);
    for (const recent *each = list.items; each < list.items + list.count; each++) {
        char path[FILE_PATH_MAX];
        file_data note;
        if (file_read(with_extension(each, ".txt", path), FILE_PATH_MAX - 1, &note, &(error){0}) &&
            system_has_file(note.bytes)) {
            const char *slash = strrchr(note.bytes, '/');
            choice added = {
                .label = slash ? slash + 1 : note.bytes, .detail = note.bytes, .value = note.bytes};
            image_load(with_extension(each, ".png", path), &added.picture, &(error){0});
            chooser_add(choices, added);
        }
        file_free(&note);
    }
}
