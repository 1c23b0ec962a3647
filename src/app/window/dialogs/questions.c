// The prompts that take a line of text, or a yes.
#include "app/window/input.h"
#include "param/number.h"

#include <string.h>

static bool take_search(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from, (void)text, (void)refusal;
    const int found = param_list_selected(&self->list);
    if (found >= 0) {
        window_show_param(self, found);
        self->takes_digits = true;
    }
    return true;
}

void ask_search(window *self, int unused) {
    (void)unused;
    self->shows_panel = true;
    export_close(self, 1);
    prompt_begin(self, PROMPT_SEARCH, "", take_search);
}

static bool take_value(window *self, const prompt *from, const char *text, error *refusal) {
    return window_try_set(self, from->subject, text, refusal);
}

void ask_value(window *self, int first) {
    soot_param param;
    if (param_list_fold(&self->list, window_scene(self)) || !edit_selected(self, &param) ||
        (first < 0 && pick_value(self))) {
        return;
    }
    char title[2 * PARAM_PATH_MAX], path[PARAM_PATH_MAX];
    snprintf(path, sizeof path, "%s", self->list.path);
    snprintf(title, sizeof title, "%s%s%s", path, param.unit[0] ? ", in " : "", param.unit);
    prompt *opened = prompt_begin(self, PROMPT_VALUE, title, take_value);
    snprintf(opened->subject, sizeof opened->subject, "%s", path);
    opened->anchor = (rect){0}; // The row gives it.
    text_field_set(&opened->field, param.value, true);
    self->list.follows = true;
    if (first <= 1) {
        return;
    }

    // Of a vector, the number replaces only the part that is chosen.
    if (param.type == SOOT_VECTOR) {
        const char *part = opened->field.text;
        for (int axis = 0; axis < self->list.part.channel; axis++) {
            part += strcspn(part, " ") + 1;
        }
        opened->field.anchor = (int)(part - opened->field.text);
        opened->field.caret = opened->field.anchor + (int)strcspn(part, " ");
    }
    text_field_type(&opened->field, (char[]){(char)first, '\0'});
}

static bool take_time(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    double time;
    if (!number_parse(text, &time) || time < 0 || time > LATEST_TIME) {
        return fail(refusal, SOOT_BAD_TEXT, "a time is a number from 0 to %.0f", LATEST_TIME);
    }
    self->clock.paused = true;
    window_seek(self, time);
    return true;
}

void ask_time(window *self, int unused) {
    (void)unused;
    prompt_begin(self, PROMPT_LINE, "Go to a time, in seconds", take_time);
}

static bool take_copy_name(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    if (!text[0] || path_is_builtin(text)) {
        return fail(refusal, SOOT_BAD_TEXT, "type a name, such as campfire");
    }
    return window_save(self, text, false, refusal);
}

void ask_save_as(window *self, int unused) {
    (void)unused;
    browse_files(self, "Save a copy as NAME.scene and NAME.soot", "", "scene", take_copy_name);
    text_field_set(&self->typing.field, window_scene(self)->name, true);
}

static bool take_new_name(window *self, const prompt *from, const char *text, error *refusal) {
    (void)from;
    thing renamed = window_selected_thing(self);
    if (!structure_rename(&self->work, &renamed, text, refusal)) {
        return false;
    }
    window_select(self, renamed);
    return true;
}

void ask_new_name(window *self, int unused) {
    (void)unused;
    const thing chosen = window_selected_thing(self);
    char title[2 * NAME_MAX_BYTES];
    snprintf(title, sizeof title, "Rename %s", chosen.name);
    text_field_set(&prompt_begin(self, PROMPT_LINE, title, take_new_name)->field, chosen.name,
                   true);
}

void ask_to_overwrite(window *self, const char *question, const char *subject,
                      prompt_answer *answer) {
    fprintf(stderr, "%s. Overwrite?\n", question);
    prompt *opened = prompt_begin(self, PROMPT_QUESTION, question, answer);
    snprintf(opened->subject, sizeof opened->subject, "%s", subject);
}
