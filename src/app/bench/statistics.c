#include "app/bench/statistics.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    return sum / (double)count;
}

frame_statistics summarise_frames(double *times, size_t count) {
    qsort(times, count, sizeof *times, ascending);
    const size_t worst = (count + 99) / 100;
    const double mean = mean_of(times, count);
    return (frame_statistics){
        .mean = mean,
        .median = (times[(count - 1) / 2] + times[count / 2]) / 2,
        .p99 = times[(99 * count + 99) / 100 - 1],
        .worst_1pct_mean = mean_of(times + count - worst, worst),
        .fps = mean > 0 ? 1000 / mean : 0,
    };
}

run_statistics summarise_runs(const double *run_means, int count) {
    const double mean = mean_of(run_means, (size_t)count);

    double squares = 0;
    for (int i = 0; i < count; i++) {
        squares += (run_means[i] - mean) * (run_means[i] - mean);
    }

    const double spread = count > 1 && mean > 0 ? sqrt(squares / (count - 1)) / mean : 0;
    return (run_statistics){.mean = mean, .spread = spread, .count = count};
}

// The value that Student's t passes, to either side, one time in twenty.
static double critical_t(double freedom) {
    static const double exact[] = {12.706, 4.303, 3.182, 2.776, 2.571,
                                   2.447,  2.365, 2.306, 2.262, 2.228};

    // Rounding down errs toward a wider interval.
    const double whole = fmax(floor(freedom + 1e-9), 1);
    if (whole <= COUNT_OF(exact)) {
        return exact[(int)whole - 1];
    }
    return 1.96 + 2.372 / whole + 3.1 / (whole * whole);
}

// The variance of the logarithm of the runs' mean.
static double log_variance(run_statistics runs) {
    const double spread = runs.count > 1 ? runs.spread : LONE_RUN_SPREAD;
    return spread * spread / runs.count;
}

// An assumed spread is no estimate, so it takes no freedom away.
static double freedom_lost(run_statistics runs) {
    return runs.count > 1 ? log_variance(runs) * log_variance(runs) / (runs.count - 1) : 0;
}

ratio_interval ratio_of_runs(run_statistics before, run_statistics after) {
    const double variance = log_variance(before) + log_variance(after);
    const double lost = freedom_lost(before) + freedom_lost(after);
    const double freedom = lost > 0 ? variance * variance / lost : HUGE_VAL;

    const double ratio = after.mean / before.mean;
    const double margin = exp(critical_t(freedom) * sqrt(variance));
    return (ratio_interval){ratio, ratio / margin, ratio * margin};
}

ratio_interval geometric_mean(const ratio_interval *ratios, int count) {
    ratio_interval logs = {0};
    for (int i = 0; i < count; i++) {
        logs.ratio += log(ratios[i].ratio) / count;
        logs.low += log(ratios[i].low) / count;
        logs.high += log(ratios[i].high) / count;
    }
    return (ratio_interval){exp(logs.ratio), exp(logs.low), exp(logs.high)};
}
