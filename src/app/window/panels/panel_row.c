// One parameter in the panel's list: its name, and a field that shows its value and changes it.
#include "app/window/panels/panel.h"
#include "param/words.h"

#include <string.h>

#define FIELD_WIDTH 11.2f // Units

shown_param panel_look_at(const window *self, int row) {
    const scene *current = window_scene(self);
    shown_param shown = {.row = row, .index = self->list.rows[row].param};
    scene_describe_param(current, shown.index, &shown.param);
    shown.is_changed = scene_param_changed(current, shown.index);
    shown.is_selected = row == self->list.selected;
    shown.keys = param_keys(&shown.param);
    const bool is_held = shown.is_selected && self->held.kind == GRIP_SPOT && self->held.has_scale;
    shown.scale = is_held ? self->held.scale
                          : slider_scale_for(&shown.param, current->params[shown.index].original);
    return shown;
}

void panel_hold_scale(window *self) {
    if (param_list_selected(&self->list) >= 0) {
        self->held.scale = panel_look_at(self, self->list.selected).scale;
        self->held.has_scale = true;
    }
}

void panel_slide(window *self, value_part part, float share) {
    if (param_list_selected(&self->list) < 0) {
        return;
    }
    panel_hold_scale(self);
    shown_param shown = panel_look_at(self, self->list.selected);
    if (shown.param.type > SOOT_KEYFRAMES) {
        return;
    }

    // The ends of a range do not pass each other.
    float number = slider_number(shown.scale, share);
    if (shown.param.type == SOOT_RANGE && param_is_word(&shown.param)) {
        part.key = ALL_KEYS;
    } else if (shown.param.type == SOOT_RANGE && part.key != ALL_KEYS) {
        const float other = shown.keys.value[1 - part.key].channel[0];
        number = part.key == 0 ? minf(number, other) : maxf(number, other);
    }
    self->list.part = part;
    keys_set(&shown.keys, &shown.param, part, number);
    edit_write_keys(self, &shown.param, &shown.keys);
}

static void select_row(window *self, int row) {
    param_list_select(&self->list, window_scene(self), row);
    self->takes_digits = true;
}

static void point_at_name(window *self, const hot_spot *spot, pointer at) {
    if (at.phase == POINTER_PRESS || at.phase == POINTER_RIGHT_CLICK) {
        select_row(self, spot->argument);
    }
    if (at.phase == POINTER_RIGHT_CLICK) {
        edit_reset(self, 1);
    }
}

// A range that is one number moves as one; otherwise its nearer end is taken.
static int nearer_end(const shown_param *shown, float share) {
    const float low = shown->keys.value[0].channel[0], high = shown->keys.value[1].channel[0];
    if (shown->param.type != SOOT_RANGE || low == high) {
        return ALL_KEYS;
    }
    return 2 * share > slider_share(shown->scale, low) + slider_share(shown->scale, high);
}

// A drag slides the value, and a click lets the user type or pick it.
static void point_at_field(window *self, const hot_spot *spot, pointer at) {
    point_at_name(self, spot, at);
    if (param_list_selected(&self->list) < 0) {
        return;
    }
    const shown_param shown = panel_look_at(self, self->list.selected);
    const soot_param_type type = shown.param.type;

    if (at.phase == POINTER_PRESS) {
        self->list.part = (value_part){spot->part, nearer_end(&shown, at.across)};
    } else if (at.phase == POINTER_DRAG && type <= SOOT_VECTOR) {
        panel_slide(self, self->list.part, at.across);
    } else if (at.phase == POINTER_CLICK && type == SOOT_SWITCH) {
        edit_nudge(self, 1);
    } else if (at.phase == POINTER_CLICK && (type <= SOOT_VECTOR || type >= SOOT_CHOICE)) {
        self->list.part.key = ALL_KEYS;
        ask_value(self, -1);
    }
}

static uint32_t ink_of(const shown_param *shown) {
    return shown->is_changed                             ? UI_ACCENT
           : shown->is_selected || shown->param.line > 0 ? UI_BRIGHT
                                                         : UI_DIM;
}

static uint32_t fill_of(const shown_param *shown) {
    return shown->is_changed ? faded(UI_ACCENT, 0x40) : UI_FILL;
}

static void draw_number(ui *paint, rect field, const shown_param *shown) {
    const bool is_word = param_is_word(&shown->param);
    const float low = shown->keys.value[0].channel[0];
    const float high = shown->keys.value[shown->keys.count - 1].channel[0];
    ui_bar(paint, field, is_word ? 0 : slider_share(shown->scale, low == high ? 0 : low),
           is_word ? 0 : slider_share(shown->scale, high), fill_of(shown));

    field = rect_inset(field, ui_size(paint, 0.4f), 0);
    rect_take_left(&field, ui_text(paint, field, SMALL(ink_of(shown)), "%s", shown->param.value));
    ui_text(paint, field, SMALL_RIGHT(UI_DIM), "%s", is_word ? "" : shown->param.unit);
}

static void draw_vector(window *self, rect field, const shown_param *shown) {
    ui *paint = &self->paint;
    const float gap = ui_size(paint, 0.15f), width = floorf((field.width - 2 * gap) / 3);
    for (int axis = 0; axis < 3; axis++) {
        const rect cell = rect_take_left(&field, axis < 2 ? width : field.width);
        rect_take_left(&field, gap);

        const float number = shown->keys.value[0].channel[axis];
        ui_bar(paint, cell, slider_share(shown->scale, 0), slider_share(shown->scale, number),
               fill_of(shown));
        if (shown->is_selected && self->list.part.channel == axis) {
            ui_box(paint, cell, faded(UI_BRIGHT, 0x24));
        }
        ui_text(paint, cell, SMALL_CENTRED(ink_of(shown)), "%.4g", (double)number);
        ui_spot(paint,
                (hot_spot){
                    .area = cell, .point = point_at_field, .argument = shown->row, .part = axis});
    }
}

static void draw_switch(ui *paint, rect field, const shown_param *shown) {
    const bool on = words_equal(shown->param.value, "on");
    const rect pill =
        rect_inset(rect_take_left(&field, ui_size(paint, 1.9f)), 0, ui_size(paint, 0.15f));
    const float radius = pill.height / 2;
    overlay_rounded_box(paint->sheet, pill.x, pill.y, pill.width, pill.height, radius,
                        on ? faded(fill_of(shown), 0xb0) : UI_RULE);
    ui_dot(paint, pill.x + (on ? pill.width - radius : radius), pill.y + radius, 0.72f * radius,
           on ? UI_BRIGHT : UI_FAINT);
    ui_text(paint, rect_inset(field, ui_size(paint, 0.5f), 0), SMALL(ink_of(shown)), "%s",
            shown->param.value);
}

static void draw_word(ui *paint, rect field, const shown_param *shown) {
    ui_box(paint, field, UI_WELL);
    field = rect_inset(field, ui_size(paint, 0.4f), 0);
    if (shown->param.type != SOOT_TEXT) {
        ui_fold_mark(paint, rect_take_right(&field, ui_size(paint, 0.7f)), true, UI_FAINT);
    }

    // The end of a path says the most.
    const char *slash = shown->param.type == SOOT_PATH ? strrchr(shown->param.value, '/') : NULL;
    ui_text(paint, field, SMALL(ink_of(shown)), "%s", slash ? slash + 1 : shown->param.value);
}

static void draw_field(window *self, rect field, const shown_param *shown) {
    ui *paint = &self->paint;
    const soot_param_type type = shown->param.type;
    ui_spot(paint, (hot_spot){.area = field, .point = point_at_field, .argument = shown->row});

    if (type <= SOOT_RANGE || (type == SOOT_CURVE && shown->keys.count == 1)) {
        draw_number(paint, field, shown);
    } else if (type == SOOT_VECTOR) {
        draw_vector(self, field, shown);
    } else if (type == SOOT_COLOR || type == SOOT_GRADIENT) {
        ui_gradient(paint, rect_inset(field, 0, ui_size(paint, 0.08f)), &shown->keys);
    } else if (type == SOOT_CURVE) {
        float low = 0, high = 1e-6f;
        for (int i = 0; i < shown->keys.count; i++) {
            low = minf(low, shown->keys.value[i].channel[0]);
            high = maxf(high, shown->keys.value[i].channel[0]);
        }
        ui_box(paint, field, UI_WELL);
        ui_curve(paint, rect_inset(field, ui_size(paint, 0.4f), ui_size(paint, 0.2f)), &shown->keys,
                 low, high, ink_of(shown));
    } else if (type == SOOT_SWITCH) {
        draw_switch(paint, field, shown);
    } else {
        draw_word(paint, field, shown);
    }
}

void panel_draw_row(window *self, rect area, int row) {
    ui *paint = &self->paint;
    const shown_param shown = panel_look_at(self, row);
    ui_spot(paint, (hot_spot){.area = area, .point = point_at_name, .argument = row});
    if (shown.is_selected) {
        ui_box(paint, rect_inset(area, -ui_size(paint, 0.2f), 0),
               faded(UI_BLUE, self->takes_digits ? 0x58 : 0x24));
    }
    if (shown.is_selected && self->typing.style == PROMPT_VALUE) {
        self->typing.anchor = area;
    }

    const rect mark = rect_take_left(&area, ui_size(paint, 0.75f));
    if (shown.is_changed) {
        ui_dot(paint, mark.x + 0.35f * mark.width, mark.y + mark.height / 2, 0.18f * paint->unit,
               UI_ACCENT);
    }
    const rect field = rect_take_right(&area, ui_size(paint, FIELD_WIDTH));
    draw_field(self, rect_inset(field, 0, ui_size(paint, 0.13f)), &shown);

    // An input goes by its own name, wherever it is listed among other sections' keys.
    const bool is_mixed = !self->list.subject.name[0] && !prompt_search(&self->typing)[0];
    const bool is_input = is_mixed && words_equal(shown.param.kind, "input");
    char name[NAME_MAX_BYTES];
    snprintf(name, sizeof name, "%s", is_input ? shown.param.section : shown.param.key);
    for (char *at = strchr(name, '_'); at; at = strchr(at, '_')) {
        *at = ' ';
    }

    // The key matters more than what stands beside it.
    rect_take_right(&area, ui_size(paint, 0.3f));
    if (is_mixed && !is_input && !words_equal(shown.param.kind, "world")) {
        rect layer = area;
        layer.width -= ui_text_width(paint, TEXT_SMALL, name) + ui_size(paint, 0.45f);
        const float width = ui_text(paint, layer, SMALL(UI_FAINT), "%s", shown.param.section);
        rect_take_left(&area, width > 0 ? width + ui_size(paint, 0.45f) : 0);
    }
    const uint32_t ink = self->list.rows[row].idle[0] ? UI_FAINT : ink_of(&shown);
    rect_take_left(&area, ui_text(paint, area, SMALL(ink), "%s", name));
    if (shown.param.type == SOOT_VECTOR) {
        ui_text(paint, area, SMALL_RIGHT(UI_FAINT), "%s", shown.param.unit);
    }
}
