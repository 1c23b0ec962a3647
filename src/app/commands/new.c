#include "app/commands/commands.h"

static int run(const options *given, error *problem) {
    (void)given;
    return usage_error(problem, "this command is not written yet");
}

const command new_command = {.name = "new", .arguments = "", .about = "", .run = run};
