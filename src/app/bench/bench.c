// Times a fixed number of frames of each scene, several times over, and reports on them.
#include "app/bench/bench.h"
#include "app/commands/commands.h"
#include "app/job.h"
#include "app/overwrite.h"
#include "system/process.h"
#include <string.h>

#define AT(field) offsetof(bench_options, field)
static const flag flags[] = {
    {"--frames", "N", WHOLE, AT(frames), 1, 1e6, "frames to time in each run (60)"},
    {"--warmup", "SECONDS", REAL, AT(warmup), 0, 1e5, "simulated time before timing starts (2)"},
    {"--runs", "N", WHOLE, AT(runs), 1, MAX_RUNS, "how often to repeat each scene (5)"},
    {"--sweep", "PATH=A,B,C", ASSIGNMENT, AT(sweeps), 0, 0,
     "time each value of a parameter, or of 'threads'"},
    {"--no-render", NULL, SWITCH, AT(no_render), 0, 0,
     "simulate and prepare only, and draw nothing"},
    {"--window", NULL, SWITCH, AT(window), 0, 0, "draw in a window, not offscreen"},
    {"--json", "FILE", TEXT, AT(json_path), 0, 0, "write the report, which compare reads"},
    {"--csv", "FILE", TEXT, AT(csv_path), 0, 0, "write the times of every frame"},
    {"--html", "FILE", TEXT, AT(html_path), 0, 0, "write the report as a page, with plots"},
};

static const bench_options defaults = {.frames = 60, .runs = 5, .warmup = 2};

static bool open_rig(bench_report *report, bench_rig *rig, error *problem) {
    report->width = report->given->size[0];
    report->height = report->given->size[1];
    if (report->own->no_render) {
        return true;
    }

    if (report->own->window) {
        if (!display_open_window(&rig->screen, (draw_path)report->given->draw, report->width,
                                 report->height, problem)) {
            return false;
        }
        SDL_SetWindowResizable(rig->screen.window, SDL_FALSE);
        display_set_vsync(&rig->screen, false);
        display_begin_frame(&rig->screen, &report->width, &report->height);
    } else if (!display_open_offscreen(&rig->screen, (draw_path)report->given->draw, problem)) {
        return false;
    }

    rig->timer = gpu_timer_create(rig->screen.drawer);
    return true;
}

static void close_rig(bench_rig *rig) {
    if (rig->screen.drawer) {
        gpu_timer_destroy(&rig->timer);
        display_close(&rig->screen);
    }
}

// A mistake in the last case, or in a file's name, should not wait for the others to be timed.
static bool check_inputs(const bench_report *report, error *problem) {
    const char *const outputs[] = {report->own->json_path, report->own->csv_path,
                                   report->own->html_path};
    bool ok = true;
    for (int i = 0; ok && i < report->case_count; i++) {
        player trial;
        if (!bench_open_case(report, &report->cases[i], &trial, problem)) {
            return false;
        }
        for (int j = 0; ok && j < COUNT_OF(outputs); j++) {
            ok = overwrite_check(trial.scene, outputs[j], problem) &&
                 overwrite_check_apart(outputs[j], outputs[(j + 1) % COUNT_OF(outputs)], problem);
        }
        if (ok && (i == 0 || strcmp(report->cases[i].source, report->cases[i - 1].source) != 0)) {
            player_print_warnings(&trial);
        }
        player_close(&trial);
    }
    return ok;
}

static bool describe_machine(bench_report *report, const bench_rig *rig, error *problem) {
    player sample;
    if (!player_open(&sample, report->cases[0].source, report->given, false, problem)) {
        return false;
    }
    report->machine = bench_describe_machine(&sample, &rig->screen);
    player_close(&sample);

    report->machine.vsync_capped = report->own->window && bench_swaps_wait(&rig->screen);
    return true;
}

// The cases take turns, so that a machine whose speed drifts treats them alike, and so that the
// drift shows in each one's spread.
static bool time_cases(bench_report *report, bench_rig *rig, error *problem) {
    const bench_options *own = report->own;

    job_start_part("Timing frame",
                   (int)fmin((double)own->runs * report->case_count * own->frames, INT_MAX));
    for (int run = 0; run < own->runs; run++) {
        if (!system_errors_go_to_terminal() && report->suite[0]) {
            fprintf(stderr, "Run %d of %d\n", run + 1, own->runs); // A log gets a line for each.
        }
        for (int i = 0; i < report->case_count; i++) {
            if (!bench_time_run(report, rig, &report->cases[i], run, problem)) {
                job_clear_progress();
                return false;
            }
        }
    }
    job_clear_progress();

    for (int i = 0; i < report->case_count; i++) {
        if (!bench_summarise(own, &report->cases[i], problem)) {
            return false;
        }
    }
    return true;
}

static bool write_reports(const bench_report *report, error *problem) {
    const bench_options *own = report->own;

    bench_print_table(report);
    fflush(stdout); // A report may be going to the same stream.

    // A signal now waits, so that no file is left half written.
    job_begin();
    const bool ok = (!own->json_path || bench_write_json(report, own->json_path, problem)) &&
                    (!own->csv_path || bench_write_csv(report, own->csv_path, problem)) &&
                    (!own->html_path || bench_write_html(report, own->html_path, problem));
    job_end();
    return ok;
}

static int run(const options *given, error *problem) {
    const bench_options *own = given->own;
    if (own->window && own->no_render) {
        return usage_error(problem, "--window and --no-render cannot both be given");
    }
    if (own->sweeps.count > 1) {
        return usage_error(problem, "--sweep can be given only once");
    }

    bench_report report = {.given = given, .own = own};
    if (!bench_list_cases(&report, problem)) {
        bench_free_cases(&report);
        return problem->code == SOOT_BAD_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
    }

    bench_rig rig = {0};
    const bool ok = check_inputs(&report, problem) && open_rig(&report, &rig, problem) &&
                    describe_machine(&report, &rig, problem) &&
                    time_cases(&report, &rig, problem) && write_reports(&report, problem);

    close_rig(&rig);
    bench_free_cases(&report);
    return exit_status(ok);
}

const command bench_command = {
    .name = "bench",
    .arguments = "[SCENE...]",
    .about = "time scenes, or else the standard suite",
    .fewest_scenes = 0,
    .most_scenes = INT_MAX,
    .shared_flags = SIMULATING | TAKES_PICTURE | TAKES_DRAW,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
