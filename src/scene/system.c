#include "scene/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define NANOSECONDS 1000000000U

#ifdef _WIN32

#include <direct.h>
#include <io.h>
#include <windows.h>

char *system_real_path(const char *path) {
    return _access(path, 0) == 0 ? _fullpath(NULL, path, 0) : NULL;
}

bool system_is_same_file(const char *a, const char *b) {
    char *first = system_real_path(a), *second = system_real_path(b);
    const bool same = first && second && _stricmp(first, second) == 0;
    free(first);
    free(second);
    return same;
}

// Here st_ctime is the time of creation.
uint64_t system_change_time(const struct stat *status) {
    return (uint64_t)status->st_mtime * NANOSECONDS;
}

bool system_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

bool system_replace_file(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}

// A new file takes its permissions from its folder.
void system_set_permissions(FILE *stream, unsigned mode) {
    (void)stream;
    (void)mode;
}

bool system_flush(FILE *stream) {
    return fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
}

// They do already.
void system_let_writes_fail(void) {
}

#else

#include <unistd.h>

char *system_real_path(const char *path) {
    return realpath(path, NULL);
}

bool system_is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t system_change_time(const struct stat *status) {
    return (uint64_t)status->st_ctim.tv_sec * NANOSECONDS + (uint64_t)status->st_ctim.tv_nsec;
}

bool system_make_folder(const char *path) {
    return mkdir(path, 0777) == 0;
}

bool system_replace_file(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void system_set_permissions(FILE *stream, unsigned mode) {
    fchmod(fileno(stream), mode & 0777);
}

bool system_flush(FILE *stream) {
    return fflush(stream) == 0 && (fsync(fileno(stream)) == 0 || errno == EINVAL);
}

void system_let_writes_fail(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

#endif
