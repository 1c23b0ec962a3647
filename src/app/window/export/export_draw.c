// The export's form, in the inspector's place, and its preview, in the picture's.
#include "app/commands/commands.h"
#include "app/window/panels/panel.h"
#include "param/words.h"

#include <string.h>

static void draw_field(window *self, rect line, int row) {
    ui *paint = &self->paint;
    const export_form *form = &self->exporting;
    ui_spot(paint, (hot_spot){.area = line, .press = export_click_field, .argument = row});
    if (row == form->row) {
        ui_box(paint, rect_inset(line, -ui_size(paint, 0.2f), 0), faded(UI_BLUE, 0x30));
    }
    if (row == form->row && self->typing.style == PROMPT_VALUE) {
        self->typing.anchor = line;
    }
    const rect field =
        rect_inset(rect_take_right(&line, 0.6f * line.width), 0, ui_size(paint, 0.13f));
    const char *value = form->values[row], *slash = strrchr(value, '/');
    ui_box(paint, field, UI_WELL);
    ui_text(paint, rect_inset(line, ui_size(paint, 0.3f), 0), SMALL(UI_DIM), "%s",
            export_fields[row].label);
    ui_text(paint, rect_inset(field, ui_size(paint, 0.4f), 0), SMALL(UI_BRIGHT), "%s",
            slash ? slash + 1 : value);
}

// The command's own words on the selected field.
static const char *help_for(const export_form *form) {
    const command *owner = form->kind == EXPORT_SHEET ? &bake_command : &render_command;
    const flag *each;
    for (int i = 0; form->row > EXPORT_KIND_ROW && form->row < EXPORT_BUTTON_ROW &&
                    (each = command_flag(owner, i)) != NULL;
         i++) {
        if (strcmp(each->name, export_fields[form->row].flag) == 0) {
            return each->help;
        }
    }
    return form->kind == EXPORT_SHEET
               ? "The effects alone, as frames for a game engine."
               : "The scene as the window sees it, with its unsaved changes.";
}

static void draw_foot(window *self, rect *room) {
    ui *paint = &self->paint;
    const export_form *form = &self->exporting;
    const export_progress *now = &form->progress;
    rect line = rect_take_bottom(room, ui_size(paint, 1.8f));
    if (export_is_writing(form)) {
        ui_next_button(paint, &line, true, "Esc: cancel", false, export_start, 1);
    } else {
        const bool is_selected = form->row == EXPORT_KIND_ROW || form->row == EXPORT_BUTTON_ROW;
        ui_next_button(paint, &line, true, is_selected ? "Enter: write it" : "Write it", true,
                       export_start, 1);
        ui_next_button(paint, &line, true, "Esc: close", false, export_close, 1);
    }

    rect status = rect_take_bottom(room, ui_size(paint, 5));
    if (form->job) {
        ui_text(paint, rect_take_top(&status, ui_size(paint, 1.4f)), SMALL(UI_BRIGHT),
                now->steps > 0 ? "%s%s %d of %d" : "%s%s", form->is_trial ? "Preview: " : "",
                now->verb, now->done, now->steps);
        ui_bar(paint, rect_take_top(&status, ui_size(paint, 0.4f)), 0,
               (float)now->done / (float)maxi(now->steps, 1), form->is_trial ? UI_BLUE : UI_ACCENT);
    } else if (form->outcome.text[0]) {
        ui_paragraph(paint, status, SMALL(form->outcome.code ? UI_ALARM : UI_GREEN),
                     form->outcome.text);
    } else {
        ui_paragraph(paint, status, SMALL(UI_DIM), help_for(form));
    }
}

void export_draw_form(window *self, rect area) {
    static const char *const kinds[EXPORT_KIND_COUNT] = {"sheet", "picture", "video"};
    ui *paint = &self->paint;
    export_form *form = &self->exporting;
    rect room = ui_dock(paint, area);
    rect line = rect_take_top(&room, ui_size(paint, 1.6f));
    rect_take_top(&room, ui_size(paint, 0.5f));
    for (int kind = EXPORT_KIND_COUNT - 1; kind >= 0; kind--) {
        ui_next_button(paint, &line, true, kinds[kind], (int)form->kind == kind, export_choose_kind,
                       kind);
    }
    ui_text(paint, line, NORMAL(form->row == EXPORT_KIND_ROW ? UI_BLUE : UI_ACCENT), "Export a");
    draw_foot(self, &room);

    int first = 0, count = 0;
    for (int i = EXPORT_FIELD_COUNT - 1; i >= 0; i--) {
        first = export_fields[i].kind == form->kind ? i : first;
        count += export_fields[i].kind == form->kind;
    }
    const float height = ui_size(paint, ROW_HEIGHT);
    const int shown = (int)(room.height / height);
    ui_scroll(paint, room, &form->top, shown, count,
              form->follows ? clampi(form->row - first, 0, count - 1) : -1);
    form->follows = false;
    for (int i = form->top; i < mini(form->top + shown, count); i++) {
        draw_field(self, rect_take_top(&room, height), first + i);
    }
}

// A sheet is played, beside the whole of it.
void export_draw_preview(window *self, rect area) {
    ui *paint = &self->paint;
    const export_preview *shown = &self->exporting.preview;
    overlay_box(paint->sheet, area.x, area.y, area.width, area.height, 0x0b0c10ffU);
    ui_spot(paint, (hot_spot){.area = area});
    area = rect_inset(area, ui_size(paint, MARGIN), ui_size(paint, MARGIN));
    const int cells = shown->grid[0] * shown->grid[1];
    if (!shown->picture.pixels || cells == 1) {
        ui_picture(paint, area, &shown->picture);
        return;
    }

    const int cell = (int)fmod(clock_now() * shown->fps, cells);
    const int column = cell % shown->grid[0], row = cell / shown->grid[0];
    const float across = 1 / (float)shown->grid[0], down = 1 / (float)shown->grid[1];
    const float part[4] = {(float)column * across, (float)row * down, (float)(column + 1) * across,
                           (float)(row + 1) * down};
    const float aspect = (float)shown->picture.width / (float)shown->picture.height;
    const rect whole = rect_fit(rect_take_right(&area, roundf(0.45f * area.width)), aspect);
    rect_take_right(&area, ui_size(paint, MARGIN));
    const rect one = rect_fit(area, aspect * across / down);

    ui_chequers(paint, one, ui_size(paint, 1.2f));
    overlay_picture(paint->sheet, one.x, one.y, one.width, one.height, &shown->picture, part);
    ui_text(paint, (rect){one.x, one.y + one.height, one.width, 1.6f * paint->unit},
            SMALL_CENTRED(UI_DIM), "Frame %2d of %d" UI_DOT "%.3g a second", cell + 1, cells,
            shown->fps);
    overlay_box(paint->sheet, whole.x, whole.y, whole.width, whole.height, 0x22252bffU);
    overlay_box(paint->sheet, whole.x + part[0] * whole.width, whole.y + part[1] * whole.height,
                across * whole.width, down * whole.height, faded(UI_BLUE, 0x60));
    ui_picture(paint, whole, &shown->picture);
}
