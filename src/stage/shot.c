// Aiming a shot, and preparing its frame.
#include "stage/renderer.h"
#include "system/process.h"

#include <stdlib.h>

static soot_view view_from(const scene *current, const camera_params *camera, const shot *picture) {
    const v3 toward = v3_sub(camera->target, camera->position);
    const v3 forward = v3_is_zero(toward) ? (v3){0, 0, -1} : v3_unit(toward);
    const v3 right =
        fabsf(forward.y) < 0.99999f ? v3_unit(v3_cross(forward, (v3){0, 1, 0})) : (v3){1, 0, 0};
    const float tangent = tanf(camera->fov * PI / 360);
    return (soot_view){
        .size = sizeof(soot_view),
        .eye = camera->position,
        .forward = forward,
        .up = v3_cross(right, forward),
        .tan_half_fov = {tangent * (float)picture->width / (float)picture->height, tangent},
        .sun = current->stage->sun,
        .economy = shot_economy(picture),
    };
}

void shot_aim(shot *picture, const scene *from, const camera_params *camera) {
    const camera_params now = scene_camera_now(from, camera);
    picture->view = view_from(from, &now, picture);
    picture->subject_distance = v3_length(v3_sub(now.target, now.position));
}

static soot_result prepare(shot *picture, const frame_room *room) {
    return soot_prepare(picture->scene->world, &picture->view, room->buffer, room->bytes,
                        &picture->frame);
}

// The buffer is nearly always large enough already, and measuring takes a pass over the effects.
bool shot_prepare(shot *picture, const scene *from, frame_room *room, error *problem) {
    picture->scene = from;
    picture->frame.size = sizeof picture->frame;
    soot_result result = prepare(picture, room);
    if (result == SOOT_BAD_ARGUMENT) {
        const size_t needed = soot_frame_bytes(from->world, &picture->view);
        free(room->buffer);
        room->buffer = system_allocate_large(needed + needed / 4);
        room->bytes = room->buffer ? needed + needed / 4 : 0;
        result = room->buffer ? prepare(picture, room) : SOOT_NO_MEMORY;
    }
    return result == SOOT_OK ||
           fail(problem, result, "cannot draw %s: %s", from->name, soot_result_text(result));
}
