// Reads files, from disk or from those built into the program.
#ifndef SCENE_FILES_H
#define SCENE_FILES_H

#include "base/error.h"

// A path that starts with this names a built-in file.
#define BUILTIN "builtin:"

enum {
    FILE_PATH_MAX = 4096
};

// A zero byte follows the contents.
typedef struct file_data {
    const char *bytes;
    size_t size;
    char *owned;
} file_data;

bool file_read(const char *path, size_t max_bytes, file_data *data, error *problem);
void file_free(file_data *data);

bool path_is_builtin(const char *path);
bool path_has_extension(const char *path, const char *extension);

// The path of the file that `name` means when it stands in the file `base`.
void path_resolve(const char *base, const char *name, char resolved[FILE_PATH_MAX]);

// The reverse: what the file `base` should call the file at `path`. One in or below its folder is
// named from there, so that the two can be moved together.
void path_relative(const char *base, const char *path, char name[FILE_PATH_MAX]);

// With its folder's links and dots resolved, if that folder exists. Returns the folder's length.
size_t path_absolute(const char *path, char absolute[FILE_PATH_MAX]);

// The file's name without its folder and extension.
void path_stem(const char *path, char *stem, size_t capacity);

#endif
