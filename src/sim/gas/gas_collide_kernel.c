// The gas and the colliders.
//
// Particles that lie in a collider stop being gas and stand for it: they push back on the gas, and
// ride along with it. On top of that each path is swept, so that no gas ever gets through.
#include "sim/collide/sweep.h"
#include "sim/gas/gas_search.h"

enum {
    MOST_BOUNCES = 3
};

WIDE hits sweep_segment(const collider_set *colliders, w3 from, w3 to, wint active) {
    const paths path = {
        .active = active, .from = from, .to = to, .moment = w_all(1), .skin = w_skin_at(from)};
    return w_sweep(colliders, &path);
}

// Returns 1 + the slot of the collider that each point lies in, or 0. A wall thinner than the
// spacing may fall between two points, and the nearer of them then stands for it.
static wfloat find_holder(const collider_set *colliders, w3 point, float spacing) {
    const hits within = sweep_segment(colliders, point, point, wi_all(~0U));
    wfloat holder = w_where(within.found, within.slot + 1.0f);
    wint free = ~within.found;

    for (int way = 0; way < 6; way++) {
        const w3 next = w3_add(point, w3_all(v3_along(way / 2, way % 2 ? -spacing : spacing)));
        const hits between = sweep_segment(colliders, point, next, free);
        wint thin = between.found & w_less(between.share, w_all(way % 2 ? 0.46f : 0.55f));
        if (w_any(thin)) {
            thin &= ~sweep_segment(colliders, next, next, thin).found;
            holder = w_select(thin, between.slot + 1.0f, holder);
            free &= ~thin;
        }
    }
    return holder;
}

void KERNEL(gas_mark_walls)(const gas_substep *job, int begin, int end) {
    const gas *target = job->target;
    for (int i = begin; i < end; i += LANES) {
        gas_particle *first = target->particles + i;
        const w3 point =
            w3_add(W3_MEMBER(gas_lanes_of(first, end - i, 0), position), w3_all(target->origin));
        const wfloat holder = find_holder(&job->step->colliders, point, target->finest_spacing);

        for (int lane = 0; lane < mini(LANES, end - i); lane++) {
            gas_particle *each = &first[lane];
            each->wall = each->wall == GAS_CRUSHED ? GAS_CRUSHED : (int)w_lane(holder, lane);
            if (each->wall) {
                each->velocity = each->acceleration = each->next_facing = v3_all(0);
                each->heating = 0;
            }
        }
    }
}

static void carry_walls(const gas_substep *substep, int slot, int begin, int end) {
    const gas *target = substep->target;
    const body part =
        body_during(&substep->step->colliders.slots[slot]->motion, substep->begin, substep->end);
    for (gas_particle *each = target->particles + begin; each < target->particles + end; each++) {
        if (each->wall == slot + 1) {
            const v3 point = v3_add(target->origin, each->position);
            const v3 travel = v3_sub(body_carry(&part, point, 0), point);
            each->position = v3_add(each->position, travel);
            each->velocity = v3_scale(travel, 1 / substep->length);
        }
    }
}

WIDE hits sweep_in_substep(const gas_substep *substep, const paths *path) {
    const collider_set *colliders = &substep->step->colliders;
    hits first = {.share = w_all(2)};
    for (int slot = 0; slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        if (solid) {
            const bool jumps =
                solid->motion.moved && gas_sees_jump(substep->target, solid, substep->step);
            w_sweep_one_during(&first, path, solid, slot, jumps ? 1 : substep->begin,
                               jumps ? 1 : substep->end);
        }
    }
    return first;
}

// A bounce is elastic, so it keeps the energy. The rest of the path slides along the surface.
static void bounce(const gas_substep *substep, gas_particle *first, paths *path, hits hit) {
    const gas_lanes lanes = gas_lanes_of(first, 32 - __builtin_clz(w_mask_bits(hit.found)), 0);
    const wint touched = hit.found;
    w3 velocity = W3_MEMBER(lanes, velocity);

    for (int bounces = 1; w_any(hit.found); bounces++) {
        const w3 relative =
            w3_add_scaled(velocity, hit.surface_travel, w_all(-1 / substep->length));
        const wfloat into = w_min(w3_dot(relative, hit.normal), w_zero());
        velocity =
            w3_select(hit.found, w3_add_scaled(velocity, hit.normal, -2.0f * into), velocity);

        const w3 touch = w3_add_scaled(w3_lerp(path->from, path->to, hit.share), hit.normal,
                                       w_max(-hit.start_gap, w_zero()));
        path->moment = w_lerp(path->moment, w_all(1), hit.share);
        const w3 end = bounces < MOST_BOUNCES
                           ? w3_add_scaled(path->to, hit.normal, path->skin - hit.end_gap)
                           : w3_add_scaled(touch, hit.surface_travel, 1.0f - path->moment);
        path->from = touch;
        path->to = w3_select(hit.found, end, path->to);
        path->active = bounces < MOST_BOUNCES ? hit.found : wi_all(0);
        hit = sweep_in_substep(substep, path);
    }

    for (uint32_t bits = w_mask_bits(touched); bits != 0; bits &= bits - 1) {
        const int lane = __builtin_ctz(bits);
        first[lane].position = v3_sub(w3_lane(path->to, lane), substep->target->origin);
        first[lane].velocity = w3_lane(velocity, lane);
    }
}

// The cells' copies of the positions are those from before the drift.
void KERNEL(gas_collide)(const gas_substep *substep, int begin, int end) {
    const gas *target = substep->target;
    const collider_set *colliders = &substep->step->colliders;
    for (int slot = 0; target->wall_count > 0 && slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        if (solid && solid->motion.moved && !gas_sees_jump(target, solid, substep->step)) {
            carry_walls(substep, slot, begin, end);
        }
    }

    const w3 origin = w3_all(target->origin);
    for (int i = begin; i < end; i += LANES) {
        const gas_lanes lanes = gas_lanes_of(target->particles + i, end - i, 0);
        paths path = {
            .active = w_first_lanes(end - i) & wi_equal(w_bits(W_MEMBER(lanes, wall)), wi_all(0)),
            .from = w3_add(w3_load(target->cells.position, i), origin),
            .to = w3_add(W3_MEMBER(lanes, position), origin),
        };
        path.skin = w_skin_at(path.from);

        const hits hit = sweep_in_substep(substep, &path);
        if (w_any(hit.found)) {
            bounce(substep, target->particles + i, &path, hit);
        }
    }
}
