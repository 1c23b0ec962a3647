// The calls on files that differ between POSIX and Windows. Those that fail set errno.
#ifndef SCENE_SYSTEM_H
#define SCENE_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

// The full path, with links followed, for free(); null if there is no such file.
char *system_real_path(const char *path);

// Whether both exist, and are one file.
bool system_is_same_file(const char *a, const char *b);

// When a file last changed, in nanoseconds, as finely as the system keeps it.
uint64_t system_change_time(const struct stat *status);

bool system_make_folder(const char *path);

// In one step, whether or not `to` exists.
bool system_replace_file(const char *from, const char *to);

// `mode` is a struct stat's.
void system_set_permissions(FILE *stream, unsigned mode);

// Waits until what was written is on the disk.
bool system_flush(FILE *stream);

// Makes a closed pipe or a limit on the size of files fail a write, and not end the program.
void system_let_writes_fail(void);

#endif
