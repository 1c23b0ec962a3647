// The host's matrices, taken apart. Positions in the renderer are measured from the eye, which
// keeps them precise far from the origin.
//
// Sorting, culling and shading think in perspective. So a parallel view gets an eye that is too far
// off for that to show, and a matrix that gives that distance for w.
#ifndef RENDER_LENS_H
#define RENDER_LENS_H

#include "base/error.h"
#include "base/maths.h"
#include "sootlight_render.h"

// How the host's clip space differs from OpenGL's usual one, which is the one that `lens` has.
typedef struct clip_convention {
    bool depth_from_zero, y_runs_down;
} clip_convention;

typedef struct lens {
    v3 eye, eye_for_host; // In the world, and in the host's space.
    v3 right, up, forward;
    bool is_parallel, is_reversed;
    float to_clip[16];
    float near_plane;
    float tan_half_fov[2]; // Wide enough for the whole of an off-centre view.
    float tan_half_height; // Sets the size of a pixel.

    // At a depth of z, the point under (x, y) in clip space is at (start + z slope) to the right
    // and up. Each is the factors of x and y, and then the constants.
    float start[4], slope[4];

    // A value d in the depth buffer stands for a depth of ([0] + [1] d) / ([2] + [3] d).
    float depth_from_buffer[4];
} lens;

bool lens_from_matrices(lens *made, const soot_draw_def *def, clip_convention host, error *problem);

// From 0 to 1 along one axis of the viewport, for a point that is `across` to the right or up.
static inline float lens_place(const lens *camera, int axis, float across, float depth) {
    return 0.5f + 0.5f * (across - camera->start[2 + axis] - depth * camera->slope[2 + axis]) /
                      (camera->start[axis] + depth * camera->slope[axis]);
}

// Makes a matrix that takes points from one origin take them from another, at `offset` from that.
void matrix_move_origin(float matrix[16], v3 offset);

#endif
