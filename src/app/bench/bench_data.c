// A benchmark's results, for other programs: the JSON report, and the CSV of frames.
#include "app/bench/bench.h"
#include "app/output.h"
#include "app/printable.h"

#include <cJSON.h>
#include <inttypes.h>

static const char *const phase_names[PHASE_COUNT] = PHASE_NAMES;

static cJSON *printable_string(const char *text) {
    char clean[2 * SOOT_VALUE_MAX];
    copy_printable(clean, sizeof clean, text);
    return cJSON_CreateString(clean);
}

// As text, since a JSON number cannot be relied on for 64 bits.
static void add_hash(cJSON *object, const char *key, uint64_t hash) {
    char text[32];
    snprintf(text, sizeof text, "%016" PRIx64, hash);
    cJSON_AddStringToObject(object, key, text);
}

static void add_if_known(cJSON *object, const char *key, double value, bool known) {
    cJSON_AddItemToObject(object, key, known ? cJSON_CreateNumber(value) : cJSON_CreateNull());
}

static cJSON *describe_machine(const bench_machine *machine) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "cpu", machine->cpu);
    cJSON_AddNumberToObject(object, "threads", machine->threads);
    cJSON_AddStringToObject(object, "simd", machine->simd);
    cJSON_AddStringToObject(object, "draw", machine->draw);
    cJSON_AddStringToObject(object, "renderer", machine->renderer);
    cJSON_AddStringToObject(object, "driver", machine->driver);
    cJSON_AddBoolToObject(object, "software_renderer", machine->software);
    cJSON_AddBoolToObject(object, "vsync_capped", machine->vsync_capped);
    cJSON_AddStringToObject(object, "system", SDL_GetPlatform());
    cJSON_AddStringToObject(object, "version", soot_version());
    cJSON_AddStringToObject(object, "build", machine->build);
    return object;
}

static cJSON *describe_settings(const bench_report *report) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "output", bench_output_name(report->own));
    cJSON_AddNumberToObject(object, "width", report->width);
    cJSON_AddNumberToObject(object, "height", report->height);
    cJSON_AddNumberToObject(object, "warmup", report->own->warmup);
    cJSON_AddNumberToObject(object, "runs", report->own->runs);

    cJSON *sets = cJSON_AddArrayToObject(object, "set");
    for (int i = 0; i < report->given->sets.count; i++) {
        cJSON_AddItemToArray(sets, printable_string(report->given->sets.words[i]));
    }
    return object;
}

static cJSON *describe_case(const bench_case *result, const bench_options *own) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", result->name);
    if (result->sweep[0]) {
        cJSON_AddItemToObject(object, "sweep", printable_string(result->sweep));
    }
    cJSON_AddStringToObject(object, "quality", quality_name(result->level).text);
    cJSON_AddNumberToObject(object, "frames", own->frames);
    cJSON_AddNumberToObject(object, "particles", result->particles);
    add_hash(object, "hash", result->hash);
    add_hash(object, "parameters_hash", result->parameters_hash);
    add_if_known(object, "coverage", result->seen.coverage, !own->no_render);
    cJSON_AddNumberToObject(object, "fps", result->frame_ms.fps);

    cJSON *frame_ms = cJSON_AddObjectToObject(object, "frame_ms");
    cJSON_AddNumberToObject(frame_ms, "mean", result->frame_ms.mean);
    cJSON_AddNumberToObject(frame_ms, "median", result->frame_ms.median);
    cJSON_AddNumberToObject(frame_ms, "p99", result->frame_ms.p99);
    cJSON_AddNumberToObject(frame_ms, "worst_1pct_mean", result->frame_ms.worst_1pct_mean);

    cJSON *stages = cJSON_AddObjectToObject(object, "stages_ms");
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        cJSON_AddNumberToObject(stages, phase_names[phase], result->phase_ms[phase]);
    }

    add_if_known(object, "gpu_ms", result->gpu_ms, result->gpu_ms > 0);
    cJSON_AddItemToObject(object, "runs_ms", cJSON_CreateDoubleArray(result->run_ms, own->runs));
    add_if_known(object, "spread", result->spread, own->runs > 1);
    return object;
}

static cJSON *describe_report(const bench_report *report) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", REPORT_FORMAT);

    if (report->suite[0]) {
        cJSON *suite = cJSON_AddObjectToObject(root, "suite");
        cJSON_AddStringToObject(suite, "name", report->suite);
        cJSON_AddNumberToObject(suite, "version", report->suite_version);
    }
    cJSON_AddItemToObject(root, "machine", describe_machine(&report->machine));
    cJSON_AddItemToObject(root, "settings", describe_settings(report));

    cJSON *scenes = cJSON_AddArrayToObject(root, "scenes");
    for (int i = 0; i < report->case_count; i++) {
        cJSON_AddItemToArray(scenes, describe_case(&report->cases[i], report->own));
    }
    return root;
}

bool bench_write_json(const bench_report *report, const char *path, error *problem) {
    cJSON *root = describe_report(report);
    char *text = cJSON_Print(root);
    cJSON_Delete(root);
    if (!text) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    output file;
    bool ok = output_open(&file, path, problem);
    if (ok) {
        fprintf(file.stream, "%s\n", text);
        ok = output_finish(&file, problem);
    }
    cJSON_free(text);
    return ok;
}

// Some spreadsheets split a row at semicolons too, which would start a new cell within a name.
static void write_name(FILE *stream, const char *name) {
    char clean[LABEL_MAX];
    copy_printable(clean, sizeof clean, name);
    for (char *at = strchr(clean, ';'); at; at = strchr(at, ';')) {
        *at = '_';
    }

    // Others trim a cell's spaces before they look for a formula.
    output_csv_text(stream, clean + strspn(clean, " "));
}

static void write_row(FILE *stream, const bench_case *each, int index, int frames) {
    const frame_sample *sample = &each->samples[index];

    write_name(stream, each->name);
    fprintf(stream, ",%d,%d,%zu,%.6f,", index / frames + 1, index % frames + 1, sample->particles,
            sample->total_ms);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        fprintf(stream, "%.6f,", sample->phase_ms[phase]);
    }

    if (each->gpu_ms > 0) {
        fprintf(stream, "%.6f", sample->gpu_ms);
    }
    fputc(',', stream);
    write_name(stream, each->sweep);
    fputc('\n', stream);
}

bool bench_write_csv(const bench_report *report, const char *path, error *problem) {
    output file;
    if (!output_open(&file, path, problem)) {
        return false;
    }

    fputs("scene,run,frame,particles,frame_ms,", file.stream);
    for (int phase = 0; phase < PHASE_COUNT; phase++) {
        fprintf(file.stream, "%s_ms,", phase_names[phase]);
    }
    fputs("gpu_ms,sweep\n", file.stream);

    const int frames = report->own->frames;
    for (int i = 0; i < report->case_count; i++) {
        for (int index = 0; index < frames * report->own->runs; index++) {
            write_row(file.stream, &report->cases[i], index, frames);
        }
    }
    return output_finish(&file, problem);
}
