// A curve as a graph, or a gradient as a strip. A press adds a key or takes hold of one, a drag
// moves it, and the right button deletes it.
#include "app/window/panels/panel.h"

#define REACH 0.7f // Units from a key within which a press takes it.

// How far up the graph a value lies, from 0 to 1.
static slider_scale graph_scale(const shown_param *shown) {
    return (slider_scale){shown->scale.low, shown->scale.high, false};
}

static float key_down(const shown_param *shown, int key) {
    return 1 - slider_share(graph_scale(shown), shown->keys.value[key].channel[0]);
}

static int key_near(const shown_param *shown, rect area, pointer at, float reach) {
    int nearest = ALL_KEYS;
    for (int key = 0; key < shown->keys.count; key++) {
        const float down = shown->param.type == SOOT_CURVE ? key_down(shown, key) - at.down : 0;
        const float distance =
            hypotf((shown->keys.time[key] - at.across) * area.width, down * area.height);
        if (distance < reach) {
            reach = distance;
            nearest = key;
        }
    }
    return nearest;
}

static void point_at_keys(window *self, const hot_spot *spot, pointer at) {
    if (param_list_selected(&self->list) < 0 || at.phase == POINTER_CLICK ||
        at.phase == POINTER_DROP) {
        return;
    }
    panel_hold_scale(self);
    shown_param shown = panel_look_at(self, self->list.selected);
    if (!param_has_times(&shown.param)) {
        return;
    }

    // The spot is larger than the graph, so that keys on its edge can be taken.
    const rect graph = rect_inset(spot->area, (float)spot->argument, (float)spot->argument);
    at.across = clampf((at.across * spot->area.width - (float)spot->argument) / graph.width, 0, 1);
    at.down = (at.down * spot->area.height - (float)spot->argument) / graph.height;

    int *key = &self->list.part.key;
    *key = at.phase == POINTER_DRAG ? mini(*key, shown.keys.count - 1)
                                    : key_near(&shown, graph, at, REACH * self->paint.unit);
    const bool adds = at.phase == POINTER_PRESS && *key == ALL_KEYS;
    *key = adds ? keys_insert(&shown.keys, &shown.param, at.across) : *key;
    if (*key == ALL_KEYS || (at.phase == POINTER_PRESS && !adds)) {
        return;
    }

    if (at.phase == POINTER_RIGHT_CLICK) {
        keys_remove(&shown.keys, *key);
        *key = ALL_KEYS;
    } else {
        keys_move(&shown.keys, &shown.param, *key, roundf(100 * at.across) / 100);
        if (shown.param.type == SOOT_CURVE) {
            keys_set(&shown.keys, &shown.param, (value_part){0, *key},
                     slider_number(graph_scale(&shown), 1 - at.down));
        }
    }
    edit_write_keys(self, &shown.param, &shown.keys);
}

static void draw_graph(ui *paint, rect graph, const shown_param *shown) {
    const slider_scale scale = graph_scale(shown);
    for (int i = 1; i < 4; i++) {
        overlay_box(paint->sheet, roundf(graph.x + graph.width * (float)i / 4), graph.y, 1,
                    graph.height, UI_WELL);
    }
    ui_text(paint, (rect){graph.x, graph.y, graph.width, paint->unit}, SMALL(UI_FAINT), "%.4g",
            (double)scale.high);
    ui_curve(paint, graph, &shown->keys, scale.low, scale.high,
             shown->is_changed ? UI_ACCENT : UI_BRIGHT);
}

void curve_editor_draw(window *self, rect area, const shown_param *shown) {
    ui *paint = &self->paint;
    const bool is_curve = shown->param.type == SOOT_CURVE;
    const int chosen = mini(self->list.part.key, shown->keys.count - 1);
    const float margin = ui_size(paint, 0.45f);
    const rect graph = rect_inset(area, margin, margin);
    ui_spot(paint, (hot_spot){.area = area, .point = point_at_keys, .argument = (int)margin});

    if (is_curve) {
        ui_box(paint, area, UI_WELL);
        draw_graph(paint, graph, shown);
    } else {
        ui_gradient(paint, (rect){graph.x, area.y, graph.width, graph.height + margin},
                    &shown->keys);
    }

    for (int key = 0; key < shown->keys.count; key++) {
        const float x = graph.x + shown->keys.time[key] * graph.width;
        const float y = graph.y + (is_curve ? key_down(shown, key) : 1) * graph.height;
        const float radius = (key == chosen ? 0.46f : 0.36f) * paint->unit;
        ui_dot(paint, x, y, radius + 0.1f * paint->unit, UI_CARD);
        ui_dot(paint, x, y, radius, key == chosen ? UI_BLUE : UI_BRIGHT);
        ui_dot(paint, x, y, radius - 0.13f * paint->unit,
               faded(is_curve ? UI_CARD : ui_pack_color(shown->keys.value[key]), 0xff));
    }
}
