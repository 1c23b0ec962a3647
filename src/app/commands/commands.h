// The commands. Each has a file of its own, which also holds its flags.
#ifndef APP_COMMANDS_COMMANDS_H
#define APP_COMMANDS_COMMANDS_H

#include "app/options.h"

#include <limits.h>
#include <stdlib.h>

extern const command run_command, list_command, new_command, params_command, check_command,
    sim_command, render_command, bake_command, bench_command, compare_command;

#define usage_error(problem, ...) (fail(problem, SOOT_BAD_ARGUMENT, __VA_ARGS__), EXIT_USAGE)

static inline int exit_status(bool ok) {
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
