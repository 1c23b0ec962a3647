#include "app/commands/commands.h"

static int run(const options *given, error *problem) {
    (void)given;
    return usage_error(problem, "this command is not written yet");
}

const command compare_command = {.name = "compare", .arguments = "", .about = "", .run = run};
