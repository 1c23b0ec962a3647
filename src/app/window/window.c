// Messages, and keeping the window's parts in line with the scene that is being edited.
#include "app/window/window.h"

#include "scene/warnings.h"
#include <stdarg.h>
#include <string.h>

#define MESSAGE_SECONDS 3.0
#define SECONDS_PER_LETTER 0.04

static void show_message(window *self, soot_result code) {
    self->message.code = code;
    self->message_until =
        clock_now() + MESSAGE_SECONDS + SECONDS_PER_LETTER * (double)strlen(self->message.text);
    self->needs_redraw = true;
}

void window_say(window *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message.text, sizeof self->message.text, format, arguments);
    va_end(arguments);
    show_message(self, SOOT_OK);
}

void window_report(window *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->message.text, sizeof self->message.text, format, arguments);
    va_end(arguments);
    show_message(self, SOOT_OK);
    fprintf(stderr, "%s\n", self->message.text);
}

void window_complain(window *self, const error *problem) {
    self->message = *problem;
    show_message(self, problem->code);
}

static void show_first(void *context, const char *line) {
    window *self = context;
    if (self->message.code == SOOT_OK) {
        error warning;
        fail(&warning, SOOT_BAD_TEXT, "%s", line);
        window_complain(self, &warning);
    }
}

void window_show_warnings(window *self) {
    if (player_print_warnings(&self->work.playing) > 0) {
        self->message.code = SOOT_OK;
        scene_each_warning(window_scene(self), show_first, self);
    }
}

// The user's own view stays, unless it is what the edit changed.
static void follow_camera(window *self) {
    const camera_params *now = window_scene(self)->camera, *seen = &self->scene_camera;
    camera_params next = *now;
    if (v3_is_zero(v3_sub(now->position, seen->position)) &&
        v3_is_zero(v3_sub(now->target, seen->target))) {
        next.position = self->camera.position;
        next.target = self->camera.target;
    }
    next.fov = now->fov == seen->fov ? self->camera.fov : now->fov;
    self->camera = next;
    self->scene_camera = *now;
}

void window_resume(window *self, bool in_place) {
    const double time = timeline_aim(&self->clock);
    renderer_forget_scene(self->screen.drawer);
    self->is_rehearsed = false;
    timeline_attach(&self->clock, window_scene(self), self->comparison.left.scene);
    timeline_seek(&self->clock, in_place ? time : window_scene(self)->stage->prewarm);
    self->clock.warming = !in_place;
}

void window_catch_up(window *self) {
    const bool reopened = self->work.openings != self->seen_openings;
    if (!reopened && self->work.edits == self->seen_edits) {
        return;
    }
    self->seen_openings = self->work.openings;
    self->seen_edits = self->work.edits;

    error problem;
    if (reopened) {
        self->fault.code = SOOT_OK;
        if (!split_reopen(&self->comparison, &self->work, &problem)) {
            window_complain(self, &problem);
        }
        window_resume(self, self->clock.paused && !self->clock.warming);
    } else if (!self->work.is_fresh) {
        self->clock.is_straight = false;
    }

    if (self->work.is_framed && scene_needs_framing(window_scene(self))) {
        editor_frame(&self->work);
        window_resume(self, false);
    }
    follow_camera(self);
    split_describe(&self->comparison, window_scene(self));
    param_list_fill(&self->list, window_scene(self), prompt_search(&self->typing));
    self->unsaved = changes_count(window_scene(self)) + (self->work.added || self->work.removed);
    self->draft_is_due = true;
    self->paint.spot_count = 0;
    self->read_at = -1;
    self->needs_redraw = true;
}

bool window_set(window *self, const char *path, const char *value) {
    error problem;
    const bool ok = editor_set(&self->work, path, value, &problem);
    if (!ok) {
        window_complain(self, &problem);
    }
    window_catch_up(self);
    return ok;
}

void window_seek(window *self, double time) {
    // Pools keep the room and the attributes that earlier values needed. A straight run has
    // neither, so an edited scene is opened anew.
    if (!self->work.is_fresh && self->fault.code == SOOT_OK) {
        editor_reopen(&self->work, &(error){0});
        window_catch_up(self);
    }
    timeline_seek(&self->clock, time);
}
