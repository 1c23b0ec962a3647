// How far in front of the eye each particle is, at the moment that a frame shows.
#include "frame/kernels.h"
#include "simd/wide.h"

range KERNEL(find_depths)(const pack_job *job, const soot_view *view, float *depths) {
    float *column[AGE];
    memcpy(column, job->source->particles->column, sizeof column);
    const w3 eye = w3_all(view->eye), forward = w3_all(view->forward);
    const float moment = job->look.moment;
    wfloat nearest = w_all(INFINITY), farthest = w_all(-INFINITY);

    const float *const last = depths + job->count;
    for (const pack_piece *piece = job->pieces; depths < last; piece++) {
        for (int i = piece->first, end = i + piece->count; i < end;
             depths += mini(end - i, LANES), i += LANES) {
            w3 position = w3_load(column + POSITION, i);
            if (moment < 1) {
                position = w3_lerp(w3_load(column + PREVIOUS_POSITION, i), position, w_all(moment));
            }

            wfloat depth = w3_dot(w3_sub(position, eye), forward);
            if (end - i < LANES) {
                // The padding must not widen the range.
                depth = w_select(w_first_lanes(end - i), depth, w_all(w_lane(depth, 0)));
            }
            if (last - depths >= LANES) {
                w_store(depths, depth);
            } else {
                // What follows in `depths` is another task's.
                for (int lane = 0; lane < last - depths; lane++) {
                    depths[lane] = w_lane(depth, lane);
                }
            }
            nearest = w_min(depth, nearest);
            farthest = w_max(depth, farthest);
        }
    }
    return (range){w_least(nearest), w_greatest(farthest)};
}
