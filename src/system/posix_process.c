#include "system/process.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE = 2 << 20
};

void system_begin(int count, char **arguments) {
    (void)count, (void)arguments;
}

bool system_leave_own_console(void) {
    return false;
}

bool system_errors_go_to_terminal(void) {
    return isatty(STDERR_FILENO);
}

long system_process_number(void) {
    return (long)getpid();
}

void system_let_writes_fail(void) {
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
}

void system_yield(void) {
    sched_yield();
}

void *system_allocate_large(size_t bytes) {
#ifdef __linux__
    void *memory;
    if (bytes >= HUGE_PAGE && posix_memalign(&memory, HUGE_PAGE, bytes) == 0) {
        (void)madvise(memory, bytes, MADV_HUGEPAGE); // Only a hint: small pages work as well.
        return memory;
    }
#endif
    return malloc(bytes);
}
