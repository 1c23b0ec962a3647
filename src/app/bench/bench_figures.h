// The pictures in a benchmark's page. Each is written into the page itself.
#ifndef APP_BENCH_BENCH_FIGURES_H
#define APP_BENCH_BENCH_FIGURES_H

#include "app/bench/bench.h"

// An <img>; nothing if there is no picture.
void bench_write_thumbnail(FILE *page, const image *thumbnail);

// An <svg> with a line of frame times for each run.
void bench_write_plot(FILE *page, const bench_case *result, const bench_options *own);

#endif
