// Summaries of frame times, and how far two sets of runs differ.
#ifndef APP_BENCH_STATISTICS_H
#define APP_BENCH_STATISTICS_H

#include <stddef.h>

typedef struct frame_statistics {
    double mean, median;
    double p99;             // By nearest rank: 99% of frames take no longer.
    double worst_1pct_mean; // Of the slowest 1%, and at least one frame.
    double fps;             // Frames over total time, not a mean of rates.
} frame_statistics;

// Sorts the times, which are in milliseconds. There must be at least one.
frame_statistics summarise_frames(double *times, size_t count);

// Frames in a row are too alike to count as separate measurements, so whole runs are compared.
typedef struct run_statistics {
    double mean;
    double spread; // The runs' sample standard deviation over their mean; 0 for one run.
    int count;
} run_statistics;

run_statistics summarise_runs(const double *run_means, int count);

// One run shows no spread, so it is given this much.
#define LONE_RUN_SPREAD 0.1

// A ratio with its 95% confidence interval.
typedef struct ratio_interval {
    double ratio, low, high;
} ratio_interval;

// `after` over `before`, by Welch's interval for the logarithm of the ratio.
ratio_interval ratio_of_runs(run_statistics before, run_statistics after);

// A machine that drifts slows all scenes together, so the errors are not taken to cancel.
ratio_interval geometric_mean(const ratio_interval *ratios, int count);

// Enough for two figures of a low rate, which would otherwise be shown as 0.
static inline int fps_decimals(double fps, int fewest) {
    int decimals = 0;
    for (; fps > 0 && fps < 10 && decimals < 9; decimals++) {
        fps *= 10;
    }
    return decimals > fewest ? decimals : fewest;
}

#endif
