#include "app/ui/color_picker.h"

enum {
    HUE_PIECES = 6,
    SQUARE_ROWS = 32,
    PICKS_HUE = 1
};

static color color_of(float hue, float saturation, float brightness) {
    color made = {{0, 0, 0, 1}};
    for (int i = 0; i < 3; i++) {
        const float sixths = fmodf(6 * hue + (float)(5 - 2 * i), 6);
        made.channel[i] = brightness * (1 - saturation * clampf(minf(sixths, 4 - sixths), 0, 1));
    }
    return made;
}

color color_picker_color(const color_picker *self) {
    return color_of(self->hue, self->saturation, self->brightness);
}

void color_picker_follow(color_picker *self, color shown) {
    shown.channel[3] = 1;
    if (ui_pack_color(shown) == ui_pack_color(color_picker_color(self))) {
        return;
    }
    const float red = shown.channel[0], green = shown.channel[1], blue = shown.channel[2];
    const float most = maxf(red, maxf(green, blue)), span = most - minf(red, minf(green, blue));
    self->brightness = most;
    self->saturation = most > 0 ? span / most : self->saturation;
    if (span > 0) {
        const float sixths = most == red     ? (green - blue) / span
                             : most == green ? 2 + (blue - red) / span
                                             : 4 + (red - green) / span;
        self->hue = fmodf(sixths / 6 + 1, 1);
    }
}

// The spot reaches past what is drawn by its `part`, so that a knob on the edge can be taken.
static void point_at_picker(window *host, const hot_spot *spot, pointer at) {
    color_picker *self = spot->widget;
    const float margin = (float)spot->part;
    const rect drawn = rect_inset(spot->area, margin, margin);
    const float across = clampf((at.across * spot->area.width - margin) / drawn.width, 0, 1);
    if (at.phase != POINTER_PRESS && at.phase != POINTER_DRAG) {
        return;
    }
    if (spot->argument == PICKS_HUE) {
        // A grey would show nothing of it.
        self->hue = across;
        self->saturation = self->saturation > 0 ? self->saturation : 0.75f;
        self->brightness = self->brightness > 0 ? self->brightness : 1;
    } else {
        self->saturation = across;
        self->brightness = 1 - clampf((at.down * spot->area.height - margin) / drawn.height, 0, 1);
    }
    self->changed(host, color_picker_color(self));
}

static void add_spot(color_picker *self, ui *paint, rect area, int argument) {
    const float margin = ui_size(paint, 0.3f);
    ui_spot(paint, (hot_spot){.area = rect_inset(area, -margin, -margin),
                              .point = point_at_picker,
                              .argument = argument,
                              .part = (int)margin,
                              .widget = self});
}

static void draw_knob(ui *paint, float x, float y, color inside) {
    ui_dot(paint, x, y, 0.42f * paint->unit, UI_PANEL);
    ui_dot(paint, x, y, 0.34f * paint->unit, UI_BRIGHT);
    ui_dot(paint, x, y, 0.22f * paint->unit, ui_pack_color(inside));
}

void color_picker_draw(color_picker *self, ui *paint, rect area) {
    const rect strip = rect_take_bottom(&area, ui_size(paint, 0.8f));
    rect_take_bottom(&area, ui_size(paint, 0.6f));
    for (int i = 0; i < SQUARE_ROWS; i++) {
        const float top = roundf(area.height * (float)i / SQUARE_ROWS);
        const float bottom = roundf(area.height * (float)(i + 1) / SQUARE_ROWS);
        const float brightness = 1 - (float)i / (SQUARE_ROWS - 1);
        overlay_gradient(paint->sheet, area.x, area.y + top, area.width, bottom - top,
                         ui_pack_color(color_of(self->hue, 0, brightness)),
                         ui_pack_color(color_of(self->hue, 1, brightness)));
    }
    for (int i = 0; i < HUE_PIECES; i++) {
        const float from = (float)i / HUE_PIECES, to = (float)(i + 1) / HUE_PIECES;
        const float left = roundf(from * strip.width);
        overlay_gradient(paint->sheet, strip.x + left, strip.y, roundf(to * strip.width) - left,
                         strip.height, ui_pack_color(color_of(from, 1, 1)),
                         ui_pack_color(color_of(to, 1, 1)));
    }

    add_spot(self, paint, area, 0);
    add_spot(self, paint, strip, PICKS_HUE);
    draw_knob(paint, area.x + self->saturation * area.width,
              area.y + (1 - self->brightness) * area.height, color_picker_color(self));
    draw_knob(paint, strip.x + self->hue * strip.width, strip.y + strip.height / 2,
              color_of(self->hue, 1, 1));
}
