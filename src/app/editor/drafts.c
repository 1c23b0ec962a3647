#include "app/editor/drafts.h"

#include "app/output.h"
#include "base/random.h"
#include "scene/system.h"

#include <SDL.h>
#include <cJSON.h>
#include <dirent.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum {
    DRAFT_FORMAT = 1
};

typedef struct draft_place {
    char folder[FILE_PATH_MAX - 256];
    char scene[FILE_PATH_MAX]; // The same from any working folder.
    char prefix[32];           // Of the names of its drafts.
} draft_place;

static bool find_place(const editor *of, draft_place *found, error *problem) {
    char *real = path_is_builtin(of->path) ? NULL : system_real_path(of->path);
    snprintf(found->scene, sizeof found->scene, "%s", real ? real : of->path);
    free(real);
    snprintf(found->prefix, sizeof found->prefix, "unsaved-%08" PRIx32 "-",
             random_key_from_name(0, found->scene));

    char *folder = SDL_GetPrefPath("", "sootlight");
    const bool ok =
        folder || fail(problem, SOOT_NOT_FOUND, "there is no data folder: %s", SDL_GetError());
    snprintf(found->folder, sizeof found->folder, "%s", folder ? folder : "");
    SDL_free(folder);
    return ok;
}

static char *describe(const editor *of, const draft_place *place) {
    change_list unsaved = {0};
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", DRAFT_FORMAT);
    cJSON_AddStringToObject(root, "scene", place->scene);
    cJSON *changes = cJSON_AddArrayToObject(root, "changes");
    bool ok = editor_list_unsaved(of, &unsaved);
    for (const change *each = unsaved.items; ok && each < unsaved.items + unsaved.count; each++) {
        const char *const parts[] = {each->path, each->before, each->after};
        ok = cJSON_AddItemToArray(changes, cJSON_CreateStringArray(parts, COUNT_OF(parts)));
    }
    char *text = ok ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    changes_free(&unsaved);
    return text;
}

static void drop_own(editor *of) {
    if (of->draft[0]) {
        remove(of->draft);
    }
    of->draft[0] = '\0';
}

bool draft_keep(editor *of, error *problem) {
    if (!editor_has_changes(of) || (of->history.count == 0 && of->waiting.count == 0)) {
        drop_own(of);
        return true;
    }
    draft_place place;
    if (!find_place(of, &place, problem)) {
        return false;
    }

    // Saving a copy makes it another scene.
    if (!strstr(of->draft, place.prefix)) {
        drop_own(of);
        for (int number = 1; !of->draft[0] || access(of->draft, F_OK) == 0; number++) {
            snprintf(of->draft, sizeof of->draft, "%s%s%ld-%d.json", place.folder, place.prefix,
                     (long)getpid(), number);
        }
    }

    output file = {0};
    char *text = describe(of, &place);
    bool ok = text ? output_open(&file, of->draft, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
    if (ok) {
        fprintf(file.stream, "%s\n", text);
        ok = output_finish(&file, problem);
    }
    cJSON_free(text);
    return ok;
}

// Adds nothing if the file is not a draft of this scene.
static bool read_changes(const char *path, const draft_place *place, change_list *changes) {
    file_data text;
    file_read(path, TEXT_MAX_BYTES, &text, &(error){0});
    cJSON *root = cJSON_Parse(text.bytes);
    file_free(&text);

    const char *of = cJSON_GetStringValue(cJSON_GetObjectItem(root, "scene"));
    bool ok = of && strcmp(of, place->scene) == 0 &&
              cJSON_GetNumberValue(cJSON_GetObjectItem(root, "format")) == DRAFT_FORMAT;
    const cJSON *list = cJSON_GetObjectItem(root, "changes"), *each;
    cJSON_ArrayForEach(each, list) {
        const char *parts[3];
        for (int i = 0; i < COUNT_OF(parts); i++) {
            parts[i] = cJSON_GetStringValue(cJSON_GetArrayItem(each, i));
            ok = ok && parts[i];
        }
        ok = ok && changes_add(changes, parts[0], parts[1], parts[2]);
    }
    cJSON_Delete(root);
    return ok && changes->count > 0;
}

draft draft_find(const editor *of) {
    draft newest = {0};
    uint64_t newest_time = 0;
    draft_place place;
    DIR *folder = find_place(of, &place, &(error){0}) ? opendir(place.folder) : NULL;
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;) {
        draft found = {0};
        snprintf(found.path, sizeof found.path, "%s%s", place.folder, entry->d_name);
        struct stat status;
        change_list changes = {0};
        if (strncmp(entry->d_name, place.prefix, strlen(place.prefix)) == 0 &&
            path_has_extension(found.path, ".json") && strcmp(found.path, of->draft) != 0 &&
            stat(found.path, &status) == 0 && system_change_time(&status) >= newest_time &&
            read_changes(found.path, &place, &changes)) {
            found.written = status.st_mtime;
            found.change_count = changes.count;
            newest = found;
            newest_time = system_change_time(&status);
        }
        changes_free(&changes);
    }
    if (folder) {
        closedir(folder);
    }
    return newest;
}

bool draft_restore(editor *into, const draft *from, error *problem) {
    draft_place place;
    change_list changes = {0};
    const bool ok = find_place(into, &place, problem) &&
                    (read_changes(from->path, &place, &changes) ||
                     fail(problem, SOOT_NOT_FOUND, "cannot read '%s' any more", from->path)) &&
                    editor_take_changes(into, &changes, problem) && draft_keep(into, problem);
    changes_free(&changes);
    if (ok) {
        draft_discard(from);
    }
    return ok;
}

void draft_discard(const draft *old) {
    remove(old->path);
}
