// Another program, started with a list of arguments and no shell, that is fed on its standard
// input. Ctrl+C does not reach it.
#ifndef SYSTEM_CHILD_H
#define SYSTEM_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct child {
    intptr_t process;      // 0 once it has ended.
    int input, complaints; // Our ends of its standard input and its standard error, or -1.
} child;

// `arguments` end with null. Returns 0, or an errno: ENOENT if the program is not on the PATH.
int child_start(child *started, const char *const *arguments);

bool child_write(const child *to, const void *bytes, size_t size);
void child_kill(const child *running);

// Closes its input and waits. Returns whether it exited with 0, and the start of what it
// complained.
bool child_finish(child *running, char *complaint, size_t capacity);

#endif
