#include "app/command_list.h"

#include "app/commands/commands.h"

const command *const all_commands[] = {
    &run_command, &list_command,   &new_command,  &params_command, &check_command,
    &sim_command, &render_command, &bake_command, &bench_command,  &compare_command,
    NULL};
