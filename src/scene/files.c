#include "scene/files.h"

#include "base/embedded.h"
#include "param/words.h"
#include "system/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

extern embedded_file builtin_assets[], builtin_models[];

bool path_is_builtin(const char *path) {
    return strncmp(path, BUILTIN, strlen(BUILTIN)) == 0;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && words_equal(dot, extension);
}

static const embedded_file *find_builtin(const char *name) {
    const embedded_file *found = embedded_find(builtin_assets, name);
    return found ? found : embedded_find(builtin_models, name);
}

static bool read_builtin(const char *name, file_data *data, error *problem) {
    const embedded_file *found = find_builtin(name);
    if (found) {
        *data = (file_data){.bytes = found->bytes, .size = found->size};
        return found->bytes || fail(problem, SOOT_NOT_FOUND, "'%s' has not been fetched", name);
    }
    suggestion search = suggestion_for(name);
    for (const embedded_file *each = builtin_assets; each->name; each++) {
        suggestion_consider(&search, each->name);
    }
    return suggestion_fail(&search, "built-in file", problem);
}

static bool refuse(const char *path, const char *reason, error *problem) {
    return fail(problem, SOOT_NOT_FOUND, "cannot read '%s': %s", path, reason);
}

bool file_read(const char *path, size_t max_bytes, file_data *data, error *problem) {
    *data = (file_data){0};
    if (path_is_builtin(path)) {
        return read_builtin(path + strlen(BUILTIN), data, problem);
    }

    // Checked before opening, since opening a pipe would wait for ever.
    file_facts facts;
    if (!system_examine(path, &facts)) {
        return refuse(path, strerror(errno), problem);
    }
    if (!facts.is_plain) {
        return refuse(path, facts.is_folder ? "it is a folder" : "it is not a plain file", problem);
    }
    if (facts.size > max_bytes) {
        return fail(problem, SOOT_OVER_LIMIT, "'%s' is larger than the limit of %zu MiB", path,
                    max_bytes >> 20);
    }
    FILE *file = fopen(path, "rb");
    if (!file) {
        return refuse(path, strerror(errno), problem);
    }
    data->owned = calloc((size_t)facts.size + 1, 1);
    data->bytes = data->owned;
    data->size = data->owned ? fread(data->owned, 1, (size_t)facts.size, file) : 0;
    const int failure = !data->owned ? ENOMEM : ferror(file) ? errno : 0;
    fclose(file);
    if (failure) {
        file_free(data);
        return refuse(path, strerror(failure), problem);
    }
    return true;
}

void file_free(file_data *data) {
    free(data->owned);
    *data = (file_data){0};
}

void path_resolve(const char *base, const char *name, char resolved[FILE_PATH_MAX]) {
    char tidy[FILE_PATH_MAX];
    snprintf(tidy, sizeof tidy, "%s", name);
    for (char *at = strchr(tidy, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }

    // A built-in file has no folder, so a name that --set gives it is taken from the working one.
    const char *slash = strrchr(base, '/');
    if (path_is_builtin(base) && find_builtin(tidy)) {
        snprintf(resolved, FILE_PATH_MAX, BUILTIN "%s", tidy);
    } else if (path_is_builtin(base) || path_is_builtin(tidy) || system_is_absolute(tidy) ||
               !slash) {
        snprintf(resolved, FILE_PATH_MAX, "%s", tidy);
    } else {
        snprintf(resolved, FILE_PATH_MAX, "%.*s/%s", (int)(slash - base), base, tidy);
    }
}

size_t path_absolute(const char *path, char absolute[FILE_PATH_MAX]) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    snprintf(absolute, FILE_PATH_MAX, "%.*s.", (int)(name - path), path);

    char *folder = system_real_path(absolute);
    if (folder) {
        snprintf(absolute, FILE_PATH_MAX, "%s%s%s", folder,
                 folder[strlen(folder) - 1] == '/' ? "" : "/", name);
    } else {
        snprintf(absolute, FILE_PATH_MAX, "%s", path);
    }
    free(folder);
    slash = strrchr(absolute, '/');
    return slash ? (size_t)(slash + 1 - absolute) : 0;
}

void path_relative(const char *base, const char *path, char name[FILE_PATH_MAX]) {
    if (path_is_builtin(path)) {
        snprintf(name, FILE_PATH_MAX, "%s", path);
        return;
    }

    char from[FILE_PATH_MAX];
    const size_t folder = path_absolute(path_is_builtin(base) ? "." : base, from);
    path_absolute(path, name);

    // In a built-in file, a name that a built-in file has as well would mean that one.
    if (strncmp(from, name, folder) == 0 &&
        !(path_is_builtin(base) && find_builtin(name + folder))) {
        memmove(name, name + folder, strlen(name + folder) + 1);
    }
}

void path_stem(const char *path, char *stem, size_t capacity) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path + (path_is_builtin(path) ? strlen(BUILTIN) : 0);
    const char *dot = strrchr(name, '.');
    snprintf(stem, capacity, "%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
             name);
}
