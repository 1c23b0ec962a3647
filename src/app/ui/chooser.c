#include "app/ui/chooser.h"

#include "base/memory.h"
#include "param/words.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static void free_choice(choice *old) {
    free((char *)old->label);
    free((char *)old->detail);
    free((char *)old->value);
    free(old->picture.pixels);
}

void chooser_add(chooser *self, choice added) {
    added.label = strdup(added.label);
    added.detail = strdup(added.detail ? added.detail : "");
    added.value = strdup(added.value ? added.value : "");
    choice *items = memory_reserve(&(allocator){0}, self->items, sizeof added, &self->capacity,
                                   self->count + 1);
    self->items = items ? items : self->items;
    if (!items || !added.label || !added.detail || !added.value) {
        free_choice(&added);
        return;
    }
    added.line = self->count;
    items[self->count++] = added;
}

void chooser_clear(chooser *self) {
    for (int i = 0; i < self->count; i++) {
        free_choice(&self->items[i]);
    }
    memory_release(&(allocator){0}, self->items);
    *self = (chooser){.selected = -1};
}

// A heading has a line to itself.
static void lay_out(chooser *self, int columns) {
    int line = 0, column = 0;
    for (choice *each = self->items; each < self->items + self->count; each++) {
        if (each->line < 0) {
            continue;
        }
        if (column > 0 && (each->is_heading || column >= columns)) {
            line++;
            column = 0;
        }
        each->line = line;
        each->column = column;
        column += each->is_heading ? columns : 1;
    }
    self->columns = columns;
    self->lines = line + (column > 0);
}

void chooser_filter(chooser *self, const char *words) {
    int best = 0;
    choice *heading = NULL;
    self->selected = -1;
    for (choice *each = self->items; each < self->items + self->count; each++) {
        const bool is_kept = !each->is_heading && words_all_occur(words, each->label, each->detail);
        each->line = is_kept ? 0 : -1;
        heading = each->is_heading ? each : heading;
        if (is_kept && heading) {
            heading->line = 0;
        }

        const int merit = !is_kept   ? 0
                          : words[0] ? 1 + (strncasecmp(each->label, words, strlen(words)) == 0) +
                                           words_equal(each->label, words)
                                     : 1 + each->is_marked;
        if (merit > best) {
            best = merit;
            self->selected = (int)(each - self->items);
        }
    }
    self->follows = true;
    lay_out(self, maxi(self->columns, 1));
}

void chooser_move(chooser *self, int across, int down) {
    if (!self->items) {
        return;
    }
    const choice *from = chooser_selected(self);
    const int direction = across + down < 0 ? -1 : 1;
    const int line = from ? from->line + down : 0, column = from ? from->column : 0;
    self->follows = true;

    // The nearest column of the first line that is far enough.
    const choice *found = NULL;
    for (int i = self->selected + direction; i >= 0 && i < self->count; i += direction) {
        const choice *each = &self->items[i];
        if (each->line < 0 || each->is_heading) {
            continue;
        }
        const bool has_arrived = found && (found->line - line) * direction >= 0;
        if (has_arrived && (across != 0 || each->line != found->line ||
                            abs(each->column - column) > abs(found->column - column))) {
            break;
        }
        found = each;
    }
    self->selected = found ? (int)(found - self->items) : self->selected;
}

const choice *chooser_selected(const chooser *self) {
    return self->selected >= 0 && self->selected < self->count ? &self->items[self->selected]
                                                               : NULL;
}

void chooser_measure(const chooser *self, ui *paint, float *width, float *height) {
    *width = 0;
    for (const choice *each = self->items; each < self->items + self->count; each++) {
        *width = maxf(*width, ui_text_width(paint, TEXT_SMALL, each->label) +
                                  ui_text_width(paint, TEXT_SMALL, each->detail));
    }
    *width += ui_size(paint, 3.4f);
    *height = (float)maxi(self->count, 1) * ui_size(paint, ROW_HEIGHT);
}

static void draw_row(ui *paint, rect area, const choice *each) {
    const rect mark = rect_take_left(&area, ui_size(paint, 1));
    if (each->is_marked) {
        ui_dot(paint, mark.x + mark.width / 2, mark.y + mark.height / 2, 0.2f * paint->unit,
               UI_ACCENT);
    }
    rect_take_right(&area, ui_size(paint, 0.4f));
    rect_take_left(&area, ui_text(paint, area, SMALL(UI_BRIGHT), "%s", each->label) + paint->unit);
    ui_text(paint, area, SMALL_RIGHT(UI_DIM), "%s", each->detail);
}

static void draw_cell(ui *paint, rect area, const choice *each) {
    area = rect_inset(area, ui_size(paint, 0.3f), ui_size(paint, 0.3f));
    const rect caption = rect_take_bottom(&area, ui_size(paint, 1.3f));
    overlay_box(paint->sheet, area.x, area.y, area.width, area.height, 0x0b0c10ffU);
    ui_picture(paint, area, &each->picture);
    if (each->press) {
        ui_text(paint, area, (text_style){UI_DIM, TEXT_LARGE, 0.5f}, "...");
    }
    ui_text(paint, caption, SMALL_CENTRED(each->is_marked ? UI_ACCENT : UI_BRIGHT), "%s",
            each->label);
}

// Headings are lower than a grid's lines, so what fits depends on where it starts.
static int count_fitting(const chooser *self, int top, float room, float heading, float line) {
    int count = 0;
    for (const choice *each = self->items; each < self->items + self->count; each++) {
        if (each->line >= top && each->column == 0) {
            room -= each->is_heading ? heading : line;
            count += room >= 0;
        }
    }
    return maxi(count, 1);
}

void chooser_draw(chooser *self, ui *paint, rect area, window_action *pick) {
    const bool is_grid = self->cell_width > 0;
    const float row = ui_size(paint, ROW_HEIGHT);
    lay_out(self, is_grid ? maxi((int)(area.width / (self->cell_width * paint->unit)), 1) : 1);
    const float width = floorf(area.width / (float)self->columns);
    const float height =
        is_grid ? roundf((width - ui_size(paint, 0.6f)) / self->cell_aspect) + ui_size(paint, 1.9f)
                : row;

    const choice *selected = chooser_selected(self);
    if (self->follows && selected) {
        self->top = mini(self->top, selected->line > 1 ? selected->line : 0);
        while (selected->line >=
               self->top + count_fitting(self, self->top, area.height, row, height)) {
            self->top++;
        }
    }
    self->follows = false;
    ui_scroll(paint, area, &self->top, maxi((int)(area.height / height), 1), self->lines, -1);

    rect line = {0};
    for (const choice *each = self->items; each < self->items + self->count; each++) {
        if (each->line < self->top) {
            continue;
        }
        if (each->column == 0 && area.height < (each->is_heading ? row : height)) {
            break;
        }
        line = each->column == 0 ? rect_take_top(&area, each->is_heading ? row : height) : line;
        if (each->is_heading) {
            ui_text(paint, line, SMALL(UI_ACCENT), "%s", each->label);
            continue;
        }
        const rect cell = rect_take_left(&line, width);
        if (each == selected || ui_is_hovered(paint, cell)) {
            ui_box(paint, cell, each == selected ? faded(UI_BLUE, 0x58) : faded(UI_BRIGHT, 0x18));
        }
        (is_grid ? draw_cell : draw_row)(paint, cell, each);
        ui_spot(paint,
                (hot_spot){.area = cell, .press = pick, .argument = (int)(each - self->items)});
    }
    if (self->lines == 0) {
        ui_text(paint, rect_take_top(&area, row), SMALL_CENTRED(UI_DIM), "Nothing matches");
    }
}
