#include "app/overwrite.h"

#include "app/output.h"
#include "scene/inputs.h"
#include "system/files.h"

#include <stdlib.h>
#include <string.h>

typedef struct input_search {
    const char *path;
    bool found;
} input_search;

static void compare_input(void *user, const char *input) {
    input_search *search = user;
    search->found = search->found || system_is_same_file(input, search->path);
}

static bool take_any_entry(void *user, const text_entry *entry, error *problem) {
    (void)entry;
    (void)problem;
    *(bool *)user = true;
    return true;
}

// An effect's file may have any name, and one with a mistake in it is still someone's work.
static bool is_effect_or_scene(const char *path) {
    char *real = system_real_path(path);
    bool found = real && (path_has_extension(path, ".soot") || path_has_extension(path, ".scene") ||
                          path_has_extension(real, ".soot") || path_has_extension(real, ".scene"));
    free(real);

    error ignored;
    file_data text;
    if (!found && file_read(path, TEXT_MAX_BYTES, &text, &ignored)) {
        text_read(&(allocator){0}, path, text.bytes, text.size, take_any_entry, &found, &ignored);
        file_free(&text);
    }
    return found;
}

bool overwrite_check(const scene *inputs, const char *path, error *problem) {
    if (!path || output_is_stream(path)) {
        return true;
    }
    input_search search = {.path = path};
    if (system_has_file(path)) {
        scene_each_input(inputs, compare_input, &search);
    }
    if (search.found) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "will not write over '%s', which %s is made from; choose another name", path,
                    inputs->name);
    }
    if (is_effect_or_scene(path)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "will not write over '%s', which is an effect or a scene; choose another name",
                    path);
    }

    output trial;
    const bool ok = output_open(&trial, path, problem);
    output_abandon(&trial);
    return ok;
}

bool overwrite_check_apart(const char *first, const char *second, error *problem) {
    if (!first || !second || output_is_stream(first)) {
        return true;
    }
    char name[FILE_PATH_MAX], other[FILE_PATH_MAX];
    path_absolute(first, name);
    path_absolute(second, other);
    return (strcmp(name, other) != 0 && !system_is_same_file(first, second)) ||
           fail(problem, SOOT_BAD_ARGUMENT, "'%s' is named for two outputs; give each its own name",
                second);
}
