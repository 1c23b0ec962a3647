// Going from one scene to another, and back.
#include "app/window/window.h"

#include <string.h>

void window_begin_scene(window *self) {
    const scene *current = window_scene(self);
    display_set_title(&self->screen, current);
    self->camera = self->scene_camera = *current->camera;
    self->fault.code = SOOT_OK;
    self->sprite_choice = 0;
    self->fastest_air = 0;
    self->clock.paused = false;
    self->clock.span = 0;
    self->held.kind = GRIP_NOTHING;
    self->clock.loop[0] = self->clock.loop[1] = 0;
    self->is_noted = self->takes_digits = false;
    self->is_editing = self->is_editing || strcmp(current->path, BUILTIN BLANK_SCENE ".scene") == 0;
    self->overruling[0] = '\0';
    self->drop_target = -1;
    self->outline_top = self->lanes_top = 0;
    chooser_clear(&self->typing.choices);
    self->typing.style = PROMPT_NONE;
    export_end(self);
    outline_free(&self->tree);
    param_list_free(&self->list);
    plots_forget(&self->graphs);
    window_resume(self, false);

    self->seen_openings = self->work.openings;
    self->seen_edits = self->work.edits - 1;
    window_catch_up(self);
}

void window_leave_scene(window *self) {
    unsaved_keep(self);
    editor_print_changes(&self->work, stdout, stderr);
    if (self->work.draft[0] && !self->draft_failed) {
        fprintf(stderr, "They are kept, and will be offered when %s is next opened.\n",
                window_scene(self)->name);
    }
}

// A stray key must not cost anyone their work, or the way back to their own file.
static void shelve(window *self) {
    if (!editor_has_changes(&self->work) && path_is_builtin(editor_path(&self->work))) {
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

static bool may_leave(const window *self, error *problem) {
    return !export_is_writing(&self->exporting) ||
           fail(problem, SOOT_BAD_ARGUMENT, "An export is running. Esc cancels it.");
}

bool window_open_scene(window *self, const char *name, error *problem) {
    // The --set flags were for the first scene, whose paths the others do not have.
    editor next;
    if (!may_leave(self, problem) || !editor_open(&next, name, self->given, false, problem)) {
        return false;
    }
    editor_frame(&next);
    switch_to(self, &next);
    return true;
}

void window_switch_scene(window *self, const char *name) {
    error problem;
    if (!window_open_scene(self, name, &problem)) {
        window_complain(self, &problem);
    }
}

void window_go_back(window *self, int unused) {
    (void)unused;
    error problem = {.text = "There is no scene to go back to"};
    if (self->shelved_count == 0 || !may_leave(self, &problem)) {
        window_complain(self, &problem);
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
