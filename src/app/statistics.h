// Summaries of frame times.
#ifndef APP_STATISTICS_H
#define APP_STATISTICS_H

#include <stddef.h>

typedef struct frame_statistics {
    double mean, median;
    double p99;             // By nearest rank: 99% of frames take no longer.
    double worst_1pct_mean; // Of the slowest 1%, and at least one frame.
    double fps;             // Frames over total time, not a mean of rates.
} frame_statistics;

// Sorts the times, which are in milliseconds. There must be at least one.
frame_statistics summarise_frames(double *times, size_t count);

#endif
