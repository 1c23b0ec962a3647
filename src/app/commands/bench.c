// Times frames of one step each, with no vsync.
#include "app/commands/bench.h"

#include "app/commands/commands.h"
#include "app/display.h"
#include "app/output.h"
#include "app/player.h"
#include "scene/catalog.h"

#include <unistd.h>

#define AT(field) offsetof(bench_options, field)

static const flag flags[] = {
    {"--frames", "N", WHOLE, AT(frames), 1, 1e6, "frames to time in each run (120)"},
    {"--warmup", "SECONDS", REAL, AT(warmup), 0, 1e5, "simulated time before timing starts (2)"},
    {"--runs", "N", WHOLE, AT(runs), 1, 100, "how often to repeat each scene (1)"},
    {"--no-render", NULL, SWITCH, AT(no_render), 0, 0, "simulate and prepare only, with no OpenGL"},
    {"--window", NULL, SWITCH, AT(window), 0, 0, "draw in a window, not offscreen"},
    {"--json", "FILE", TEXT, AT(json_path), 0, 0, "write the report"},
    {"--csv", "FILE", TEXT, AT(csv_path), 0, 0, "write the times of every frame"},
};

static const bench_options defaults = {.frames = 120, .runs = 1, .warmup = 2};

// The first frames compile shaders and touch new memory.
enum {
    UNTIMED_FRAMES = 2
};

typedef struct bench {
    bench_report report;
    display screen; // All zeros with --no-render.
    player opened;
    shot picture;
} bench;

static double lap_ms(double *since) {
    const double before = *since;
    *since = clock_now();
    return 1000 * (*since - before);
}

static bool window_was_closed(void) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT ||
            (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) {
            return true;
        }
    }
    return false;
}

// All of a frame but its step.
static bool show_frame(bench *state, frame_sample *sample, double *clock, error *problem) {
    if (!player_prepare(&state->opened, state->opened.stage->camera, &state->picture, problem)) {
        return false;
    }
    sample->stage_ms[PREPARE] = lap_ms(clock);
    if (!state->screen.drawer) {
        return true;
    }
    renderer_upload(state->screen.drawer, &state->picture);
    sample->stage_ms[UPLOAD] = lap_ms(clock);
    if (!renderer_draw(state->screen.drawer, &state->picture, problem)) {
        return false;
    }
    renderer_wait();
    sample->stage_ms[DRAW] = lap_ms(clock);
    if (state->report.own->window) {
        SDL_GL_SwapWindow(state->screen.window);
        if (window_was_closed()) {
            return fail(problem, SOOT_BAD_ARGUMENT, "the benchmark was stopped before its end");
        }
        sample->stage_ms[PRESENT] = lap_ms(clock);
    }
    return true;
}

static bool time_run(bench *state, frame_sample *samples, error *problem) {
    const bench_options *own = state->report.own;
    scene *stage = state->opened.stage;
    scene_restart(stage);
    soot_advance(stage->world, own->warmup, 0);
    for (int frame = 0; frame < UNTIMED_FRAMES; frame++) {
        if (!show_frame(state, &(frame_sample){0}, &(double){0}, problem)) {
            return false;
        }
    }

    for (frame_sample *sample = samples; sample < samples + own->frames; sample++) {
        double clock = clock_now();
        soot_step(stage->world);
        sample->stage_ms[SIMULATE] = lap_ms(&clock);
        if (!show_frame(state, sample, &clock, problem)) {
            return false;
        }
        for (int i = 0; i < STAGE_COUNT; i++) {
            sample->total_ms += sample->stage_ms[i];
        }
        sample->particles = scene_info(stage).particles;
    }
    return true;
}

static bool summarise(bench_scene *result, size_t count, error *problem) {
    double *times = malloc(sizeof(double) * count);
    if (!times) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    for (size_t i = 0; i < count; i++) {
        times[i] = result->samples[i].total_ms;
        result->particles += (double)result->samples[i].particles;
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            result->stage_ms[stage] += result->samples[i].stage_ms[stage] / (double)count;
        }
    }
    result->particles /= (double)count;
    result->frame_ms = summarise_frames(times, count);
    free(times);
    return true;
}

static bool time_scene(bench *state, bench_scene *result, error *problem) {
    const bench_options *own = state->report.own;
    const size_t count = (size_t)own->frames * (size_t)own->runs;
    scene *stage = state->opened.stage;
    snprintf(result->name, sizeof result->name, "%s", stage->name);
    result->samples = calloc(count, sizeof(frame_sample));
    if (!result->samples) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    if (state->screen.drawer) {
        renderer_forget_scene(state->screen.drawer);
        display_set_title(&state->screen, stage->name);
    }
    scene_frame_effects(stage);
    for (int run = 0; run < own->runs; run++) {
        if (isatty(STDERR_FILENO)) {
            fprintf(stderr, "%s: run %d of %d\n", stage->name, run + 1, own->runs);
        }
        if (!time_run(state, result->samples + (size_t)run * (size_t)own->frames, problem)) {
            return false;
        }
    }
    result->hash = soot_hash(stage->world);
    state->report.threads = state->opened.threads;
    state->report.simd = scene_info(stage).simd;
    return summarise(result, count, problem);
}

static bool open_display(bench *state, error *problem) {
    bench_report *report = &state->report;
    shot *picture = &state->picture;
    if (report->own->window) {
        if (!display_open_window(&state->screen, picture->width, picture->height, problem)) {
            return false;
        }
        SDL_SetWindowResizable(state->screen.window, SDL_FALSE);
        SDL_GL_SetSwapInterval(0);
        SDL_GL_GetDrawableSize(state->screen.window, &picture->width, &picture->height);
    } else if (!report->own->no_render && !display_open_offscreen(&state->screen, problem)) {
        return false;
    }
    report->width = picture->width;
    report->height = picture->height;
    if (state->screen.drawer) {
        report->renderer = renderer_name();
        report->driver = renderer_version();
        report->software = renderer_is_software();
    }
    return true;
}

static bool time_scenes(bench *state, word_list names, error *problem) {
    const options *given = state->report.given;
    const bench_options *own = state->report.own;

    // A mistake in the last scene should not wait for the others to be timed.
    for (int i = 0; i < names.count; i++) {
        if (!player_open(&state->opened, names.words[i], given, true, problem)) {
            return false;
        }
        player_close(&state->opened);
    }
    bool ok = output_check(own->json_path, problem) && output_check(own->csv_path, problem) &&
              open_display(state, problem);
    for (int i = 0; ok && i < names.count; i++) {
        ok = player_open(&state->opened, names.words[i], given, true, problem) &&
             time_scene(state, &state->report.scenes[state->report.scene_count++], problem);
        player_close(&state->opened);
    }
    return ok;
}

static int run(const options *given, error *problem) {
    const bench_options *own = given->own;
    if (own->window && own->no_render) {
        return usage_error(problem, "--window and --no-render cannot both be given");
    }
    catalog builtin;
    const char *all[CATALOG_MAX];
    catalog_load(&builtin);
    for (int i = 0; i < builtin.count; i++) {
        all[i] = builtin.entries[i].name;
    }
    const word_list names =
        given->scenes.count > 0 ? given->scenes : (word_list){all, builtin.count};

    bench state = {.report = {.given = given,
                              .own = own,
                              .scenes = calloc((size_t)names.count + 1, sizeof(bench_scene))},
                   .picture = shot_from_options(given)};
    state.picture.moving = true;
    bool ok = state.report.scenes ? time_scenes(&state, names, problem)
                                  : fail_plainly(problem, SOOT_NO_MEMORY);
    if (ok) {
        bench_print_table(&state.report);
        ok = (!own->json_path || bench_write_json(&state.report, own->json_path, problem)) &&
             (!own->csv_path || bench_write_csv(&state.report, own->csv_path, problem));
    }
    for (int i = 0; state.report.scenes && i < state.report.scene_count; i++) {
        free(state.report.scenes[i].samples);
    }
    free(state.report.scenes);
    if (state.screen.drawer) {
        display_close(&state.screen);
    }
    return exit_status(ok);
}

const command bench_command = {
    .name = "bench",
    .arguments = "[SCENE...]",
    .about = "time a fixed number of frames",
    .fewest_scenes = 0,
    .most_scenes = INT_MAX,
    .shared_flags = SIMULATING | TAKES_PICTURE,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
