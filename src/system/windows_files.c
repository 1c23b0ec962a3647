// The program's manifest makes UTF-8 the code page, so the calls that take bytes take our paths.
#include "system/files.h"

#include <ctype.h>
#include <direct.h>
#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <windows.h>

#define TICKS_PER_SECOND 10000000U
#define SECONDS_BEFORE_1970 11644473600ULL

enum {
    LONGEST_PATH = 4096
};

static bool fail_as_system(void) {
    const DWORD reason = GetLastError();
    errno = reason == ERROR_ACCESS_DENIED || reason == ERROR_SHARING_VIOLATION ? EACCES : ENOENT;
    return false;
}

// It asks for no access, so that it neither waits for a writer nor hinders one.
static HANDLE open_to_ask(const char *path) {
    return CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static uint64_t join_words(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

bool system_examine(const char *path, file_facts *facts) {
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        return fail_as_system();
    }
    BY_HANDLE_FILE_INFORMATION about = {0};
    const bool is_stored =
        GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &about);
    CloseHandle(file);

    const uint64_t ticks =
        join_words(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime) -
        SECONDS_BEFORE_1970 * TICKS_PER_SECOND;
    const bool is_folder = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    *facts = (file_facts){
        .is_folder = is_folder,
        .is_plain = is_stored && !is_folder,
        .size = join_words(about.nFileSizeHigh, about.nFileSizeLow),
        .volume = about.dwVolumeSerialNumber,
        .number = join_words(about.nFileIndexHigh, about.nFileIndexLow),
        .changed = 100 * ticks,
        .written = (time_t)(ticks / TICKS_PER_SECOND),
    };
    return true;
}

bool system_may_write(const char *path) {
    return _access(path, 2) == 0;
}

void system_tidy_path(char *path) {
    for (char *at = strchr(path, '\\'); at; at = strchr(at, '\\')) {
        *at = '/';
    }
}

bool system_is_absolute(const char *path) {
    return path[0] == '/' || (isalpha((unsigned char)path[0]) && path[1] == ':');
}

// The system's own spelling of it, less the mark that lifts the limit on its length.
char *system_real_path(const char *path) {
    char found[LONGEST_PATH];
    HANDLE file = open_to_ask(path);
    if (file == INVALID_HANDLE_VALUE) {
        fail_as_system();
        return NULL;
    }
    const DWORD length = GetFinalPathNameByHandleA(file, found, sizeof found, 0);
    CloseHandle(file);
    if ((length == 0 || length >= sizeof found) && !_fullpath(found, path, sizeof found)) {
        return NULL;
    }

    system_tidy_path(found);
    if (strncmp(found, "//?/UNC/", 8) == 0) {
        found[6] = '/';
        return _strdup(found + 6);
    }
    return _strdup(found + (strncmp(found, "//?/", 4) == 0 ? 4 : 0));
}

const char *system_home_folder(void) {
    return getenv("USERPROFILE");
}

bool system_make_folder(const char *path) {
    return _mkdir(path) == 0;
}

// By the wide calls, since a name in UTF-8 can be too long for the others.
void system_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user) {
    char pattern[LONGEST_PATH], name[4 * MAX_PATH];
    wchar_t wide[LONGEST_PATH] = {0};
    snprintf(pattern, sizeof pattern, "%s/*", path);
    MultiByteToWideChar(CP_UTF8, 0, pattern, -1, wide, LONGEST_PATH);

    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    for (bool has_more = search != INVALID_HANDLE_VALUE; has_more;
         has_more = FindNextFileW(search, &entry)) {
        WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name, sizeof name, NULL, NULL);
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0) {
            visit(user, name);
        }
    }
    if (search != INVALID_HANDLE_VALUE) {
        FindClose(search);
    }
}

// A new file takes its permissions from its folder.
FILE *system_create_file(const char *path, const file_facts *like) {
    (void)like;
    const int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY | _O_NOINHERIT,
                           _S_IREAD | _S_IWRITE);
    return file >= 0 ? _fdopen(file, "wb") : NULL;
}

FILE *system_open_stream(const char *path) {
    FILE *own = strcmp(path, "/dev/stdout") == 0   ? stdout
                : strcmp(path, "/dev/stderr") == 0 ? stderr
                                                   : NULL;
    return own ? _fdopen(_dup(_fileno(own)), "wb") : fopen(path, "ab");
}

bool system_replace_file(const char *from, const char *to) {
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) || fail_as_system();
}

bool system_flush(FILE *stream) {
    return fflush(stream) == 0 && _commit(_fileno(stream)) == 0;
}
