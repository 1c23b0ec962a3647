// Writes a file whole or not at all: under a temporary name, which replaces the real one at the
// end.
#ifndef APP_OUTPUT_H
#define APP_OUTPUT_H

#include "image/image.h"
#include "scene/files.h"

#include <stdio.h>

typedef struct output {
    FILE *stream;
    const char *name; // As given, for messages.
    char path[FILE_PATH_MAX];
    char temporary[FILE_PATH_MAX + 32]; // Empty for a device or a pipe, which is written directly.
} output;

bool output_open(output *opened, const char *path, error *problem);

// Says whether all that was written has reached the file. Several files that belong together are
// all flushed before any is finished.
bool output_flush(output *file, error *problem);

// Both close it. Abandoning one that is not open does nothing.
bool output_finish(output *done, error *problem);
void output_abandon(output *old);

// A device, a pipe or a stream that is already open, such as /dev/stdout. Nothing replaces it.
bool output_is_stream(const char *path);

bool output_add_png(output *file, const image *picture, error *problem);
bool output_png(const char *path, const image *picture, error *problem);

// A CSV cell, quoted if need be, that no spreadsheet will take for a formula.
void output_csv_text(FILE *stream, const char *text);

#endif
