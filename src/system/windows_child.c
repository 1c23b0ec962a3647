// NOLINTBEGIN(performance-no-int-to-ptr): a handle is kept as a number.
#include "system/child_calls.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

enum {
    PIPE_BYTES = 1 << 20,
    COMMAND_LINE_MAX = 16384
};

bool child_open_pipes(int input[2], int complaints[2]) {
    return _pipe(input, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0 &&
           _pipe(complaints, PIPE_BYTES, _O_BINARY | _O_NOINHERIT) == 0;
}

static HANDLE inherited(int descriptor) {
    HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    return handle;
}

// Windows passes one line. Quoting each argument is enough, since no name there can hold a quote.
int child_spawn(intptr_t *process, const char *const *arguments, int input, int errors) {
    char line[COMMAND_LINE_MAX];
    for (size_t used = 0; *arguments && used < sizeof line; arguments++) {
        used += (size_t)snprintf(line + used, sizeof line - used, "\"%s\" ", *arguments);
    }
    STARTUPINFOA streams = {.cb = sizeof streams,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = inherited(input),
                            .hStdOutput = inherited(errors),
                            .hStdError = inherited(errors)};
    PROCESS_INFORMATION made;
    if (!CreateProcessA(NULL, line, NULL, NULL, TRUE, CREATE_NEW_PROCESS_GROUP | CREATE_NO_WINDOW,
                        NULL, NULL, &streams, &made)) {
        return GetLastError() == ERROR_FILE_NOT_FOUND ? ENOENT : EACCES;
    }
    CloseHandle(made.hThread);
    *process = (intptr_t)made.hProcess;
    return 0;
}

bool child_ends_well(intptr_t process) {
    DWORD status = 1;
    WaitForSingleObject((HANDLE)process, INFINITE);
    GetExitCodeProcess((HANDLE)process, &status);
    CloseHandle((HANDLE)process);
    return status == 0;
}

void child_end_now(intptr_t process) {
    TerminateProcess((HANDLE)process, 1);
}
// NOLINTEND(performance-no-int-to-ptr)
