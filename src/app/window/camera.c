#include "app/window/camera.h"

#define STEEPEST 1.5f      // Radians above or below level.
#define WALKING_SPEED 1.6f // m/s
#define ZOOM_PER_NOTCH 0.88f

void camera_turn(camera_params *camera, float sideways, float upward) {
    const v3 look = v3_sub(camera->target, camera->position);
    const float heading = atan2f(look.x, -look.z) + sideways;
    const float pitch = clampf(asinf(clampf(v3_unit(look).y, -1, 1)) + upward, -STEEPEST, STEEPEST);
    const v3 turned =
        v3_scale((v3){sinf(heading) * cosf(pitch), sinf(pitch), -cosf(heading) * cosf(pitch)},
                 v3_length(look));
    if (camera->walk) {
        camera->target = v3_add(camera->position, turned);
    } else {
        camera->position = v3_sub(camera->target, turned);
    }
}

void camera_zoom(camera_params *camera, float notches) {
    const float factor = powf(ZOOM_PER_NOTCH, notches);
    if (camera->walk) {
        camera->fov = clampf(camera->fov * factor, 10, 110);
        return;
    }
    const v3 back = v3_sub(camera->position, camera->target);
    camera->position =
        v3_add_scaled(camera->target, v3_unit(back), clampf(v3_length(back) * factor, 0.02f, 1e4f));
}

void camera_walk(camera_params *camera, v3 steps) {
    const v3 look = v3_sub(camera->target, camera->position);
    const float heading = atan2f(look.x, -look.z);
    const transform level = {.x = {cosf(heading), 0, sinf(heading)},
                             .y = {0, 1, 0},
                             .z = {sinf(heading), 0, -cosf(heading)}};

    // An orbiting camera moves at a pace that suits what it looks at.
    const v3 move = v3_scale(transform_direction(&level, steps),
                             camera->walk ? WALKING_SPEED : 0.5f * v3_length(look));
    camera->position = v3_add(camera->position, move);
    camera->target = v3_add(camera->target, move);
}
