// The outlines of emitters, forces, air and objects.
#include "app/window/guides/guides.h"
#include "param/words.h"

enum {
    PLANE_LINES = 8 // On each side of the middle.
};

static void sketch_emitter(const sketch *pen, const scene *current, int index, float scale) {
    const soot_param shape = sibling_read(current, index, "shape");
    const v3 centre = sibling_vector(current, index, "position");
    const v3 direction = v3_unit(sibling_vector(current, index, "direction"));
    const float radius = sibling_vector(current, index, "radius").x;

    if (words_equal(shape.value, "box")) {
        sketch_box(pen, centre, sibling_vector(current, index, "extent"));
    } else if (words_equal(shape.value, "line")) {
        const v3 half = v3_scale(sibling_vector(current, index, "extent"), 0.5f);
        sketch_line(pen, v3_sub(centre, half), v3_add(centre, half));
    } else if (words_equal(shape.value, "disc")) {
        sketch_circle(pen, centre, direction, radius);
    } else {
        for (int axis = 0; axis < 3; axis++) {
            sketch_circle(pen, centre, v3_along(axis, 1),
                          words_equal(shape.value, "sphere") ? radius : 0.08f * scale);
        }
    }

    // The launch cone.
    const float spread = sibling_vector(current, index, "spread").x / 360;
    if (sibling_is(current, index, "speed", "0") || spread > 0.49f) {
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

void shapes_draw_collider(sketch pen, const node *object) {
    const object_params *params = object->source->values;
    pen.frame = node_transform(object, scene_info(pen.picture->scene).moment);
    if (params->shape == SOOT_PLANE) {
        pen.rgba = faded(pen.rgba, 0x70);
        sketch_plane(&pen);
    } else if (params->shape == SOOT_BOX) {
        sketch_box(&pen, v3_all(0), v3_scale(params->extent, params->scale));
    } else if (params->shape == SOOT_MESH) {
        sketch_model(&pen, &object->shape);
    } else {
        sketch_capsule(&pen, params->radius * params->scale,
                       params->shape == SOOT_CAPSULE ? params->extent.y * params->scale : 0);
    }
}

// Of a force or a lamp. A vortex and an orbit are shown by their axis and a ring around it.
static void sketch_reach(const sketch *pen, const scene *current, int index, v3 centre,
                         float scale) {
    const float radius = sibling_number(current, index, "radius");
    for (int axis = 0; radius > 0 && axis < 3; axis++) {
        sketch_circle(pen, centre, v3_along(axis, 1), radius);
    }
    const soot_param kind = sibling_read(current, index, "kind");
    const v3 direction = v3_unit(sibling_vector(current, index, "direction"));
    if (words_find("vortex|push|orbit", kind.value) >= 0) {
        sketch_arrow(pen, centre, v3_add_scaled(centre, direction, 1.3f * scale));
    }
    if (words_find("vortex|orbit", kind.value) >= 0) {
        sketch_circle(pen, centre, direction, 0.5f * scale);
    }
}

void shapes_draw(sketch pen, const outline_item *item) {
    const scene *current = pen.picture->scene;
    gizmo at;
    if (!gizmo_of(current, item, &at)) {
        return;
    }
    const bool is_in_effect = item->it.place[0];
    pen.frame = is_in_effect ? at.space : at.own;
    pen.frame.x = v3_scale(pen.frame.x, at.scale);
    pen.frame.y = v3_scale(pen.frame.y, at.scale);
    pen.frame.z = v3_scale(pen.frame.z, at.scale);
    const v3 centre = is_in_effect ? sibling_vector(current, item->param, "position") : v3_all(0);
    const float scale =
        0.25f * pen.picture->subject_distance * pen.picture->view.tan_half_fov[1] / at.scale;

    if (words_equal(item->kind, "particles")) {
        sketch_emitter(&pen, current, item->param, scale);
    } else if (words_find("gas|air", item->kind) >= 0) {
        sketch_box(&pen, centre, sibling_vector(current, item->param, "extent"));
    } else if (words_find("force|lamp", item->kind) >= 0) {
        sketch_reach(&pen, current, item->param, centre, scale);
    } else if (words_equal(item->kind, "object")) {
        const node *object = scene_find_node(current, item->it.name);
        const bounds box = object->shape.box;
        if (sibling_is(current, item->param, "shape", "mesh")) {
            sketch_box(&pen, v3_lerp(box.low, box.high, 0.5f), v3_sub(box.high, box.low));
        } else {
            shapes_draw_collider(pen, object);
        }
    }
}
