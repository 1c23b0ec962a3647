#include "app/platform/child.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#ifdef _WIN32

#include <io.h>
#include <stdio.h>
#include <windows.h>

enum {
    PIPE_BYTES = 1 << 20,
    COMMAND_LINE_MAX = 16384
};

static bool open_pipes(int input[2], int complaints[2]) {
    return _pipe(input, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0 &&
           _pipe(complaints, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0;
}

static HANDLE inherited(int descriptor) {
    const HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

// Windows passes one line. Quoting each argument is enough, since no name there can hold a quote.
static int spawn(intptr_t *process, const char *const *arguments, int input, int errors) {
    char line[COMMAND_LINE_MAX];
    for (size_t used = 0; *arguments && used < sizeof line; arguments++) {
        used += (size_t)snprintf(line + used, sizeof line - used, "\"%s\" ", *arguments);
    }
    STARTUPINFOA streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inherited(input),
                            .hStdError = inherited(errors)};
    PROCESS_INFORMATION made;
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP, NULL, NULL,
                        &streams, &made)) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
    }
    CloseHandle(made.hThread);
    *process = (intptr_t)made.hProcess;
    return 0;
}

static bool ends_well(intptr_t process) {
    DWORD status = 1;
    WaitForSingleObject((HANDLE)process, INFINITE);
    GetExitCodeProcess((HANDLE)process, &status);
    CloseHandle((HANDLE)process);
    return status == 0;
}

static void end_now(intptr_t process) {
    TerminateProcess((HANDLE)process, 1);
}

#else

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.

static bool open_pipes(int input[2], int complaints[2]) {
    if (pipe(input) != 0 || pipe(complaints) != 0) {
        return false;
    }
    for (int end = 0; end < 2; end++) {
        fcntl(input[end], F_SETFD, FD_CLOEXEC);
        fcntl(complaints[end], F_SETFD, FD_CLOEXEC);
        fcntl(complaints[end], F_SETFL, O_NONBLOCK); // They are read only at the end.
    }
    return true;
}

static int spawn(intptr_t *process, const char *const *arguments, int input, int errors) {
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, errors, STDERR_FILENO);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    pid_t made = 0;
    const int failure =
        posix_spawnp(&made, arguments[0], &streams, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    *process = failure ? 0 : made;
    return failure;
}

static bool ends_well(intptr_t process) {
    int status = 0;
    while (waitpid((pid_t)process, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

static void end_now(intptr_t process) {
    kill((pid_t)process, SIGKILL);
}

#endif

static void close_once(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
    }
    *descriptor = -1;
}

int child_start(child *started, const char *const *arguments) {
    int input[2] = {-1, -1}, complaints[2] = {-1, -1};
    *started = (child){0};
    const int failure = open_pipes(input, complaints)
                            ? spawn(&started->process, arguments, input[0], complaints[1])
                            : errno;
    started->input = input[1];
    started->complaints = complaints[0];
    close_once(&input[0]);
    close_once(&complaints[1]);
    return failure;
}

bool child_write(const child *to, const void *bytes, size_t size) {
    for (size_t sent = 0; sent < size;) {
        const ssize_t count = write(to->input, (const char *)bytes + sent, size - sent);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        sent += count > 0 ? (size_t)count : 0;
    }
    return true;
}

void child_kill(const child *running) {
    if (running->process) {
        end_now(running->process);
    }
}

bool child_finish(child *running, char *complaint, size_t capacity) {
    close_once(&running->input);
    const bool ok = !running->process || ends_well(running->process);
    running->process = 0;

    const ssize_t length =
        running->complaints >= 0 ? read(running->complaints, complaint, capacity - 1) : 0;
    complaint[length > 0 ? length : 0] = '\0';
    close_once(&running->complaints);
    return ok;
}
