#include "app/window/input.h"

#include <string.h>

prompt *prompt_begin(window *self, prompt_style style, const char *title, prompt_answer *answer) {
    if (self->typing.style == PROMPT_SEARCH) {
        prompt_close(self, 1);
    }
    prompt *opened = &self->typing;
    chooser_clear(&opened->choices);
    *opened = (prompt){.style = style, .answer = answer, .choices.selected = -1};
    snprintf(opened->title, sizeof opened->title, "%s", title);
    opened->anchor = self->clicked;
    opened->skips_text = self->clicked.width == 0;
    self->needs_redraw = true;
    return opened;
}

void prompt_narrow(window *self) {
    prompt *open = &self->typing;
    open->seen_changes = open->field.changes;
    open->refusal.code = SOOT_OK;
    if (open->style == PROMPT_SEARCH) {
        param_list_search(&self->list, window_scene(self), open->field.text);
    } else if (open->style == PROMPT_FILES) {
        browser_list(open);
    } else {
        chooser_filter(&open->choices, open->field.text);
    }
}

static void copy_trimmed(char *to, size_t capacity, const char *text) {
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    snprintf(to, capacity, "%.*s", (int)length, text);
}

// False if there is no answer yet.
static bool read_answer(prompt *open, char text[UI_TEXT_MAX]) {
    const choice *chosen = chooser_selected(&open->choices);
    if (open->style == PROMPT_FILES) {
        return browser_settle(open, text);
    }
    copy_trimmed(text, UI_TEXT_MAX,
                 open->style == PROMPT_QUESTION ? open->subject
                 : chosen                       ? chosen->value
                                                : open->field.text);
    return chosen || open->style < PROMPT_MENU;
}

// The answer may open another prompt, so this one is first moved out of the way.
void prompt_close(window *self, int answer) {
    char text[UI_TEXT_MAX];
    if (self->typing.style == PROMPT_NONE || (answer > 0 && !read_answer(&self->typing, text))) {
        return;
    }
    prompt closed = self->typing;
    self->typing = (prompt){.choices.selected = -1};

    const choice *chosen = chooser_selected(&closed.choices);
    bool is_done = true;
    editor_begin_step(&self->work);
    if (answer > 0 && chosen && chosen->press) {
        self->clicked = closed.style == PROMPT_MENU ? closed.anchor : (rect){0};
        chosen->press(self, chosen->argument);
    } else if (answer > 0 && closed.answer) {
        is_done = closed.answer(self, &closed, text, &closed.refusal);
    }
    if (is_done || self->typing.style != PROMPT_NONE) {
        chooser_clear(&closed.choices);
    } else {
        self->typing = closed;
    }
    window_catch_up(self);
    param_list_fill(&self->list, window_scene(self), prompt_search(&self->typing));
}

void prompt_pick(window *self, int index) {
    self->typing.choices.selected = index;
    prompt_close(self, 1);
}

static bool has_field(const prompt *which) {
    return which->style != PROMPT_NONE && which->style != PROMPT_QUESTION &&
           which->style != PROMPT_MENU;
}

void prompt_take_text(window *self, const char *text) {
    if (has_field(&self->typing) && !self->typing.skips_text) {
        text_field_type(&self->typing.field, text);
        prompt_narrow(self);
    }
}

// In a grid, Left and Right move through the choices until something is typed.
static bool move_choice(window *self, SDL_Keycode key) {
    prompt *open = &self->typing;
    const bool is_grid = open->choices.cell_width > 0;
    const int leap = is_grid ? 3 : 10;
    const int across =
        is_grid && !open->field.text[0] ? (key == SDLK_RIGHT) - (key == SDLK_LEFT) : 0;
    const int down = (key == SDLK_DOWN) - (key == SDLK_UP) +
                     leap * ((key == SDLK_PAGEDOWN) - (key == SDLK_PAGEUP));
    if (open->style == PROMPT_SEARCH && down != 0) {
        param_list_move(&self->list, window_scene(self), down < 0 ? -1 : 1);
    } else if (across != 0 || down != 0) {
        chooser_move(&open->choices, across, down);
    }
    return across != 0 || down != 0;
}

void prompt_take_key(window *self, const SDL_KeyboardEvent *event) {
    prompt *open = &self->typing;
    const SDL_Keycode key = event->keysym.sym;
    open->skips_text = event->repeat && open->skips_text;

    // A key that is still held from before must not answer a question.
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE) {
        if (!event->repeat) {
            prompt_close(self, key != SDLK_ESCAPE);
        }
    } else if (key == SDLK_TAB && open->style == PROMPT_FILES) {
        browser_complete(open);
    } else if (!move_choice(self, key) && has_field(open)) {
        const SDL_Scancode shortcut = input_shortcut(&event->keysym);
        const bool is_letter = shortcut >= SDL_SCANCODE_A && shortcut <= SDL_SCANCODE_Z;
        text_field_press(&open->field, &event->keysym,
                         (char)(is_letter ? 'a' + (int)shortcut - SDL_SCANCODE_A : 0));
        if (open->field.changes != open->seen_changes) {
            prompt_narrow(self);
        }
    }
}
