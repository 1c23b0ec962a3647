// What `compare` needs of a benchmark's JSON report.
#ifndef APP_BENCH_COMPARE_H
#define APP_BENCH_COMPARE_H

#include "app/bench/bench.h"

enum {
    REPORT_MAX_BYTES = 16 << 20,
    WORK_FACTS = 6,
    CASE_FACTS = 3,
    MACHINE_FACTS = 8
};

// A value that is only compared and shown, so it is kept as text: "none" if it is absent.
typedef struct fact {
    const char *name;
    char text[LABEL_MAX];
} fact;

typedef struct saved_case {
    char label[LABEL_MAX]; // The scene's name, and any value of the sweep.
    fact work[CASE_FACTS];
    fact hash;
    double particles;
    run_statistics runs;
} saved_case;

typedef struct saved_report {
    const char *path;
    fact work[WORK_FACTS];       // Reports that differ in these cannot be compared.
    fact machine[MACHINE_FACTS]; // A difference in these may be what is being measured.
    fact version;
    bool vsync_capped;
    saved_case *cases;
    int case_count;
} saved_report;

// Keys that it does not know are ignored, so that later versions can add some. Free the report
// even if this fails.
bool saved_report_parse(const char *path, const char *text, size_t length, saved_report *report,
                        error *problem);
void saved_report_free(saved_report *old);

// Puts the cases of `after` in the order of `before`, or says how their work differs.
bool saved_reports_match(const saved_report *before, saved_report *after, error *problem);

#endif
