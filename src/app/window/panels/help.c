// The list of keys, in as many columns as fit, and as many pages as it then takes.
#include "app/window/panels/panel.h"

enum {
    KEYS_LETTERS = 18,
    ACTION_LETTERS = 35
};

typedef struct help_line {
    char keys[64];
    const char *action;
} help_line;

static bool read_line(const window *self, int index, help_line *line) {
    return input_describe(window_scene(self), index, line->keys, sizeof line->keys, &line->action);
}

// The lines of the group that starts here, with its heading.
static int group_length(const window *self, int first) {
    help_line line;
    int end = first + 1;
    while (read_line(self, end, &line) && line.keys[0]) {
        end++;
    }
    return end - first;
}

// Moves *index past the lines that fit, and returns their height. It only measures unless it
// `draws`.
static float fill_column(window *self, rect column, int *index, bool draws) {
    ui *paint = &self->paint;
    const text_metrics font = overlay_use_size(paint->sheet, TEXT_SMALL);
    const float height = roundf(1.08f * font.line), gap = roundf(font.line / 2), top = column.y;

    help_line line;
    for (; read_line(self, *index, &line) && column.height >= height; ++*index) {
        if (!line.keys[0] && column.y > top) {
            if (column.height < gap + height * (float)group_length(self, *index)) {
                break;
            }
            rect_take_top(&column, gap);
        }
        rect strip = rect_take_top(&column, height);
        if (draws && line.keys[0]) {
            ui_text(paint, rect_take_left(&strip, KEYS_LETTERS * font.advance), SMALL(UI_BRIGHT),
                    "%s", line.keys);
        }
        if (draws) {
            ui_text(paint, strip, SMALL(line.keys[0] ? UI_DIM : UI_ACCENT), "%s", line.action);
        }
    }
    return column.y - top;
}

void help_draw(window *self, rect room) {
    ui *paint = &self->paint;
    const float width =
        (KEYS_LETTERS + ACTION_LETTERS) * overlay_use_size(paint->sheet, TEXT_SMALL).advance;
    const float margin = ui_size(paint, 0.9f), footer = ui_size(paint, 1.4f);
    const rect column = {0, 0, width, room.height - 2 * margin - footer};

    help_line line;
    int index = self->help_from, columns = 0;
    float height = 0;
    do {
        height = maxf(height, fill_column(self, column, &index, false));
        columns++;
    } while (read_line(self, index, &line) &&
             (float)(columns + 1) * width + 2 * margin <= room.width);
    self->help_next = read_line(self, index, &line) && index > self->help_from ? index : -1;

    const rect card = rect_inset(room, roundf((room.width - (float)columns * width) / 2 - margin),
                                 roundf((room.height - height - footer) / 2 - margin));
    ui_box(paint, rect_inset(card, 1, 1), faded(UI_CARD, 0xff));
    ui_card(paint, card);
    ui_spot(paint, (hot_spot){.area = room, .press = act_help});
    rect inside = rect_inset(card, margin, margin);
    ui_text(paint, rect_take_bottom(&inside, footer), SMALL_RIGHT(UI_FAINT), "F1: %s",
            self->help_next >= 0 ? "more keys" : "close");

    index = self->help_from;
    for (int i = 0; i < columns; i++) {
        fill_column(self, (rect){inside.x + (float)i * width, inside.y, width, column.height},
                    &index, true);
    }
}
