// The timeline: playing, pausing and seeking.
#include "app/ui/axis.h"
#include "app/window/panels/panel.h"

#define BAR_HEIGHT 2.6f   // Units
#define LANES_SHARE 0.22f // Of the room's height, at most.

static void point_at_track(window *self, const hot_spot *spot, pointer at) {
    const float margin = (float)spot->part;
    const float share = (at.across * spot->area.width - margin) / (spot->area.width - 2 * margin);
    if (at.phase == POINTER_PRESS || at.phase == POINTER_DRAG) {
        const double step = scene_info(window_scene(self)).step_length;
        self->clock.paused = true;
        window_seek(self, floor(clampf(share, 0, 1) * self->clock.span / step) * step);
    }
}

static void draw_play_button(window *self, rect area) {
    ui *paint = &self->paint;
    const float x = area.x + 0.4f * area.width, y = area.y + area.height / 2;
    const float half = ui_size(paint, 0.42f);
    if (self->clock.paused) {
        overlay_triangle(paint->sheet, (float[]){x - 0.7f * half, x + half, x - 0.7f * half},
                         (float[]){y - half, y, y + half}, UI_BRIGHT);
    }
    for (int side = 0; side < 2 && !self->clock.paused; side++) {
        overlay_box(paint->sheet, roundf(x + ((float)side * 1.1f - 0.8f) * half), roundf(y - half),
                    roundf(0.6f * half), 2 * half, UI_BRIGHT);
    }
    ui_spot(paint, (hot_spot){.area = area, .press = act_pause});
}

static void draw_track(window *self, rect area) {
    ui *paint = &self->paint;
    const timeline *clock = &self->clock;
    const float margin = ui_size(paint, 0.5f);
    ui_spot(paint, (hot_spot){.area = rect_inset(area, -margin, 0),
                              .point = point_at_track,
                              .part = (int)margin});

    const rect rail = {area.x, area.y + ui_size(paint, 0.3f), area.width, ui_size(paint, 0.3f)};
    const float aim = (float)(timeline_aim(clock) / clock->span);
    ui_bar(paint, rail, 0, aim, faded(UI_ACCENT, 0x50));
    ui_bar(paint, rail, 0, (float)(timeline_now(clock) / clock->span), UI_ACCENT);

    const double step = round_up_for_axis(clock->span * 2.6 * paint->unit / maxf(area.width, 1));
    for (int i = 0; i * step <= clock->span * 1.001; i++) {
        const float share = (float)(i * step / clock->span), width = 4 * paint->unit;
        const rect label = {area.x + share * area.width - width / 2, rail.y + ui_size(paint, 0.5f),
                            width, paint->unit};
        ui_text(paint, label, SMALL_CENTRED(UI_FAINT), "%g", i * step);
    }
    ui_dot(paint, rail.x + aim * rail.width, rail.y + rail.height / 2, 0.36f * paint->unit,
           UI_BRIGHT);
}

static void draw_speed(window *self, rect *bar) {
    ui *paint = &self->paint;
    const double speed = self->clock.speed;
    ui_button(paint, rect_take_right(bar, ui_size(paint, 1.5f)), "+", false, act_change_speed, 1);
    ui_text(paint, rect_take_right(bar, ui_size(paint, 2.8f)),
            SMALL_CENTRED(speed == 1 ? UI_DIM : UI_ACCENT), "%s%g" UI_TIMES, speed < 1 ? "1/" : "",
            fmax(speed, 1 / speed));
    ui_button(paint, rect_take_right(bar, ui_size(paint, 1.5f)), "-", false, act_change_speed, -1);
}

float time_bar_height(window *self, rect room) {
    const float line = lanes_line_height(&self->paint);
    const int lanes =
        self->is_editing ? mini(lanes_count(self), (int)(LANES_SHARE * room.height / line)) : 0;
    return ui_size(&self->paint, BAR_HEIGHT) + (float)lanes * line;
}

void time_bar_draw(window *self, rect area) {
    ui *paint = &self->paint;
    rect room = ui_dock(paint, area);
    rect bar = rect_take_top(&room, ui_size(paint, BAR_HEIGHT) - 2 * ui_size(paint, 0.4f));

    draw_play_button(self, rect_take_left(&bar, ui_size(paint, 1.5f)));
    const rect time = rect_take_left(&bar, ui_text_width(paint, TEXT_NORMAL, "000.00 s"));
    ui_text(paint, time, (text_style){UI_BRIGHT, TEXT_NORMAL, 1}, "%.*f s",
            timeline_now(&self->clock) < 999 ? 2 : 0, timeline_now(&self->clock));
    ui_spot(paint, (hot_spot){.area = time, .press = ask_time});
    if (self->is_editing || self->clock.loop[1] > 0) {
        rect_take_left(&bar, ui_size(paint, 0.6f));
        ui_next_button(paint, &bar, false, "loop", self->clock.loop[1] > 0, menu_loop, 1);
    }
    if (bar.width > 20 * paint->unit) {
        draw_speed(self, &bar);
    }

    const rect track = rect_inset(bar, ui_size(paint, 1.2f), 0);
    if (track.width > paint->unit) {
        draw_track(self, track);
        lanes_draw(self, room, track);
    }
}
