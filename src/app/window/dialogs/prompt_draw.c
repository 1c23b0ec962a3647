#include "app/window/window.h"

// Units
#define DIALOG_WIDTH 38.0f
#define GRID_WIDTH 64.0f
#define FIELD_HEIGHT 1.8f

static const char *refusal_of(const prompt *open) {
    return open->refusal.code != SOOT_OK ? open->refusal.text : "";
}

static rect keep_within(rect area, rect room) {
    area.width = minf(area.width, room.width);
    area.height = minf(area.height, room.height);
    area.x = roundf(clampf(area.x, room.x, room.x + room.width - area.width));
    area.y = roundf(clampf(area.y, room.y, room.y + room.height - area.height));
    return area;
}

static rect centred(rect room, float width, float height) {
    return keep_within((rect){room.x + (room.width - width) / 2,
                              room.y + 0.35f * (room.height - height), width, height},
                       room);
}

static float measure_text(ui *paint, float width, text_size size, const char *text) {
    const rect inside = {0, 0, width - 2 * ui_size(paint, 0.7f), 12 * paint->unit};
    return ui_paragraph(paint, inside, (text_style){0, size, 0}, text);
}

static void draw_menu(window *self, rect room) {
    prompt *open = &self->typing;
    ui *paint = &self->paint;
    float width, height;
    chooser_measure(&open->choices, paint, &width, &height);
    width = maxf(width + 2 * ui_size(paint, 0.7f), open->refusal.code ? 20 * paint->unit : 0);
    const float refusal = measure_text(paint, width, TEXT_SMALL, refusal_of(open));
    height += refusal + 2 * ui_size(paint, 0.5f);

    const rect from = open->anchor;
    const bool fits_below = from.y + from.height + height <= room.y + room.height;
    const rect hung = {from.x, fits_below ? from.y + from.height : from.y - height, width, height};
    rect inside =
        ui_popup(paint, from.width > 0 ? keep_within(hung, room) : centred(room, width, height));
    ui_paragraph(paint, rect_take_bottom(&inside, refusal), SMALL(UI_ALARM), refusal_of(open));
    chooser_draw(&open->choices, paint, inside, prompt_pick);
}

static void draw_value(window *self, rect room) {
    prompt *open = &self->typing;
    ui *paint = &self->paint;
    const float width = maxf(open->anchor.width, 22 * paint->unit);
    const float refusal = measure_text(paint, width, TEXT_SMALL, refusal_of(open));
    const float height = refusal + ui_size(paint, 1.3f) + ui_size(paint, FIELD_HEIGHT + 1);
    const rect over = {open->anchor.x, open->anchor.y - ui_size(paint, 1.9f), width, height};
    rect inside = ui_popup(paint, open->anchor.width > 0 ? keep_within(over, room)
                                                         : centred(room, width, height));
    ui_text(paint, rect_take_top(&inside, ui_size(paint, 1.3f)), SMALL(UI_DIM), "%s", open->title);
    text_field_draw(&open->field, paint, rect_take_top(&inside, ui_size(paint, FIELD_HEIGHT)), "");
    inside.height = refusal;
    ui_paragraph(paint, inside, SMALL(UI_ALARM), refusal_of(open));
}

// A grid has no room for details, so those of one choice go here.
static const char *footnote_of(window *self) {
    const prompt *open = &self->typing;
    const hot_spot *hovered = ui_spot_at(&self->paint, self->paint.mouse[0], self->paint.mouse[1]);
    const choice *about = hovered && hovered->press == prompt_pick
                              ? &open->choices.items[hovered->argument]
                              : chooser_selected(&open->choices);
    return open->style == PROMPT_FILES             ? "Tab completes"
           : open->choices.cell_width > 0 && about ? about->detail
                                                   : "";
}

static void draw_dialog(window *self, rect room) {
    prompt *open = &self->typing;
    ui *paint = &self->paint;
    const bool asks = open->style == PROMPT_QUESTION, lists = open->style >= PROMPT_LIST;
    const bool is_grid = open->choices.cell_width > 0;
    const float width = minf(ui_size(paint, is_grid ? GRID_WIDTH : DIALOG_WIDTH), room.width);
    const float title = measure_text(paint, width, TEXT_NORMAL, open->title);
    const float refusal = measure_text(paint, width, TEXT_SMALL, refusal_of(open));
    const float height = is_grid ? room.height
                         : lists ? ui_size(paint, 44)
                                 : title + refusal + ui_size(paint, asks ? 3.8f : 6);

    rect inside = ui_popup(paint, centred(room, width, height));
    ui_paragraph(paint, rect_take_top(&inside, title), NORMAL(asks ? UI_ACCENT : UI_BRIGHT),
                 open->title);
    rect line = rect_take_bottom(&inside, ui_size(paint, 1.5f));
    if (!asks) {
        rect_take_top(&inside, ui_size(paint, 0.4f));
        text_field_draw(&open->field, paint, rect_take_top(&inside, ui_size(paint, FIELD_HEIGHT)),
                        open->style == PROMPT_LIST ? "Type to narrow the list" : "");
        rect_take_top(&inside, ui_size(paint, 0.3f));
        ui_paragraph(paint, rect_take_top(&inside, refusal), SMALL(UI_ALARM), refusal_of(open));
    }
    if (lists) {
        rect_take_bottom(&inside, ui_size(paint, 0.3f));
        chooser_draw(&open->choices, paint, inside, prompt_pick);
    }

    const char *footnote = footnote_of(self);
    ui_next_button(paint, &line, true, asks ? "Enter: overwrite" : "Enter: accept", true,
                   prompt_close, 1);
    ui_next_button(paint, &line, true, "Esc: cancel", false, prompt_close, -1);
    ui_text(paint, line, SMALL(UI_DIM), "%s", footnote);
}

// A click beside it keeps a value that was typed, and drops anything else.
void prompt_draw(window *self, rect room) {
    const prompt *open = &self->typing;
    ui *paint = &self->paint;
    if (open->style == PROMPT_NONE || open->style == PROMPT_SEARCH) {
        return;
    }
    const rect all = rect_inset(room, -paint->unit, -paint->unit);
    const bool keeps = open->style == PROMPT_VALUE && open->refusal.code == SOOT_OK;
    ui_spot(paint, (hot_spot){.area = all,
                              .press = prompt_close,
                              .argument = keeps ? 1 : -1,
                              .scroll = &self->typing.choices.top});
    if (open->style == PROMPT_MENU) {
        draw_menu(self, room);
    } else if (open->style == PROMPT_VALUE) {
        draw_value(self, room);
    } else {
        overlay_box(paint->sheet, all.x, all.y, all.width, all.height, 0x00000070U);
        draw_dialog(self, room);
    }
}
