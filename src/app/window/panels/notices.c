// The notices that lie over the picture.
#include "app/window/panels/panel.h"

#define NOTICE_WIDTH 60.0f // Units, at most.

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

// The first button gives `answer` 1, and the second -1.
static void draw_question(ui *paint, rect *room, const char *text, const char *const labels[2],
                          window_action *answer) {
    const float gap = ui_size(paint, 0.4f), height = ui_size(paint, 1.6f);
    rect card =
        fit_notice(paint, *room, text,
                   ui_button_width(paint, labels[0]) + gap + ui_button_width(paint, labels[1]));
    card.height += height + gap;
    rect_take_top(room, card.height + ui_size(paint, MARGIN));

    rect inside = ui_card(paint, card);
    rect buttons = rect_take_bottom(&inside, height);
    ui_paragraph(paint, inside, NORMAL(UI_BRIGHT), text);
    ui_next_button(paint, &buttons, false, labels[0], true, answer, 1);
    ui_next_button(paint, &buttons, false, labels[1], false, answer, -1);
}

static void answer_overruling(window *self, int direction) {
    self->overruling[0] = '\0';
    if (direction > 0) {
        edit_retrace(self, -1);
    }
}

static void draw_fault(window *self, rect *room) {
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

void notices_draw(window *self, rect *room) {
    draw_fault(self, room);
    if (self->overruling[0]) {
        draw_question(&self->paint, room, self->overruling,
                      (const char *[]){"Bring mine back (Ctrl+Z)", "Keep the file's"},
                      answer_overruling);
    }
    if (self->offered.path[0]) {
        char text[256];
        unsaved_describe_offer(self, text, sizeof text);
        draw_question(&self->paint, room, text, (const char *[]){"Restore (Ctrl+R)", "Discard"},
                      unsaved_answer);
    }
}

void notices_draw_message(window *self, rect room) {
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
    paint->spot_count--; // It soon goes, so a click is meant for what is under it.
    if (seeks) {
        ui_bar(paint, rect_take_bottom(&inside, ui_size(paint, 0.3f)), 0,
               timeline_progress(&self->clock), UI_ACCENT);
    }
    ui_paragraph(paint, inside, NORMAL(!seeks && self->message.code ? UI_ALARM : UI_BRIGHT), text);
}

float notices_draw_captions(window *self, const rect sides[2]) {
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
