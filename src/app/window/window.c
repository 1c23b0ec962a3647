// Messages, and keeping the window's parts in line with the scene that is being edited.
#include "app/window/window.h"

#include "param/words.h"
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
    if (in_place) {
        timeline_replay(&self->clock, time);
    } else {
        timeline_seek(&self->clock, self->clock.loop[1] > 0 ? self->clock.loop[0]
                                                            : window_scene(self)->stage->prewarm);
    }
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
        if (!split_reopen(&self->comparison, &self->work, &problem)) {
            window_complain(self, &problem);
        }
        self->replay_is_due = false;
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
    outline_fill(&self->tree, window_scene(self));
    param_list_fill(&self->list, window_scene(self), prompt_search(&self->typing));
    self->unsaved = editor_count_changes(&self->work);
    if (self->work.past.done != self->overruling_step) {
        self->overruling[0] = '\0';
    }
    self->draft_is_due = true;
    self->paint.spot_count = 0;
    self->read_at = -1;
    self->needs_redraw = true;
}

// What only the drawing reads shows at once, with no replay.
static bool is_simulated(const scene *current, const char *path) {
    const int index = scene_find_param(current, path, &(error){0});
    soot_param param = {.kind = ""};
    if (index >= 0) {
        scene_describe_param(current, index, &param);
    }
    return words_find("camera|stage|probe|panel", param.kind) < 0;
}

bool window_try_set(window *self, const char *path, const char *value, error *problem) {
    const bool replays = self->clock.paused && is_simulated(window_scene(self), path);
    const unsigned edits = self->work.edits;
    const bool ok = editor_set(&self->work, path, value, problem);
    self->replay_is_due = self->replay_is_due || (replays && self->work.edits != edits);
    window_catch_up(self);
    return ok;
}

bool window_set(window *self, const char *path, const char *value) {
    error problem;
    const bool ok = window_try_set(self, path, value, &problem);
    if (!ok) {
        window_complain(self, &problem);
    }
    return ok;
}

// Pools keep the room and the attributes that earlier values needed. A straight run has neither, so
// an edited scene is opened anew.
static void freshen(window *self) {
    self->replay_is_due = false;
    if (!self->work.is_fresh) {
        editor_reopen(&self->work, &(error){0});
        window_catch_up(self);
    }
}

void window_seek(window *self, double time) {
    freshen(self);
    timeline_seek(&self->clock, time);
}

void window_replay(window *self) {
    const double time = timeline_aim(&self->clock);
    freshen(self);
    timeline_replay(&self->clock, time);
}

// Opening the scene anew is slow, and would end a drag, so that waits for the mouse to let go.
void window_replay_if_due(window *self) {
    self->replay_is_due = self->replay_is_due && self->clock.paused;
    if (self->replay_is_due && self->held.kind == GRIP_NOTHING) {
        window_replay(self);
    } else if (self->replay_is_due && self->replayed_edits != self->work.edits) {
        self->replayed_edits = self->work.edits;
        timeline_replay(&self->clock, timeline_aim(&self->clock));
    }
}
