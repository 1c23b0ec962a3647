#include "app/statistics.h"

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
