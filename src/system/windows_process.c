#include "system/files.h"
#include "system/process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <windows.h>

static UINT consoles_code_page;

static void restore_console(void) {
    fflush(stdout);
    SetConsoleOutputCP(consoles_code_page);
}

// No argument has a use for a backslash but in a path.
void system_begin(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        system_tidy_path(arguments[i]);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);

    consoles_code_page = GetConsoleOutputCP();
    if (consoles_code_page && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
    DWORD mode;
    HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
    if (GetConsoleMode(errors, &mode)) {
        SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
}

bool system_leave_own_console(void) {
    DWORD users[2];
    return system_errors_go_to_terminal() && GetConsoleProcessList(users, 2) == 1 && FreeConsole();
}

bool system_errors_go_to_terminal(void) {
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}

long system_process_number(void) {
    return (long)GetCurrentProcessId();
}

// They do already.
void system_let_writes_fail(void) {
}

void system_yield(void) {
    SwitchToThread();
}

void *system_allocate_large(size_t bytes) {
    return malloc(bytes);
}
