#include "app/commands/commands.h"
#include "app/player.h"

static int run(const options *given, error *problem) {
    (void)problem; // Each file's is printed as it is found.
    options quiet = *given;
    quiet.threads = 1;
    bool all_ok = true;
    for (int i = 0; i < given->scenes.count; i++) {
        player trial;
        error found;
        if (player_open(&trial, given->scenes.words[i], &quiet, true, &found)) {
            const int warnings = player_print_warnings(&trial);
            if (warnings > 0) {
                printf("%s: ok, with %d warning%s\n", given->scenes.words[i], warnings,
                       warnings > 1 ? "s" : "");
            } else {
                printf("%s: ok\n", given->scenes.words[i]);
            }
            player_close(&trial);
        } else {
            fprintf(stderr, "%s\n", found.text);
            all_ok = false;
        }
    }
    return exit_status(all_ok);
}

const command check_command = {
    .name = "check",
    .arguments = "FILE...",
    .about = "validate files and the files that they name",
    .fewest_scenes = 1,
    .most_scenes = INT_MAX,
    .shared_flags = TAKES_SETS,
    .run = run,
};
