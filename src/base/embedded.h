// Files that the build compiles into the program.
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

#include <stddef.h>
#include <string.h>

// A zero byte follows the contents. A list of files ends with a null name. In a browser, the large
// ones have null bytes until the page has fetched them.
typedef struct embedded_file {
    const char *name;
    const char *bytes;
    size_t size;
} embedded_file;

static inline const embedded_file *embedded_find(const embedded_file *files, const char *name) {
    while (files->name && strcmp(files->name, name) != 0) {
        files++;
    }
    return files->name ? files : NULL;
}

#endif
