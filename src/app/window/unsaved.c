// Keeps unsaved changes on disk as they are made, and offers those that an earlier window left.
#include "app/window/window.h"

#define SECONDS_BETWEEN_DRAFTS 0.5 // During a drag.

void unsaved_keep(window *self) {
    error problem;
    const bool ok = draft_keep(&self->work, &problem);
    if (!ok && !self->draft_failed) {
        fail_within(&problem, "Your changes will be lost with the window unless you save them: ");
        fprintf(stderr, "%s\n", problem.text);
        window_complain(self, &problem);
    }
    self->draft_failed = !ok;
    self->draft_is_due = false;
    self->drafted_at = clock_now();
}

void unsaved_keep_if_due(window *self) {
    if (self->draft_is_due && (self->held.kind == GRIP_NOTHING ||
                               clock_now() > self->drafted_at + SECONDS_BETWEEN_DRAFTS)) {
        unsaved_keep(self);
    }
}

void unsaved_describe_offer(const window *self, char *text, size_t capacity) {
    char when[32] = "";
    const struct tm *local = localtime(&self->offered.written);
    if (local) {
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", local);
    }
    snprintf(text, capacity, "%s has %d unsaved change%s from %s", window_scene(self)->name,
             self->offered.change_count, self->offered.change_count == 1 ? "" : "s", when);
}

void unsaved_offer(window *self) {
    self->offered = draft_find(&self->work);
    if (self->offered.path[0]) {
        char text[256];
        unsaved_describe_offer(self, text, sizeof text);
        fprintf(stderr, "%s. Ctrl+R restores, and Ctrl+Shift+R discards.\n", text);
    }
}

void unsaved_answer(window *self, int direction) {
    error problem;
    if (!self->offered.path[0]) {
        window_say(self, "There are no unsaved changes from earlier");
        return;
    }
    if (direction < 0) {
        draft_discard(&self->offered);
        window_report(self, "Discarded the unsaved changes");
    } else if (draft_restore(&self->work, &self->offered, &problem)) {
        window_report(self, "Restored the unsaved changes. Ctrl+Z takes them back.");
    } else {
        fail_within(&problem, "Not restored, and still kept: ");
        fprintf(stderr, "%s\n", problem.text);
        window_complain(self, &problem);
    }
    window_catch_up(self);
    unsaved_offer(self);
}
