// The timeline, the row of tools, and the notices around the picture.
#include "app/window/panel.h"

#define BAR_HEIGHT 2.6f    // Units
#define NOTICE_WIDTH 60.0f // At most.

static void point_at_track(window *self, const hot_spot *spot, pointer at) {
    (void)spot;
    if (at.phase == POINTER_PRESS || at.phase == POINTER_DRAG) {
        const double step = scene_info(window_scene(self)).step_length;
        self->clock.paused = true;
        window_seek(self, floor(clampf(at.across, 0, 1) * self->clock.span / step) * step);
    }
}

static void draw_play_button(window *self, rect area) {
    ui *paint = &self->paint;
    const float x = area.x + 0.3f * area.width, y = area.y + area.height / 2;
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
    ui_spot(paint, (hot_spot){.area = area, .point = point_at_track});

    const rect rail = {area.x, area.y + ui_size(paint, 0.3f), area.width, ui_size(paint, 0.3f)};
    const float aim = (float)(timeline_aim(clock) / clock->span);
    ui_bar(paint, rail, 0, aim, faded(UI_ACCENT, 0x50));
    ui_bar(paint, rail, 0, (float)(timeline_now(clock) / clock->span), UI_ACCENT);

    const int marks = area.width > 36 * paint->unit ? 10 : area.width > 18 * paint->unit ? 5 : 2;
    for (int i = 0; i <= marks; i++) {
        const float share = (float)i / (float)marks, width = 4 * paint->unit;
        const rect label = {area.x + share * area.width - width / 2, rail.y + ui_size(paint, 0.5f),
                            width, paint->unit};
        ui_text(paint, label, SMALL_CENTRED(UI_FAINT), "%g", clock->span * i / marks);
    }
    ui_dot(paint, rail.x + aim * rail.width, rail.y + rail.height / 2, 0.36f * paint->unit,
           UI_BRIGHT);
}

// It goes at the top, since effects start near the ground.
void bars_draw_timeline(window *self, rect *room) {
    ui *paint = &self->paint;
    rect bar = ui_card(paint, rect_take_top(room, ui_size(paint, BAR_HEIGHT)));
    rect_take_top(room, ui_size(paint, CARD_GAP));

    draw_play_button(self, rect_take_left(&bar, ui_size(paint, 1.5f)));
    const rect time = rect_take_left(&bar, ui_text_width(paint, TEXT_NORMAL, "000.00 s"));
    ui_text(paint, time, (text_style){UI_BRIGHT, TEXT_NORMAL, 1}, "%.*f s",
            timeline_now(&self->clock) < 999 ? 2 : 0, timeline_now(&self->clock));
    ui_spot(paint, (hot_spot){.area = time, .press = prompt_open, .argument = PROMPT_TIME});

    if (bar.width > 16 * paint->unit) {
        const double speed = self->clock.speed;
        ui_button(paint, rect_take_right(&bar, bar.height), "+", false, act_change_speed, 1);
        ui_text(paint, rect_take_right(&bar, ui_size(paint, 3)),
                SMALL_CENTRED(speed == 1 ? UI_DIM : UI_ACCENT), "%s%g" UI_TIMES,
                speed < 1 ? "1/" : "", fmax(speed, 1 / speed));
        ui_button(paint, rect_take_right(&bar, bar.height), "-", false, act_change_speed, -1);
    }
    draw_track(self, rect_inset(bar, ui_size(paint, 1.4f), 0));
}

void bars_draw_tools(window *self, rect *room) {
    const struct {
        const char *label;
        window_action *press;
        int argument;
        bool on;
    } tools[] = {
        {"split", act_split, 1, self->comparison.left.scene != NULL},
        {"air", act_show, SHOW_AIR, self->shown & SHOW_AIR},
        {"emitters", act_show, SHOW_EMITTERS, self->shown & SHOW_EMITTERS},
        {"colliders", act_show, SHOW_COLLIDERS, self->shown & SHOW_COLLIDERS},
        {"overdraw", act_show, SHOW_OVERDRAW, self->shown & SHOW_OVERDRAW},
        {"cost", act_show, SHOW_COST, self->shown & SHOW_COST},
        {"forces", act_show, SHOW_FORCES, self->shown & SHOW_FORCES},
        {"record", capture_toggle_clip, 1, self->records},
    };
    ui *paint = &self->paint;
    const float gap = ui_size(paint, 0.3f);
    float width = gap;
    for (int i = 0; i < COUNT_OF(tools); i++) {
        width += ui_button_width(paint, tools[i].label) + gap;
    }
    if (width > room->width) {
        return;
    }

    rect line = rect_take_top(room, ui_size(paint, 2));
    rect_take_top(room, ui_size(paint, CARD_GAP));
    line = rect_take_right(&line, width);
    ui_card(paint, line);
    line = rect_inset(line, gap, gap);
    for (int i = 0; i < COUNT_OF(tools); i++) {
        ui_button(paint, rect_take_left(&line, ui_button_width(paint, tools[i].label)),
                  tools[i].label, tools[i].on, tools[i].press, tools[i].argument);
        rect_take_left(&line, gap);
    }
}

// A card that fits the text, in the middle of the room's width. It is placed at the room's top.
static rect fit_notice(ui *paint, rect room, const char *text, float least_width) {
    const float margin = ui_size(paint, 0.9f);
    const float width =
        minf(maxf(ui_text_width(paint, TEXT_NORMAL, text), least_width) + 2 * margin,
             minf(ui_size(paint, NOTICE_WIDTH), room.width));
    rect card = {room.x + roundf((room.width - width) / 2), room.y, width, room.height};
    card.height = ui_paragraph(paint, rect_inset(card, margin, 0), NORMAL(0), text) +
                  2 * ui_size(paint, 0.5f);
    return card;
}

void bars_draw_offer(window *self, rect *room) {
    static const char *const labels[] = {"Restore (Ctrl+R)", "Discard"};
    ui *paint = &self->paint;
    if (!self->offered.path[0]) {
        return;
    }
    char text[256];
    unsaved_describe_offer(self, text, sizeof text);
    const float gap = ui_size(paint, 0.4f), height = ui_size(paint, 1.6f);
    rect card =
        fit_notice(paint, *room, text,
                   ui_button_width(paint, labels[0]) + gap + ui_button_width(paint, labels[1]));
    card.height += height + gap;
    rect_take_top(room, card.height + ui_size(paint, MARGIN));

    rect inside = ui_card(paint, card);
    rect buttons = rect_take_bottom(&inside, height);
    ui_paragraph(paint, inside, NORMAL(UI_BRIGHT), text);
    for (int i = 0; i < COUNT_OF(labels); i++) {
        ui_button(paint, rect_take_left(&buttons, ui_button_width(paint, labels[i])), labels[i],
                  i == 0, unsaved_answer, i == 0 ? 1 : -1);
        rect_take_left(&buttons, gap);
    }
}

void bars_draw_fault(window *self, rect *room) {
    static const char note[] = "The last good version keeps running";
    ui *paint = &self->paint;
    if (self->fault.code == SOOT_OK) {
        return;
    }
    rect card = fit_notice(paint, *room, self->fault.text, ui_text_width(paint, TEXT_SMALL, note));
    card.height += ui_size(paint, 1.2f);
    rect_take_top(room, card.height + ui_size(paint, MARGIN));

    overlay_rounded_box(paint->sheet, card.x - 1, card.y - 1, card.width + 2, card.height + 2,
                        0.66f * paint->unit, UI_ALARM);
    rect inside = ui_card(paint, card);
    ui_text(paint, rect_take_bottom(&inside, ui_size(paint, 1.2f)), SMALL(UI_DIM), "%s", note);
    ui_paragraph(paint, inside, NORMAL(UI_ALARM), self->fault.text);
}

void bars_draw_message(window *self, rect room) {
    ui *paint = &self->paint;
    const bool seeks = self->clock.seeking && !self->clock.warming;
    char progress[128];
    snprintf(progress, sizeof progress, "Seeking to %.2f s" UI_DOT "%3.0f%%" UI_DOT "Esc stops",
             self->clock.target, 100 * (double)timeline_progress(&self->clock));
    if (!seeks && self->message_until == 0) {
        return;
    }

    const char *text = seeks ? progress : self->message.text;
    rect card = fit_notice(paint, room, text, 0);
    card.height += seeks ? ui_size(paint, 0.7f) : 0;
    rect inside = ui_card(paint, card);
    if (seeks) {
        ui_bar(paint, rect_take_bottom(&inside, ui_size(paint, 0.3f)), 0,
               timeline_progress(&self->clock), UI_ACCENT);
    }
    ui_paragraph(paint, inside, NORMAL(!seeks && self->message.code ? UI_ALARM : UI_BRIGHT), text);
}

float bars_draw_captions(window *self, const rect sides[2]) {
    static const char *const alike[] = {"This side stays as it is", "Changes go to this side"};
    const split *from = &self->comparison;
    ui *paint = &self->paint;
    const int count = mini(from->difference_count, MAX_DIFFERENCES);
    const int line_count = maxi(count, 1) + (from->difference_count > count);
    const float height = (float)line_count * ui_size(paint, 1.25f) + 2 * ui_size(paint, 0.5f);

    for (int side = 0; side < 2; side++) {
        char more[32];
        snprintf(more, sizeof more, "and %d more", from->difference_count - count);
        const char *lines[MAX_DIFFERENCES + 1] = {alike[side]};
        for (int i = 0; i < count; i++) {
            lines[i] = from->differences[i][side];
        }
        lines[MAX_DIFFERENCES] = more;

        rect card = sides[side];
        float width = 0;
        for (int i = 0; i < line_count; i++) {
            width = maxf(width, ui_text_width(paint, TEXT_NORMAL, lines[i]));
        }
        card.width = minf(width + 2 * ui_size(paint, 0.9f), card.width);
        card.x += roundf((sides[side].width - card.width) / 2);
        card.height = height;

        rect inside = ui_card(paint, card);
        for (int i = 0; i < line_count; i++) {
            ui_text(paint, rect_take_top(&inside, ui_size(paint, 1.25f)),
                    NORMAL(side == 0 ? UI_BRIGHT : UI_ACCENT), "%s", lines[i]);
        }
    }
    return height;
}
