#include "app/commands/commands.h"
#include "app/player.h"

int command_check(const options *given, error *problem) {
    (void)problem; // Each file's is printed as it is found.
    options quiet = *given;
    quiet.threads = 1;
    bool all_ok = true;
    for (int i = 0; i < given->scenes.count; i++) {
        player trial;
        error found;
        if (player_open(&trial, given->scenes.words[i], &quiet, true, &found)) {
            printf("%s: ok\n", given->scenes.words[i]);
            player_close(&trial);
        } else {
            fprintf(stderr, "%s\n", found.text);
            all_ok = false;
        }
    }
    return exit_status(all_ok);
}
