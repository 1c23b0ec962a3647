#include "app/commands/commands.h"
#include "app/editor/save.h"

#include <string.h>

typedef struct new_options {
    const char *from;
} new_options;

static const flag flags[] = {
    {"--from", "SCENE", TEXT, offsetof(new_options, from), 0, 0,
     "the scene or the effect to copy (fire)"},
};

static const new_options defaults = {.from = "fire"};

static int run(const options *given, error *problem) {
    const new_options *own = given->own;
    const char *name = given->scenes.words[0];
    if (!name[0] || name[strlen(name) - 1] == '/' || path_is_builtin(name)) {
        return usage_error(problem, "'%s' is no name for a file; try 'sootlight new campfire'",
                           name);
    }

    options quiet = *given;
    quiet.threads = 1;
    editor copy;
    if (!editor_open(&copy, own->from, &quiet, true, problem)) {
        return EXIT_FAILURE;
    }

    error report;
    const save_result result = editor_save(&copy, name, false, &report);
    if (result == SAVE_DONE) {
        printf("%s\nOpen it with: sootlight %s%s\n", report.text,
               editor_path(&copy)[0] == '-' ? "./" : "", editor_path(&copy));
    } else {
        fail(problem, SOOT_BAD_ARGUMENT, "%s%s", report.text,
             result == SAVE_WOULD_OVERWRITE ? "; choose another name" : "");
    }
    editor_close(&copy);
    return exit_status(result == SAVE_DONE);
}

const command new_command = {
    .name = "new",
    .arguments = "NAME [--from SCENE]",
    .about = "copy a scene to NAME.scene and NAME.soot",
    .fewest_scenes = 1,
    .most_scenes = 1,
    .shared_flags = TAKES_SETS | TAKES_SEED,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
