#include "app/window/input.h"
#include "param/number.h"

#include <string.h>

static void begin(window *self, prompt_kind kind, const char *title, const char *text) {
    prompt opened = {.kind = kind, .is_selected = true, .skips_text = true};
    snprintf(opened.title, sizeof opened.title, "%s", title);
    snprintf(opened.text, sizeof opened.text, "%s", text);
    opened.cursor = (int)strlen(opened.text);
    self->typing = opened;
    self->needs_redraw = true;
}

void prompt_open(window *self, int kind) {
    const int selected = param_list_selected(&self->list);
    if (kind == PROMPT_SEARCH) {
        self->shows_panel = true;
        begin(self, PROMPT_SEARCH, "", "");
    } else if (kind == PROMPT_TIME) {
        begin(self, PROMPT_TIME, "Go to a time, in seconds", "");
    } else if (kind == PROMPT_OPEN) {
        begin(self, PROMPT_OPEN, "Open a scene, an effect, an image or a mesh", "");
    } else if (kind == PROMPT_SAVE_AS) {
        begin(self, PROMPT_SAVE_AS, "Save a copy as NAME.scene and NAME.soot",
              window_scene(self)->name);
    } else if (selected >= 0) {
        soot_param param;
        char title[2 * PARAM_PATH_MAX];
        scene_describe_param(window_scene(self), selected, &param);
        snprintf(title, sizeof title, "%s%s%s", self->list.path, param.unit[0] ? ", in " : "",
                 param.unit);
        begin(self, PROMPT_VALUE, title, param.value);
    }
}

void prompt_ask_to_overwrite(window *self, const char *question, const char *name) {
    begin(self, PROMPT_OVERWRITE, question, name ? name : "");
}

static bool take_answer(window *self, prompt_kind kind, const char *text, error *refusal) {
    double time;
    switch (kind) {
    case PROMPT_VALUE:
        editor_begin_step(&self->work);
        return editor_set(&self->work, self->list.path, text, refusal);
    case PROMPT_TIME:
        if (!number_parse(text, &time) || time < 0 || time > LATEST_TIME) {
            return fail(refusal, SOOT_BAD_TEXT, "a time is a number from 0 to %.0f", LATEST_TIME);
        }
        self->clock.paused = true;
        window_seek(self, time);
        return true;
    case PROMPT_OPEN:
        window_take_file(self, text);
        return true;
    case PROMPT_SAVE_AS:
        if (!text[0] || text[strlen(text) - 1] == '/' || path_is_builtin(text)) {
            return fail(refusal, SOOT_BAD_TEXT, "type a name, such as campfire");
        }
        window_save(self, text, false);
        return true;
    case PROMPT_OVERWRITE:
        window_save(self, text[0] ? text : NULL, true);
        return true;
    default:
        return true;
    }
}

void prompt_close(window *self, int answer) {
    prompt closed = self->typing;
    self->typing.kind = PROMPT_NONE;

    char *text = closed.text + strspn(closed.text, " ");
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--) {
        text[end - 1] = '\0';
    }
    if (answer > 0 && !take_answer(self, closed.kind, text, &self->typing.refusal)) {
        self->typing.kind = closed.kind;
    }
    param_list_fill(&self->list, window_scene(self), "");
    window_catch_up(self);
}

// Puts `text` in place of the bytes from `from` up to `to`, or of all if they are selected.
static void replace(window *self, int from, int to, const char *text) {
    prompt *line = &self->typing;
    from = line->is_selected ? 0 : from;
    to = line->is_selected ? (int)strlen(line->text) : to;
    const int length = (int)strcspn(text, "\r\n");

    char joined[2 * SOOT_VALUE_MAX];
    const int total = snprintf(joined, sizeof joined, "%.*s%.*s%s", from, line->text, length, text,
                               line->text + to);
    if (total >= SOOT_VALUE_MAX) {
        return;
    }
    memcpy(line->text, joined, (size_t)total + 1);
    line->cursor = from + length;
    line->is_selected = false;
    line->refusal.code = SOOT_OK;

    if (line->kind == PROMPT_SEARCH) {
        param_list_search(&self->list, window_scene(self), line->text);
    }
}

void prompt_take_text(window *self, const char *text) {
    const prompt *line = &self->typing;
    if (line->kind != PROMPT_NONE && line->kind != PROMPT_OVERWRITE && !line->skips_text) {
        replace(self, line->cursor, line->cursor, text);
    }
}

// Where the cursor would be, one letter on or back.
static int beside_cursor(const prompt *line, int direction) {
    const int length = (int)strlen(line->text);
    int at = line->cursor;
    do {
        at = clampi(at + direction, 0, length);
    } while (at > 0 && ((unsigned char)line->text[at] & 0xc0U) == 0x80);
    return at;
}

static void move_cursor(prompt *line, int to) {
    line->cursor = to;
    line->is_selected = false;
}

static void edit_line(window *self, const SDL_KeyboardEvent *event) {
    prompt *line = &self->typing;
    const SDL_Keycode key = event->keysym.sym;
    const SDL_Scancode shortcut = input_shortcut(&event->keysym);
    if (key == SDLK_BACKSPACE) {
        replace(self, beside_cursor(line, -1), line->cursor, "");
    } else if (key == SDLK_DELETE) {
        replace(self, line->cursor, beside_cursor(line, 1), "");
    } else if (key == SDLK_LEFT || key == SDLK_RIGHT) {
        move_cursor(line, beside_cursor(line, key == SDLK_LEFT ? -1 : 1));
    } else if (key == SDLK_HOME || key == SDLK_END) {
        move_cursor(line, key == SDLK_HOME ? 0 : (int)strlen(line->text));
    } else if ((key == SDLK_UP || key == SDLK_DOWN) && line->kind == PROMPT_SEARCH) {
        param_list_move(&self->list, window_scene(self), key == SDLK_UP ? -1 : 1);
    } else if (shortcut == SDL_SCANCODE_A) {
        line->is_selected = true;
    } else if (shortcut == SDL_SCANCODE_C) {
        SDL_SetClipboardText(line->text);
    } else if (shortcut == SDL_SCANCODE_V) {
        char *pasted = SDL_GetClipboardText();
        replace(self, line->cursor, line->cursor, pasted ? pasted : "");
        SDL_free(pasted);
    }
}

void prompt_take_key(window *self, const SDL_KeyboardEvent *event) {
    const SDL_Keycode key = event->keysym.sym;
    self->typing.skips_text = event->repeat && self->typing.skips_text;

    // A key that is still held from before must not answer a question.
    if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE) {
        if (!event->repeat) {
            prompt_close(self, key != SDLK_ESCAPE);
        }
    } else if (self->typing.kind != PROMPT_OVERWRITE) {
        edit_line(self, event);
    }
}
