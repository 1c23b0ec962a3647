#include "render/lens.h"

#include <string.h>

#define PARALLEL_EYE_DISTANCE 60.0 // In half widths of the view.

// The projection's entries that can be other than 0, for a point at (x, y, z) along the right, up
// and forward axes. Clip space is (scale x + lean z + shift) for the first two, and the same with
// no scale for its z and w.
typedef struct frustum {
    double scale[2], lean[4], shift[4];
} frustum;

static frustum read_frustum(const float projection[16], const double zoom[3],
                            clip_convention host) {
    frustum read = {.scale = {projection[0] * zoom[0], projection[5] * zoom[1]}};
    for (int row = 0; row < 4; row++) {
        read.lean[row] = projection[8 + row] * zoom[2];
        read.shift[row] = projection[12 + row];
    }
    if (host.depth_from_zero) {
        read.lean[2] = 2 * read.lean[2] - read.lean[3];
        read.shift[2] = 2 * read.shift[2] - read.shift[3];
    }
    if (host.y_runs_down) {
        read.scale[1] *= -1;
        read.lean[1] *= -1;
        read.shift[1] *= -1;
    }
    return read;
}

// Returns the axes, and leaves in `zoom` how much the matrix stretches each.
static transform read_view(const float view[16], double zoom[3]) {
    v3 axes[3], eye = v3_all(0);
    for (int row = 0; row < 3; row++) {
        const v3 axis = {view[row], view[4 + row], view[8 + row]};
        zoom[row] = v3_length(axis);
        axes[row] = v3_unit(axis);
        eye = v3_add_scaled(eye, axes[row], (float)(-view[12 + row] / zoom[row]));
    }
    return (transform){.x = axes[0], .y = axes[1], .z = axes[2], .origin = eye};
}

static void step_back(lens *made, frustum *shape) {
    const double half[2] = {fabs(shape->shift[3] / shape->scale[0]),
                            fabs(shape->shift[3] / shape->scale[1])};
    const double distance = PARALLEL_EYE_DISTANCE * fmax(half[0], half[1]),
                 gain = distance / shape->shift[3];
    const v3 across[2] = {made->right, made->up};
    made->eye_for_host = v3_add_scaled(made->eye_for_host, made->forward, (float)-distance);
    for (int axis = 0; axis < 2; axis++) {
        made->eye_for_host = v3_add_scaled(made->eye_for_host, across[axis],
                                           (float)(-shape->shift[axis] / shape->scale[axis]));
        made->tan_half_fov[axis] = (float)(half[axis] / distance);
        shape->shift[axis] = 0;
        shape->scale[axis] *= gain;
    }
    for (int row = 0; row < 4; row++) {
        shape->shift[row] = (shape->shift[row] - shape->lean[row] * distance) * gain;
        shape->lean[row] *= gain;
    }
    made->tan_half_height = made->tan_half_fov[1];
}

static void write_matrix(lens *made, const frustum *shape) {
    const v3 across[4] = {v3_scale(made->right, (float)shape->scale[0]),
                          v3_scale(made->up, (float)shape->scale[1])};
    for (int row = 0; row < 4; row++) {
        const v3 factors = v3_add_scaled(across[row], made->forward, (float)shape->lean[row]);
        for (int column = 0; column < 4; column++) {
            made->to_clip[4 * column + row] =
                column < 3 ? v3_axis(factors, column) : (float)shape->shift[row];
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        made->start[axis] = (float)(shape->shift[3] / shape->scale[axis]);
        made->start[2 + axis] = (float)(-shape->shift[axis] / shape->scale[axis]);
        made->slope[axis] = (float)(shape->lean[3] / shape->scale[axis]);
        made->slope[2 + axis] = (float)(-shape->lean[axis] / shape->scale[axis]);
    }
    const double depth[4] = {shape->shift[2] + shape->shift[3], -2 * shape->shift[3],
                             -shape->lean[3] - shape->lean[2], 2 * shape->lean[3]};
    for (int i = 0; i < 4; i++) {
        made->depth_from_buffer[i] = (float)depth[i];
    }
    const double nearest = made->is_reversed;
    made->near_plane = (float)((depth[0] + depth[1] * nearest) / (depth[2] + depth[3] * nearest));
}

bool lens_from_matrices(lens *made, const soot_draw_def *def, clip_convention host,
                        error *problem) {
    double zoom[3];
    transform axes = read_view(def->view, zoom);
    const bool is_parallel = def->projection[11] == 0;

    // A 2D game's y runs down the screen: its view is a mirror, and its projection mirrors it back.
    if (v3_dot(v3_cross(axes.x, axes.y), axes.z) < 0 && def->projection[5] < 0) {
        axes.y = v3_scale(axes.y, -1);
        zoom[1] *= -1;
    }
    const float ahead = is_parallel ? def->projection[10] * (def->reversed_depth ? -1.0f : 1.0f)
                                    : def->projection[11];
    zoom[2] *= ahead > 0 ? 1 : -1;
    *made = (lens){.eye_for_host = axes.origin,
                   .right = axes.x,
                   .up = axes.y,
                   .forward = v3_scale(axes.z, ahead > 0 ? 1.0f : -1.0f),
                   .is_parallel = is_parallel};

    frustum shape = read_frustum(def->projection, zoom, host);
    if (is_parallel) {
        step_back(made, &shape);
    } else {
        for (int axis = 0; axis < 2; axis++) {
            made->tan_half_fov[axis] =
                (float)((shape.lean[3] + fabs(shape.lean[axis])) / fabs(shape.scale[axis]));
        }
        made->tan_half_height = (float)fabs(shape.lean[3] / shape.scale[1]);
    }

    // A host may also have reversed its depths by glDepthRange().
    made->is_reversed = shape.lean[2] * shape.shift[3] < shape.shift[2] * shape.lean[3];
    if (def->reversed_depth && !made->is_reversed) {
        shape.lean[2] *= -1;
        shape.shift[2] *= -1;
        made->is_reversed = true;
    }
    write_matrix(made, &shape);
    made->eye = v3_add(made->eye_for_host, def->origin);

    bool is_sound = v3_is_finite(made->eye) && made->tan_half_height > 0 &&
                    isfinite(made->tan_half_fov[0] + made->tan_half_fov[1]);
    for (int i = 0; i < 16; i++) {
        is_sound = is_sound && isfinite(made->to_clip[i]);
    }
    return is_sound ||
           fail(problem, SOOT_BAD_ARGUMENT, "the view and the projection do not make a camera");
}

void matrix_move_origin(float matrix[16], v3 offset) {
    for (int row = 0; row < 4; row++) {
        matrix[12 + row] += v3_dot((v3){matrix[row], matrix[4 + row], matrix[8 + row]}, offset);
    }
}
