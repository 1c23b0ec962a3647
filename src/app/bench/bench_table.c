// A benchmark's results, for the terminal.
#include "app/bench/bench.h"

#include <string.h>

static const char *const phase_names[PHASE_COUNT] = PHASE_NAMES;

static const char *plural(int count) {
    return count == 1 ? "" : "s";
}

static void print_heading(const bench_report *report) {
    const bench_machine *machine = &report->machine;
    const bench_options *own = report->own;

    printf("Sootlight %s (%s)", soot_version(), machine->build);
    if (report->suite[0]) {
        printf(", suite '%s' version %d", report->suite, report->suite_version);
    }
    printf("\n%s, %d thread%s, %s\n", machine->cpu, machine->threads, plural(machine->threads),
           machine->simd);

    if (!own->no_render) {
        const bool uses_gl = strcmp(machine->draw, "gl") == 0;
        printf("Drawn by %s (--draw %s%s%s), %dx%d %s\n", machine->renderer, machine->draw,
               uses_gl ? ", OpenGL " : "", uses_gl ? machine->driver : "", report->width,
               report->height, bench_output_name(own));
    }
    printf("%d run%s of %d frame%s; times are in ms\n", own->runs, plural(own->runs), own->frames,
           plural(own->frames));

    if (machine->software) {
        puts("Note: software rendering. The processor draws, so no figure is a GPU's.");
    }
    if (machine->vsync_capped) {
        puts("Note: capped by vsync. The frame times are the screen's; run without --window.");
    }
}

// `value` is left out if it is not `known`.
static void print_cell(int width, int decimals, double value, bool known) {
    if (known) {
        printf(" %*.*f", width, decimals, value);
    } else {
        printf(" %*s", width, "-");
    }
}

static int label_length(const bench_case *each) {
    return (int)(strlen(each->name) + (each->sweep[0] ? 1 + strlen(each->sweep) : 0));
}

static void print_label(const bench_case *each, int width) {
    printf("\n%s%s%s%*s", each->name, each->sweep[0] ? " " : "", each->sweep,
           width - label_length(each), "");
}

static void print_results(const bench_report *report, int width) {
    printf("\n%-*s %9s %7s %8s | %7s %7s %7s %7s %8s |", width, "scene", "particles", "quality",
           "fps", "mean", "spread%", "median", "p99", "worst 1%");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        printf(" %8s", phase_names[phase]);
    }
    printf(" | %7s", "GPU");

    for (const bench_case *each = report->cases; each < report->cases + report->case_count;
         each++) {
        const frame_statistics *ms = &each->frame_ms;

        print_label(each, width);
        printf(" %9.0f %7s %8.*f | %7.2f", each->particles, quality_name(each->level).text,
               fps_decimals(ms->fps, ms->fps < 10 ? 2 : 1), ms->fps, ms->mean);
        print_cell(7, 1, 100 * each->spread, report->own->runs > 1);
        printf(" %7.2f %7.2f %8.2f |", ms->median, ms->p99, ms->worst_1pct_mean);

        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            printf(" %8.2f", each->phase_ms[phase]);
        }
        printf(" |");
        print_cell(7, 2, each->gpu_ms, each->gpu_ms > 0);
    }
    putchar('\n');
}

static void print_scaling(const bench_report *report, int width) {
    printf("\n%-*s %11s %9s %9s %19s", width, "against the first value", "particles x", "frame x",
           "CPU x", "CPU ns per particle");

    for (const bench_case *each = report->cases; each < report->cases + report->case_count;
         each++) {
        const bench_scaling scaling = bench_scaling_of(report, each);

        print_label(each, width);
        print_cell(11, 2, scaling.particles, scaling.particles > 0);
        print_cell(9, 2, scaling.frame, scaling.frame > 0);
        print_cell(9, 2, scaling.cpu, scaling.cpu > 0);
        print_cell(19, 1, scaling.cpu_ns_per_particle, scaling.cpu_ns_per_particle > 0);
    }
    putchar('\n');
}

static double ratio_or_zero(double value, double base) {
    return base > 0 ? value / base : 0;
}

static double cpu_ms(const bench_case *each) {
    return each->phase_ms[PHASE_SIMULATE] + each->phase_ms[PHASE_PREPARE];
}

bench_scaling bench_scaling_of(const bench_report *report, const bench_case *each) {
    const bench_case *first = each;
    while (first > report->cases && strcmp(first[-1].source, each->source) == 0) {
        first--;
    }

    return (bench_scaling){
        .particles = ratio_or_zero(each->particles, first->particles),
        .frame = ratio_or_zero(each->frame_ms.mean, first->frame_ms.mean),
        .cpu = ratio_or_zero(cpu_ms(each), cpu_ms(first)),
        .cpu_ns_per_particle = ratio_or_zero(1e6 * cpu_ms(each), each->particles),
    };
}

void bench_print_table(const bench_report *report) {
    const bool sweeps = report->own->sweeps.count > 0;

    int width = sweeps ? 23 : 12;
    for (int i = 0; i < report->case_count; i++) {
        width = maxi(width, label_length(&report->cases[i]));
    }

    print_heading(report);
    print_results(report, width);
    if (sweeps) {
        print_scaling(report, width);
    }
}
