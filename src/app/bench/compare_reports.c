// Reads benchmark reports, and decides whether two of them timed the same work.
#include "app/bench/compare.h"
#include "app/printable.h"

#include <cJSON.h>
#include <stdlib.h>
#include <string.h>

// From a nanosecond to eleven days. Within these, no ratio overflows.
#define SHORTEST_MS 1e-6
#define LONGEST_MS 1e9

// Another version may simulate the same files a little differently.
#define PARTICLE_TOLERANCE 0.02

static const cJSON *member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

static fact read_fact(const char *name, const cJSON *object, const char *key) {
    const cJSON *item = member(object, key);

    fact found = {.name = name, .text = "none"};
    if (cJSON_IsString(item)) {
        copy_printable(found.text, sizeof found.text, item->valuestring);
    } else if (cJSON_IsNumber(item)) {
        snprintf(found.text, sizeof found.text, "%.9g", item->valuedouble);
    }
    return found;
}

static bool read_time(const cJSON *item, const char *name, double *ms, error *problem) {
    *ms = cJSON_IsNumber(item) ? item->valuedouble : 0;
    return (*ms >= SHORTEST_MS && *ms <= LONGEST_MS) ||
           fail(problem, SOOT_BAD_TEXT, "%s must be a time from %g to %g ms", name, SHORTEST_MS,
                LONGEST_MS);
}

// A report that lists no runs counts as one.
static bool read_runs(const cJSON *entry, run_statistics *runs, error *problem) {
    double mean;
    if (!read_time(member(member(entry, "frame_ms"), "mean"), "frame_ms.mean", &mean, problem)) {
        return false;
    }

    const cJSON *list = member(entry, "runs_ms");
    if (list && (!cJSON_IsArray(list) || cJSON_GetArraySize(list) > MAX_RUNS)) {
        return fail(problem, SOOT_BAD_TEXT, "runs_ms must list at most %d times", MAX_RUNS);
    }

    double times[MAX_RUNS] = {mean};
    int count = 0;
    for (const cJSON *each = list ? list->child : NULL; each; each = each->next) {
        if (!read_time(each, "each of runs_ms", &times[count++], problem)) {
            return false;
        }
    }

    *runs = summarise_runs(times, maxi(count, 1));
    runs->mean = mean;
    return true;
}

static bool read_case(const cJSON *entry, saved_case *result, error *problem) {
    const cJSON *name = member(entry, "name"), *sweep = member(entry, "sweep");
    const cJSON *particles = member(entry, "particles");
    if (!cJSON_IsString(name) || !cJSON_IsString(member(entry, "hash")) ||
        !cJSON_IsNumber(member(entry, "frames")) || !cJSON_IsNumber(particles)) {
        return fail(problem, SOOT_BAD_TEXT, "it needs a name, frames, particles and a hash");
    }

    if (!isfinite(particles->valuedouble) || particles->valuedouble < 0) {
        return fail(problem, SOOT_BAD_TEXT, "particles must be a finite number, and not negative");
    }

    char label[2 * LABEL_MAX];
    snprintf(label, sizeof label, "%s%s%s", name->valuestring, cJSON_IsString(sweep) ? " " : "",
             cJSON_IsString(sweep) ? sweep->valuestring : "");

    *result = (saved_case){
        .work = {read_fact("the number of frames", entry, "frames"),
                 read_fact("the quality", entry, "quality"),
                 read_fact("the hash of the parameters", entry, "parameters_hash")},
        .hash = read_fact("the hash of the state", entry, "hash"),
        .particles = particles->valuedouble,
    };
    copy_printable(result->label, sizeof result->label, label);
    return read_runs(entry, &result->runs, problem);
}

// A report that does not say was drawn with OpenGL, if at all.
static fact read_draw_path(const cJSON *machine) {
    fact found = read_fact("Drawn by", machine, "draw");
    if (!member(machine, "draw") && strcmp(read_fact("", machine, "renderer").text, "none") != 0) {
        snprintf(found.text, sizeof found.text, "gl");
    }
    return found;
}

static void read_conditions(const cJSON *root, saved_report *report) {
    const cJSON *suite = member(root, "suite"), *settings = member(root, "settings");
    const cJSON *machine = member(root, "machine");

    *report = (saved_report){
        .path = report->path,
        .work = {read_fact("the suite", suite, "name"),
                 read_fact("the suite's version", suite, "version"),
                 read_fact("the output", settings, "output"),
                 read_fact("the width", settings, "width"),
                 read_fact("the height", settings, "height"),
                 read_fact("the warm-up", settings, "warmup")},
        .machine = {read_fact("Processor", machine, "cpu"),
                    read_fact("Threads", machine, "threads"),
                    read_fact("Instruction set", machine, "simd"), read_draw_path(machine),
                    read_fact("Renderer", machine, "renderer"),
                    read_fact("Driver", machine, "driver"), read_fact("System", machine, "system"),
                    read_fact("Build", machine, "build")},
        .version = read_fact("Version", machine, "version"),
        .vsync_capped = cJSON_IsTrue(member(machine, "vsync_capped")),
    };
}

static bool read_report(const cJSON *root, saved_report *report, error *problem) {
    const cJSON *format = member(root, "format"), *scenes = member(root, "scenes");
    if (cJSON_IsNumber(format) && format->valuedouble > REPORT_FORMAT) {
        return fail(problem, SOOT_BAD_TEXT,
                    "format %g is newer than %d, the latest that this reads", format->valuedouble,
                    REPORT_FORMAT);
    }
    if (!cJSON_IsNumber(format) || format->valuedouble != REPORT_FORMAT || !cJSON_IsArray(scenes) ||
        !scenes->child) {
        return fail(problem, SOOT_BAD_TEXT,
                    "this is not a report of 'sootlight bench --json', with a format and scenes");
    }

    const int count = cJSON_GetArraySize(scenes);
    if (count > MAX_CASES) {
        return fail(problem, SOOT_OVER_LIMIT, "more than the limit of %d scenes", MAX_CASES);
    }

    read_conditions(root, report);
    report->cases = calloc((size_t)count, sizeof(saved_case));
    if (!report->cases) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    for (const cJSON *each = scenes->child; each; each = each->next) {
        if (!read_case(each, &report->cases[report->case_count++], problem)) {
            return fail_within(problem, "scene %d: ", report->case_count);
        }
    }
    return true;
}

static int line_at(const char *text, const char *place) {
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

bool saved_report_parse(const char *path, const char *text, size_t length, saved_report *report,
                        error *problem) {
    *report = (saved_report){.path = path};

    const char *end = text;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length, &end, false);
    while (root && end < text + length && *end && strchr(" \t\r\n", *end)) {
        end++;
    }

    bool ok;
    if (root && end == text + length) {
        ok = read_report(root, report, problem) || fail_at(problem, path, 0);
    } else {
        fail(problem, SOOT_BAD_TEXT, "this is not valid JSON, or it is cut short");
        ok = fail_at(problem, path, line_at(text, end));
    }
    cJSON_Delete(root);
    return ok;
}

void saved_report_free(saved_report *old) {
    free(old->cases);
    *old = (saved_report){0};
}

static bool facts_match(const fact *before, const fact *after, int count, error *problem) {
    for (int i = 0; i < count; i++) {
        if (strcmp(before[i].text, after[i].text) != 0) {
            return fail(problem, SOOT_BAD_TEXT, "%s is %s in the first and %s in the second",
                        before[i].name, before[i].text, after[i].text);
        }
    }
    return true;
}

static bool cases_match(const saved_case *before, const saved_case *after, bool same_version,
                        error *problem) {
    if (!facts_match(before->work, after->work, CASE_FACTS, problem) ||
        (same_version && !facts_match(&before->hash, &after->hash, 1, problem))) {
        return false;
    }
    return fabs(after->particles - before->particles) <= PARTICLE_TOLERANCE * before->particles ||
           fail(problem, SOOT_BAD_TEXT,
                "there are %.6g particles in the first and %.6g in the second", before->particles,
                after->particles);
}

static bool pair_cases(const saved_report *before, saved_report *after, error *problem) {
    const bool same_version = strcmp(before->version.text, after->version.text) == 0;

    for (int i = 0; i < before->case_count; i++) {
        const saved_case *wanted = &before->cases[i];

        int found = i;
        while (found < after->case_count && strcmp(after->cases[found].label, wanted->label) != 0) {
            found++;
        }
        if (found >= after->case_count) {
            return fail(problem, SOOT_BAD_TEXT, "only the first has '%s'", wanted->label);
        }

        // Those passed over keep their order, which is all that tells apart scenes of one name.
        const saved_case partner = after->cases[found];
        memmove(&after->cases[i + 1], &after->cases[i], sizeof partner * (size_t)(found - i));
        after->cases[i] = partner;

        if (!cases_match(wanted, &partner, same_version, problem)) {
            return fail_within(problem, "for '%s', ", wanted->label);
        }
    }

    return after->case_count == before->case_count ||
           fail(problem, SOOT_BAD_TEXT, "only the second has '%s'",
                after->cases[before->case_count].label);
}

bool saved_reports_match(const saved_report *before, saved_report *after, error *problem) {
    return (facts_match(before->work, after->work, WORK_FACTS, problem) &&
            pair_cases(before, after, problem)) ||
           fail_within(problem, "%s and %s timed different work: ", before->path, after->path);
}
