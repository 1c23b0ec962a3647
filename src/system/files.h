// The calls on files that ISO C lacks. Those that fail set errno. Paths are UTF-8, with '/' between
// their parts, on every system.
#ifndef SYSTEM_FILES_H
#define SYSTEM_FILES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

typedef struct file_facts {
    bool is_folder, is_plain; // A device or a pipe is neither.
    uint64_t size;
    uint64_t volume, number; // Together they tell it from every other file.
    uint64_t changed;        // In nanoseconds, as finely as the system keeps it.
    time_t written;
    unsigned permissions;
} file_facts;

// Links are followed.
bool system_examine(const char *path, file_facts *facts);

static inline bool system_has_file(const char *path) {
    return system_examine(path, &(file_facts){0});
}

static inline bool system_is_same_file(const char *a, const char *b) {
    file_facts first, second;
    return system_examine(a, &first) && system_examine(b, &second) &&
           first.volume == second.volume && first.number == second.number;
}

bool system_may_write(const char *path);

// Puts a path that the user or the system gave into our form.
void system_tidy_path(char *path);
bool system_is_absolute(const char *path);

// The full path, with links followed, for free(); null if there is no such file.
char *system_real_path(const char *path);

// Null if it is not known.
const char *system_home_folder(void);
bool system_make_folder(const char *path);

// Gives each name in a folder, but for "." and "..".
void system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

// It fails if the file exists. `like` is null, or a file whose permissions it is to have.
FILE *system_create_file(const char *path, const file_facts *like);

// Opens a device, a pipe or /dev/stdout, to add to it.
FILE *system_open_stream(const char *path);

// In one step, whether or not `to` exists.
bool system_replace_file(const char *from, const char *to);

// Waits until what was written is on the disk.
bool system_flush(FILE *stream);

#endif
