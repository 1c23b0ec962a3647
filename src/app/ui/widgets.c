#include "app/ui/widgets.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

rect rect_take_top(rect *from, float height) {
    const rect strip = {from->x, from->y, from->width, clampf(height, 0, from->height)};
    from->y += strip.height;
    from->height -= strip.height;
    return strip;
}

rect rect_take_bottom(rect *from, float height) {
    height = clampf(height, 0, from->height);
    from->height -= height;
    return (rect){from->x, from->y + from->height, from->width, height};
}

rect rect_take_left(rect *from, float width) {
    const rect strip = {from->x, from->y, clampf(width, 0, from->width), from->height};
    from->x += strip.width;
    from->width -= strip.width;
    return strip;
}

rect rect_take_right(rect *from, float width) {
    width = clampf(width, 0, from->width);
    from->width -= width;
    return (rect){from->x + from->width, from->y, width, from->height};
}

rect rect_inset(rect outer, float across, float down) {
    return (rect){outer.x + across, outer.y + down, maxf(outer.width - 2 * across, 0),
                  maxf(outer.height - 2 * down, 0)};
}

bool rect_holds(rect area, float x, float y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

void ui_begin(ui *self, float font_height) {
    self->unit = clampf(roundf(font_height), 8, 72);
    self->spot_count = 0;
    overlay_begin(self->sheet, self->unit);
}

void ui_spot(ui *self, hot_spot spot) {
    if (self->spot_count < MAX_HOT_SPOTS) {
        self->spots[self->spot_count++] = spot;
    }
}

const hot_spot *ui_spot_at(const ui *self, float x, float y) {
    for (int i = self->spot_count - 1; i >= 0; i--) {
        if (rect_holds(self->spots[i].area, x, y)) {
            return &self->spots[i];
        }
    }
    return NULL;
}

int *ui_scroll_at(const ui *self, float x, float y) {
    for (int i = self->spot_count - 1; i >= 0; i--) {
        if (self->spots[i].scroll && rect_holds(self->spots[i].area, x, y)) {
            return self->spots[i].scroll;
        }
    }
    return NULL;
}

void ui_box(ui *self, rect area, uint32_t rgba) {
    overlay_rounded_box(self->sheet, area.x, area.y, area.width, area.height, 0.27f * self->unit,
                        rgba);
}

void ui_dot(ui *self, float x, float y, float radius, uint32_t rgba) {
    overlay_rounded_box(self->sheet, x - radius, y - radius, 2 * radius, 2 * radius, radius, rgba);
}

void ui_rule(ui *self, float x, float y, float width) {
    overlay_box(self->sheet, x, roundf(y), width, maxf(ui_size(self, 0.05f), 1), UI_RULE);
}

rect ui_card(ui *self, rect area) {
    overlay_rounded_box(self->sheet, area.x, area.y, area.width, area.height, 0.6f * self->unit,
                        UI_CARD);
    ui_spot(self, (hot_spot){.area = area});
    return rect_inset(area, ui_size(self, 0.9f), ui_size(self, 0.5f));
}

rect ui_dock(ui *self, rect area) {
    overlay_box(self->sheet, area.x, area.y, area.width, area.height, 0x08090bffU);
    overlay_box(self->sheet, area.x, area.y, area.width, maxf(area.height - 1, 0), UI_PANEL);
    ui_spot(self, (hot_spot){.area = area});
    return rect_inset(area, ui_size(self, 0.7f), ui_size(self, 0.4f));
}

rect ui_popup(ui *self, rect area) {
    ui_box(self, rect_inset(area, -1, -1), 0x4a505cffU);
    ui_box(self, area, UI_POPUP);
    ui_spot(self, (hot_spot){.area = area});
    return rect_inset(area, ui_size(self, 0.7f), ui_size(self, 0.5f));
}

void ui_fold_mark(ui *self, rect area, bool is_open, uint32_t rgba) {
    const float x = area.x + area.width / 2, y = area.y + area.height / 2, r = 0.24f * self->unit;
    const float along[3] = {-0.6f * r, r, -0.6f * r}, across[3] = {-r, 0, r};
    float xs[3], ys[3];
    for (int i = 0; i < 3; i++) {
        xs[i] = x + (is_open ? across[i] : along[i]);
        ys[i] = y + (is_open ? along[i] : across[i]);
    }
    overlay_triangle(self->sheet, xs, ys, rgba);
}

static void point_at_scrollbar(window *self, const hot_spot *spot, pointer at) {
    (void)self;
    *spot->scroll = (int)(clampf(at.down, 0, 1) * (float)spot->part) - spot->argument / 2;
}

void ui_scroll(ui *self, rect area, int *top, int shown, int count, int keep) {
    if (keep >= 0) {
        const bool is_far = keep < *top - 2 || keep > *top + shown + 1;
        *top = clampi(is_far ? keep - shown / 2 : *top, keep - shown + 1, keep);
    }
    *top = clampi(*top, 0, maxi(count - shown, 0));
    ui_spot(self, (hot_spot){.area = area, .scroll = top});
    if (count <= shown) {
        return;
    }

    const rect track = {area.x + area.width, area.y, ui_size(self, 0.7f), area.height};
    ui_spot(self, (hot_spot){.area = track,
                             .point = point_at_scrollbar,
                             .argument = shown,
                             .part = count,
                             .scroll = top});
    rect thumb = rect_inset(track, ui_size(self, 0.22f), 0);
    thumb.height = maxf(area.height * (float)shown / (float)count, 1.2f * self->unit);
    thumb.y += (area.height - thumb.height) * (float)*top / (float)(count - shown);
    ui_box(self, thumb, faded(UI_BRIGHT, 0x48));
}

rect rect_fit(rect area, float aspect) {
    const float width = roundf(minf(area.width, area.height * aspect));
    const float height = minf(roundf(width / aspect), area.height);
    return (rect){area.x + floorf((area.width - width) / 2),
                  area.y + floorf((area.height - height) / 2), width, height};
}

void ui_picture(ui *self, rect area, const image *picture) {
    if (picture->pixels) {
        area = rect_fit(area, (float)picture->width / (float)picture->height);
        overlay_picture(self->sheet, area.x, area.y, area.width, area.height, picture, NULL);
    }
}

void ui_chequers(ui *self, rect area, float side) {
    side = maxf(side, 1);
    overlay_box(self->sheet, area.x, area.y, area.width, area.height, 0x22252bffU);
    for (int row = 0; (float)row * side < area.height; row++) {
        for (int column = row % 2; (float)column * side < area.width; column += 2) {
            const float x = (float)column * side, y = (float)row * side;
            overlay_box(self->sheet, area.x + x, area.y + y, minf(side, area.width - x),
                        minf(side, area.height - y), 0x3c4048ffU);
        }
    }
}

float ui_text_width(ui *self, text_size size, const char *text) {
    return (float)overlay_count_letters(text) * overlay_use_size(self->sheet, size).advance;
}

float ui_text(ui *self, rect area, text_style style, const char *format, ...) {
    char text[UI_TEXT_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    const text_metrics font = overlay_use_size(self->sheet, style.size);
    const int letters = mini(overlay_count_letters(text), (int)(area.width / font.advance));
    const float width = (float)letters * font.advance;
    overlay_text(self->sheet, area.x + style.align * (area.width - width),
                 area.y + (area.height - font.line) / 2, letters, style.rgba, text);
    return width;
}

// The bytes of the first line, which ends at a space if it can.
static int line_length(const char *text, int letters) {
    const int whole = (int)strlen(text);
    if (whole <= letters) {
        return whole;
    }
    for (int length = letters; length > 0; length--) {
        if (text[length] == ' ') {
            return length;
        }
    }
    while (((unsigned char)text[letters] & 0xc0U) == 0x80) {
        letters++;
    }
    return letters;
}

float ui_paragraph(ui *self, rect area, text_style style, const char *text) {
    const text_metrics font = overlay_use_size(self->sheet, style.size);
    const int letters = maxi((int)(area.width / font.advance), 1);
    float height = 0;
    while (*text && area.height >= font.line) {
        const rect line = rect_take_top(&area, font.line);
        const int length = area.height < font.line ? (int)strlen(text) : line_length(text, letters);
        if (style.rgba) {
            ui_text(self, line, style, "%.*s", length, text);
        }
        text += length + (text[length] == ' ');
        height += font.line;
    }
    return height;
}

float ui_button_width(ui *self, const char *label) {
    return ui_text_width(self, TEXT_SMALL, label) + ui_size(self, 1);
}

void ui_button(ui *self, rect area, const char *label, bool on, window_action *press,
               int argument) {
    ui_box(self, area,
           on                          ? UI_ACCENT
           : ui_is_hovered(self, area) ? faded(UI_BRIGHT, 0x2c)
                                       : UI_WELL);
    ui_text(self, area, SMALL_CENTRED(on ? faded(UI_CARD, 0xff) : UI_DIM), "%s", label);
    ui_spot(self, (hot_spot){.area = area, .press = press, .argument = argument});
}

void ui_next_button(ui *self, rect *line, bool from_right, const char *label, bool on,
                    window_action *press, int argument) {
    rect (*const take)(rect *, float) = from_right ? rect_take_right : rect_take_left;
    const float width = ui_button_width(self, label);
    if (width <= line->width) {
        ui_button(self, take(line, width), label, on, press, argument);
        take(line, ui_size(self, 0.3f));
    }
}

void ui_bar(ui *self, rect area, float from, float to, uint32_t rgba) {
    ui_box(self, area, UI_WELL);
    const float left = clampf(minf(from, to), 0, 1), right = clampf(maxf(from, to), 0, 1);
    if (right > left) {
        const float width = maxf((right - left) * area.width, 2);
        const float x = minf(area.x + left * area.width, area.x + area.width - width);
        ui_box(self, (rect){x, area.y, width, area.height}, rgba);
    }
}

uint32_t ui_pack_color(color tint) {
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++) {
        rgba = rgba << 8 | (uint32_t)roundf(255 * clampf(tint.channel[i], 0, 1));
    }
    return rgba;
}

void ui_gradient(ui *self, rect area, const curve *keys) {
    ui_chequers(self, area, area.height / 2);

    // A faint colour would be lost on the chequerboard, so half of a swatch is opaque.
    if (keys->count == 1) {
        overlay_box(self->sheet, area.x, area.y, roundf(area.width / 2), area.height,
                    faded(ui_pack_color(keys->value[0]), 0xff));
    }
    for (int i = 0; i <= keys->count; i++) {
        const int before = maxi(i - 1, 0), after = mini(i, keys->count - 1);
        const float from = i > 0 ? keys->time[before] : 0, to = i < keys->count ? keys->time[i] : 1;
        overlay_gradient(self->sheet, area.x + from * area.width, area.y, (to - from) * area.width,
                         area.height, ui_pack_color(keys->value[before]),
                         ui_pack_color(keys->value[after]));
    }
}

void ui_curve(ui *self, rect area, const curve *keys, float low, float high, uint32_t rgba) {
    float last_x = 0, last_y = 0;
    for (int i = -1; i <= keys->count; i++) {
        const float time = i < 0 ? 0 : i < keys->count ? keys->time[i] : 1;
        const float share = clampf((curve_at(keys, time) - low) / (high - low), 0, 1);
        const float x = area.x + time * area.width, y = area.y + (1 - share) * area.height;
        if (i >= 0) {
            overlay_line(self->sheet, last_x, last_y, x, y, 0.1f * self->unit, rgba);
        }
        last_x = x;
        last_y = y;
    }
}
