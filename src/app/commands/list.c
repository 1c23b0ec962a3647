#include "app/commands/commands.h"
#include "scene/catalog.h"

static int run(const options *given, error *problem) {
    (void)given;
    (void)problem;
    catalog scenes;
    catalog_load(&scenes);
    for (const catalog_entry *each = scenes.entries; each < scenes.entries + scenes.count; each++) {
        printf("%-10s %s", each->name, each->about);
        if (each->digit) {
            printf(" (key %c)", each->digit);
        }
        putchar('\n');
    }
    return EXIT_SUCCESS;
}

const command list_command = {
    .name = "list",
    .arguments = "",
    .about = "name the built-in scenes",
    .fewest_scenes = 0,
    .most_scenes = 0,
    .shared_flags = 0,
    .run = run,
};
