// The command line, parsed.
#ifndef APP_OPTIONS_H
#define APP_OPTIONS_H

#include "render/renderer.h"

#include <stdio.h>

enum {
    EXIT_USAGE = 2,
    QUALITY_AUTO = QUALITY_COUNT,
    MAX_THREADS = 256
};

// One bit for each command, to say which flags it takes.
enum {
    FOR_RUN = 1 << 0,
    FOR_LIST = 1 << 1,
    FOR_PARAMS = 1 << 2,
    FOR_CHECK = 1 << 3,
    FOR_SIM = 1 << 4,
    FOR_RENDER = 1 << 5,
    FOR_BENCH = 1 << 6,
};

typedef struct word_list {
    const char **words;
    int count;
} word_list;

// A number that was not given is UNSET, and a path null.
typedef struct options {
    word_list scenes, sets;
    int seed, threads, simd, quality;
    int size[2];
    double time, warmup;
    int frames, runs;
    const char *output, *dump, *json_path, *csv_path;
    bool json, markdown, no_render, window, help, version;
} options;

// `arguments` are those after the command's name.
bool options_parse(options *parsed, unsigned command, int count, char **arguments, error *problem);
void options_free(options *parsed);
void options_print_help(unsigned command, FILE *out);

#define SIMD_NAMES "auto|scalar|sse2|avx2|neon"

#endif
