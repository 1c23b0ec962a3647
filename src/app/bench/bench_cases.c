// Decides what a benchmark runs: which scenes, and at which values of the sweep.
#include "app/bench/bench.h"
#include "param/number.h"
#include "param/text.h"
#include "param/words.h"

#include <stdlib.h>
#include <string.h>

#define SUITE_FILE BUILTIN "suite.txt"

// The length of the first value in a list. The commas of "(1, 0, 0)" do not end it.
static size_t value_length(const char *list) {
    size_t length = 0;
    for (int depth = 0; list[length] && (list[length] != ',' || depth > 0); length++) {
        depth += (list[length] == '(') - (list[length] == ')');
    }
    return length;
}

static bool sweeps_threads(const char *sweep) {
    return strncmp(sweep, "threads=", strlen("threads=")) == 0;
}

static bool take_threads(bench_case *added, error *problem) {
    const char *value = strchr(added->sweep, '=') + 1;
    double count;
    if (!number_parse(value, &count) || count < 1 || count > MAX_THREADS || count != floor(count)) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "--sweep threads needs whole numbers from 1 to %d, not '%s'", MAX_THREADS,
                    value);
    }
    added->threads = (int)count;
    return true;
}

static bench_case *add_case(bench_report *report, const char *source, quality level,
                            error *problem) {
    if (report->case_count == MAX_CASES) {
        fail(problem, SOOT_BAD_ARGUMENT, "more than the limit of %d cases", MAX_CASES);
        return NULL;
    }

    const options *given = report->given;
    bench_case *added = &report->cases[report->case_count++];
    snprintf(added->source, sizeof added->source, "%s", source);
    added->threads = given->threads;
    added->level = given->quality == QUALITY_AUTO ? level : (quality)given->quality;
    return added;
}

// `level` is used unless --quality names another.
static bool add_scene(bench_report *report, const char *source, quality level, error *problem) {
    if (report->own->sweeps.count == 0) {
        return add_case(report, source, level, problem) != NULL;
    }

    const char *sweep = report->own->sweeps.words[0];
    const int path_length = (int)strcspn(sweep, "=");

    for (const char *at = sweep + path_length; *at; at += value_length(at)) {
        at += 1 + strspn(at + 1, " ");
        const int length = (int)value_length(at);
        if (length == 0 || path_length + length + 2 > LABEL_MAX) {
            return fail(problem, SOOT_BAD_ARGUMENT, "--sweep has %s value in '%.200s'",
                        length == 0 ? "an empty" : "too long a", sweep);
        }

        bench_case *added = add_case(report, source, level, problem);
        if (!added) {
            return false;
        }
        snprintf(added->sweep, sizeof added->sweep, "%.*s=%.*s", path_length, sweep, length, at);
        if (sweeps_threads(sweep) && !take_threads(added, problem)) {
            return false;
        }
    }
    return true;
}

static bool take_suite_entry(void *user, const text_entry *entry, error *problem) {
    bench_report *report = user;
    if (!entry->key) {
        return true;
    }

    if (words_equal(entry->key, "version")) {
        snprintf(report->suite, sizeof report->suite, "%s", entry->name);
        report->suite_version = (int)strtol(entry->value, NULL, 10);
        return true;
    }

    char source[FILE_PATH_MAX];
    snprintf(source, sizeof source, BUILTIN "%s.scene", entry->name);
    const int level = words_find(QUALITY_NAMES, entry->value);
    return level >= 0 ? add_scene(report, source, (quality)level, problem)
                      : fail(problem, SOOT_BAD_TEXT, "unknown quality '%s'", entry->value);
}

bool bench_list_cases(bench_report *report, error *problem) {
    report->cases = calloc(MAX_CASES, sizeof(bench_case));
    if (!report->cases) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    const word_list named = report->given->scenes;
    for (int i = 0; i < named.count; i++) {
        if (!add_scene(report, named.words[i], QUALITY_HIGH, problem)) {
            return false;
        }
    }
    if (named.count > 0) {
        return true;
    }

    // A mistake in the sweep is found here, so that the suite's file is not blamed for it.
    if (!add_scene(report, "", QUALITY_HIGH, problem)) {
        return false;
    }
    report->case_count = 0;

    file_data text;
    const bool ok = file_read(SUITE_FILE, TEXT_MAX_BYTES, &text, problem) &&
                    text_read(&(allocator){0}, SUITE_FILE, text.bytes, text.size, take_suite_entry,
                              report, problem);
    file_free(&text);
    return ok;
}

bool bench_open_case(const bench_report *report, const bench_case *which, player *opened,
                     error *problem) {
    options given = *report->given;
    given.threads = which->threads;

    // The sweep's value is one more --set, after the others.
    const char **sets = calloc((size_t)given.sets.count + 1, sizeof *sets);
    if (!sets) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (int i = 0; i < given.sets.count; i++) {
        sets[i] = given.sets.words[i];
    }
    given.sets.words = sets;
    if (which->sweep[0] && !sweeps_threads(which->sweep)) {
        sets[given.sets.count++] = which->sweep;
    }

    const bool ok = player_open(opened, which->source, &given, true, problem);
    free(sets);
    return ok;
}

void bench_free_cases(bench_report *report) {
    for (int i = 0; i < report->case_count; i++) {
        free(report->cases[i].samples);
        image_free(&report->cases[i].seen.thumbnail);
    }
    free(report->cases);
}
