// What a benchmark measures, and how it is reported.
#ifndef APP_COMMANDS_BENCH_H
#define APP_COMMANDS_BENCH_H

#include "app/options.h"
#include "app/statistics.h"

enum {
    SIMULATE,
    PREPARE,
    UPLOAD,
    DRAW,
    PRESENT,
    STAGE_COUNT
};

typedef struct bench_options {
    int frames, runs;
    double warmup;
    bool no_render, window;
    const char *json_path, *csv_path;
} bench_options;

typedef struct frame_sample {
    double stage_ms[STAGE_COUNT];
    double total_ms;
    size_t particles;
} frame_sample;

typedef struct bench_scene {
    char name[NAME_MAX_BYTES];
    uint64_t hash;         // Of the state after a run's last frame.
    frame_sample *samples; // Of each run in turn.

    frame_statistics frame_ms; // These are over all the runs.
    double stage_ms[STAGE_COUNT];
    double particles;
} bench_scene;

typedef struct bench_report {
    const options *given;
    const bench_options *own;
    int threads;
    soot_simd simd;
    int width, height;
    const char *renderer, *driver; // Null with --no-render.
    bool software;
    bench_scene *scenes;
    int scene_count;
} bench_report;

void bench_print_table(const bench_report *report);
bool bench_write_json(const bench_report *report, const char *path, error *problem);
bool bench_write_csv(const bench_report *report, const char *path, error *problem);

#endif
