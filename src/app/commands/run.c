// The window's loop.
#include "app/commands/commands.h"
#include "app/settings.h"
#include "app/window/input.h"
#include "system/process.h"

#include <inttypes.h>
#include <string.h>

// Past this, the clock falls behind, and a slow machine shows slow motion and does not freeze.
#define MAX_FRAME_SECONDS 0.1
#define MIN_FRAME_SECONDS (1.0 / 240) // Vsync may not wait.

// Seconds of work between two frames of a seek. One that takes less shows only its result.
#define SHORTEST_SEEK_SLICE 0.15
#define LONGEST_SEEK_SLICE 0.6

enum {
    IDLE_MILLISECONDS = 200
};

typedef struct run_options {
    word_list split;
    double panel_scale;
} run_options;

#define AT(field) offsetof(run_options, field)

static const flag flags[] = {
    {"--split", "PATH=VALUE", ASSIGNMENT, AT(split), 0, 0,
     "show it twice, with this change on the right; may be repeated"},
    {"--panel-scale", "FACTOR", REAL, AT(panel_scale), 0.5, 4, "enlarges the panel (1)"},
};

static const run_options defaults = {.panel_scale = 1};

static bool is_minimised(const window *self) {
    return SDL_GetWindowFlags(self->screen.window) & SDL_WINDOW_MINIMIZED;
}

static bool is_idle(const window *self) {
    const bool is_blurred = self->picture.thrift > 0 || self->picture.level != QUALITY_HIGH;
    const bool is_still = self->clock.paused && !self->clock.seeking && !self->walking &&
                          !(is_blurred && window_is_sharpened(self));
    return !self->wants_screenshot && (is_minimised(self) || (is_still && !self->needs_redraw));
}

static double drawing_seconds(const window *self) {
    const double *seconds = self->graphs.seconds;
    return seconds[PHASE_PREPARE] + seconds[PHASE_UPLOAD] + seconds[PHASE_DRAW];
}

static void run_clock(window *self, double elapsed) {
    timeline *clock = &self->clock;
    window_replay_if_due(self);
    if (clock->seeking && !clock->warming && !clock->is_straight) {
        window_replay(self); // A value changed on the way.
    }

    const double start = clock_now();
    if (clock->seeking) {
        // Where drawing is slow, it must not take most of the time.
        const double budget = fmax(3 * drawing_seconds(self), SHORTEST_SEEK_SLICE);
        timeline_run(clock, 0, fmin(budget, LONGEST_SEEK_SLICE));
    } else if (export_covers_picture(&self->exporting)) {
        clock->pace = 1; // The export needs the processor more.
    } else if (self->records) {
        timeline_run(clock, 1 / CLIP_FPS, INFINITY);
    } else {
        timeline_run(clock, elapsed, MAX_FRAME_SECONDS);
    }
    memset(self->graphs.seconds, 0, sizeof self->graphs.seconds);
    self->graphs.seconds[PHASE_SIMULATE] = clock_now() - start;

    if (self->wants_hash && !clock->seeking) {
        self->wants_hash = false;
        window_report(self, "Time %.9g s, step %" PRIu64 ", hash %016" PRIx64, timeline_now(clock),
                      scene_info(window_scene(self)).steps, soot_hash(window_scene(self)->world));
    }
}

static double refresh_seconds(const window *self) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(self->screen.window), &mode);
    return mode.refresh_rate > 0 ? 1.0 / mode.refresh_rate : 0;
}

// The processor and a GPU work side by side, so the slower of them sets the pace.
static void judge_quality(window *self, double interval) {
    const double *seconds = self->graphs.seconds;
    const double work = gpu_clock_measures(&self->gpu)
                            ? fmax(seconds[PHASE_PREPARE], self->gpu_seconds)
                            : drawing_seconds(self);
    auto_quality_observe(&self->quality, (frame_timing){work, interval, refresh_seconds(self)});
}

static bool show_frame(window *self, error *problem) {
    self->needs_redraw = false;
    if (!window_draw(self, problem)) {
        return false;
    }
    display_present(&self->screen);
    return true;
}

// Waits out a frame that was too quick, and averages its length over about a quarter of a second.
static void end_frame(window *self, double taken) {
    const double length =
        fmax(taken, self->records || export_covers_picture(&self->exporting) ? 1 / CLIP_FPS
                                                                             : MIN_FRAME_SECONDS);
    const double weight = self->frame_seconds > 0 ? fmin(4 * length, 1) : 1;
    self->frame_seconds += (length - self->frame_seconds) * weight;
    SDL_Delay((Uint32)(1000 * (length - taken)));
}

static bool run_loop(window *self, error *problem) {
    for (double previous = clock_now(); !self->quitting;) {
        const bool idle = is_idle(self);
        if (idle) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            previous = clock_now();
        }
        const double start = clock_now(), elapsed = start - previous;
        previous = start;

        input_handle(self, (float)fmin(elapsed, MAX_FRAME_SECONDS));
        window_watch_files(self);
        unsaved_keep_if_due(self);
        export_carry_on(self);
        if (self->message_until > 0 && start > self->message_until) {
            self->message_until = 0;
            self->needs_redraw = true;
        }
        if (self->quitting || (idle && is_idle(self))) {
            continue;
        }

        run_clock(self, elapsed);
        if (!show_frame(self, problem)) {
            return false;
        }
        if (!window_is_sharpened(self) && !self->clock.seeking &&
            !export_covers_picture(&self->exporting)) {
            judge_quality(self, clock_now() - start);
        }
        end_frame(self, clock_now() - start);
    }
    return true;
}

// The left side keeps the values that the scene has before these.
static bool open_split(window *self, const word_list *sets, error *problem) {
    if (sets->count == 0) {
        return true;
    }
    editor_frame(&self->work);
    if (!split_open(&self->comparison, &self->work, true, problem) ||
        !settings_apply_words(window_scene(self), "--split", sets, problem) ||
        !editor_absorb(&self->work, problem)) {
        return false;
    }
    editor_frame(&self->work);
    scene_restart(window_scene(self));
    return true;
}

static bool open_and_run(window *self, error *problem) {
    const options *given = self->given;
    if (!display_open_window(&self->screen, (draw_path)given->draw, given->size[0], given->size[1],
                             problem)) {
        return false;
    }
    display_set_vsync(&self->screen, true);

    input_begin();

    self->gpu = gpu_clock_create(self->screen.drawer);
    self->quality =
        auto_quality_start(given->quality, renderer_describe(self->screen.drawer).is_software);
    self->paint.sheet = overlay_create();
    if (!self->paint.sheet) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    // The first picture comes before any simulating: the framing and the prewarm follow it.
    window_begin_scene(self);
    bool ok = show_frame(self, problem);
    if (ok && scene_needs_framing(window_scene(self))) {
        editor_frame(&self->work);
        window_begin_scene(self);
    }

    window_show_warnings(self);
    unsaved_offer(self);
    self->needs_redraw = true;
    ok = ok && run_loop(self, problem);
    if (self->clip) {
        capture_toggle_clip(self, 1);
    }
    export_end(self);
    window_leave_scene(self);
    gpu_clock_destroy(&self->gpu);
    return ok;
}

static void close_window(window *self) {
    overlay_destroy(self->paint.sheet);
    display_close(&self->screen);
    param_list_free(&self->list);
    outline_free(&self->tree);
    chooser_clear(&self->typing.choices);
    memory_release(&(allocator){0}, self->readings);
    plots_forget(&self->graphs);
    split_close(&self->comparison);
    editor_close(&self->work);
    for (int i = 0; i < self->shelved_count; i++) {
        editor_close(&self->shelved[i]);
    }
    free(self);
}

static int run(const options *given, error *problem) {
    const run_options *own = given->own;
    window *self = malloc(sizeof *self);
    if (!self) {
        return exit_status(fail_plainly(problem, SOOT_NO_MEMORY));
    }
    *self = (window){
        .given = given, .shows_panel = true, .zoom = (float)own->panel_scale, .help_from = -1};
    catalog_load(&self->scenes);

    // A limit on the size of files must fail a save, and not end the program with its changes.
    system_let_writes_fail();

    const bool is_unheard = system_leave_own_console();
    const char *name =
        given->scenes.count > 0 ? given->scenes.words[0] : self->scenes.entries[0].name;
    const bool ok = editor_open(&self->work, name, given, true, problem) &&
                    open_split(self, &own->split, problem) && open_and_run(self, problem);
    close_window(self);
    if (!ok && is_unheard) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, "Sootlight", problem->text, NULL);
    }
    return exit_status(ok);
}

const command run_command = {
    .name = "run",
    .arguments = "[SCENE]",
    .about = "open the window (the default command)",
    .fewest_scenes = 0,
    .most_scenes = 1,
    .shared_flags = SIMULATING | TAKES_PICTURE | TAKES_DRAW,
    OWN_FLAGS(flags, defaults),
    .run = run,
};
