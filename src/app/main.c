// Picks the command, and turns its result into an exit status.
#include "app/command_list.h"
#include "app/commands/commands.h"
#include "param/words.h"
#include "scene/catalog.h"
#include "system/process.h"

#include <stdlib.h>
#include <string.h>

static void print_help(const command *chosen, bool named) {
    if (named) {
        printf("Usage: sootlight %s %s [OPTION...]\nTo %s.\n", chosen->name, chosen->arguments,
               chosen->about);
    } else {
        puts("Usage: sootlight [COMMAND] [SCENE] [OPTION...]\nReal-time particle effects on the "
             "CPU.\n\nCommands:");
        for (int i = 0; all_commands[i]; i++) {
            printf("  %-7s %-28s %s\n", all_commands[i]->name, all_commands[i]->arguments,
                   all_commands[i]->about);
        }
        puts("\nSCENE is a built-in name, or the path of a .scene or .soot file.\n'sootlight "
             "COMMAND --help' shows a command's options; these are run's.");
    }
    puts("\nOptions:");
    options_print_help(chosen, stdout);
}

static const command *find_command(const char *name) {
    for (int i = 0; all_commands[i]; i++) {
        if (strcmp(all_commands[i]->name, name) == 0) {
            return all_commands[i];
        }
    }
    return NULL;
}

// A first word that is no command is taken for a scene, unless it looks more like a command's typo.
static bool check_first_word(const char *word, error *problem) {
    catalog scenes;
    catalog_load(&scenes);
    suggestion search = suggestion_for(word);
    for (int i = 0; i < scenes.count; i++) {
        suggestion_consider(&search, scenes.entries[i].name);
    }
    for (int i = 0; all_commands[i]; i++) {
        suggestion_consider(&search, all_commands[i]->name);
    }
    return strpbrk(word, "./") || word[0] == '-' || catalog_find(&scenes, search.best) >= 0 ||
           suggestion_fail(&search, "command or scene", problem);
}

static int check_and_run(const command *chosen, const options *given, error *problem) {
    if (given->scenes.count < chosen->fewest_scenes) {
        return usage_error(problem, "something is missing: sootlight %s %s", chosen->name,
                           chosen->arguments);
    }
    if (given->scenes.count > chosen->most_scenes) {
        return usage_error(problem, "unexpected argument '%s'",
                           given->scenes.words[chosen->most_scenes]);
    }
    return chosen->run(given, problem);
}

int main(int argc, char **argv) {
    system_begin(argc, argv);
    const command *named = argc > 1 ? find_command(argv[1]) : NULL;
    const command *chosen = named ? named : all_commands[0];
    const int skipped = named ? 2 : 1;
    options given = {0};
    error problem = {0};
    int status = EXIT_SUCCESS;

    if ((!named && argc > 1 && !check_first_word(argv[1], &problem)) ||
        !options_parse(&given, chosen, all_commands, argc - skipped, argv + skipped, &problem)) {
        status = EXIT_USAGE;
    } else if (given.help) {
        print_help(chosen, named != NULL);
    } else if (given.version) {
        printf("sootlight %s\n", soot_version());
    } else {
        status = check_and_run(chosen, &given, &problem);
    }
    options_free(&given, chosen);

    if (status == EXIT_USAGE) {
        fprintf(stderr, "sootlight: %s\nTry 'sootlight %s%s--help'.\n", problem.text,
                named ? named->name : "", named ? " " : "");
    } else if (status != EXIT_SUCCESS && problem.text[0]) {
        fprintf(stderr, "%s\n", problem.text);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        perror("cannot write the output");
        return EXIT_FAILURE;
    }
    return status;
}
