// What the keys and the buttons do to scenes, to time and to the view.
#include "app/window/input.h"

#define SLOWEST (1.0 / 64)
#define FASTEST 4.0
#define ZOOM_STEP 1.125f

void act_step_scene(window *self, int direction) {
    const scene *current = window_scene(self);
    const int count = self->scenes.count;
    const int present =
        path_is_builtin(current->path) ? catalog_find(&self->scenes, current->name) : -1;
    const int next =
        present < 0 && direction < 0 ? count - 1 : (present + direction + count) % count;
    window_switch_scene(self, self->scenes.entries[next].name);
}

void act_save(window *self, int direction) {
    error problem = {0};
    if (direction < 0) {
        ask_save_as(self, 1);
    } else if (!window_save(self, NULL, false, &problem)) {
        window_complain(self, &problem);
    }
}

static bool stop_seeking(window *self) {
    timeline *clock = &self->clock;
    if (!clock->seeking || clock->warming || !clock->is_long) {
        return false;
    }
    clock->seeking = false;
    clock->paused = true;
    window_report(self, "Stopped at %.2f s", timeline_now(clock));
    return true;
}

void act_pause(window *self, int unused) {
    (void)unused;
    if (!stop_seeking(self)) {
        self->clock.paused = !self->clock.paused;
    }
}

static bool is_full_screen(const window *self) {
    return SDL_GetWindowFlags(self->screen.window) & SDL_WINDOW_FULLSCREEN;
}

// A prompt takes the key before this does.
void act_escape(window *self, int unused) {
    (void)unused;
    if (self->help_from >= 0) {
        self->help_from = -1;
    } else if (self->exporting.is_open) {
        export_close(self, 1);
    } else if (stop_seeking(self)) {
        return;
    } else if (is_full_screen(self)) {
        SDL_SetWindowFullscreen(self->screen.window, 0);
    } else {
        self->quitting = true;
    }
}

void act_step(window *self, int direction) {
    self->clock.paused = true;
    if (direction > 0) {
        timeline_step(&self->clock);
        return;
    }
    const double step = scene_info(window_scene(self)).step_length;
    window_seek(self, (ceil(timeline_aim(&self->clock) / step - 1e-6) - 1) * step);
}

void act_skip(window *self, int direction) {
    window_seek(self, timeline_aim(&self->clock) + direction * (self->shift ? 0.1 : 1));
}

void act_change_speed(window *self, int direction) {
    self->clock.speed = fmin(fmax(ldexp(self->clock.speed, direction), SLOWEST), FASTEST);
    window_say(self, "Speed %g" UI_TIMES, self->clock.speed);
}

void act_restart(window *self, int direction) {
    const double time = direction > 0 ? 0 : timeline_aim(&self->clock);
    self->clock.is_straight = false;
    self->clock.span = 0;
    window_seek(self, time);
    self->clock.seeking = time > 0;
}

static void keep_vector(window *self, const char *path, v3 vector) {
    char value[SOOT_VALUE_MAX];
    snprintf(value, sizeof value, "%.5g %.5g %.5g", (double)vector.x, (double)vector.y,
             (double)vector.z);
    window_set(self, path, value);
}

void act_camera(window *self, int direction) {
    if (direction < 0) {
        const camera_params view = self->camera;
        char fov[SOOT_VALUE_MAX];
        snprintf(fov, sizeof fov, "%.4g", (double)view.fov);
        keep_vector(self, "camera.position", view.position);
        keep_vector(self, "camera.target", view.target);
        window_set(self, "camera.fov", fov);
        window_say(self, "This view is now the scene's camera");
    }
    self->camera = *window_scene(self)->camera;
}

void act_split(window *self, int direction) {
    error problem;
    if (self->comparison.left.scene && direction > 0) {
        split_close(&self->comparison);
        self->clock.twin = NULL;
        renderer_forget_scene(self->screen.drawer);
        return;
    }

    if (!split_open(&self->comparison, &self->work, direction < 0, &problem)) {
        window_complain(self, &problem);
    }
    scene_restart(window_scene(self));
    window_resume(self, self->clock.paused && !self->clock.warming);
}

void act_show(window *self, int bit) {
    self->shown ^= (unsigned)bit;
}

void act_panel(window *self, int unused) {
    (void)unused;
    self->shows_panel = !self->shows_panel;
}

void act_edit(window *self, int unused) {
    (void)unused;
    self->is_editing = !self->is_editing || !self->shows_panel;
    self->shows_panel = true;
    if (!self->is_editing) {
        window_select(self, (thing){0});
    }
}

void act_next_tool(window *self, int direction) {
    self->tool = (handle_tool)(((int)self->tool + direction + TOOL_COUNT) % TOOL_COUNT);
}

void act_zoom_panel(window *self, int direction) {
    self->zoom = clampf(self->zoom * powf(ZOOM_STEP, (float)direction), 0.5f, 4);
    self->list.follows = true;
}

void act_help(window *self, int unused) {
    (void)unused;
    self->help_from = self->help_from < 0 ? 0 : self->help_next;
    self->help_next = -1;
}

void act_quality(window *self, int direction) {
    const int choices = QUALITY_AUTO + 1;
    const int current = self->quality.adapts ? QUALITY_AUTO : (int)self->quality.level;
    self->quality =
        auto_quality_start((current + direction + choices) % choices, self->quality.is_software);
    self->is_rehearsed = false;
}

void act_full_screen(window *self, int unused) {
    (void)unused;
    SDL_SetWindowFullscreen(self->screen.window,
                            is_full_screen(self) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void act_screenshot(window *self, int unused) {
    (void)unused;
    self->wants_screenshot = true;
}

void act_show_hash(window *self, int unused) {
    (void)unused;
    self->wants_hash = true;
}
