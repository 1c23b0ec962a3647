// The JSON reports that `compare` reads. A zero byte parts two of them; one alone meets itself.
#include "fuzz/fuzz.h"

#include "app/bench/compare.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *first = (const char *)bytes;
    const char *gap = memchr(first, 0, size);
    const char *second = gap ? gap + 1 : first;

    saved_report before = {0}, after = {0};
    error problem = {0};
    if (saved_report_parse("a", first, gap ? (size_t)(gap - first) : size, &before, &problem) &&
        saved_report_parse("b", second, size - (size_t)(second - first), &after, &problem) &&
        saved_reports_match(&before, &after, &problem)) {
        for (int i = 0; i < before.case_count; i++) {
            const ratio_interval change = ratio_of_runs(before.cases[i].runs, after.cases[i].runs);
            require(change.low > 0 && change.low <= change.ratio);
            require(change.ratio <= change.high && isfinite(change.high));
        }
    } else {
        require(problem.text[0]);
        require(gap || after.case_count == 0); // A report that can be read matches itself.
    }

    saved_report_free(&before);
    saved_report_free(&after);
    return 0;
}
