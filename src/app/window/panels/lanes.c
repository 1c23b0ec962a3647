// The timeline's lanes. Dragging a bar or a first burst moves its start, dragging a bar's end sets
// its duration, and dragging a second burst sets the interval at which they repeat.
#include "app/editor/views/lane.h"
#include "app/ui/axis.h"
#include "app/window/panels/panel.h"

enum {
    MOST_REPEATS = 40
};

typedef enum lane_part {
    LANE_NAME,
    LANE_START,
    LANE_END,
    LANE_REPEAT
} lane_part;

float lanes_line_height(const ui *paint) {
    return ui_size(paint, 1.25f);
}

static bool is_shown(const outline_item *item) {
    return item->line >= 0 && lane_exists(item);
}

int lanes_count(const window *self) {
    int count = 0;
    for (int i = 0; i < self->tree.count; i++) {
        count += is_shown(&self->tree.items[i]);
    }
    return count;
}

static void set_time(window *self, int item, const char *key, const char *word, double seconds) {
    const scene *current = window_scene(self);
    const int index = param_sibling(current, self->tree.items[item].param, key);
    char value[SOOT_VALUE_MAX];
    snprintf(value, sizeof value, "%.6g", seconds);
    window_set(self, current->params[index].path, word ? word : value);
    window_show_param(self, index);
}

static void point_at_lane(window *self, const hot_spot *spot, pointer at) {
    const int item = spot->argument;
    if (item >= self->tree.count || !lane_exists(&self->tree.items[item])) {
        return;
    }
    const lane own = lane_of(&self->tree, window_scene(self), item);
    const rect track = self->lanes_track;
    const double share = (self->paint.mouse[0] - track.x) / track.width;
    const double time = (share * self->clock.span - own.origin) / own.scale;
    if (at.phase == POINTER_PRESS) {
        self->held.time_offset = time - own.start;
        edit_select(self, item);
    }
    if (at.phase != POINTER_DRAG) {
        return;
    }

    // In round steps of a few pixels.
    const double step = round_up_for_axis(4 * self->clock.span / own.scale / track.width);
    const double length = round((time - own.start) / step) * step;
    if (spot->part == LANE_START && own.start_key) {
        set_time(self, item, own.start_key, NULL,
                 fmax(round((time - self->held.time_offset) / step) * step, 0));
    } else if (spot->part == LANE_END) {
        const soot_param param =
            sibling_read(window_scene(self), self->tree.items[item].param, own.duration_key);
        set_time(self, item, own.duration_key,
                 share >= 1 && param.choices[0] ? param.choices : NULL, fmax(length, step));
    } else if (spot->part == LANE_REPEAT) {
        set_time(self, item, own.repeat_key, share >= 1 ? "never" : NULL, fmax(length, step));
    }
}

typedef struct lane_pen {
    ui *paint;
    rect strip; // The track's part of the lane.
    double span;
    const lane *own;
    int item;
    uint32_t rgba;
} lane_pen;

// It may lie beyond the strip.
static float x_of(const lane_pen *pen, double own_time) {
    const double share = (pen->own->origin + own_time * pen->own->scale) / pen->span;
    return roundf(pen->strip.x + (float)fmin(share, 2) * pen->strip.width);
}

static void add_grip(const lane_pen *pen, float left, float right, lane_part part) {
    ui_spot(pen->paint, (hot_spot){.area = {left, pen->strip.y, right - left, pen->strip.height},
                                   .point = point_at_lane,
                                   .argument = pen->item,
                                   .part = (int)part});
}

// Opaque, since a diamond's halves overlap.
static uint32_t darkened(uint32_t rgba) {
    return (rgba >> 1 & 0x7f7f7f00U) | 0xffU;
}

static void draw_diamond(const lane_pen *pen, float x, uint32_t rgba) {
    const float y = pen->strip.y + pen->strip.height / 2, r = 0.38f * pen->paint->unit;
    for (int side = -1; side <= 1; side += 2) {
        overlay_triangle(pen->paint->sheet, (float[]){x, x + (float)side * r, x},
                         (float[]){y - r, y, y + r}, rgba);
    }
}

// The first run, or a later one that is drawn fainter. False if it starts out of sight.
static bool draw_run(const lane_pen *pen, int number) {
    const lane *own = pen->own;
    ui *paint = pen->paint;
    const double start = own->start + (double)number * own->repeat;
    const double length = !own->has_bar ? 0 : own->duration == UNSET ? INFINITY : own->duration;
    const float edge = pen->strip.x + pen->strip.width, reach = ui_size(paint, 0.5f);
    const float left = x_of(pen, start), right = minf(x_of(pen, start + length), edge);
    const float tail = minf(x_of(pen, start + length + own->life), edge);
    if (left > edge) {
        return false;
    }

    const rect bar = rect_inset(pen->strip, 0, ui_size(paint, 0.25f));
    const uint32_t rgba = faded(pen->rgba, number > 0 ? 0x70 : 0xff);
    overlay_box(paint->sheet, right, roundf(bar.y + bar.height / 2 - 1), tail - right, 2,
                faded(pen->rgba, 0x60));
    ui_box(paint, (rect){left, bar.y, right - left, bar.height}, faded(rgba, number ? 0x38 : 0x80));
    if (own->has_burst) {
        draw_diamond(pen, left, number > 0 ? darkened(pen->rgba) : pen->rgba);
    }

    if (number == 0) {
        add_grip(pen, left - reach, right + reach, LANE_START);
    } else if (number == 1) {
        add_grip(pen, left - reach, left + reach, LANE_REPEAT);
    }
    if (number == 0 && own->has_bar) {
        ui_box(paint, (rect){right - reach / 2, bar.y, reach / 2, bar.height}, rgba);
        add_grip(pen, maxf(right - reach, (left + right) / 2), right + reach, LANE_END);
    }
    return true;
}

static void draw_lane(window *self, rect line, rect track, int item) {
    ui *paint = &self->paint;
    const outline_item *about = &self->tree.items[item];
    const bool is_selected = thing_is(&about->it, &self->list.subject);
    const lane own = lane_of(&self->tree, window_scene(self), item);
    ui_spot(paint, (hot_spot){.area = line, .point = point_at_lane, .argument = item});
    if (is_selected) {
        ui_box(paint, line, faded(UI_BLUE, 0x28));
    }
    const float indent = ui_size(paint, 0.5f) * (float)(1 + mini(about->depth, 4));
    ui_text(paint,
            (rect){line.x + indent, line.y, track.x - line.x - indent - paint->unit, line.height},
            SMALL(is_selected ? UI_BRIGHT : UI_DIM), "%s", about->it.name);

    const lane_pen pen = {.paint = paint,
                          .strip = {track.x, line.y, track.width, line.height},
                          .span = self->clock.span,
                          .own = &own,
                          .item = item,
                          .rgba = own.waits            ? UI_FAINT
                                  : about->it.place[0] ? UI_GREEN
                                                       : UI_ACCENT};
    const int runs = own.repeat == UNSET ? 1 : MOST_REPEATS;
    for (int number = 0; number < runs && draw_run(&pen, number);) {
        number++;
    }
}

void lanes_draw(window *self, rect area, rect track) {
    ui *paint = &self->paint;
    const float height = lanes_line_height(paint);
    const int shown = (int)(area.height / height);
    if (shown == 0) {
        return;
    }
    int count = 0, selected = -1;
    for (const outline_item *each = self->tree.items; each < self->tree.items + self->tree.count;
         each++) {
        selected = is_shown(each) && thing_is(&each->it, &self->list.subject) ? count : selected;
        count += is_shown(each);
    }
    ui_scroll(paint, area, &self->lanes_top, shown, count, self->lanes_follow ? selected : -1);
    self->lanes_follow = false;
    self->lanes_track = track;

    for (int i = 0, line = -self->lanes_top; i < self->tree.count && line < shown; i++) {
        if (is_shown(&self->tree.items[i]) && line++ >= 0) {
            draw_lane(self, (rect){area.x, area.y + (float)(line - 1) * height, area.width, height},
                      track, i);
        }
    }
    const float now =
        track.x + (float)(timeline_now(&self->clock) / self->clock.span) * track.width;
    overlay_box(paint->sheet, roundf(now), area.y, 1, area.height, faded(UI_BRIGHT, 0x90));
}
