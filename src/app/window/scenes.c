// Going from one scene to another, and back.
#include "app/window/window.h"

#include <string.h>

void window_begin_scene(window *self) {
    const scene *current = window_scene(self);
    display_set_title(&self->screen, current->name);
    self->camera = self->scene_camera = *current->camera;
    self->fault.code = SOOT_OK;
    self->sprite_choice = 0;
    self->fastest_air = 0;
    self->clock.paused = false;
    self->clock.span = 0;
    self->held.kind = GRIP_NOTHING;
    self->typing.kind = PROMPT_NONE;
    param_list_free(&self->list);
    plots_forget(&self->graphs);
    window_resume(self, false);

    self->seen_openings = self->work.openings;
    self->seen_edits = self->work.edits - 1;
    window_catch_up(self);
}

void window_leave_scene(window *self) {
    unsaved_keep(self);
    changes_print(window_scene(self));
    editor_print_leftovers(&self->work, stderr);
    if (self->work.draft[0] && !self->draft_failed) {
        fprintf(stderr, "They are kept, and will be offered when %s is next opened.\n",
                window_scene(self)->name);
    }
}

// A stray key must not cost anyone their work, or the way back to their own file.
static void shelve(window *self) {
    if (!editor_has_changes(&self->work) && path_is_builtin(self->work.path)) {
        editor_close(&self->work);
        return;
    }
    if (self->shelved_count == MAX_SHELVED) {
        editor_close(&self->shelved[0]);
        memmove(self->shelved, self->shelved + 1, sizeof(editor) * (size_t)--self->shelved_count);
    }
    window_say(self, "Ctrl+B goes back to %s%s", window_scene(self)->name,
               editor_has_changes(&self->work) ? " and its unsaved changes" : "");
    self->shelved[self->shelved_count++] = self->work;
}

static void switch_to(window *self, const editor *next) {
    window_leave_scene(self);
    split_close(&self->comparison);
    shelve(self);
    self->work = *next;
    scene_restart(window_scene(self));
    window_begin_scene(self);
    window_show_warnings(self);
    unsaved_offer(self);
}

bool window_open_scene(window *self, const char *name) {
    // The --set flags were for the first scene, whose paths the others do not have.
    editor next;
    error problem;
    if (!editor_open(&next, name, self->given, false, &problem)) {
        window_complain(self, &problem);
        return false;
    }
    editor_frame(&next);
    switch_to(self, &next);
    return true;
}

void window_go_back(window *self, int unused) {
    (void)unused;
    if (self->shelved_count == 0) {
        window_say(self, "There is no scene to go back to");
        return;
    }

    // The one that is left goes to the bottom, so that going back again and again visits them all.
    const editor next = self->shelved[--self->shelved_count];
    const int others = self->shelved_count;
    switch_to(self, &next);
    if (self->shelved_count > others) {
        const editor left = self->shelved[others];
        memmove(self->shelved + 1, self->shelved, sizeof(editor) * (size_t)others);
        self->shelved[0] = left;
    }
    window_say(self, "Back to %s", window_scene(self)->name);
}
