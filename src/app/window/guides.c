// Shows what cannot be seen: the air's motion, the emitters and the colliders.
#include "app/window/panel.h"
#include "app/window/sketch.h"
#include "param/words.h"

#define ARROW_SPACING 2.1f // Units
#define WARM_KELVIN 150.0f // Air this much warmer than its surroundings is drawn fully orange.

enum {
    PLANE_LINES = 8 // On each side of the middle.
};

static const transform world_axes = {.x = {1, 0, 0}, .y = {0, 1, 0}, .z = {0, 0, 1}};

// Of the section that holds the parameter `index`. It is empty if there is no such key.
static soot_param read_key(const scene *current, int index, const char *key) {
    soot_param param = {.type = SOOT_TEXT, .choices = ""};
    const int found = param_sibling(current, index, key);
    if (found >= 0) {
        scene_describe_param(current, found, &param);
    }
    return param;
}

static v3 read_numbers(const scene *current, int index, const char *key) {
    const soot_param param = read_key(current, index, key);
    const color numbers = param_keys(&param).value[0];
    return (v3){numbers.channel[0], numbers.channel[1], numbers.channel[2]};
}

static void sketch_emitter(const sketch *pen, const scene *current, int index, float scale) {
    const soot_param shape = read_key(current, index, "shape");
    const v3 centre = read_numbers(current, index, "position");
    const v3 direction = v3_unit(read_numbers(current, index, "direction"));
    const float radius = read_numbers(current, index, "radius").x;

    if (words_equal(shape.value, "box")) {
        sketch_box(pen, centre, read_numbers(current, index, "extent"));
    } else if (words_equal(shape.value, "disc")) {
        sketch_circle(pen, centre, direction, radius);
    } else {
        for (int axis = 0; axis < 3; axis++) {
            sketch_circle(pen, centre, v3_along(axis, 1),
                          words_equal(shape.value, "sphere") ? radius : 0.08f * scale);
        }
    }

    // The launch cone.
    const float spread = read_numbers(current, index, "spread").x / 360;
    if (words_equal(read_key(current, index, "speed").value, "0") || spread > 0.49f) {
        return;
    }
    transform cone = transform_around(direction);
    cone.origin = centre;
    const float along = scale * cos_turns(spread), out = scale * sin_turns(spread);
    sketch_arrow(pen, centre, v3_add_scaled(centre, direction, 1.3f * scale));
    sketch_circle(pen, v3_add_scaled(centre, direction, along), direction, out);
    for (int i = 0; i < 4; i++) {
        const float turns = (float)i / 4;
        sketch_line(
            pen, centre,
            transform_point(&cone, (v3){out * cos_turns(turns), along, out * sin_turns(turns)}));
    }
}

// The selected layer stands out. Layers that others emit have no place of their own.
static void draw_emitters(const window *self, sketch pen) {
    const scene *current = pen.picture->scene;
    const float scale = 0.25f * pen.picture->subject_distance * pen.picture->view.tan_half_fov[1];
    const int selected = param_list_selected(&self->list);
    int labels = 0;
    for (int i = 0; current->params[i].place; i++) {
        if (!param_starts_section(current, i)) {
            continue;
        }
        soot_param first;
        scene_describe_param(current, i, &first);
        const bool is_gas = words_equal(first.kind, "gas");
        if (!is_gas && !words_equal(read_key(current, i, "parent").value, "none")) {
            continue;
        }

        const bool is_selected = selected >= i && selected < current->param_count &&
                                 param_sibling(current, selected, first.key) == i;
        pen.frame = node_transform(current->params[i].place, scene_info(current).moment);
        pen.rgba = is_selected ? UI_BRIGHT : faded(UI_GREEN, 0xd0);
        if (is_gas) {
            sketch_box(&pen, read_numbers(current, i, "position"),
                       read_numbers(current, i, "extent"));
        } else {
            sketch_emitter(&pen, current, i, scale);
        }

        // In a column below the effect's origin, since its emitters tend to lie close together.
        sketch_label(&pen, v3_all(0), labels++, first.section);
    }
}

// A plane has no end, so a grid is drawn under what the camera looks at.
static void sketch_plane(const sketch *pen) {
    const soot_view *view = &pen->picture->view;
    const float distance = maxf(pen->picture->subject_distance, 1e-3f);
    const float step = exp2f(roundf(log2f(distance / PLANE_LINES))), reach = PLANE_LINES * step;
    const v3 under =
        transform_to_local(&pen->frame, v3_add_scaled(view->eye, view->forward, distance));
    const float x = roundf(under.x / step) * step, z = roundf(under.z / step) * step;
    for (int i = -PLANE_LINES; i <= PLANE_LINES; i++) {
        const float offset = (float)i * step;
        sketch_line(pen, (v3){x + offset, 0, z - reach}, (v3){x + offset, 0, z + reach});
        sketch_line(pen, (v3){x - reach, 0, z + offset}, (v3){x + reach, 0, z + offset});
    }
}

// A sphere is a capsule of no length.
static void sketch_capsule(const sketch *pen, float radius, float length) {
    for (int end = -1; end <= (length > 0 ? 1 : -1); end += 2) {
        for (int axis = 0; axis < 3; axis++) {
            sketch_circle(pen, (v3){0, (float)end * length / 2, 0}, v3_along(axis, 1), radius);
        }
    }
    for (int side = 0; side < 4; side++) {
        const float x = radius * cos_turns((float)side / 4),
                    z = radius * sin_turns((float)side / 4);
        sketch_line(pen, (v3){x, -length / 2, z}, (v3){x, length / 2, z});
    }
}

static void draw_colliders(sketch pen) {
    const scene *current = pen.picture->scene;
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        const object_params *params = each->source->values;
        if (!node_is(each, &object_table) || !params->collide) {
            continue;
        }
        pen.frame = node_transform(each, scene_info(current).moment);
        pen.rgba = faded(UI_VIOLET, params->shape == SOOT_PLANE ? 0x70 : 0xd0);
        if (params->shape == SOOT_PLANE) {
            sketch_plane(&pen);
        } else if (params->shape == SOOT_BOX) {
            sketch_box(&pen, v3_all(0), v3_scale(params->extent, params->scale));
        } else if (params->shape == SOOT_MESH) {
            sketch_model(&pen, &each->shape);
        } else {
            sketch_capsule(&pen, params->radius * params->scale,
                           params->shape == SOOT_CAPSULE ? params->extent.y * params->scale : 0);
        }
    }
}

// That of the effect which disturbs it most.
static soot_air air_at(const scene *current, const soot_world_info *info, v3 point) {
    soot_air most = {.velocity = info->wind, .temperature = info->temperature};
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        soot_air air = {.size = sizeof air};
        if (each->effect_path && soot_get_air(current->world, each->id, point, &air) == SOOT_OK &&
            v3_length(v3_sub(air.velocity, info->wind)) >
                v3_length(v3_sub(most.velocity, info->wind))) {
            most = air;
        }
    }
    return most;
}

// A power of two, so that the scale seldom changes.
static float full_arrow_speed(const window *self) {
    return exp2f(ceilf(log2f(maxf(self->fastest_air, 2))));
}

static uint32_t air_color(float warming) {
    const float share = clampf(warming / WARM_KELVIN, 0, 1);
    return ui_pack_color((color){{lerp(0.55f, 1, share), lerp(0.82f, 0.62f, share),
                                  lerp(1, 0.25f, share), lerp(0.75f, 1, share)}});
}

// On the plane that faces the camera through the point that it looks at. An arrow's length goes
// with the root of the speed, so that a breeze shows beside a plume.
static void draw_air(window *self, sketch pen) {
    const shot *picture = pen.picture;
    const soot_view *view = &picture->view;
    const soot_world_info info = scene_info(picture->scene);
    const float pixels = ARROW_SPACING * pen.paint->unit;
    const float step =
        2 * picture->subject_distance * view->tan_half_fov[1] * pixels / (float)picture->height;
    const int across = (int)((float)picture->width / pixels / 2);
    const int up = (int)((float)picture->height / pixels / 2);
    const v3 centre = v3_add_scaled(view->eye, view->forward, picture->subject_distance);
    const v3 right = v3_cross(view->forward, view->up);

    for (int row = -up; row <= up; row++) {
        for (int column = -across; column <= across; column++) {
            const v3 point = v3_add_scaled(v3_add_scaled(centre, right, (float)column * step),
                                           view->up, (float)row * step);
            const soot_air air = air_at(picture->scene, &info, point);
            const float speed = v3_length(air.velocity);
            const float length = 1.2f * step * sqrtf(minf(speed / full_arrow_speed(self), 1));
            const v3 half = v3_scale(v3_unit(air.velocity), length / 2);
            self->fastest_air = maxf(self->fastest_air, speed);
            pen.rgba = air_color(air.temperature - info.temperature);
            sketch_arrow(&pen, v3_sub(point, half), v3_add(point, half));
        }
    }
}

void guides_draw(window *self, const shot *picture) {
    const sketch pen = {.paint = &self->paint,
                        .picture = picture,
                        .frame = world_axes,
                        .width = 0.09f * self->paint.unit};
    if (self->shown & SHOW_COLLIDERS) {
        draw_colliders(pen);
    }
    if (self->shown & SHOW_AIR) {
        draw_air(self, pen);
    }
    if (self->shown & SHOW_EMITTERS) {
        draw_emitters(self, pen);
    }
}

static rect take_legend(ui *paint, rect *room) {
    rect card = rect_take_top(room, ui_size(paint, 3.4f));
    rect_take_top(room, ui_size(paint, CARD_GAP));
    return ui_card(paint, rect_take_right(&card, ui_size(paint, CHART_WIDTH)));
}

void guides_draw_legends(window *self, rect *room) {
    ui *paint = &self->paint;
    if (self->shown & SHOW_AIR) {
        rect inside = take_legend(paint, room);
        ui_text(paint, rect_take_top(&inside, inside.height / 2), SMALL(UI_BLUE),
                "Wind %.1f m/s" UI_DOT "warm air is orange",
                (double)v3_length(scene_info(window_scene(self)).wind));
        ui_text(paint, inside, SMALL(UI_DIM), "A full arrow is %g m/s",
                (double)full_arrow_speed(self));
    }
    if (self->shown & SHOW_OVERDRAW) {
        rect inside = take_legend(paint, room);
        ui_text(paint, rect_take_top(&inside, inside.height / 2), SMALL(UI_DIM),
                "Sprites over each pixel");
        const float width = floorf(inside.width / OVERDRAW_COLOR_COUNT);
        for (int i = 0; i < OVERDRAW_COLOR_COUNT; i++) {
            const rect cell = rect_take_left(&inside, width);
            overlay_box(paint->sheet, cell.x, cell.y, cell.width, cell.height, overdraw_colors[i]);
            ui_text(paint, cell,
                    SMALL_CENTRED(2 * i < OVERDRAW_COLOR_COUNT - 1 ? UI_BRIGHT : UI_CARD), "%d",
                    1 << i);
        }
    }
}
