// A benchmark's results as one page that needs no other file, and runs no script.
#include "app/bench/bench_figures.h"
#include "app/output.h"
#include "app/printable.h"

static const char *const phase_names[PHASE_COUNT] = PHASE_NAMES;

static const char opening[] =
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<title>Sootlight benchmark</title>\n<style>\n"
    ":root { color-scheme: light dark }\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 72em; margin: 2em auto; "
    "padding: 0 1em }\n"
    "h2 { font-size: 1.15em; margin: 1.8em 0 .5em; overflow-wrap: anywhere }\n"
    "dl { display: grid; grid-template-columns: max-content 1fr; gap: 0 1.5em }\n"
    "dt, small { opacity: .7 } dd { margin: 0; overflow-wrap: anywhere }\n"
    ".note { border-left: 4px solid #e69f00; background: #e69f0022; padding: .5em 1em }\n"
    ".wide { overflow-x: auto; margin: 1em 0 }\n"
    "table { border-collapse: collapse; width: 100%; font-size: .9em;\n"
    "  font-variant-numeric: tabular-nums }\n"
    "th, td { text-align: right; padding: .25em .5em; border-bottom: 1px solid #8884 }\n"
    "th:first-child { text-align: left }\n"
    "figure { display: flex; flex-wrap: wrap; gap: 1em; align-items: center; margin: 0 }\n"
    "img { width: 24em; max-width: 100%; border-radius: 4px }\n"
    "svg { flex: 1 1 26em; max-width: 50em; font-size: 12px; fill: currentColor }\n"
    ".end { text-anchor: end } .grid { stroke: #8884 }\n"
    ".mean { stroke: currentColor; stroke-dasharray: 5 4 }\n"
    "polyline { fill: none; stroke-width: 1.5; stroke-linejoin: round; opacity: .85 }\n"
    ".run0 { stroke: #0072b2 } .run1 { stroke: #e69f00 } .run2 { stroke: #009e73 }\n"
    ".run3 { stroke: #cc79a7 } .run4 { stroke: #d55e00 }\n"
    "</style>\n<h1>Sootlight benchmark</h1>\n";

// All text that is not ours goes through here.
static void write_text(FILE *page, const char *text) {
    char clean[2 * SOOT_VALUE_MAX];
    copy_printable(clean, sizeof clean, text);

    for (const char *at = clean; *at; at++) {
        if (strchr("<>&\"'", *at)) {
            fprintf(page, "&#%d;", *at);
        } else {
            fputc(*at, page);
        }
    }
}

static void write_label(FILE *page, const bench_case *each) {
    write_text(page, each->name);
    fputs(each->sweep[0] ? " " : "", page);
    write_text(page, each->sweep);
}

static void write_fact(FILE *page, const char *term, const char *text) {
    fprintf(page, "\n<dt>%s<dd>", term);
    write_text(page, text);
}

static void write_conditions(FILE *page, const bench_report *report) {
    const bench_machine *machine = &report->machine;
    const bench_options *own = report->own;

    fputs("<dl>", page);
    if (report->suite[0]) {
        write_fact(page, "Suite", report->suite);
        fprintf(page, ", version %d", report->suite_version);
    }
    write_fact(page, "Processor", machine->cpu);
    fprintf(page, "; threads: %d; %s", machine->threads, machine->simd);
    if (!own->no_render) {
        write_fact(page, "Drawn by", machine->draw);
        write_fact(page, "Renderer", machine->renderer);
        write_fact(page, "Driver", machine->driver);
        fprintf(page, "\n<dt>Picture<dd>%d &times; %d, %s", report->width, report->height,
                bench_output_name(own));
    }
    write_fact(page, "Build", machine->build);
    fprintf(page, "; Sootlight %s on %s", soot_version(), SDL_GetPlatform());
    fprintf(page, "\n<dt>Runs<dd>%d &times; %d frames, after %g simulated seconds", own->runs,
            own->frames, own->warmup);
    for (int i = 0; i < report->given->sets.count; i++) {
        write_fact(page, "Set", report->given->sets.words[i]);
    }
    fputs("\n</dl>\n", page);

    if (machine->software) {
        fputs("<p class=\"note\"><b>Software rendering.</b> The processor draws, so no figure is "
              "a GPU's.</p>\n",
              page);
    }
    if (machine->vsync_capped) {
        fputs("<p class=\"note\"><b>Capped by vsync.</b> The frame times are the screen's.</p>\n",
              page);
    }
}

static void write_cell(FILE *page, int decimals, double value, bool known) {
    if (known) {
        fprintf(page, "<td>%.*f", decimals, value);
    } else {
        fputs("<td>&ndash;", page);
    }
}

static void write_results(FILE *page, const bench_report *report) {
    fputs("<div class=\"wide\"><table>\n<tr><th>scene<th>particles<th>fps<th>mean<th>spread&nbsp;%"
          "<th>median<th>p99<th>worst&nbsp;1%",
          page);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        fprintf(page, "<th>%s", phase_names[phase]);
    }
    fputs("<th>GPU", page);

    for (int i = 0; i < report->case_count; i++) {
        const bench_case *each = &report->cases[i];
        const frame_statistics *ms = &each->frame_ms;

        fputs("\n<tr><th>", page);
        write_label(page, each);
        fprintf(page, "<td>%.0f<td>%.*f<td>%.2f", each->particles,
                fps_decimals(ms->fps, ms->fps < 10 ? 2 : 1), ms->fps, ms->mean);
        write_cell(page, 1, 100 * each->spread, report->own->runs > 1);
        fprintf(page, "<td>%.2f<td>%.2f<td>%.2f", ms->median, ms->p99, ms->worst_1pct_mean);
        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            write_cell(page, 2, each->phase_ms[phase], true);
        }
        write_cell(page, 2, each->gpu_ms, each->gpu_ms > 0);
    }

    fputs("\n</table></div>\n<small>Times are in milliseconds. Spread is the standard deviation of "
          "the runs' means. 99% of frames take no longer than p99; worst 1% is the mean of the "
          "slowest 1%. Each line in a plot is one run.</small>\n",
          page);
}

static void write_scaling(FILE *page, const bench_report *report) {
    fputs("<h2>Against the first value</h2>\n<div class=\"wide\"><table>\n<tr><th>scene"
          "<th>particles &times;<th>frame &times;<th>CPU &times;<th>CPU ns per particle",
          page);

    for (int i = 0; i < report->case_count; i++) {
        const bench_scaling scaling = bench_scaling_of(report, &report->cases[i]);

        fputs("\n<tr><th>", page);
        write_label(page, &report->cases[i]);
        write_cell(page, 2, scaling.particles, scaling.particles > 0);
        write_cell(page, 2, scaling.frame, scaling.frame > 0);
        write_cell(page, 2, scaling.cpu, scaling.cpu > 0);
        write_cell(page, 1, scaling.cpu_ns_per_particle, scaling.cpu_ns_per_particle > 0);
    }
    fputs("\n</table></div>\n", page);
}

static void write_case(FILE *page, const bench_case *each, const bench_options *own) {
    fputs("<h2>", page);
    write_label(page, each);
    fprintf(page, " <small>at %s quality</small></h2>\n<figure>\n", quality_name(each->level).text);
    bench_write_thumbnail(page, &each->seen.thumbnail);
    bench_write_plot(page, each, own);
    fputs("</figure>\n", page);
}

bool bench_write_html(const bench_report *report, const char *path, error *problem) {
    output file;
    if (!output_open(&file, path, problem)) {
        return false;
    }

    fputs(opening, file.stream);
    write_conditions(file.stream, report);
    write_results(file.stream, report);
    if (report->own->sweeps.count > 0) {
        write_scaling(file.stream, report);
    }
    for (int i = 0; i < report->case_count; i++) {
        write_case(file.stream, &report->cases[i], report->own);
    }
    fputs("</html>\n", file.stream);

    return output_finish(&file, problem);
}
