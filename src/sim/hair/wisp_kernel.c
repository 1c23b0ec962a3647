// Drawn hair is blended from the simulated, and so may cut a corner that those went round.
#include "sim/hair/hair_contact.h"

void KERNEL(clear_wisp)(const wisp_clearing *job) {
    for (int i = 0; i < job->count; i += LANES) {
        paths path = {.active = w_first_lanes(job->count - i),
                      .from = w3_load(job->anchor, i),
                      .to = w3_load(job->point, i),
                      .radius = w_all(job->clearance),
                      .max_push = w_all(job->clearance)};
        path.skin = w_skin_at(path.from);
        path.from = path.to =
            w3_add(path.to, slide_clear(job->colliders, job->near, path, job->moment, job->moment,
                                        (wint[]){wi_all(0)}));
        w3_store(job->point, i, path.to);

        // A ball as wide as the hairs can stray overlaps the nearest surface by this much.
        path.radius = path.max_push = w_all(job->reach);
        const hits hit =
            sweep_obstacles(job->colliders, job->near, &path, job->moment, job->moment);
        const wfloat room = w_max(job->reach + hit.end_gap - job->clearance, w_zero());
        for (int lane = 0; lane < mini(LANES, job->count - i); lane++) {
            const bool found = w_mask_bits(hit.found) >> lane & 1U;
            job->walls[i + lane] =
                found ? (soot_hair_wall){w3_lane(hit.normal, lane), w_lane(room, lane)}
                      : (soot_hair_wall){0};
        }
    }
}
