// What child.c needs of each system.
#ifndef SYSTEM_CHILD_CALLS_H
#define SYSTEM_CHILD_CALLS_H

#include "system/child.h"

// A child inherits no end but those that it is given.
bool child_open_pipes(int input[2], int complaints[2]);

// Returns 0, or an errno.
int child_spawn(intptr_t *process, const char *const *arguments, int input, int errors);

// It waits for the end.
bool child_ends_well(intptr_t process);
void child_end_now(intptr_t process);

#endif
