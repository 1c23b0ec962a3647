// One line of text that is typed: a caret, a selection and the clipboard.
#ifndef APP_UI_TEXT_FIELD_H
#define APP_UI_TEXT_FIELD_H

#include "app/ui/widgets.h"

#include <SDL.h>

// Places are in bytes, and never within a letter.
typedef struct text_field {
    char text[UI_TEXT_MAX];
    int caret, anchor; // What lies between them is selected.
    int first;         // A long text scrolls, so that the caret stays in sight.
    unsigned changes;
} text_field;

// All of it is selected, so that typing replaces it; or else the caret is at its end.
void text_field_set(text_field *self, const char *text, bool selects);

// In place of the selection, up to any line end.
void text_field_type(text_field *self, const char *text);

// `shortcut` is the letter that is pressed together with Ctrl, or 0.
void text_field_press(text_field *self, const SDL_Keysym *key, char shortcut);

void text_field_draw(text_field *self, ui *paint, rect area, const char *placeholder);

#endif
