// Compares two benchmark reports, and tells a change in speed from noise.
#include "app/bench/compare.h"
#include "app/commands/commands.h"

#include <string.h>

typedef struct compare_options {
    double threshold;
} compare_options;

static const flag flags[] = {
    {"--threshold", "PERCENT", REAL, offsetof(compare_options, threshold), 0, 1000,
     "the least change that counts (5)"},
};

static const compare_options defaults = {.threshold = 5};

static bool load(const char *path, saved_report *report, error *problem) {
    file_data text;
    const bool ok = file_read(path, REPORT_MAX_BYTES, &text, problem) &&
                    saved_report_parse(path, text.bytes, text.size, report, problem);
    file_free(&text);
    return ok;
}

static void print_change(const fact *before, const fact *after) {
    if (strcmp(before->text, after->text) != 0) {
        printf("%s: %s -> %s\n", before->name, before->text, after->text);
    }
}

static void warn_about(const saved_report *report) {
    if (report->vsync_capped) {
        fprintf(stderr, "%s was capped by vsync, which hides changes in speed.\n", report->path);
    }
    if (report->cases[0].runs.count == 1) {
        fprintf(stderr, "%s has one run, so a spread of %.0f%% is assumed; use --runs 5.\n",
                report->path, 100 * LONE_RUN_SPREAD);
    }
}

// A change counts only if its whole interval lies beyond `limit`, which is above 1.
static const char *verdict(ratio_interval change, double limit) {
    if (change.low > limit) {
        return "slower";
    }
    if (change.high < 1 / limit) {
        return "faster";
    }
    return change.low >= 1 / limit && change.high <= limit ? "same" : "within noise";
}

static void print_ratio(ratio_interval change, double limit) {
    printf(" %7.3f  %6.3f to %-6.3f  %s\n", change.ratio, change.low, change.high,
           verdict(change, limit));
}

// Returns the number of regressions.
static int print_comparison(const saved_report *before, const saved_report *after, double limit) {
    print_change(&before->version, &after->version);
    for (int i = 0; i < MACHINE_FACTS; i++) {
        print_change(&before->machine[i], &after->machine[i]);
    }

    int width = (int)strlen("geometric mean");
    for (int i = 0; i < before->case_count; i++) {
        width = maxi(width, (int)strlen(before->cases[i].label));
    }
    printf("%-*s %10s %10s %7s  %16s\n", width, "scene", "before ms", "after ms", "ratio",
           "95% interval");

    ratio_interval changes[MAX_CASES];
    int regressions = 0;
    for (int i = 0; i < before->case_count; i++) {
        const run_statistics was = before->cases[i].runs, now = after->cases[i].runs;
        changes[i] = ratio_of_runs(was, now);
        regressions += changes[i].low > limit;

        printf("%-*s %10.3f %10.3f", width, before->cases[i].label, was.mean, now.mean);
        print_ratio(changes[i], limit);
    }

    printf("%-*s %21s", width, "geometric mean", "");
    print_ratio(geometric_mean(changes, before->case_count), limit);
    return regressions;
}

static int run(const options *given, error *problem) {
    const compare_options *own = given->own;

    saved_report before = {0}, after = {0};
    int status = EXIT_FAILURE;

    if (load(given->scenes.words[0], &before, problem) &&
        load(given->scenes.words[1], &after, problem) &&
        saved_reports_match(&before, &after, problem)) {
        warn_about(&before);
        warn_about(&after);

        const int regressions = print_comparison(&before, &after, 1 + own->threshold / 100);
        fflush(stdout);
        status = regressions > 0 ? EXIT_REGRESSION : EXIT_SUCCESS;
        if (regressions > 0) {
            fail(problem, SOOT_OVER_LIMIT, "Regression: %d of %d slower by more than %g%%.",
                 regressions, before.case_count, own->threshold);
        }
    }

    saved_report_free(&before);
    saved_report_free(&after);
    return status;
}

const command compare_command = {
    .name = "compare",
    .arguments = "BEFORE.json AFTER.json",
    .about = "find regressions between two reports of bench",
    .fewest_scenes = 2,
    .most_scenes = 2,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
