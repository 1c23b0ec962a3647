// A line that the user types, or a question that waits for an answer. While one is open, it has
// the keyboard.
#ifndef APP_WINDOW_PROMPT_H
#define APP_WINDOW_PROMPT_H

#include "app/ui/widgets.h"

#include <SDL.h>

typedef enum prompt_kind {
    PROMPT_NONE,
    PROMPT_SEARCH,
    PROMPT_VALUE,
    PROMPT_TIME,
    PROMPT_OPEN,
    PROMPT_SAVE_AS,
    PROMPT_OVERWRITE // Its text is the name to save as, if any, and cannot be changed.
} prompt_kind;

typedef struct prompt {
    prompt_kind kind;
    char title[SOOT_VALUE_MAX];
    char text[SOOT_VALUE_MAX];
    int cursor;       // In bytes.
    bool is_selected; // All of the text, so that typing replaces it.
    bool skips_text;  // That of the key which opened it.
    error refusal;
} prompt;

static inline const char *prompt_search(const prompt *from) {
    return from->kind == PROMPT_SEARCH ? from->text : "";
}

// `kind` is a prompt_kind.
void prompt_open(window *self, int kind);
void prompt_ask_to_overwrite(window *self, const char *question, const char *name);

// Takes what was typed if `answer` is positive, and otherwise drops it.
void prompt_close(window *self, int answer);

void prompt_take_key(window *self, const SDL_KeyboardEvent *event);
void prompt_take_text(window *self, const char *text);

// The text and its cursor.
void prompt_draw_field(const prompt *from, ui *paint, rect area);

// Any prompt but the search, which is part of the panel.
void prompt_draw(window *self, rect room);

#endif
