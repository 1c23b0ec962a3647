// Keeps the points of a vector of strands out of the skull and the colliders.
#ifndef SIM_HAIR_HAIR_CONTACT_H
#define SIM_HAIR_HAIR_CONTACT_H

#include "sim/collide/wedged.h"
#include "sim/kernels.h"

typedef struct limb {
    v3 from, line;
    float per_square, radius;
} limb;

// Where the head and the skin are at the end of one substep.
typedef struct hair_pose {
    transform head, skull;
    limb limbs[MAX_SKIN_CAPSULES];
    int limb_count;
} hair_pose;

static inline void pose_at(hair_pose *pose, const hair_job *job, float moment) {
    const body *motion = job->target->motion;
    body nearby = *motion;
    nearby.previous.position = v3_sub(motion->previous.position, job->origin);
    nearby.pose.position = v3_all(0);
    pose->head = transform_from_pose(body_pose_at(&nearby, moment));
    pose->skull = pose->head;
    pose->skull.origin = transform_point(&pose->head, job->target->params->position);
    pose->limb_count = job->near.skin_count;
    for (int i = 0; i < job->near.skin_count; i++) {
        const soot_capsule *start = &job->skin[0][i], *end = &job->skin[1][i];
        const v3 from = v3_lerp(start->from, end->from, moment);
        const v3 line = v3_sub(v3_lerp(start->to, end->to, moment), from);
        pose->limbs[i] =
            (limb){v3_sub(from, job->origin), line, 1 / (v3_dot(line, line) + 1e-12f), end->radius};
    }
}

WIDE w3 outside_skull(const hair_pose *pose, w3 point, w3 per_radius, wint *touched) {
    const w3 local = w3_to_local(&pose->skull, point);
    const w3 scaled = {local.x * per_radius.x, local.y * per_radius.y, local.z * per_radius.z};
    const wfloat square = w3_dot(scaled, scaled);
    const wint inside = w_less(square, w_all(1));
    if (!w_any(inside)) {
        return point;
    }
    *touched |= inside;
    const w3 centre = w3_all(pose->skull.origin);
    return w3_select(inside, w3_lerp(centre, point, 1.0f / w_sqrt(square + 1e-12f)), point);
}

WIDE w3 outside_limbs(const hair_pose *pose, w3 point, wfloat clearance, wint *touched) {
    for (const limb *each = pose->limbs; each < pose->limbs + pose->limb_count; each++) {
        const w3 offset = w3_sub(point, w3_all(each->from)), line = w3_all(each->line);
        const w3 outward =
            w3_add_scaled(offset, line, -w_clamp(w3_dot(offset, line) * each->per_square, 0, 1));
        const wfloat square = w3_dot(outward, outward), radius = each->radius + clearance;
        const wint inside = w_less(square, radius * radius);
        if (w_any(inside)) {
            *touched |= inside;
            point = w3_select(
                inside, w3_add_scaled(point, outward, radius / w_sqrt(square + 1e-14f) - 1.0f),
                point);
        }
    }
    return point;
}

// For paths that last from one share of the step to another.
static inline hits sweep_obstacles(const collider_set *colliders, const hair_obstacles *near,
                                   const paths *path, float begin, float end) {
    hits first = {.share = w_all(2)};
    for (int slot = near->first_slot; slot < near->end_slot; slot++) {
        if (hair_sweeps(near, colliders, slot)) {
            w_sweep_one_during(&first, path, colliders->slots[slot], slot, begin, end);
        }
    }
    return first;
}

enum {
    HAIR_SLIDES = 4
};

// Slides the end of each path out of all that it would enter. One that finds no way stays with what
// it hit. Returns how far each end has moved.
static inline w3 slide_clear(const collider_set *colliders, const hair_obstacles *near, paths path,
                             float begin, float end, wint *touched) {
    const w3 wanted = path.to;
    w3 last_normal = w3_all(v3_all(0)), riding = path.from;
    for (int slides = 0; w_any(path.active); slides++) {
        const hits hit = sweep_obstacles(colliders, near, &path, begin, end);
        *touched |= hit.found;
        riding = slides == 0 ? w3_add(path.from, hit.surface_travel) : riding;
        const w3 slid =
            w3_add(path.to, w_out_of_crease(hit.normal, last_normal, path.skin - hit.end_gap));
        path.to = w3_select(hit.found, slides < HAIR_SLIDES ? slid : riding, path.to);
        path.active = slides < HAIR_SLIDES ? hit.found : wi_all(0);
        last_normal = hit.normal;
    }
    return w3_sub(path.to, wanted);
}

// For a point's path through one substep, from the job's origin.
static inline w3 outside_obstacles(const hair_job *job, w3 from, w3 to, wfloat clearance,
                                   int substep, wint *touched) {
    const w3 origin = w3_all(job->origin);
    const paths path = {.active = wi_all(~0U),
                        .from = w3_add(from, origin),
                        .to = w3_add(to, origin),
                        .radius = clearance,
                        .skin = w_skin_at(origin),
                        .max_push = clearance};
    const float share = 1 / (float)job->substeps;
    return w3_add(to, slide_clear(&job->step->colliders, &job->near, path,
                                  (float)(substep - 1) * share, (float)substep * share, touched));
}

#endif
