// What a benchmark measures, and how it is reported.
#ifndef APP_BENCH_BENCH_H
#define APP_BENCH_BENCH_H

#include "app/bench/statistics.h"
#include "app/frame_phase.h"
#include "app/platform/clock.h"
#include "app/platform/display.h"
#include "app/player.h"
#include "stage/gpu_timer.h"

enum {
    REPORT_FORMAT = 1,
    MAX_RUNS = 100,
    MAX_CASES = 1000,
    UNTIMED_FRAMES = 2, // The first frames compile shaders and touch new memory.
    LABEL_MAX = 256,
};

typedef struct bench_options {
    int frames, runs;
    double warmup;
    bool no_render, window;
    word_list sweeps;
    const char *json_path, *csv_path, *html_path;
} bench_options;

typedef struct frame_sample {
    double phase_ms[PHASE_COUNT];
    double total_ms;
    double gpu_ms; // 0 if it is not known.
    size_t particles;
} frame_sample;

// What the frames that were inspected showed.
typedef struct picture_evidence {
    bool has_detail, has_particles;
    double coverage; // The share of the pixels that the effects changed.
    image thumbnail;
} picture_evidence;

// One scene, at one value of the sweep.
typedef struct bench_case {
    char source[FILE_PATH_MAX]; // What to open.
    char sweep[LABEL_MAX];      // "PATH=VALUE", or "".
    int threads;                // May be UNSET.
    quality level;

    char name[NAME_MAX_BYTES];
    uint64_t parameters_hash; // Of what it was asked to do, which may not all show in the state.
    uint64_t hash;            // Of the state after a run's last frame.
    frame_sample *samples;    // Of each run in turn.
    picture_evidence seen;

    frame_statistics frame_ms; // These are over all the runs.
    double phase_ms[PHASE_COUNT];
    double gpu_ms; // 0 unless every frame's is known.
    double particles;
    double run_ms[MAX_RUNS];
    double spread;
} bench_case;

typedef struct bench_machine {
    char cpu[LABEL_MAX], simd[16], build[LABEL_MAX];
    char draw[16], renderer[LABEL_MAX], driver[LABEL_MAX]; // "none" with --no-render.
    int threads;
    bool software, vsync_capped;
} bench_machine;

typedef struct bench_report {
    const options *given;
    const bench_options *own;
    char suite[NAME_MAX_BYTES]; // "" if scenes were named.
    int suite_version;
    bench_machine machine;
    int width, height;
    bench_case *cases;
    int case_count;
} bench_report;

// What the runs share. With --no-render, `screen` and `timer` are all zeros.
typedef struct bench_rig {
    display screen;
    gpu_timer timer;
} bench_rig;

// bench_cases.c: the scenes given, or else the suite's, each at every value of the sweep.
bool bench_list_cases(bench_report *report, error *problem);
bool bench_open_case(const bench_report *report, const bench_case *which, player *opened,
                     error *problem);
void bench_free_cases(bench_report *report);

// bench_timing.c
bool bench_time_run(const bench_report *report, bench_rig *rig, bench_case *result, int run,
                    error *problem);
bool bench_summarise(const bench_options *own, bench_case *result, error *problem);

// bench_picture.c: draws the shot with and without its effects, and adds to the evidence.
bool bench_inspect_picture(renderer *drawer, const shot *picture, picture_evidence *seen,
                           error *problem);
bool bench_judge_pictures(const picture_evidence *seen, error *problem);

// bench_machine.c: `opened` is any scene, opened with the options given.
bench_machine bench_describe_machine(const player *opened, const display *screen);
bool bench_swaps_wait(const display *screen);

// A case as a multiple of its scene at the sweep's first value. What has no value is 0.
typedef struct bench_scaling {
    double particles, frame;
    double cpu, cpu_ns_per_particle; // Simulating and preparing.
} bench_scaling;

// bench_table.c, bench_data.c and bench_html.c
bench_scaling bench_scaling_of(const bench_report *report, const bench_case *each);
void bench_print_table(const bench_report *report);
bool bench_write_json(const bench_report *report, const char *path, error *problem);
bool bench_write_csv(const bench_report *report, const char *path, error *problem);
bool bench_write_html(const bench_report *report, const char *path, error *problem);

static inline const char *bench_output_name(const bench_options *own) {
    return own->no_render ? "none" : own->window ? "window" : "offscreen";
}

static inline size_t bench_sample_count(const bench_options *own) {
    return (size_t)own->frames * (size_t)own->runs;
}

#endif
