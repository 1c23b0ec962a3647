// How far in front of the eye each particle is, at the moment that a frame shows.
#include "sim/kernels.h"
#include "simd/wide.h"

range KERNEL(find_depths)(const pack_job *job, const soot_view *view, float *depths) {
    float *column[AGE];
    memcpy(column, job->source->particles.column, sizeof column);
    const w3 eye = w3_all(view->eye), forward = w3_all(view->forward);
    const float moment = job->moment;
    wfloat nearest = w_all(INFINITY), farthest = w_all(-INFINITY);

    for (int i = job->begin, end = job->end; i < end; i += LANES, depths += LANES) {
        w3 position = w3_load(column + POSITION, i);
        if (moment < 1) {
            position = w3_lerp(w3_load(column + PREVIOUS_POSITION, i), position, w_all(moment));
        }

        wfloat depth = w3_dot(w3_sub(position, eye), forward);
        if (end - i >= LANES) {
            w_store(depths, depth);
        } else {
            // What follows in `depths` is another task's, and the padding must not widen the range.
            for (int lane = 0; lane < end - i; lane++) {
                depths[lane] = w_lane(depth, lane);
            }
            depth = w_select(w_first_lanes(end - i), depth, w_all(depths[0]));
        }
        nearest = w_min(depth, nearest);
        farthest = w_max(depth, farthest);
    }
    return (range){w_least(nearest), w_greatest(farthest)};
}
