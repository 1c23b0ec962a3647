// A benchmark's table, its JSON report and its CSV of frames.
#include "app/commands/bench.h"
#include "app/output.h"
#include "app/player.h"
#include "param/words.h"

#include <SDL.h>
#include <cJSON.h>
#include <inttypes.h>
#include <string.h>

enum {
    REPORT_FORMAT = 1
};

static const char *const stage_names[STAGE_COUNT] = {"simulate", "prepare", "upload", "draw",
                                                     "present"};

typedef struct machine_names {
    char cpu[256], simd[16], quality[16];
} machine_names;

static machine_names name_machine(const bench_report *report) {
    machine_names names = {.cpu = "unknown"};
    words_pick(SIMD_NAMES, (int)report->simd, names.simd, sizeof names.simd);
    words_pick(QUALITY_NAMES, (int)shot_from_options(report->given).level, names.quality,
               sizeof names.quality);
    FILE *info = fopen("/proc/cpuinfo", "r");
    char line[256];
    while (info && fgets(line, sizeof line, info) &&
           sscanf(line, "model name : %255[^\n]", names.cpu) != 1) {
    }
    if (info) {
        fclose(info);
    }
    return names;
}

void bench_print_table(const bench_report *report) {
    const machine_names names = name_machine(report);
    printf("%s, %d thread%s, %s\n", names.cpu, report->threads, report->threads == 1 ? "" : "s",
           names.simd);
    if (report->renderer) {
        printf("%s%s, %dx%d, %s quality\n", report->renderer,
               report->software ? " (software rendering)" : "", report->width, report->height,
               names.quality);
    }
    printf("\n%-12s %10s %9s | %8s %8s %8s %8s |", "scene", "particles", "fps", "mean ms", "median",
           "p99", "worst 1%");
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        printf(" %8s", stage_names[stage]);
    }
    for (const bench_scene *each = report->scenes; each < report->scenes + report->scene_count;
         each++) {
        const frame_statistics *ms = &each->frame_ms;
        printf("\n%-12s %10.0f %9.1f | %8.2f %8.2f %8.2f %8.2f |", each->name, each->particles,
               ms->fps, ms->mean, ms->median, ms->p99, ms->worst_1pct_mean);
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            printf(" %8.2f", each->stage_ms[stage]);
        }
    }
    putchar('\n');
}

static void add_machine(cJSON *root, const bench_report *report) {
    const options *given = report->given;
    const bench_options *own = report->own;
    const machine_names names = name_machine(report);
    cJSON *machine = cJSON_AddObjectToObject(root, "machine");
    cJSON_AddStringToObject(machine, "cpu", names.cpu);
    cJSON_AddNumberToObject(machine, "threads", report->threads);
    cJSON_AddStringToObject(machine, "simd", names.simd);
    cJSON_AddStringToObject(machine, "renderer", report->renderer ? report->renderer : "none");
    cJSON_AddStringToObject(machine, "driver", report->driver ? report->driver : "none");
    cJSON_AddBoolToObject(machine, "software_renderer", report->software);
    cJSON_AddStringToObject(machine, "system", SDL_GetPlatform());
    cJSON_AddStringToObject(machine, "version", soot_version());
    cJSON_AddStringToObject(machine, "build", SOOTLIGHT_BUILD);

    cJSON *settings = cJSON_AddObjectToObject(root, "settings");
    cJSON_AddStringToObject(settings, "output",
                            own->no_render ? "none"
                            : own->window  ? "window"
                                           : "offscreen");
    cJSON_AddNumberToObject(settings, "width", report->width);
    cJSON_AddNumberToObject(settings, "height", report->height);
    cJSON_AddStringToObject(settings, "quality", names.quality);
    cJSON_AddNumberToObject(settings, "warmup", own->warmup);
    cJSON_AddNumberToObject(settings, "runs", own->runs);
    cJSON_AddItemToObject(settings, "set",
                          cJSON_CreateStringArray(given->sets.words, given->sets.count));
}

static cJSON *describe_scene(const bench_scene *result, int frames) {
    char hash[32];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "name", result->name);
    cJSON_AddNumberToObject(object, "frames", frames);
    cJSON_AddNumberToObject(object, "particles", result->particles);
    cJSON_AddStringToObject(object, "hash", hash);
    cJSON_AddNumberToObject(object, "fps", result->frame_ms.fps);

    cJSON *frame_ms = cJSON_AddObjectToObject(object, "frame_ms");
    cJSON_AddNumberToObject(frame_ms, "mean", result->frame_ms.mean);
    cJSON_AddNumberToObject(frame_ms, "median", result->frame_ms.median);
    cJSON_AddNumberToObject(frame_ms, "p99", result->frame_ms.p99);
    cJSON_AddNumberToObject(frame_ms, "worst_1pct_mean", result->frame_ms.worst_1pct_mean);
    cJSON *stages = cJSON_AddObjectToObject(object, "stages_ms");
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        cJSON_AddNumberToObject(stages, stage_names[stage], result->stage_ms[stage]);
    }
    return object;
}

bool bench_write_json(const bench_report *report, const char *path, error *problem) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "format", REPORT_FORMAT);
    add_machine(root, report);
    cJSON *scenes = cJSON_AddArrayToObject(root, "scenes");
    for (int i = 0; i < report->scene_count; i++) {
        cJSON_AddItemToArray(scenes, describe_scene(&report->scenes[i], report->own->frames));
    }
    char *text = cJSON_Print(root);
    cJSON_Delete(root);

    output file;
    bool ok = text ? output_open(&file, path, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
    if (text && ok) {
        fprintf(file.stream, "%s\n", text);
        ok = output_finish(&file, problem);
    }
    cJSON_free(text);
    return ok;
}

bool bench_write_csv(const bench_report *report, const char *path, error *problem) {
    output file;
    if (!output_open(&file, path, problem)) {
        return false;
    }
    fputs("scene,run,frame,particles,frame_ms", file.stream);
    for (int stage = 0; stage < STAGE_COUNT; stage++) {
        fprintf(file.stream, ",%s_ms", stage_names[stage]);
    }
    const int frames = report->own->frames;
    for (const bench_scene *each = report->scenes; each < report->scenes + report->scene_count;
         each++) {
        for (int i = 0; i < frames * report->own->runs; i++) {
            const frame_sample *sample = &each->samples[i];
            fputc('\n', file.stream);
            output_csv_text(file.stream, each->name);
            fprintf(file.stream, ",%d,%d,%zu,%.6f", i / frames + 1, i % frames + 1,
                    sample->particles, sample->total_ms);
            for (int stage = 0; stage < STAGE_COUNT; stage++) {
                fprintf(file.stream, ",%.6f", sample->stage_ms[stage]);
            }
        }
    }
    fputc('\n', file.stream);
    return output_finish(&file, problem);
}
