// The commands. Each returns an exit status and, unless that is 0, leaves the reason in `problem`.
#ifndef APP_COMMANDS_COMMANDS_H
#define APP_COMMANDS_COMMANDS_H

#include "app/options.h"

#include <stdlib.h>

typedef int command_function(const options *given, error *problem);

command_function command_run, command_list, command_params, command_check, command_sim,
    command_render, command_bench;

#define usage_error(problem, ...) (fail(problem, SOOT_BAD_ARGUMENT, __VA_ARGS__), EXIT_USAGE)

static inline int exit_status(bool ok) {
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

#endif
