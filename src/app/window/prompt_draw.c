#include "app/window/window.h"

#include <string.h>

#define DIALOG_WIDTH 38.0f // Units

void prompt_draw_field(const prompt *from, ui *paint, rect area) {
    ui_box(paint, area, UI_BLUE);
    ui_box(paint, rect_inset(area, 1, 1), 0x0b0c10ffU);
    area = rect_inset(area, ui_size(paint, 0.5f), ui_size(paint, 0.25f));

    // A long text scrolls, so that the cursor stays in sight.
    char before[SOOT_VALUE_MAX];
    snprintf(before, sizeof before, "%.*s", from->cursor, from->text);
    const char *start = before;
    while (*start && (ui_text_width(paint, TEXT_NORMAL, start) > area.width - 2 * paint->unit ||
                      ((unsigned char)*start & 0xc0U) == 0x80)) {
        start++;
    }
    const float cursor = ui_text_width(paint, TEXT_NORMAL, start);

    if (from->is_selected) {
        overlay_box(paint->sheet, area.x, area.y, cursor, area.height, faded(UI_BLUE, 0x58));
    }
    ui_text(paint, area, NORMAL(UI_BRIGHT), "%s", from->text + (start - before));
    overlay_box(paint->sheet, area.x + cursor, area.y, ui_size(paint, 0.1f), area.height,
                UI_BRIGHT);
}

void prompt_draw(window *self, rect room) {
    const prompt *open = &self->typing;
    ui *paint = &self->paint;
    if (open->kind == PROMPT_NONE || open->kind == PROMPT_SEARCH) {
        return;
    }
    const bool asks = open->kind == PROMPT_OVERWRITE;
    const char *refusal = open->refusal.code != SOOT_OK ? open->refusal.text : "";

    rect card = rect_inset(room, maxf((room.width - ui_size(paint, DIALOG_WIDTH)) / 2, 0), 0);
    const rect text = rect_inset(card, ui_size(paint, 0.9f), 0);
    const float title_height = ui_paragraph(paint, text, NORMAL(0), open->title);
    const float refusal_height = ui_paragraph(paint, text, SMALL(0), refusal);
    card.height = title_height + refusal_height + ui_size(paint, asks ? 3.8f : 6.2f);
    card.y += roundf(maxf(0.3f * (room.height - card.height), 0));

    rect inside = rect_inset(ui_card(paint, card), 0, ui_size(paint, 0.3f));
    ui_paragraph(paint, rect_take_top(&inside, title_height), NORMAL(asks ? UI_ACCENT : UI_BRIGHT),
                 open->title);
    if (!asks) {
        rect_take_top(&inside, ui_size(paint, 0.4f));
        prompt_draw_field(open, paint, rect_take_top(&inside, ui_size(paint, 1.8f)));
        rect_take_top(&inside, ui_size(paint, 0.3f));
        ui_paragraph(paint, inside, SMALL(UI_ALARM), refusal);
    }

    rect line = rect_take_bottom(&inside, ui_size(paint, 1.5f));
    const char *yes = asks ? "Enter: overwrite" : "Enter: accept", *no = "Esc: cancel";
    ui_button(paint, rect_take_right(&line, ui_button_width(paint, yes)), yes, true, prompt_close,
              1);
    rect_take_right(&line, ui_size(paint, 0.4f));
    ui_button(paint, rect_take_right(&line, ui_button_width(paint, no)), no, false, prompt_close,
              -1);
    ui_text(paint, line, SMALL(UI_DIM), "%s", asks ? "Ctrl+Shift+S saves under another name" : "");
}
