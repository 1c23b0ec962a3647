#include "system/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS 1000000000U

bool system_examine(const char *path, file_facts *facts) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
#ifdef __APPLE__
    const struct timespec changed = status.st_ctimespec;
#else
    const struct timespec changed = status.st_ctim;
#endif
    *facts = (file_facts){
        .is_folder = S_ISDIR(status.st_mode),
        .is_plain = S_ISREG(status.st_mode),
        .size = (uint64_t)status.st_size,
        .volume = (uint64_t)status.st_dev,
        .number = status.st_ino,
        .changed = (uint64_t)changed.tv_sec * NANOSECONDS + (uint64_t)changed.tv_nsec,
        .written = status.st_mtime,
        .permissions = status.st_mode & 0777,
    };
    return true;
}

bool system_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

// NOLINTNEXTLINE(readability-non-const-parameter): other systems change it.
void system_tidy_path(char *path) {
    (void)path;
}

bool system_is_absolute(const char *path) {
    return path[0] == '/';
}

char *system_real_path(const char *path) {
    return realpath(path, NULL);
}

const char *system_home_folder(void) {
    return getenv("HOME");
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

void system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder)) != NULL;) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            visit(user, entry->d_name);
        }
    }
    if (folder) {
        closedir(folder);
    }
}

FILE *system_create_file(const char *path, const file_facts *like) {
    FILE *stream = fopen(path, "wbx");
    if (stream && like) {
        fchmod(fileno(stream), (mode_t)like->permissions);
    }
    return stream;
}

FILE *system_open_stream(const char *path) {
    return fopen(path, "ab");
}

bool system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

bool system_flush(FILE *stream) {
    return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}
