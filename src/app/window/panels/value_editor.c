// The foot of the inspector: what the selected parameter means, and a larger editor for it.
#include "app/window/panels/panel.h"
#include "param/words.h"

#include <string.h>

// Units
#define SLIDER_HEIGHT 1.3f
#define GAP 0.27f
#define KNOB_RADIUS 0.5f
#define PICKER_WIDTH 9.0f

// The spot reaches past the track, so that a knob at either end can be taken.
static void point_at_slider(window *self, const hot_spot *spot, pointer at) {
    const float margin = ui_size(&self->paint, KNOB_RADIUS);
    at.across = (at.across * spot->area.width - margin) / (spot->area.width - 2 * margin);
    if (at.phase == POINTER_PRESS || at.phase == POINTER_DRAG) {
        panel_slide(self, (value_part){spot->part, spot->argument}, at.across);
    }
}

// A colour's slider shows where it would lead.
static void draw_track(ui *paint, rect track, const shown_param *shown, color value, int channel) {
    const float middle = track.y + track.height / 2;
    const float share = slider_share(shown->scale, value.channel[channel]);
    if (param_channel_count(&shown->param) == 4) {
        curve ends = {.count = 2, .time = {0, 1}, .value = {value, value}};
        for (int end = 0; end < 2; end++) {
            ends.value[end].channel[3] = 1;
            ends.value[end].channel[channel] = (float)end;
        }
        ui_gradient(paint, rect_inset(track, 0, ui_size(paint, 0.35f)), &ends);
    } else {
        const rect rail = rect_inset(track, 0, ui_size(paint, 0.5f));
        ui_box(paint, rail, UI_RULE);
        ui_bar(paint, rail, slider_share(shown->scale, 0), param_is_word(&shown->param) ? 0 : share,
               shown->is_changed ? UI_ACCENT : UI_BLUE);
    }

    if (!param_is_word(&shown->param)) {
        ui_dot(paint, track.x + share * track.width, middle, 0.47f * paint->unit, UI_CARD);
        ui_dot(paint, track.x + share * track.width, middle, 0.36f * paint->unit, UI_BRIGHT);
    }
}

// Returns its track.
static rect draw_slider(window *self, rect area, const shown_param *shown, value_part part,
                        const char *label) {
    ui *paint = &self->paint;
    const value_part chosen = self->list.part;
    const bool is_active =
        chosen.channel == part.channel && (chosen.key == ALL_KEYS || chosen.key == part.key);
    const color value = shown->keys.value[clampi(part.key, 0, shown->keys.count - 1)];

    const float label_width = label[0] ? ui_size(paint, strlen(label) > 1 ? 2.2f : 0.7f) : 0;
    ui_text(paint, rect_take_left(&area, label_width), SMALL(is_active ? UI_BLUE : UI_FAINT), "%s",
            label);
    const bool is_color = param_channel_count(&shown->param) == 4;
    const rect number = rect_take_right(&area, ui_size(paint, is_color ? 2.3f : 4));
    if (param_is_word(&shown->param)) {
        ui_text(paint, number, SMALL_RIGHT(UI_DIM), "%s", shown->param.value);
    } else {
        ui_text(paint, number, SMALL_RIGHT(is_active ? UI_BRIGHT : UI_DIM),
                is_color ? "%.2f" : "%.6g", (double)value.channel[part.channel]);
    }

    const rect track = rect_inset(area, ui_size(paint, KNOB_RADIUS), 0);
    draw_track(paint, track, shown, value, part.channel);
    ui_spot(paint, (hot_spot){.area = area,
                              .point = point_at_slider,
                              .argument = part.key,
                              .part = part.channel});
    return track;
}

static rect take_slider_line(const ui *paint, rect *room) {
    const rect line = rect_take_top(room, ui_size(paint, SLIDER_HEIGHT));
    rect_take_top(room, ui_size(paint, GAP));
    return line;
}

static void draw_number_sliders(window *self, rect room, const shown_param *shown) {
    static const char *const axes[] = {"x", "y", "z"}, *const ends[] = {"from", "to"};
    ui *paint = &self->paint;
    const bool is_range = shown->param.type == SOOT_RANGE;
    const int channels = mini(param_channel_count(&shown->param), COUNT_OF(axes));

    rect track = {0};
    for (int i = 0; i < (is_range ? 2 : channels); i++) {
        const value_part part =
            is_range ? (value_part){0, i} : (value_part){i, self->list.part.key};
        track = draw_slider(self, take_slider_line(paint, &room), shown, part,
                            is_range       ? ends[i]
                            : channels > 1 ? axes[i]
                                           : "");
    }
    if (channels == 1) {
        track.y += ui_size(paint, 1.05f);
        ui_text(paint, track, SMALL(UI_FAINT), "%.4g", (double)shown->scale.low);
        ui_text(paint, track, SMALL_RIGHT(UI_FAINT), "%.6g %s", (double)shown->scale.high,
                shown->param.unit);
    }
}

// Of a gradient, it is the chosen key's.
static void draw_color(window *self, rect room, const shown_param *shown) {
    static const char *const names[] = {"r", "g", "b", "a"};
    ui *paint = &self->paint;
    rect strip = rect_take_top(&room, ui_size(paint, 2.1f));
    if (shown->param.type == SOOT_GRADIENT) {
        curve_editor_draw(self, strip, shown);
    } else {
        ui_paragraph(paint, rect_inset(strip, 0, -1), SMALL(UI_DIM), shown->param.help);
    }
    rect_take_top(&room, ui_size(paint, 0.6f));
    rect_take_bottom(&room, ui_size(paint, GAP));

    const int key = clampi(self->list.part.key, 0, shown->keys.count - 1);
    self->colors.changed = edit_pick_color;
    color_picker_follow(&self->colors, shown->keys.value[key]);
    color_picker_draw(
        &self->colors, paint,
        rect_inset(rect_take_left(&room, ui_size(paint, PICKER_WIDTH)), ui_size(paint, 0.3f), 0));
    rect_take_left(&room, ui_size(paint, 0.6f));
    for (int channel = 0; channel < 4; channel++) {
        draw_slider(self, take_slider_line(paint, &room), shown,
                    (value_part){channel, self->list.part.key}, names[channel]);
    }
    const rect code = rect_take_top(&room, ui_size(paint, 1.1f));
    ui_text(paint, code, SMALL_RIGHT(UI_DIM), "#%08x", ui_pack_color(shown->keys.value[key]));
    ui_spot(paint, (hot_spot){.area = code, .press = ask_value, .argument = 1});
}

static void draw_choices(window *self, rect room, const soot_param *param) {
    ui *paint = &self->paint;
    const char *choices = param->type == SOOT_SWITCH ? "off|on" : param->choices;
    char word[NAME_MAX_BYTES];
    rect line = {0};
    for (int i = 0; words_pick(choices, i, word, sizeof word); i++) {
        const float width = ui_button_width(paint, word);
        line = width > line.width ? take_slider_line(paint, &room) : line;
        ui_button(paint, rect_take_left(&line, width), word, words_equal(word, param->value),
                  edit_choose_word, i);
        rect_take_left(&line, ui_size(paint, GAP));
    }
}

static void draw_editor(window *self, rect room, const shown_param *shown) {
    ui *paint = &self->paint;
    const soot_param_type type = shown->param.type;
    if (type == SOOT_CURVE) {
        curve_editor_draw(self, room, shown);
    } else if (type <= SOOT_KEYFRAMES) {
        draw_number_sliders(self, room, shown);
    } else if (type <= SOOT_CHOICE) {
        draw_choices(self, room, &shown->param);
    } else {
        ui_paragraph(paint, room, SMALL(UI_BRIGHT), shown->param.value);
    }
}

static void draw_hint(window *self, rect line, const shown_param *shown) {
    ui *paint = &self->paint;
    const int key = mini(self->list.part.key, shown->keys.count - 1);
    if (param_has_times(&shown->param) && key != ALL_KEYS) {
        rect_take_left(
            &line, ui_text(paint, line, SMALL(UI_BLUE), "At %.4g", (double)shown->keys.time[key]));
        if (shown->param.type == SOOT_CURVE) {
            ui_text(paint, line, SMALL(UI_BLUE), ": %.4g",
                    (double)shown->keys.value[key].channel[0]);
        }
        ui_text(paint, line, SMALL_RIGHT(UI_FAINT), "Ctrl+N adds, Ctrl+D deletes");
    } else if (param_has_times(&shown->param)) {
        ui_text(paint, line, SMALL(UI_FAINT), "Ctrl+Right chooses a key; a click adds");
    } else if (self->takes_digits && shown->param.type <= SOOT_VECTOR && !shown->is_changed) {
        ui_text(paint, line, SMALL(UI_FAINT), "Type a number, or use Left and Right");
    } else if (shown->is_changed) {
        ui_text(paint, line, SMALL(UI_FAINT), "Backspace resets it to %s",
                window_scene(self)->params[shown->index].original);
    } else {
        ui_text(paint, line, SMALL(UI_FAINT), "%s" UI_DOT "Enter types",
                shown->param.type == SOOT_COLOR ? "Ctrl+Up, Down turn the hue"
                : shown->param.type < SOOT_NAME ? "Left, Right change it"
                                                : "Shift+Enter picks");
    }
}

// Where the editor leaves room for it.
static void draw_facts(ui *paint, rect room, const soot_param *param) {
    rect line = rect_take_bottom(&room, ui_size(paint, 1.1f));
    if (param->type <= SOOT_RANGE) {
        ui_text(paint, line, SMALL(UI_FAINT), "Default %s" UI_DOT "limits %g to %g",
                param->default_value, param->min, param->max);
    } else if (param->type == SOOT_SWITCH || param->type == SOOT_CHOICE) {
        ui_text(paint, line, SMALL(UI_FAINT), "Default %s", param->default_value);
    }
}

void value_editor_draw(window *self, rect area) {
    if (param_list_selected(&self->list) < 0) {
        return;
    }
    ui *paint = &self->paint;
    const shown_param shown = panel_look_at(self, self->list.selected);

    rect_take_top(&area, ui_size(paint, 0.4f));
    ui_text(paint, rect_take_top(&area, ui_size(paint, 1.5f)),
            NORMAL(shown.is_changed ? UI_ACCENT : UI_BRIGHT), "%s", self->list.path);
    draw_hint(self, rect_take_bottom(&area, ui_size(paint, 1.3f)), &shown);

    if (param_channel_count(&shown.param) == 4) {
        draw_color(self, area, &shown);
        return;
    }
    const rect room = rect_take_bottom(&area, ui_size(paint, 5.6f));
    const char *idle = self->list.rows[self->list.selected].idle;
    rect_take_top(&area, ui_paragraph(paint, area, SMALL(UI_ALARM), idle));
    ui_paragraph(paint, area, SMALL(UI_DIM), shown.param.help);
    draw_editor(self, room, &shown);
    draw_facts(paint, room, &shown.param);
}
