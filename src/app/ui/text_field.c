#include "app/ui/text_field.h"

#include <stdio.h>
#include <string.h>

#define WORD_BREAKS " ,./\\:"

void text_field_set(text_field *self, const char *text, bool selects) {
    snprintf(self->text, sizeof self->text, "%s", text);
    self->caret = (int)strlen(self->text);
    self->anchor = selects ? 0 : self->caret;
    self->first = 0;
    self->changes++;
}

void text_field_type(text_field *self, const char *text) {
    const int from = mini(self->caret, self->anchor), to = maxi(self->caret, self->anchor);
    const size_t length = strcspn(text, "\r\n"), rest = strlen(self->text + to) + 1;
    if ((size_t)from + length + rest > sizeof self->text) {
        return;
    }
    memmove(self->text + from + length, self->text + to, rest);
    memcpy(self->text + from, text, length);
    self->caret = self->anchor = from + (int)length;
    self->first = mini(self->first, from);
    self->changes++;
}

static int beside(const text_field *self, int at, int direction) {
    const int length = (int)strlen(self->text);
    do {
        at = clampi(at + direction, 0, length);
    } while (at > 0 && ((unsigned char)self->text[at] & 0xc0U) == 0x80);
    return at;
}

// Past the letters that are breaks, or past those that are not.
static int skip(const text_field *self, int at, int direction, bool breaks) {
    while ((direction < 0 ? at > 0 : self->text[at] != '\0') &&
           (strchr(WORD_BREAKS, self->text[at - (direction < 0)]) != NULL) == breaks) {
        at += direction;
    }
    return at;
}

static int step_from_caret(const text_field *self, int direction, bool by_word) {
    return by_word ? skip(self, skip(self, self->caret, direction, true), direction, false)
                   : beside(self, self->caret, direction);
}

static void move_caret(text_field *self, int to, bool selects) {
    self->caret = to;
    self->anchor = selects ? self->anchor : to;
}

static void use_clipboard(text_field *self, char shortcut) {
    if (shortcut == 'v') {
        char *pasted = SDL_GetClipboardText();
        text_field_type(self, pasted ? pasted : "");
        SDL_free(pasted);
    } else if (self->caret != self->anchor) {
        char selected[UI_TEXT_MAX];
        snprintf(selected, sizeof selected, "%.*s", abs(self->caret - self->anchor),
                 self->text + mini(self->caret, self->anchor));
        SDL_SetClipboardText(selected);
    }
    if (shortcut == 'x') {
        text_field_type(self, "");
    }
}

void text_field_press(text_field *self, const SDL_Keysym *key, char shortcut) {
    const bool selects = key->mod & KMOD_SHIFT, by_word = key->mod & (KMOD_CTRL | KMOD_ALT);
    const bool has_selection = self->caret != self->anchor;
    if (key->sym == SDLK_BACKSPACE || key->sym == SDLK_DELETE) {
        if (!has_selection) {
            self->caret = step_from_caret(self, key->sym == SDLK_DELETE ? 1 : -1, by_word);
        }
        text_field_type(self, "");
    } else if (key->sym == SDLK_LEFT || key->sym == SDLK_RIGHT) {
        const int direction = key->sym == SDLK_LEFT ? -1 : 1;
        const int end =
            direction < 0 ? mini(self->caret, self->anchor) : maxi(self->caret, self->anchor);
        move_caret(self,
                   has_selection && !selects ? end : step_from_caret(self, direction, by_word),
                   selects);
    } else if (key->sym == SDLK_HOME || key->sym == SDLK_END) {
        move_caret(self, key->sym == SDLK_HOME ? 0 : (int)strlen(self->text), selects);
    } else if (shortcut == 'a') {
        self->anchor = 0;
        self->caret = (int)strlen(self->text);
    } else if (shortcut == 'c' || shortcut == 'x' || shortcut == 'v') {
        use_clipboard(self, shortcut);
    }
}

// The spot's argument is the width of a letter, and its part the margin before the first.
static void point_at_text(window *host, const hot_spot *spot, pointer at) {
    (void)host;
    text_field *self = spot->widget;
    const int letters =
        (int)lroundf((at.across * spot->area.width - (float)spot->part) / (float)spot->argument);
    int place = self->first;
    for (int i = 0; i < abs(letters); i++) {
        place = beside(self, place, letters < 0 ? -1 : 1);
    }
    if (at.phase == POINTER_PRESS && at.is_double) {
        self->anchor = skip(self, place, -1, false);
        self->caret = skip(self, place, 1, false);
    } else if (at.phase == POINTER_PRESS || at.phase == POINTER_DRAG) {
        move_caret(self, place, at.phase == POINTER_DRAG || at.with_shift);
    }
}

static int count_letters(const text_field *self, int from, int to) {
    int count = 0;
    for (; from < to; from++) {
        count += ((unsigned char)self->text[from] & 0xc0U) != 0x80;
    }
    return count;
}

void text_field_draw(text_field *self, ui *paint, rect area, const char *placeholder) {
    const float advance = ui_text_width(paint, TEXT_NORMAL, "0"), margin = ui_size(paint, 0.5f);
    ui_box(paint, area, UI_BLUE);
    ui_box(paint, rect_inset(area, 1, 1), 0x0b0c10ffU);
    ui_spot(paint, (hot_spot){.area = area,
                              .point = point_at_text,
                              .argument = (int)advance,
                              .part = (int)margin,
                              .widget = self});
    area = rect_inset(area, margin, ui_size(paint, 0.25f));

    // Two letters stay free for the dots that say there is more.
    const int room = maxi((int)(area.width / advance), 3);
    self->first = mini(self->first, self->caret);
    for (int over = count_letters(self, self->first, self->caret) - (room - 2); over > 0; over--) {
        self->first = beside(self, self->first, 1);
    }
    const float caret = advance * (float)count_letters(self, self->first, self->caret);
    const float anchor =
        advance * (float)mini(count_letters(self, self->first, self->anchor), room);

    overlay_box(paint->sheet, area.x + minf(caret, anchor), area.y, fabsf(caret - anchor),
                area.height, faded(UI_BLUE, 0x58));
    ui_text(paint, area, NORMAL(self->text[0] ? UI_BRIGHT : UI_FAINT), "%s",
            self->text[0] ? self->text + self->first : placeholder);
    overlay_box(paint->sheet, area.x + caret, area.y, ui_size(paint, 0.1f), area.height, UI_BRIGHT);
}
