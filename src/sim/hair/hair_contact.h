// Keeps the points of a vector of strands out of the skull and the colliders.
#ifndef SIM_HAIR_HAIR_CONTACT_H
#define SIM_HAIR_HAIR_CONTACT_H

#include "sim/collide/sweep.h"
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
    pose->head = transform_from_pose(pose_between(motion->previous, motion->pose, moment));
    pose->head.origin = v3_scale(v3_sub(motion->previous.position, job->origin), 1 - moment);
    pose->skull = pose->head;
    pose->skull.origin = transform_point(&pose->head, job->target->params->position);
    pose->limb_count = job->skin_count;
    for (int i = 0; i < job->skin_count; i++) {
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

static inline bool is_swept(const hair_job *job, int slot) {
    const collider *solid = job->step->colliders.slots[slot];
    return solid && (slot >= job->unseen_slot ||
                     (solid->shape != SOOT_SPHERE && solid->shape != SOOT_CAPSULE));
}

// Slides the end of a point's path through the whole step out of what it has entered. Only
// its start is in world space.
static inline w3 outside_swept(const hair_job *job, w3 from, w3 to, wfloat clearance,
                               wint *touched) {
    const paths path = {.active = wi_all(~0U),
                        .from = from,
                        .to = w3_add(to, w3_all(job->origin)),
                        .radius = clearance,
                        .skin = w_skin_at(from),
                        .max_push = clearance};
    hits first = {.share = w_all(2)};
    for (int slot = 0; slot < job->step->colliders.count; slot++) {
        if (is_swept(job, slot)) {
            w_sweep_one(&first, &path, job->step->colliders.slots[slot], slot);
        }
    }
    *touched |= first.found;
    return w3_select(first.found, w3_add_scaled(to, first.normal, -first.end_gap), to);
}

#endif
