#include "app/options.h"

#include "param/number.h"
#include "param/words.h"

#include <stdlib.h>
#include <string.h>

typedef enum flag_kind {
    SWITCH,
    WHOLE,
    REAL,
    CHOICE,
    SIZE,
    TEXT,
    ASSIGNMENT
} flag_kind;

typedef struct flag {
    const char *name;
    const char *value; // What help calls it; for a choice, its words.
    flag_kind kind;
    unsigned commands;
    size_t offset;
    double low, high;
    const char *help;
} flag;

#define SIMULATING (FOR_RUN | FOR_SIM | FOR_RENDER | FOR_BENCH)
#define DRAWING (FOR_RUN | FOR_RENDER | FOR_BENCH)
#define AT(field) offsetof(options, field)

static const flag flags[] = {
    {"--time", "T", REAL, FOR_SIM | FOR_RENDER, AT(time), 0, 1e6,
     "the moment, in simulated seconds"},
    {"-o", "FILE.png", TEXT, FOR_RENDER, AT(output), 0, 0, "where to write the picture"},
    {"--json", NULL, SWITCH, FOR_SIM, AT(json), 0, 0, "print the result as JSON"},
    {"--dump", "FILE.csv", TEXT, FOR_SIM, AT(dump), 0, 0, "write a row for each live particle"},
    {"--markdown", NULL, SWITCH, FOR_PARAMS, AT(markdown), 0, 0,
     "print the reference of every key, and take no scene"},
    {"--frames", "N", WHOLE, FOR_BENCH, AT(frames), 1, 1e6, "frames to time in each run (120)"},
    {"--warmup", "SECONDS", REAL, FOR_BENCH, AT(warmup), 0, 1e5,
     "simulated time before timing starts (2)"},
    {"--runs", "N", WHOLE, FOR_BENCH, AT(runs), 1, 100, "how often to repeat each scene (1)"},
    {"--no-render", NULL, SWITCH, FOR_BENCH, AT(no_render), 0, 0,
     "simulate and prepare only, with no OpenGL"},
    {"--window", NULL, SWITCH, FOR_BENCH, AT(window), 0, 0, "draw in a window, not offscreen"},
    {"--json", "FILE", TEXT, FOR_BENCH, AT(json_path), 0, 0, "write the report"},
    {"--csv", "FILE", TEXT, FOR_BENCH, AT(csv_path), 0, 0, "write the times of every frame"},
    {"--set", "PATH=VALUE", ASSIGNMENT, SIMULATING | FOR_PARAMS | FOR_CHECK, AT(sets), 0, 0,
     "change a parameter; may be repeated"},
    {"--seed", "N", WHOLE, SIMULATING | FOR_PARAMS, AT(seed), 0, 2147483647,
     "the same as --set world.seed=N"},
    {"--threads", "N", WHOLE, SIMULATING, AT(threads), 1, MAX_THREADS,
     "threads to simulate on (one a core)"},
    {"--simd", SIMD_NAMES, CHOICE, SIMULATING, AT(simd), 0, 0, "the instruction set"},
    {"--size", "WxH", SIZE, DRAWING, AT(size), 1, 16384, "in pixels (1280x720)"},
    {"--quality", QUALITY_NAMES "|auto", CHOICE, DRAWING, AT(quality), 0, 0,
     "of the drawing (auto in the window, else high)"},
    {"--help", NULL, SWITCH, ~0U, AT(help), 0, 0, "show this"},
    {"--version", NULL, SWITCH, ~0U, AT(version), 0, 0, "show the version"},
};

static const flag *find_flag(const char *name, unsigned command, error *problem) {
    suggestion search = suggestion_for(name);
    bool belongs_elsewhere = false;
    for (const flag *each = flags; each < flags + COUNT_OF(flags); each++) {
        const bool matches = strcmp(each->name, name) == 0;
        if (matches && each->commands & command) {
            return each;
        }
        belongs_elsewhere = belongs_elsewhere || matches;
        if (each->commands & command) {
            suggestion_consider(&search, each->name);
        }
    }
    if (belongs_elsewhere) {
        fail(problem, SOOT_BAD_ARGUMENT, "%s does not apply to this command", name);
    } else {
        suggestion_fail(&search, "option", problem);
    }
    return NULL;
}

static bool is_within(const flag *which, double number) {
    return number >= which->low && number <= which->high &&
           (which->kind == REAL || number == floor(number));
}

static bool take_size(const flag *which, const char *text, int size[2], error *problem) {
    const char *at = text;
    double width, height;
    if (!number_read(&at, &width) || (*at != 'x' && *at != 'X') || !number_parse(at + 1, &height) ||
        !is_within(which, width) || !is_within(which, height)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "%s needs a size such as 1280x720, up to %.0f a side, not '%s'", which->name,
                    which->high, text);
    }
    size[0] = (int)width;
    size[1] = (int)height;
    return true;
}

static bool take_value(const flag *which, const char *text, void *field, error *problem) {
    double number;
    switch (which->kind) {
    case CHOICE:
        *(int *)field = words_find(which->value, text);
        return *(int *)field >= 0 ||
               fail(problem, SOOT_BAD_ARGUMENT, "%s must be one of %s, not '%s'", which->name,
                    which->value, text);
    case SIZE:
        return take_size(which, text, field, problem);
    case TEXT:
        *(const char **)field = text;
        return true;
    case ASSIGNMENT: {
        word_list *list = field;
        list->words[list->count++] = text;
        return strchr(text, '=') ||
               fail(problem, SOOT_BAD_ARGUMENT, "%s needs PATH=VALUE, not '%s'", which->name, text);
    }
    default:
        if (!number_parse(text, &number) || !is_within(which, number)) {
            return fail(problem, SOOT_BAD_ARGUMENT,
                        "%s needs a %snumber from %.0f to %.0f, not '%s'", which->name,
                        which->kind == WHOLE ? "whole " : "", which->low, which->high, text);
        }
        if (which->kind == WHOLE) {
            *(int *)field = (int)number;
        } else {
            *(double *)field = number;
        }
        return true;
    }
}

// Takes "--flag value" or "--flag=value", and moves *index past it.
static bool take_flag(options *parsed, unsigned command, int count, char **arguments, int *index,
                      error *problem) {
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    const char *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const flag *which = find_flag(name, command, problem);
    if (!which) {
        return false;
    }
    void *field = (char *)parsed + which->offset;
    if (which->kind == SWITCH) {
        *(bool *)field = true;
        return !equals || fail(problem, SOOT_BAD_ARGUMENT, "%s takes no value", name);
    }
    if (!equals && *index + 1 == count) {
        return fail(problem, SOOT_BAD_ARGUMENT, "%s needs a value: %s %s", name, name,
                    which->value);
    }
    return take_value(which, equals ? equals + 1 : arguments[++*index], field, problem);
}

bool options_parse(options *parsed, unsigned command, int count, char **arguments, error *problem) {
    *parsed = (options){
        .scenes.words = calloc((size_t)count + 1, sizeof(char *)),
        .sets.words = calloc((size_t)count + 1, sizeof(char *)),
        .seed = UNSET,
        .threads = UNSET,
        .quality = QUALITY_AUTO,
        .size = {1280, 720},
        .time = UNSET,
        .warmup = 2,
        .frames = 120,
        .runs = 1,
    };
    if (!parsed->scenes.words || !parsed->sets.words) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        if (flags_ended || arguments[i][0] != '-') {
            parsed->scenes.words[parsed->scenes.count++] = arguments[i];
        } else if (strcmp(arguments[i], "--") == 0) {
            flags_ended = true;
        } else if (!take_flag(parsed, command, count, arguments, &i, problem)) {
            return false;
        }
    }
    return true;
}

void options_free(options *parsed) {
    free(parsed->scenes.words);
    free(parsed->sets.words);
}

void options_print_help(unsigned command, FILE *out) {
    for (const flag *each = flags; each < flags + COUNT_OF(flags); each++) {
        if (each->commands & command) {
            char form[64];
            snprintf(form, sizeof form, "%s %s", each->name, each->value ? each->value : "");
            fprintf(out, "  %-35s %s\n", form, each->help);
        }
    }
}
