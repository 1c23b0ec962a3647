// Shows what cannot be seen: the air's motion, the emitters and the colliders.
#include "app/window/guides/guides.h"

#include "param/words.h"

#define ARROW_SPACING 2.1f // Units
#define WARM_KELVIN 150.0f // Air this much warmer than its surroundings is drawn fully orange.

enum {
    MOST_COPIES_ASKED = 32 // Of one placement, for each arrow.
};

// The selected layer stands out. The outline is of the edited scene, which a split view's other
// side need not match.
static void draw_emitters(const window *self, sketch pen) {
    outline other = {0};
    const bool is_edited = pen.picture->scene == window_scene(self);
    if (!is_edited) {
        outline_fill(&other, pen.picture->scene);
    }
    const outline *tree = is_edited ? &self->tree : &other;
    const thing selected = window_selected_thing(self);
    int labels = 0;
    for (const outline_item *each = tree->items; each < tree->items + tree->count; each++) {
        gizmo at;
        if (words_find("particles|gas", each->kind) < 0 ||
            !gizmo_of(pen.picture->scene, each, &at)) {
            continue;
        }
        pen.rgba = thing_is(&each->it, &selected) ? UI_BRIGHT : faded(UI_GREEN, 0xd0);
        shapes_draw(pen, each);

        // In a column below the effect's origin, since its emitters tend to lie close together.
        sketch_label(&pen, at.space.origin, labels++, each->it.name);
    }
    outline_free(&other);
}

static void draw_colliders(sketch pen) {
    const scene *current = pen.picture->scene;
    pen.rgba = faded(UI_VIOLET, 0xd0);
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        const object_params *params = each->source->values;
        if (node_is(each, &object_table) && params->collide) {
            shapes_draw_collider(pen, each);
        }
    }
}

// A plane is solid below, so there is no air there.
static bool is_underground(const scene *current, v3 point) {
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        const object_params *params = each->source->values;
        if (node_is(each, &object_table) && params->shape == SOOT_PLANE &&
            (params->collide || params->visible)) {
            const transform frame = transform_from_pose(each->pose);
            if (transform_to_local(&frame, point).y < 0) {
                return true;
            }
        }
    }
    return false;
}

// That of the effect which disturbs it most.
static soot_air air_at(const scene *current, const soot_world_info *info, v3 point) {
    soot_air most = {.velocity = info->wind, .temperature = info->temperature};
    for (const node *each = current->nodes; each < current->nodes + current->node_count; each++) {
        for (int i = 0; i < mini(each->copy_count, MOST_COPIES_ASKED); i++) {
            soot_air air = {.size = sizeof air};
            if (soot_get_air(current->world, each->copies[i], point, &air) == SOOT_OK &&
                v3_length(v3_sub(air.velocity, info->wind)) >
                    v3_length(v3_sub(most.velocity, info->wind))) {
                most = air;
            }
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
            if (is_underground(picture->scene, point)) {
                continue;
            }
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
    const sketch pen = sketch_over(&self->paint, picture, UI_BRIGHT);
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
