#include "app/window/guides/sketch.h"

#define NEAREST 0.01f // m

enum {
    CIRCLE_SEGMENTS = 40,
    CONTOURS = 7, // Along each axis.
    MOST_TRIANGLES_AS_EDGES = 300,
    MOST_TRIANGLES_AS_CONTOURS = 300000
};

// Scaled so that the picture's edges are where x or y is as large as z.
static v3 as_seen(const shot *picture, v3 point) {
    const soot_view *view = &picture->view;
    const v3 offset = v3_sub(point, view->eye);
    return (v3){v3_dot(offset, v3_cross(view->forward, view->up)) / view->tan_half_fov[0],
                v3_dot(offset, view->up) / view->tan_half_fov[1], v3_dot(offset, view->forward)};
}

static void to_pixel(const shot *picture, v3 seen, float *x, float *y) {
    *x = (float)picture->left + 0.5f * (1 + seen.x / seen.z) * (float)picture->width;
    *y = (float)picture->top + 0.5f * (1 - seen.y / seen.z) * (float)picture->height;
}

float view_project(const shot *picture, v3 point, float pixel[2]) {
    const v3 seen = as_seen(picture, point);
    to_pixel(picture, (v3){seen.x, seen.y, maxf(seen.z, NEAREST)}, &pixel[0], &pixel[1]);
    return seen.z;
}

v3 view_ray(const shot *picture, float x, float y) {
    const soot_view *view = &picture->view;
    const float across = 2 * (x - (float)picture->left) / (float)picture->width - 1;
    const float up = 1 - 2 * (y - (float)picture->top) / (float)picture->height;
    const v3 right = v3_cross(view->forward, view->up);
    return v3_unit(
        v3_add_scaled(v3_add_scaled(view->forward, right, across * view->tan_half_fov[0]), view->up,
                      up * view->tan_half_fov[1]));
}

static float inside_edge(v3 seen, int edge) {
    const float distances[] = {seen.z - NEAREST, seen.z - seen.x, seen.z + seen.x, seen.z - seen.y,
                               seen.z + seen.y};
    return distances[edge];
}

// Cuts a line to what is in view, and gives its ends in pixels. False if nothing is left.
static bool project(const sketch *pen, v3 from, v3 to, float x[2], float y[2]) {
    v3 ends[2] = {as_seen(pen->picture, transform_point(&pen->frame, from)),
                  as_seen(pen->picture, transform_point(&pen->frame, to))};
    for (int edge = 0; edge < 5; edge++) {
        const float first = inside_edge(ends[0], edge), second = inside_edge(ends[1], edge);
        if (first < 0 && second < 0) {
            return false;
        }
        if (first < 0 || second < 0) {
            ends[second < 0] = v3_lerp(ends[0], ends[1], first / (first - second));
        }
    }

    for (int i = 0; i < 2; i++) {
        to_pixel(pen->picture, ends[i], &x[i], &y[i]);
    }
    return true;
}

void sketch_line(const sketch *pen, v3 from, v3 to) {
    float x[2], y[2];
    if (project(pen, from, to, x, y)) {
        overlay_line(pen->paint->sheet, x[0], y[0], x[1], y[1], pen->width, pen->rgba);
    }
}

void sketch_arrow(const sketch *pen, v3 from, v3 to) {
    float x[2], y[2];
    if (!project(pen, from, to, x, y)) {
        return;
    }
    overlay *sheet = pen->paint->sheet;
    overlay_line(sheet, x[0], y[0], x[1], y[1], pen->width, pen->rgba);

    const float length = hypotf(x[1] - x[0], y[1] - y[0]);
    const float share = minf(0.4f, 4.5f * pen->width / maxf(length, 1e-3f));
    const float back_x = share * (x[0] - x[1]), back_y = share * (y[0] - y[1]);
    for (int side = -1; side <= 1; side += 2) {
        overlay_line(sheet, x[1], y[1], x[1] + back_x + 0.55f * (float)side * back_y,
                     y[1] + back_y - 0.55f * (float)side * back_x, pen->width, pen->rgba);
    }
}

void sketch_circle(const sketch *pen, v3 centre, v3 axis, float radius) {
    transform plane = transform_around(v3_unit(axis));
    plane.origin = centre;
    v3 last = centre;
    for (int i = 0; i <= CIRCLE_SEGMENTS; i++) {
        const float turns = (float)i / CIRCLE_SEGMENTS;
        const v3 next =
            transform_point(&plane, (v3){radius * cos_turns(turns), 0, radius * sin_turns(turns)});
        if (i > 0) {
            sketch_line(pen, last, next);
        }
        last = next;
    }
}

void sketch_box(const sketch *pen, v3 centre, v3 extent) {
    for (int corner = 0; corner < 8; corner++) {
        const v3 side = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f,
                         corner & 4 ? 0.5f : -0.5f};
        const v3 start = v3_add(centre, v3_mul(side, extent));
        for (int axis = 0; axis < 3; axis++) {
            if (v3_axis(side, axis) < 0) {
                sketch_line(pen, start, v3_add(start, v3_along(axis, v3_axis(extent, axis))));
            }
        }
    }
}

void sketch_label(const sketch *pen, v3 point, int line, const char *text) {
    float x[2], y[2];
    if (!project(pen, point, point, x, y)) {
        return;
    }
    ui *paint = pen->paint;
    const float height = ui_size(paint, 1.2f);
    const rect tag = {roundf(x[0] + 0.5f * paint->unit),
                      roundf(y[0] + ((float)line + 0.3f) * (height + 1)),
                      ui_text_width(paint, TEXT_SMALL, text) + ui_size(paint, 0.6f), height};
    ui_box(paint, tag, faded(UI_CARD, 0xc8));
    ui_text(paint, tag, SMALL_CENTRED(faded(pen->rgba, 0xff)), "%s", text);
}

// Where the triangle crosses the planes that divide the box evenly along an axis.
static void sketch_contours(const sketch *pen, const v3 corners[3], bounds box, int axis) {
    const float low = v3_axis(box.low, axis), span = v3_axis(box.high, axis) - low;
    float levels[3];
    for (int i = 0; i < 3; i++) {
        levels[i] = (v3_axis(corners[i], axis) - low) / maxf(span, 1e-9f) * CONTOURS + 0.5f;
    }

    const int first = (int)minf(levels[0], minf(levels[1], levels[2])) + 1;
    const int last = (int)maxf(levels[0], maxf(levels[1], levels[2]));
    for (int plane = first; plane <= last; plane++) {
        v3 crossings[3];
        int count = 0;
        for (int i = 0; i < 3; i++) {
            const float from = levels[i] - (float)plane, to = levels[(i + 1) % 3] - (float)plane;
            if ((from < 0) != (to < 0)) {
                crossings[count++] = v3_lerp(corners[i], corners[(i + 1) % 3], from / (from - to));
            }
        }
        if (count == 2) {
            sketch_line(pen, crossings[0], crossings[1]);
        }
    }
}

void sketch_model(const sketch *pen, const model *shape) {
    const uint32_t triangles = shape->index_count / 3;
    if (triangles > MOST_TRIANGLES_AS_CONTOURS) {
        sketch_box(pen, v3_lerp(shape->box.low, shape->box.high, 0.5f),
                   v3_sub(shape->box.high, shape->box.low));
        return;
    }

    for (size_t triangle = 0; triangle < triangles; triangle++) {
        v3 corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = shape->vertices[shape->indices[3 * triangle + i]].position;
        }
        for (int i = 0; i < 3; i++) {
            if (triangles <= MOST_TRIANGLES_AS_EDGES) {
                sketch_line(pen, corners[i], corners[(i + 1) % 3]);
            } else {
                sketch_contours(pen, corners, shape->box, i);
            }
        }
    }
}
