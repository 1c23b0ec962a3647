#include "app/commands/commands.h"

static int run(const options *given, error *problem) {
    (void)given;
    return usage_error(problem, "this command is not written yet");
}

const command bake_command = {.name = "bake", .arguments = "", .about = "", .run = run};
