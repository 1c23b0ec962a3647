#include "app/commands/commands.h"
#include "app/player.h"

#include <string.h>

typedef struct params_options {
    bool markdown;
} params_options;

#define AT(field) offsetof(params_options, field)

static const flag flags[] = {
    {"--markdown", NULL, SWITCH, AT(markdown), 0, 0,
     "print the reference of every key, and take no scene"},
};

static const params_options defaults = {0};

// What a parameter accepts: its limits or its words.
static void describe_range(const soot_param *param, char *text, size_t capacity) {
    static const char *const fixed[] = {
        [SOOT_COLOR] = "colour", [SOOT_GRADIENT] = "gradient", [SOOT_SWITCH] = "on|off",
        [SOOT_NAME] = "name",    [SOOT_PATH] = "file",         [SOOT_TEXT] = "text"};
    if (param->type == SOOT_CHOICE || fixed[param->type]) {
        snprintf(text, capacity, "%s",
                 param->type == SOOT_CHOICE ? param->choices : fixed[param->type]);
    } else {
        snprintf(text, capacity, "%.10g..%.10g%s%s", param->min, param->max,
                 param->choices[0] ? "|" : "", param->choices);
    }
}

static void print_params(const scene *from) {
    for (int i = 0; i < from->param_count; i++) {
        soot_param param;
        char accepted[128];
        scene_describe_param(from, i, &param);
        describe_range(&param, accepted, sizeof accepted);
        printf("%-30s  %-18s  %-8s  %-22s  %s\n", from->params[i].path, param.value,
               param.unit[0] ? param.unit : "-", accepted, param.help);
    }
}

// The latest that have had a heading.
typedef struct headings {
    const char *kind, *group;
} headings;

static void print_reference_row(const soot_param *param, headings *latest) {
    static const char *const types[] = {"number", "whole number", "range",     "vector", "colour",
                                        "curve",  "gradient",     "keyframes", "switch", "word",
                                        "name",   "file",         "text"};
    const bool is_new_kind = strcmp(param->kind, latest->kind) != 0;
    if (is_new_kind) {
        printf("\n## [%s%s]\n", param->kind,
               strcmp(param->kind, param->section) == 0 ? "" : " NAME");
    }
    if (is_new_kind || strcmp(param->group, latest->group) != 0) {
        printf("%s%s%s\n| Key | Type | Default | Unit | Limits | Meaning "
               "|\n|---|---|---|---|---|---|\n",
               param->group[0] ? "\n### " : "", param->group, param->group[0] ? "\n" : "");
    }
    *latest = (headings){param->kind, param->group};
    char accepted[128];
    describe_range(param, accepted, sizeof accepted);
    printf("| `%s` | %s | `%s` | %s | ", param->key, types[param->type], param->default_value,
           param->unit);
    for (const char *at = strcmp(accepted, types[param->type]) == 0 ? "" : accepted; *at; at++) {
        printf("%.*s", *at == '|' ? 2 : 1, *at == '|' ? ", " : at);
    }
    printf(" | %s |\n", param->help);
}

// Walks an effect and a scene that have one section of every kind.
static bool print_reference(error *problem) {
    static const char sample[] =
        "format = 1\n[particles a]\n[gas g]\n[hair b]\n[air]\n[force f]\n[input i]\n[panel]\n";
    const soot_effect_def def = {.size = sizeof def, .text = sample, .length = strlen(sample)};
    soot_world *world = NULL;
    soot_id owners[2] = {0, SOOT_WORLD};
    document doc = {.tables = scene_tables};
    bool ok = (soot_create(NULL, &world) == SOOT_OK &&
               soot_add_effect(world, &def, &owners[0]) == SOOT_OK) ||
              fail_plainly(problem, SOOT_NO_MEMORY);
    for (const param_table *const *table = scene_tables; ok && *table; table++) {
        const char name[] = {(char)('a' + (table - scene_tables)), '\0'};
        ok = document_add(&doc, (*table)->kind, (*table)->named ? name : "", 0, problem);
    }

    puts("# Parameters\n\nEvery key of `.soot` and `.scene` files; [Files](files.md) gives the "
         "syntax. The sections down to\n"
         "`[panel]` belong in an effect, and the rest in a scene. `sootlight params --markdown` "
         "writes this page\nfrom the program's own tables.");
    headings latest = {"", ""};
    soot_param param = {.size = sizeof param};
    for (int owner = 0; ok && owner < COUNT_OF(owners); owner++) {
        for (int i = 0; soot_get_param(world, owners[owner], i, &param) == SOOT_OK; i++) {
            print_reference_row(&param, &latest);
        }
    }
    for (int i = 0; ok && document_describe(&doc, i, &param); i++) {
        print_reference_row(&param, &latest);
    }
    document_free(&doc);
    soot_destroy(world);
    return ok;
}

static int run(const options *given, error *problem) {
    const params_options *own = given->own;
    if (own->markdown == (given->scenes.count == 1)) {
        return usage_error(problem, "params needs either a scene or --markdown");
    }
    if (own->markdown) {
        return exit_status(print_reference(problem));
    }
    player opened;
    if (!player_open(&opened, given->scenes.words[0], given, true, problem)) {
        return EXIT_FAILURE;
    }
    print_params(opened.scene);
    player_close(&opened);
    return EXIT_SUCCESS;
}

const command params_command = {
    .name = "params",
    .arguments = "SCENE",
    .about = "show each parameter: path, value, unit, range, help",
    .fewest_scenes = 0,
    .most_scenes = 1,
    .shared_flags = TAKES_SETS | TAKES_SEED,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
