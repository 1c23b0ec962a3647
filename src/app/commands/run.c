// The window's loop.
#include "app/commands/commands.h"
#include "app/output.h"
#include "app/window/window.h"

// Past this, the clock falls behind, and a slow machine shows slow motion and does not freeze.
#define MAX_FRAME_SECONDS 0.1
#define MIN_FRAME_SECONDS (1.0 / 240) // Vsync may not wait.

enum {
    IDLE_MILLISECONDS = 250,
    MAX_SCREENSHOTS = 10000
};

static void save_screenshot(window *self) {
    char path[2 * NAME_MAX_BYTES];
    for (int number = 1; number < MAX_SCREENSHOTS; number++) {
        snprintf(path, sizeof path, "sootlight-%s-%03d.png", self->playing.stage->name, number);
        FILE *taken = fopen(path, "rb");
        if (!taken) {
            break;
        }
        fclose(taken);
    }
    image pixels = {0};
    error problem;
    if (renderer_read(self->screen.drawer, &pixels, &problem) &&
        output_png(path, &pixels, &problem)) {
        window_say(self, "Saved %s", path);
        fprintf(stderr, "%s\n", self->message);
    } else {
        window_say(self, "%s", problem.text);
    }
    image_free(&pixels);
}

static bool draw_frame(window *self, error *problem) {
    shot picture = {.level = self->quality.level, .moving = !self->paused};
    SDL_GL_GetDrawableSize(self->screen.window, &picture.width, &picture.height);
    picture.width = maxi(picture.width, 1);
    picture.height = maxi(picture.height, 1);
    if (!player_prepare(&self->playing, &self->camera, &picture, problem)) {
        return false;
    }
    renderer_upload(self->screen.drawer, &picture);
    if (!renderer_draw(self->screen.drawer, &picture, problem)) {
        return false;
    }
    panel_draw(self, picture.width, picture.height);
    if (self->wants_screenshot) {
        self->wants_screenshot = false;
        save_screenshot(self);
    }
    if (self->quality.adapts) {
        // Time spent waiting for vsync must not count as work.
        renderer_wait();
    }
    return true;
}

static bool is_idle(const window *self) {
    const bool minimised = SDL_GetWindowFlags(self->screen.window) & SDL_WINDOW_MINIMIZED;
    return minimised || (self->paused && !self->walking && !self->needs_redraw);
}

static bool run_loop(window *self, error *problem) {
    for (double previous = clock_now(); !self->quitting;) {
        const bool idle = is_idle(self);
        if (idle) {
            SDL_WaitEventTimeout(NULL, IDLE_MILLISECONDS);
            previous = clock_now();
        }
        const double start = clock_now();
        const double elapsed = start - previous;
        previous = start;
        self->needs_redraw = self->message_until > start - 1;
        input_handle(self, (float)fmin(elapsed, MAX_FRAME_SECONDS));
        if (idle && is_idle(self)) {
            continue;
        }

        if (!self->paused) {
            soot_advance(self->playing.stage->world, fmin(elapsed, MAX_FRAME_SECONDS), 0);
        }
        const double simulated = clock_now();
        if (!draw_frame(self, problem)) {
            return false;
        }
        auto_quality_observe(&self->quality, clock_now() - simulated);
        SDL_GL_SwapWindow(self->screen.window);
        self->frame_seconds += (elapsed - self->frame_seconds) * (idle ? 0 : fmin(4 * elapsed, 1));

        const double spare = MIN_FRAME_SECONDS - (clock_now() - start);
        SDL_Delay(spare > 0 ? (Uint32)(1000 * spare) : 0);
    }
    return true;
}

static int run(const options *given, error *problem) {
    window self = {.given = given, .shows_panel = true, .frame_seconds = 1.0 / 60};
    catalog_load(&self.scenes);
    const char *name =
        given->scenes.count > 0 ? given->scenes.words[0] : self.scenes.entries[0].name;
    if (!player_open(&self.playing, name, given, true, problem)) {
        return EXIT_FAILURE;
    }
    bool ok = display_open_window(&self.screen, given->size[0], given->size[1], problem);
    if (ok) {
        SDL_GL_SetSwapInterval(1);
        SDL_StopTextInput();
        self.quality = auto_quality_start(given->quality, renderer_is_software());
        self.text = overlay_create();
        window_begin_scene(&self);
        ok = self.text ? run_loop(&self, problem) : fail_plainly(problem, SOOT_NO_MEMORY);
        window_print_changes(&self);
        overlay_destroy(self.text);
        display_close(&self.screen);
    }
    player_close(&self.playing);
    return exit_status(ok);
}

const command run_command = {
    .name = "run",
    .arguments = "[SCENE]",
    .about = "open the window (the default command)",
    .fewest_scenes = 0,
    .most_scenes = 1,
    .shared_flags = SIMULATING | TAKES_PICTURE,
    .run = run,
};
