// The handles that move, turn and size the selected thing.
#include "app/editor/structure/angles.h"
#include "app/ui/axis.h"
#include "app/window/guides/guides.h"
#include "param/words.h"

// Units
#define HANDLE_LENGTH 4.2f
#define GRIP_REACH 0.55f

enum {
    CENTRE = 3, // After the three axes.
    GRIPS_ALONG_ARROW = 6,
    GRIPS_AROUND_RING = 32
};

static const uint32_t axis_colors[] = {0xff6b63ffU, UI_GREEN, UI_BLUE, UI_BRIGHT};

static v3 axis_of(const transform *frame, int axis) {
    return transform_direction(frame, v3_along(axis, 1));
}

static v3 on_ring(const transform *frame, int axis, float turns) {
    return v3_add_scaled(v3_scale(axis_of(frame, (axis + 1) % 3), cos_turns(turns)),
                         axis_of(frame, (axis + 2) % 3), sin_turns(turns));
}

// In metres, such that the handles keep their size on screen.
static float handle_length(const window *self, const gizmo *at) {
    float pixel[2];
    const float depth = view_project(&self->picture, at->own.origin, pixel);
    return HANDLE_LENGTH * self->paint.unit * view_pixel_size(&self->picture, depth);
}

static handle_tool tool_for(const window *self, const gizmo *at) {
    return at->keys[self->tool] ? self->tool : TOOL_MOVE;
}

// How many handles' lengths the mouse has gone along a direction in the world, from a point there.
// One that points at the eye is taken to be no shorter than a third, or it would fling things.
static float travel_along(const window *self, v3 point, v3 direction) {
    const handle_grip *held = &self->held.handle;
    float from[2], to[2];
    view_project(&held->picture, point, from);
    view_project(&held->picture, v3_add_scaled(point, direction, 0.1f * held->length), to);
    const float x = 10 * (to[0] - from[0]), y = 10 * (to[1] - from[1]);
    const float least = HANDLE_LENGTH * self->paint.unit / 3, length = maxf(hypotf(x, y), 1e-3f);
    const float moved = (self->paint.mouse[0] - held->mouse[0]) * x / length +
                        (self->paint.mouse[1] - held->mouse[1]) * y / length;
    return moved / maxf(length, least);
}

static v3 rounded(v3 vector, float step) {
    return (v3){roundf(vector.x / step) * step + 0, roundf(vector.y / step) * step + 0,
                roundf(vector.z / step) * step + 0};
}

static v3 moved(const window *self, v3 position, int axis) {
    const handle_grip *held = &self->held.handle;
    const gizmo *at = &held->at;
    const soot_view *view = &held->picture.view;
    const v3 directions[] = {
        axis < CENTRE ? axis_of(&at->space, axis) : v3_cross(view->forward, view->up), view->up};
    v3 shift = v3_all(0);
    for (int i = 0; i < (axis < CENTRE ? 1 : 2); i++) {
        shift = v3_add_scaled(shift, directions[i],
                              held->length * travel_along(self, at->own.origin, directions[i]));
    }
    const v3 local = transform_to_local(&at->space, v3_add(at->space.origin, shift));
    const float step = (float)round_up_for_axis(held->length / at->scale / 150);
    return v3_add(position, rounded(v3_scale(local, 1 / at->scale), step));
}

static v3 turned(const window *self, v3 value, int axis, float turns) {
    const handle_grip *held = &self->held.handle;
    const gizmo *at = &held->at;
    const v3 grabbed =
        v3_add_scaled(at->own.origin, on_ring(&at->space, axis, turns), held->length);
    const float radians = travel_along(self, grabbed, on_ring(&at->space, axis, turns + 0.25f));
    const soot_quat turn = quat_from_turn(v3_along(axis, roundf(radians * 180 / PI) * PI / 180));
    if (words_equal(at->keys[TOOL_TURN], "rotation")) {
        return rounded(degrees_from_quat(quat_multiply(turn, quat_from_degrees(value))), 0.1f);
    }
    const transform frame = transform_from_pose((soot_pose){.rotation = turn});
    return rounded(transform_direction(&frame, v3_unit(value)), 0.001f);
}

// What has no size yet starts from the handle's.
static void resize(const window *self, const soot_param *param, curve *keys, int axis) {
    const handle_grip *held = &self->held.handle;
    const soot_view *view = &held->picture.view;
    const v3 direction = axis < CENTRE
                             ? axis_of(&held->at.own, axis)
                             : v3_unit(v3_add(v3_cross(view->forward, view->up), view->up));
    const float factor = maxf(1 + travel_along(self, held->at.own.origin, direction), 0.02f);
    const int channels = param_channel_count(param);
    const bool is_unset = keys_size(keys, param) == 0;
    for (int i = 0; i < keys->count * channels; i++) {
        const value_part part = {i % channels, i / channels};
        const float size = keys->value[part.key].channel[part.channel];
        const bool is_own = channels == 1 || axis == part.channel;
        const float start = is_unset || (is_own && size == 0 && channels > 1)
                                ? held->length / held->at.scale
                                : size;
        if (is_own || axis == CENTRE) {
            const float step = (float)round_up_for_axis(maxf(start, 1e-9f) / 50);
            keys_set(keys, param, part, roundf(start * factor / step) * step);
        }
    }
}

static void point_at_handle(window *self, const hot_spot *spot, pointer at) {
    const scene *current = window_scene(self);
    const int item = outline_find(&self->tree, self->list.subject), axis = spot->argument;
    handle_grip *held = &self->held.handle;
    gizmo now;
    if (item <= 0 || !gizmo_of(current, &self->tree.items[item], &now)) {
        return;
    }
    const handle_tool tool = tool_for(self, &now);
    const int index = param_sibling(current, now.param, now.keys[tool]);
    soot_param param;
    scene_describe_param(current, index, &param);

    if (at.phase == POINTER_PRESS) {
        *held = (handle_grip){.at = now,
                              .picture = self->picture,
                              .start = param_keys(&param),
                              .length = handle_length(self, &now),
                              .mouse = {self->paint.mouse[0], self->paint.mouse[1]}};
    } else if (at.phase == POINTER_CLICK) {
        picking_select(self, self->paint.mouse[0], self->paint.mouse[1]);
    } else if (at.phase == POINTER_DRAG) {
        curve keys = held->start;
        const float *start = held->start.value[0].channel;
        const v3 value = {start[0], start[1], start[2]};
        if (tool == TOOL_SIZE) {
            resize(self, &param, &keys, axis);
        } else {
            const v3 next = tool == TOOL_MOVE
                                ? moved(self, value, axis)
                                : turned(self, value, axis, (float)spot->part / GRIPS_AROUND_RING);
            keys.value[0] = (color){{next.x, next.y, next.z}};
        }
        char text[SOOT_VALUE_MAX];
        const float *numbers = keys.value[0].channel;
        param_write_keys(&param, &keys, text);
        if (tool != TOOL_SIZE) {
            snprintf(text, sizeof text, "%.6g %.6g %.6g", (double)numbers[0], (double)numbers[1],
                     (double)numbers[2]);
        }
        window_set(self, current->params[index].path, text);
        window_show_param(self, index);
    }
}

// False if the point is out of the picture.
static bool add_grip(window *self, v3 point, int axis, int part, float pixel[2]) {
    const float reach = ui_size(&self->paint, GRIP_REACH);
    if (view_project(&self->picture, point, pixel) <= 0 ||
        !rect_holds(view_area(&self->picture), pixel[0], pixel[1])) {
        return false;
    }
    ui_spot(&self->paint,
            (hot_spot){.area = {pixel[0] - reach, pixel[1] - reach, 2 * reach, 2 * reach},
                       .point = point_at_handle,
                       .argument = axis,
                       .part = part});
    return true;
}

static void draw_knob(window *self, v3 point, int axis, bool is_square) {
    ui *paint = &self->paint;
    float pixel[2];
    if (!add_grip(self, point, axis, 0, pixel)) {
        return;
    }
    const float half = ui_size(paint, axis < CENTRE ? 0.55f : 0.3f);
    const rect area = {roundf(pixel[0]) - half, roundf(pixel[1]) - half, 2 * half, 2 * half};
    overlay_rounded_box(paint->sheet, area.x, area.y, area.width, area.height, is_square ? 1 : half,
                        axis_colors[axis]);
    if (axis < CENTRE) {
        ui_text(paint, area, SMALL_CENTRED(UI_PANEL), "%c", 'x' + axis);
    }
}

// The axis that points most nearly at the eye comes first, so that the others lie over it.
static void draw_tool(window *self, sketch pen, const gizmo *at) {
    const handle_tool tool = tool_for(self, at);
    const transform *frame = tool == TOOL_SIZE ? &at->own : &at->space;
    const v3 centre = at->own.origin;
    const float length = handle_length(self, at);
    const v3 ahead = transform_to_local(frame, v3_add(frame->origin, pen.picture->view.forward));
    const v3 sizes = v3_mul(ahead, ahead);
    const int first = sizes.x == v3_largest(sizes) ? 0 : sizes.y == v3_largest(sizes) ? 1 : 2;
    float pixel[2];
    pen.width *= 1.6f;
    for (int i = 0; i < 3; i++) {
        const int axis = tool == TOOL_TURN ? (first + 1 + i) % 3 : (first + i) % 3;
        const v3 tip = v3_add_scaled(centre, axis_of(frame, axis), length);
        pen.rgba = axis_colors[axis];
        if (tool == TOOL_TURN) {
            sketch_circle(&pen, centre, axis_of(frame, axis), length);
            for (int part = 0; part < GRIPS_AROUND_RING; part++) {
                const v3 out = on_ring(frame, axis, (float)part / GRIPS_AROUND_RING);
                add_grip(self, v3_add_scaled(centre, out, length), axis, part, pixel);
            }
            continue;
        }
        sketch_line(&pen, centre, tip);
        for (int part = 2; part < GRIPS_ALONG_ARROW; part++) {
            add_grip(self, v3_lerp(centre, tip, (float)part / GRIPS_ALONG_ARROW), axis, 0, pixel);
        }
        draw_knob(self, tip, axis, tool == TOOL_SIZE);
    }
    if (tool != TOOL_TURN) {
        draw_knob(self, centre, CENTRE, tool == TOOL_SIZE);
    }
}

void handles_draw(window *self) {
    ui *paint = &self->paint;
    const scene *current = window_scene(self);
    const outline *tree = &self->tree;
    gizmo at;
    for (const outline_item *each = tree->items; each < tree->items + tree->count; each++) {
        float pixel[2];
        if (each->line >= 0 && words_find("lamp|force|probe", each->kind) >= 0 &&
            gizmo_of(current, each, &at) &&
            view_project(&self->picture, at.own.origin, pixel) > 0 &&
            rect_holds(view_area(&self->picture), pixel[0], pixel[1])) {
            ui_dot(paint, pixel[0], pixel[1], 0.4f * paint->unit, faded(UI_PANEL, 0xc0));
            ui_dot(paint, pixel[0], pixel[1], 0.26f * paint->unit,
                   words_equal(each->kind, "lamp") ? 0xffe9a8ffU : UI_BLUE);
        }
    }

    const int item = outline_find(tree, self->list.subject);
    if (item > 0 && gizmo_of(current, &tree->items[item], &at)) {
        const sketch pen = sketch_over(paint, &self->picture, faded(UI_BRIGHT, 0xa0));
        shapes_draw(pen, &tree->items[item]);
        if (handle_length(self, &at) > 0) {
            draw_tool(self, pen, &at);
        }
    }
}
