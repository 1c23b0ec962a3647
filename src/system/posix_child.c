#include "system/child_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.

bool child_open_pipes(int input[2], int complaints[2]) {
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

int child_spawn(intptr_t *process, const char *const *arguments, int input, int errors) {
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

bool child_ends_well(intptr_t process) {
    int status = 0;
    while (waitpid((pid_t)process, &status, 0) < 0 && errno == EINTR) {
    }
    return status == 0;
}

void child_end_now(intptr_t process) {
    kill((pid_t)process, SIGKILL);
}
