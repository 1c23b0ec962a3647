#include "app/editor/drafts.h"

#include "app/output.h"
#include "app/platform/data_folder.h"
#include "base/random.h"
#include "system/files.h"
#include "system/process.h"

#include <cJSON.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    DRAFT_FORMAT = 2,
    MAX_DRAFT_BYTES = 16 * TEXT_MAX_BYTES
};

typedef struct draft_place {
    char folder[DATA_FOLDER_MAX];
    char scene[FILE_PATH_MAX]; // The same from any working folder.
    char prefix[32];           // Of the names of its drafts.
} draft_place;

static bool find_place(const editor *of, draft_place *found, error *problem) {
    char *real = path_is_builtin(editor_path(of)) ? NULL : system_real_path(editor_path(of));
    snprintf(found->scene, sizeof found->scene, "%s", real ? real : editor_path(of));
    free(real);
    snprintf(found->prefix, sizeof found->prefix, "unsaved-%08" PRIx32 "-",
             random_key_from_name(0, found->scene));

    return data_folder(found->folder, problem);
}

static bool add_strings(cJSON *list, const char *const *strings, int count) {
    return cJSON_AddItemToArray(list, cJSON_CreateStringArray(strings, count));
}

// Each changed text is kept beside the file's, so that it can be merged with a file that has moved
// on.
static char *describe(const editor *of, const draft_place *place) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", DRAFT_FORMAT);
    cJSON_AddStringToObject(root, "scene", place->scene);
    cJSON_AddNumberToObject(root, "changes", editor_count_changes(of));
    cJSON *pages = cJSON_AddArrayToObject(root, "pages");
    cJSON *waiting = cJSON_AddArrayToObject(root, "waiting");
    bool ok = true;
    for (const page *each = of->files.pages; each < of->files.pages + of->files.count; each++) {
        const char *const parts[] = {each->place, each->saved->bytes, each->text->bytes};
        ok = ok && ((each->place[0] && shared_text_equal(each->saved, each->text)) ||
                    add_strings(pages, parts, COUNT_OF(parts)));
    }
    for (int i = 0; i < of->waiting.count; i++) {
        const char *const parts[] = {of->waiting.items[i].path, of->waiting.items[i].value};
        ok = ok && add_strings(waiting, parts, COUNT_OF(parts));
    }
    char *text = ok ? cJSON_Print(root) : NULL;
    cJSON_Delete(root);
    return text;
}

static void drop_own(editor *of) {
    if (of->draft[0]) {
        remove(of->draft);
    }
    of->draft[0] = '\0';
}

bool draft_keep(editor *of, error *problem) {
    if (!editor_has_changes(of) || (of->past.count == 0 && of->waiting.count == 0)) {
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
        for (int number = 1; !of->draft[0] || system_has_file(of->draft); number++) {
            snprintf(of->draft, sizeof of->draft, "%s%s%ld-%d.json", place.folder, place.prefix,
                     system_process_number(), number);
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

// Null if the file is not a draft of this scene.
static cJSON *read_draft(const char *path, const draft_place *place) {
    file_data text;
    file_read(path, MAX_DRAFT_BYTES, &text, &(error){0});
    cJSON *root = cJSON_Parse(text.bytes);
    file_free(&text);

    const char *of = cJSON_GetStringValue(cJSON_GetObjectItem(root, "scene"));
    if (of && strcmp(of, place->scene) == 0 &&
        cJSON_GetNumberValue(cJSON_GetObjectItem(root, "format")) == DRAFT_FORMAT) {
        return root;
    }
    cJSON_Delete(root);
    return NULL;
}

static const char *string_at(const cJSON *list, int index) {
    const char *found = cJSON_GetStringValue(cJSON_GetArrayItem(list, index));
    return found ? found : "";
}

static bool read_pages(const cJSON *root, manuscript *into, error *problem) {
    bool ok = true;
    const cJSON *list = cJSON_GetObjectItem(root, "pages"), *each;
    cJSON_ArrayForEach(each, list) {
        const page read = {.saved = shared_text_from(string_at(each, 1)),
                           .text = shared_text_from(string_at(each, 2))};
        ok =
            ok && (read.saved && read.text ? manuscript_add(into, string_at(each, 0), read, problem)
                                           : fail_plainly(problem, SOOT_NO_MEMORY));
        shared_text_release(read.saved);
        shared_text_release(read.text);
    }
    return ok && ((into->count > 0 && !into->pages[0].place[0]) ||
                  fail(problem, SOOT_BAD_TEXT, "the draft has no text for the scene"));
}

static bool take_draft(editor *into, const cJSON *root, error *problem) {
    manuscript mine = {0}, base = {0};
    bool ok = read_pages(root, &mine, problem) && manuscript_copy(&base, &mine, problem);
    manuscript_revert(&base);
    const cJSON *list = cJSON_GetObjectItem(root, "waiting"), *each;
    cJSON_ArrayForEach(each, list) {
        ok = ok && changes_add(&into->waiting, string_at(each, 0), string_at(each, 1));
    }
    ok = ok && editor_take_changes(into, &base, &mine, "restoring unsaved changes", problem);
    manuscript_free(&mine);
    manuscript_free(&base);
    return ok;
}

typedef struct draft_search {
    const editor *of;
    draft_place place;
    draft newest;
    uint64_t newest_time;
} draft_search;

static void consider_draft(void *user, const char *name) {
    draft_search *search = user;
    const draft_place *place = &search->place;
    draft found = {0};
    file_facts facts;
    snprintf(found.path, sizeof found.path, "%s%s", place->folder, name);
    if (strncmp(name, place->prefix, strlen(place->prefix)) != 0 ||
        !path_has_extension(name, ".json") || strcmp(found.path, search->of->draft) == 0 ||
        !system_examine(found.path, &facts) || facts.changed < search->newest_time) {
        return;
    }
    cJSON *root = read_draft(found.path, place);
    if (root) {
        const cJSON *count = cJSON_GetObjectItem(root, "changes");
        found.written = facts.written;
        found.change_count = count ? count->valueint : 0;
        search->newest = found;
        search->newest_time = facts.changed;
    }
    cJSON_Delete(root);
}

draft draft_find(const editor *of) {
    draft_search search = {.of = of};
    if (find_place(of, &search.place, &(error){0})) {
        system_list_folder(search.place.folder, consider_draft, &search);
    }
    return search.newest;
}

bool draft_restore(editor *into, const draft *from, error *problem) {
    draft_place place;
    cJSON *root = find_place(into, &place, problem) ? read_draft(from->path, &place) : NULL;
    const bool ok =
        (root || fail(problem, SOOT_NOT_FOUND, "cannot read '%s' any more", from->path)) &&
        take_draft(into, root, problem) && draft_keep(into, problem);
    cJSON_Delete(root);
    if (ok) {
        draft_discard(from);
    }
    return ok;
}

void draft_discard(const draft *old) {
    remove(old->path);
}
