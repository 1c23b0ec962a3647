// One run of one case: frames of one step each, timed stage by stage.
#include "app/bench/bench.h"
#include "app/job.h"
#include "app/printable.h"

#include <stdlib.h>
#include <string.h>

typedef struct trial {
    const bench_options *own;
    bench_rig *rig;
    player opened;
    shot picture;
    double clock; // When the latest stage ended.
} trial;

static double lap_ms(trial *state) {
    const double before = state->clock;
    state->clock = clock_now();
    return 1000 * (state->clock - before);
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

static bool prepare(trial *state, error *problem) {
    return player_prepare(&state->opened, state->opened.scene->camera, &state->picture, problem);
}

// All of a frame but its step.
static bool show_frame(trial *state, frame_sample *sample, error *problem) {
    bench_rig *rig = state->rig;
    double *phase_ms = sample->phase_ms;

    if (!prepare(state, problem)) {
        return false;
    }
    phase_ms[PHASE_PREPARE] = lap_ms(state);
    if (!rig->screen.drawer) {
        return true;
    }

    if (state->own->window) {
        display_begin_frame(&rig->screen, &(int){0}, &(int){0});
    }
    renderer_upload(rig->screen.drawer, &state->picture);
    phase_ms[PHASE_UPLOAD] = lap_ms(state);

    gpu_timer_start(rig->timer);
    const bool drawn = renderer_draw(rig->screen.drawer, &state->picture, problem);
    gpu_timer_stop(rig->timer);
    renderer_wait(rig->screen.drawer);
    phase_ms[PHASE_DRAW] = lap_ms(state);

    if (drawn && state->own->window) {
        display_present(&rig->screen);

        // Or a swap that is only queued would be charged to the next draw.
        renderer_wait(rig->screen.drawer);
        phase_ms[PHASE_PRESENT] = lap_ms(state);

        if (window_was_closed()) {
            return fail(problem, SOOT_BAD_ARGUMENT, "the benchmark was stopped before its end");
        }
    }

    sample->gpu_ms = gpu_timer_read_ms(rig->timer, phase_ms[PHASE_DRAW]);
    return drawn;
}

static bool time_frames(trial *state, frame_sample *samples, error *problem) {
    renderer *drawer = state->rig->screen.drawer;
    if (drawer && !player_rehearse(&state->opened, state->opened.scene->camera, state->picture,
                                   drawer, false, problem)) {
        return false;
    }
    for (int frame = 0; frame < UNTIMED_FRAMES; frame++) {
        if (!show_frame(state, &(frame_sample){0}, problem)) {
            return false;
        }
    }

    const scene *current = state->opened.scene;
    for (frame_sample *sample = samples; sample < samples + state->own->frames; sample++) {
        state->clock = clock_now();
        soot_step(current->world);
        sample->phase_ms[PHASE_SIMULATE] = lap_ms(state);

        if (!show_frame(state, sample, problem)) {
            return false;
        }

        for (int i = 0; i < PHASE_COUNT; i++) {
            sample->total_ms += sample->phase_ms[i];
        }
        sample->particles = scene_info(current).particles;
        job_count_step(problem);
    }
    return true;
}

static bool inspect(trial *state, picture_evidence *seen, error *problem) {
    return prepare(state, problem) &&
           bench_inspect_picture(state->rig->screen.drawer, &state->picture, seen, problem);
}

// FNV-1a, with the zero byte that ends the text.
static uint64_t hash_text(uint64_t hash, const char *text) {
    do {
        hash = (hash ^ (uint8_t)*text) * 0x100000001b3;
    } while (*text++);
    return hash;
}

// Defaults are left out and the order does not count, so that a later version, with more keys,
// gives the same hash for the same files.
static uint64_t hash_parameters(const scene *current) {
    uint64_t sum = 0;
    for (int i = 0; i < current->param_count; i++) {
        soot_param param;
        scene_describe_param(current, i, &param);
        // Until its value is changed, an input does nothing.
        const bool only_describes =
            strcmp(param.kind, "input") == 0 && strcmp(param.key, "value") != 0;
        if (strcmp(param.value, param.default_value) != 0 && !only_describes) {
            sum += hash_text(hash_text(0xcbf29ce484222325, current->params[i].path), param.value);
        }
    }
    return sum;
}

static bool run_opened(trial *state, bench_case *result, int run, error *problem) {
    const bench_options *own = state->own;
    const display *screen = &state->rig->screen;
    scene *current = state->opened.scene;

    copy_printable(result->name, sizeof result->name, current->name);
    result->parameters_hash = hash_parameters(current);
    if (screen->drawer) {
        renderer_forget_scene(screen->drawer);
        display_set_title(screen, current);
    }

    scene_frame_effects(current);
    soot_advance(current->world, own->warmup, 0);

    // The first run's first and last moments are looked at, off the clock.
    const bool inspects = screen->drawer && run == 0;
    if ((inspects && !inspect(state, &result->seen, problem)) ||
        !time_frames(state, result->samples + (size_t)run * (size_t)own->frames, problem) ||
        (inspects && !inspect(state, &result->seen, problem)) ||
        (inspects && !bench_judge_pictures(&result->seen, problem))) {
        return false;
    }

    const uint64_t earlier = result->hash;
    result->hash = soot_hash(current->world);
    return run == 0 || result->hash == earlier ||
           fail(problem, SOOT_BAD_TEXT, "two runs ended in different states; did a file change?");
}

bool bench_time_run(const bench_report *report, bench_rig *rig, bench_case *result, int run,
                    error *problem) {
    if (!result->samples) {
        result->samples = calloc(bench_sample_count(report->own), sizeof(frame_sample));
    }
    if (!result->samples) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    trial state = {.own = report->own,
                   .rig = rig,
                   .picture = {.width = report->width,
                               .height = report->height,
                               .level = result->level,
                               .moving = true}};

    // Each run has a world of its own, so that no one layout of memory decides the result.
    if (!bench_open_case(report, result, &state.opened, problem)) {
        return false;
    }
    const bool ok = run_opened(&state, result, run, problem);
    player_close(&state.opened);

    return ok || fail_within(problem, "%s%s%s: ", result->name, result->sweep[0] ? " " : "",
                             result->sweep);
}

bool bench_summarise(const bench_options *own, bench_case *result, error *problem) {
    const size_t count = bench_sample_count(own);
    double *times = malloc(sizeof(double) * count);
    if (!times) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    bool gpu_known = true;
    for (size_t i = 0; i < count; i++) {
        const frame_sample *sample = &result->samples[i];

        times[i] = sample->total_ms;
        result->run_ms[i / (size_t)own->frames] += sample->total_ms / own->frames;
        result->particles += (double)sample->particles;
        result->gpu_ms += sample->gpu_ms / (double)count;
        gpu_known = gpu_known && sample->gpu_ms > 0;
        for (int phase = 0; phase < PHASE_COUNT; phase++) {
            result->phase_ms[phase] += sample->phase_ms[phase] / (double)count;
        }
    }

    result->particles /= (double)count;
    result->gpu_ms = gpu_known ? result->gpu_ms : 0;
    result->frame_ms = summarise_frames(times, count);
    result->spread = summarise_runs(result->run_ms, own->runs).spread;
    free(times);
    return true;
}
