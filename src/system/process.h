// The calls on our own process that ISO C lacks.
#ifndef SYSTEM_PROCESS_H
#define SYSTEM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

// Call it first. It puts the arguments, and what is printed, into the form that the rest expects.
void system_begin(int count, char **arguments);

// Closes a console that was opened for this program alone, as by a double click. Returns whether it
// did, after which nothing that is printed is seen.
bool system_leave_own_console(void);

bool system_errors_go_to_terminal(void);
long system_process_number(void);

// Makes a closed pipe or a limit on the size of files fail a write, and not end the program.
void system_let_writes_fail(void);

// Lets another thread run.
void system_yield(void);

// For free(). Large pages spare the processor's table of them, where the system has those.
void *system_allocate_large(size_t bytes);

#endif
