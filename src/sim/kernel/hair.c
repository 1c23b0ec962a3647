// Moves a vector of control hairs through one step.
//
// Lengths are kept by follow-the-leader (Mueller, Kim and Chentanez): from the root out, each point
// is put at its length from the one before. That is exact in one pass. Each point's velocity is
// then corrected by the pull that it gave the next, which stands in for that one's inertia.
#include "sim/kernel/curl_noise.h"
#include "sim/kernel/kernels.h"
#include "sim/kernel/sweep.h"

#define SUBSTEP_RATE 240.0f
#define INERTIA_SHARE 0.9f
#define SHARPEST_COSINE 0.85f // Between two segments; a sharper bend is eased out.
#define KINK_RELIEF 0.05f     // In each substep.
#define GRIP 0.85f            // The share of its speed that a point keeps in a substep of contact.
#define LENGTHWISE_DRAG 0.25f // As a share of the drag across a strand.
#define CLEARANCE 0.05f       // From colliders, as a share of the scalp's radius.
#define STIFF_REACH 0.7f      // The stiffness falls by e over this many radii from the root.

typedef struct strand_vector {
    w3 position[MAX_HAIR_POINTS], velocity[MAX_HAIR_POINTS], air[MAX_HAIR_POINTS],
        rest[MAX_HAIR_POINTS];
    wfloat length[MAX_HAIR_POINTS], spring[MAX_HAIR_POINTS];
} strand_vector;

WIDE w3 keep_outside(const collider_set *colliders, w3 point, float clearance) {
    const paths still = {.active = wi_all(~0U),
                         .from = point,
                         .to = point,
                         .moment = w_all(1),
                         .radius = w_all(clearance),
                         .skin = w_skin_at(point),
                         .max_push = w_all(clearance)};
    const hits hit = w_sweep(colliders, &still);
    return w3_select(hit.found, w3_add_scaled(point, hit.normal, -hit.end_gap), point);
}

WIDE w3 at_length(w3 anchor, w3 toward, wfloat length) {
    return w3_add_scaled(anchor, w3_unit(w3_sub(toward, anchor)), length);
}

static void substep(strand_vector *strands, const hair *from, const step_context *step,
                    const transform *head, float time) {
    const hair_params *params = from->params;
    const float caught = 1 - (float)exponential(-params->drag * time);
    const w3 fall = w3_all(v3_scale(step->gravity, params->gravity * time));
    const w3 root = w3_to_world(head, strands->rest[0]);
    strands->velocity[0] = w3_scale(w3_sub(root, strands->position[0]), w_all(1 / time));
    strands->position[0] = root;

    for (int i = 1; i < from->strands->points; i++) {
        const w3 anchor = strands->position[i - 1], before = strands->position[i];
        const w3 along = w3_unit(w3_sub(before, anchor));
        const w3 flow = w3_sub(strands->air[i], strands->velocity[i]);
        const w3 felt = w3_add_scaled(flow, along, (LENGTHWISE_DRAG - 1) * w3_dot(flow, along));
        const w3 velocity = w3_add_scaled(w3_add(strands->velocity[i], fall), felt, w_all(caught));
        w3 free = w3_lerp(w3_add_scaled(before, velocity, w_all(time)),
                          w3_to_world(head, strands->rest[i]), strands->spring[i]);
        if (i > 1) {
            const w3 straight_on = at_length(
                anchor, w3_lerp(strands->position[i - 2], anchor, w_all(2)), strands->length[i]);
            const wfloat kink = w_clamp(
                2 * (SHARPEST_COSINE - w3_dot(along, w3_unit(w3_sub(straight_on, anchor)))), 0, 1);
            free = w3_lerp(free, straight_on, KINK_RELIEF * kink);
        }

        const w3 tied = at_length(anchor, free, strands->length[i]);
        w3 placed = tied;
        if (params->collide) {
            placed =
                at_length(anchor, keep_outside(&step->colliders, tied, CLEARANCE * params->scalp.x),
                          strands->length[i]);
        }
        strands->position[i] = placed;

        // A collider may stop a point, but must not throw it: hair that starts inside would fly.
        const w3 moved = w3_sub(tied, before), pushed = w3_sub(placed, tied);
        const wfloat push = w3_length(pushed);
        const w3 slid =
            w3_add_scaled(moved, pushed, w_min(w3_length(moved) / (push + 1e-12f), w_all(1)));
        const wfloat kept = w_select(w_less(w_all(1e-6f), push), w_all(GRIP), w_all(1));
        strands->velocity[i] = w3_lerp(strands->velocity[0], w3_scale(slid, w_all(1 / time)), kept);

        // Only a pull is passed back. A push would buckle hair whose tip is caught.
        const w3 correction = w3_sub(tied, free);
        const wint pulled = w_less(w3_dot(correction, along), w_zero());
        if (i > 1) {
            strands->velocity[i - 1] = w3_add_scaled(strands->velocity[i - 1], correction,
                                                     w_where(pulled, w_all(-INERTIA_SHARE / time)));
        }
    }
}

static void load_strands(strand_vector *strands, const hair *from, const step_context *step,
                         int first, float time) {
    const groom *all = from->strands;
    const hair_params *params = from->params;
    const float radius = params->scalp.x;
    const float eddy_speed = params->flutter * v3_length(step->wind);
    const float passed = (float)fmod(3 * step->end_time, 10.0 * TURBULENCE_PERIOD);
    const w3 shift = w3_all(v3_scale((v3){-1, 0.5f, 0.3f}, passed));
    wfloat from_root = w_zero();

    for (int point = 0, i = first; point < all->points; point++, i += all->stride) {
        strands->position[point] = w3_load(all->position, i);
        strands->velocity[point] = w3_load(all->velocity, i);
        strands->rest[point] = w3_load(all->rest, i);
        strands->length[point] = w_load(all->length + i);
        w3_store(all->previous, i, strands->position[point]);

        // A spring of this angular frequency, taken implicitly so that it is stable at any.
        from_root += strands->length[point];
        const wfloat turn =
            params->stiffness * time * w_exp(from_root * (-0.5f / (STIFF_REACH * radius)));
        strands->spring[point] = turn * turn / (1.0f + turn * turn);

        const w3 eddy = w_curl_noise(
            from->key, w3_add_scaled(shift, strands->position[point], w_all(0.6f / radius)));
        strands->air[point] = w3_add_scaled(w3_all(step->wind), eddy, w_all(eddy_speed));
    }
}

void KERNEL(move_hair)(const hair *target, const step_context *step, int begin, int end) {
    const groom *all = target->strands;
    const int substeps = (int)ceilf(step->length * SUBSTEP_RATE - 0.01f);
    const float time = step->length / (float)substeps;
    for (int first = begin; first < end; first += LANES) {
        strand_vector strands;
        load_strands(&strands, target, step, first, time);
        for (int done = 1; done <= substeps; done++) {
            const transform head = transform_from_pose(pose_between(
                target->motion->previous, target->motion->pose, (float)done / (float)substeps));
            substep(&strands, target, step, &head, time);
        }
        for (int point = 0, i = first; point < all->points; point++, i += all->stride) {
            w3_store(all->position, i, strands.position[point]);
            w3_store(all->velocity, i, strands.velocity[point]);
        }
    }
}
