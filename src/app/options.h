// The command line, parsed.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "stage/renderer.h"

#include <stdio.h>

enum {
    EXIT_USAGE = 2,
    EXIT_REGRESSION = 3,
    QUALITY_AUTO = QUALITY_COUNT,
    MAX_THREADS = 256
};

// The flags that several commands share.
enum {
    TAKES_SETS = 1 << 0,
    TAKES_SEED = 1 << 1,
    TAKES_PROCESSOR = 1 << 2, // --threads and --simd
    TAKES_PICTURE = 1 << 3,   // --size and --quality
    TAKES_DRAW = 1 << 4,
    SIMULATING = TAKES_SETS | TAKES_SEED | TAKES_PROCESSOR,
};

typedef struct short_word {
    char text[16];
} short_word;

// As --quality takes it.
short_word quality_name(quality level);

typedef struct word_list {
    const char **words;
    int count;
} word_list;

// A number that was not given is UNSET, and a path null.
typedef struct options {
    word_list scenes, sets;
    int seed, threads, simd, quality, draw;
    int size[2];
    bool help, version;
    const scene_texts *texts; // Null, or what stands in for the scene's files.
    void *own;                // The command's own struct.
} options;

// Stored as a bool, an int, a double, an int, two ints, a pointer to char, and a word_list.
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
    size_t offset;
    double low, high;
    const char *help;
} flag;

typedef struct command {
    const char *name, *arguments, *about;
    int fewest_scenes, most_scenes;
    unsigned shared_flags;
    const flag *flags; // Its own, which are stored in a copy of `defaults`.
    int flag_count;
    const void *defaults;
    size_t defaults_size;

    // Returns an exit status and, unless that is 0, leaves the reason in `problem`.
    int (*run)(const options *given, error *problem);
} command;

#define OWN_FLAGS(table, initial)                                            \
    .flags = (table), .flag_count = COUNT_OF(table), .defaults = &(initial), \
    .defaults_size = sizeof(initial)

// Counts through a command's own flags, then those that it shares; null after the last.
const flag *command_flag(const command *owner, int index);

// `arguments` are those after the command's name. `all` the commands end with null.
bool options_parse(options *parsed, const command *chosen, const command *const *all, int count,
                   char **arguments, error *problem);
void options_free(options *parsed, const command *chosen);
void options_print_help(const command *chosen, FILE *out);

#define SIMD_NAMES "auto|scalar|sse2|avx2|neon|avx512"

#endif
