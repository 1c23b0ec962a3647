#include "app/options.h"

#include "param/number.h"
#include "param/words.h"

#include <stdlib.h>
#include <string.h>

#define AT(field) offsetof(options, field)

static const struct {
    unsigned group; // 0 for every command.
    flag described;
} shared[] = {
    {TAKES_SETS,
     {"--set", "PATH=VALUE", ASSIGNMENT, AT(sets), 0, 0, "change a parameter; may be repeated"}},
    {TAKES_SEED, {"--seed", "N", WHOLE, AT(seed), 0, 2147483647, "the same as --set world.seed=N"}},
    {TAKES_PROCESSOR,
     {"--threads", "N", WHOLE, AT(threads), 1, MAX_THREADS,
      "threads to simulate and draw on (one a core)"}},
    {TAKES_PROCESSOR, {"--simd", SIMD_NAMES, CHOICE, AT(simd), 0, 0, "the instruction set"}},
    {TAKES_PICTURE, {"--size", "WxH", SIZE, AT(size), 1, 16384, "in pixels (1280x720)"}},
    {TAKES_PICTURE,
     {"--quality", QUALITY_NAMES "|auto", CHOICE, AT(quality), 0, 0,
      "of the drawing (auto in the window, else high)"}},
    {TAKES_DRAW,
     {"--draw", DRAW_NAMES, CHOICE, AT(draw), 0, 0,
      "who draws (auto: OpenGL on a GPU, else the processor)"}},
    {0, {"--help", NULL, SWITCH, AT(help), 0, 0, "show this"}},
    {0, {"--version", NULL, SWITCH, AT(version), 0, 0, "show the version"}},
};

short_word quality_name(quality level) {
    short_word name = {""};
    words_pick(QUALITY_NAMES, (int)level, name.text, sizeof name.text);
    return name;
}

const flag *command_flag(const command *owner, int index) {
    if (index < owner->flag_count) {
        return &owner->flags[index];
    }
    index -= owner->flag_count;
    for (int i = 0; i < COUNT_OF(shared); i++) {
        if ((shared[i].group & ~owner->shared_flags) == 0 && index-- == 0) {
            return &shared[i].described;
        }
    }
    return NULL;
}

static void *field_of(options *parsed, const command *owner, int index) {
    return (char *)(index < owner->flag_count ? parsed->own : parsed) +
           command_flag(owner, index)->offset;
}

static int find_flag(const command *owner, const char *name) {
    for (int i = 0; command_flag(owner, i); i++) {
        if (strcmp(command_flag(owner, i)->name, name) == 0) {
            return i;
        }
    }
    return -1;
}

static bool refuse_flag(const char *name, const command *chosen, const command *const *all,
                        error *problem) {
    for (; *all; all++) {
        if (find_flag(*all, name) >= 0) {
            return fail(problem, SOOT_BAD_ARGUMENT, "%s does not apply to this command", name);
        }
    }
    suggestion search = suggestion_for(name);
    for (int i = 0; command_flag(chosen, i); i++) {
        suggestion_consider(&search, command_flag(chosen, i)->name);
    }
    return suggestion_fail(&search, "option", problem);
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
                        "%s needs a %snumber from %.10g to %.10g, not '%s'", which->name,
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
static bool take_flag(options *parsed, const command *chosen, const command *const *all, int count,
                      char **arguments, int *index, error *problem) {
    const char *argument = strcmp(arguments[*index], "-h") == 0 ? "--help" : arguments[*index];
    const char *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const int found = find_flag(chosen, name);
    if (found < 0) {
        return refuse_flag(name, chosen, all, problem);
    }

    const flag *which = command_flag(chosen, found);
    void *field = field_of(parsed, chosen, found);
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

// Every list has room for all the arguments.
static bool set_defaults(options *parsed, const command *chosen, size_t room) {
    *parsed = (options){
        .scenes.words = calloc(room, sizeof(char *)),
        .seed = UNSET,
        .threads = UNSET,
        .quality = QUALITY_AUTO,
        .size = {1280, 720},
        .own = calloc(chosen->defaults_size + 1, 1),
    };
    bool ok = parsed->scenes.words && parsed->own;
    if (ok && chosen->defaults) {
        memcpy(parsed->own, chosen->defaults, chosen->defaults_size);
    }
    for (int i = 0; ok && command_flag(chosen, i); i++) {
        if (command_flag(chosen, i)->kind == ASSIGNMENT) {
            word_list *list = field_of(parsed, chosen, i);
            list->words = calloc(room, sizeof(char *));
            ok = list->words != NULL;
        }
    }
    return ok;
}

bool options_parse(options *parsed, const command *chosen, const command *const *all, int count,
                   char **arguments, error *problem) {
    if (!set_defaults(parsed, chosen, (size_t)count + 1)) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    bool flags_ended = false;
    for (int i = 0; i < count; i++) {
        if (flags_ended || arguments[i][0] != '-') {
            parsed->scenes.words[parsed->scenes.count++] = arguments[i];
        } else if (strcmp(arguments[i], "--") == 0) {
            flags_ended = true;
        } else if (!take_flag(parsed, chosen, all, count, arguments, &i, problem)) {
            return false;
        }
    }
    return true;
}

void options_free(options *parsed, const command *chosen) {
    for (int i = 0; parsed->own && command_flag(chosen, i); i++) {
        if (command_flag(chosen, i)->kind == ASSIGNMENT) {
            free(((word_list *)field_of(parsed, chosen, i))->words);
        }
    }
    free(parsed->scenes.words);
    free(parsed->own);
}

void options_print_help(const command *chosen, FILE *out) {
    for (int i = 0; command_flag(chosen, i); i++) {
        const flag *each = command_flag(chosen, i);
        char form[96];
        snprintf(form, sizeof form, "%s %s", each->name, each->value ? each->value : "");
        fprintf(out, "  %-35s %s\n", form, each->help);
    }
}
