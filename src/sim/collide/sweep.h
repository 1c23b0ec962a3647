// Finds the first collider that each of a vector of straight paths meets.
//
// A path is carried into the collider's own space, where a moving collider stands still. Each shape
// then gives the plane that touches it where the path enters, or, for a path that starts inside,
// at the nearest way out. A path has hit if it ends behind that plane.
#ifndef SIM_COLLIDE_SWEEP_H
#define SIM_COLLIDE_SWEEP_H

#include "sim/collide/collider.h"
#include "simd/wide.h"

typedef struct paths {
    wint active;
    w3 from, to;
    wfloat moment;   // Of `from`, as a share of the step. `to` is at its end.
    wfloat radius;   // What a particle would like to keep clear.
    wfloat skin;     // What it must, so that rounding never puts it through a surface.
    wfloat max_push; // How far it may be moved out of an overlap that it starts with.
} paths;

typedef struct hits {
    wint found;
    wfloat share; // Of the path, up to the last point that is safely outside.
    w3 normal;
    wfloat start_gap, end_gap; // How far in front of the plane the path's ends are.
    w3 surface_travel;         // How far the surface moves in the whole step.
    wfloat slot;
} hits;

typedef struct touching_plane {
    wint met;
    w3 normal;
    wfloat start_gap, end_gap;
} touching_plane;

WIDE wfloat w_skin_at(w3 point) {
    return 1e-4f + 5e-7f * (w_abs(point.x) + w_abs(point.y) + w_abs(point.z));
}

// The share of a path from `start` at which it comes within `radius` of the origin: 0 if it starts
// there, and past 1 if it never does.
WIDE wfloat w_entry_into_ball(w3 start, w3 travel, wfloat radius) {
    const wfloat excess = w3_dot(start, start) - radius * radius;
    const wfloat closing = -w3_dot(start, travel);
    const wfloat square = closing * closing - w3_dot(travel, travel) * excess;
    const wint meets = w_less(w_zero(), closing) & w_less(w_zero(), square);
    const wfloat entry = excess / (closing + w_sqrt(w_max(square, w_zero())));
    return w_select(w_less(excess, w_zero()), w_zero(), w_select(meets, entry, w_all(2)));
}

// A path enters a capsule where it enters the ball that fits inside it at the height at which the
// path enters its endless cylinder. A sphere is a capsule with no length.
WIDE touching_plane w_meet_capsule(const collider *solid, w3 from, w3 to, wfloat reach) {
    const wfloat radius = solid->radius + reach;
    const w3 travel = w3_sub(to, from);
    const wfloat side = w_entry_into_ball((w3){from.x, w_zero(), from.z},
                                          (w3){travel.x, w_zero(), travel.z}, radius);
    const wfloat height =
        w_clamp(from.y + travel.y * side, -solid->half_extent.y, solid->half_extent.y);

    const w3 start = {from.x, from.y - height, from.z};
    const wfloat entry = w_entry_into_ball(start, travel, radius);
    w3 outward = w3_add_scaled(start, travel, entry);
    outward.y += 1e-12f; // The very centre needs a way out too.
    const w3 normal = w3_unit(outward);
    const wfloat start_gap = w3_dot(normal, start) - radius;
    return (touching_plane){w_less(entry, w_all(1)), normal, start_gap,
                            start_gap + w3_dot(normal, travel)};
}

WIDE touching_plane w_meet_box(const collider *solid, w3 from, w3 to, wfloat reach) {
    const wfloat start[3] = {from.x, from.y, from.z}, end[3] = {to.x, to.y, to.z};
    touching_plane plane = {.met = wi_all(~0U)};
    wfloat best = w_all(-INFINITY), leave = w_all(INFINITY);
    wfloat normal[3] = {w_zero(), w_zero(), w_zero()};

    for (int axis = 0; axis < 3; axis++) {
        // Mirrored, so that the path starts on the positive side.
        const wfloat sign = w_with_sign_of(w_all(1), start[axis]);
        const wfloat half = v3_axis(solid->half_extent, axis) + reach;
        const wfloat start_gap = start[axis] * sign - half, end_gap = end[axis] * sign - half;
        const wfloat closing = start_gap - end_gap;
        const wint outside = ~w_less(start_gap, w_zero());
        plane.met &= ~outside | w_less(end_gap, w_zero());
        const wfloat exit_gap =
            w_select(w_less(w_zero(), closing), start_gap + 2.0f * half, start_gap);
        leave = w_min(w_abs(exit_gap) / (w_abs(closing) + 1e-30f), leave);

        // The face entered last; or, from inside, where all ranks are negative, the nearest.
        const wfloat rank = w_select(outside, start_gap / w_max(closing, w_all(1e-30f)), start_gap);
        const wint better = w_less(best, rank);
        best = w_select(better, rank, best);
        plane.start_gap = w_select(better, start_gap, plane.start_gap);
        plane.end_gap = w_select(better, end_gap, plane.end_gap);
        for (int other = 0; other < 3; other++) {
            normal[other] = w_select(better, other == axis ? sign : w_zero(), normal[other]);
        }
    }
    plane.met &= ~w_less(leave, best);
    plane.normal = (w3){normal[0], normal[1], normal[2]};
    return plane;
}

// The index in the clearance grid of a point that is measured in cells from its corner.
WIDE wint w_clearance_cell(const mesh *target, w3 at) {
    const wint x = w_truncate(w_clamp(at.x, 0, (float)(target->cells[0] - 1)));
    const wint y = w_truncate(w_clamp(at.y, 0, (float)(target->cells[1] - 1)));
    const wint z = w_truncate(w_clamp(at.z, 0, (float)(target->cells[2] - 1)));
    return x + (y + z * (uint32_t)target->cells[1]) * (uint32_t)target->cells[0];
}

// The lanes whose paths are too long to be sure, from the clearance grid, that they meet nothing.
WIDE wint w_near_mesh(const mesh *target, w3 from, w3 to, wfloat reach) {
    const w3 at = w3_scale(w3_sub(from, w3_all(target->corner)), w_all(1 / target->cell_size));
    return w_less(w_gather(target->clearance, w_clearance_cell(target, at)),
                  w3_length(w3_sub(to, from)) + reach);
}

static inline touching_plane w_meet_triangles(const mesh *target, const paths *path, w3 from, w3 to,
                                              wint near) {
    float met[LANES] = {0}, gaps[2][LANES] = {{0}}, normal[3][LANES] = {{0}};
    for (uint32_t lanes = w_mask_bits(near); lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const mesh_path one = {w3_lane(from, lane), w3_lane(to, lane), w_lane(path->radius, lane),
                               w_lane(path->skin, lane), w_lane(path->max_push, lane)};
        mesh_hit hit;
        if (mesh_sweep(target, &one, &hit)) {
            met[lane] = 1;
            gaps[0][lane] = hit.start_gap;
            gaps[1][lane] = hit.end_gap;
            for (int axis = 0; axis < 3; axis++) {
                normal[axis][lane] = v3_axis(hit.normal, axis);
            }
        }
    }
    return (touching_plane){w_less(w_zero(), w_load(met)),
                            (w3){w_load(normal[0]), w_load(normal[1]), w_load(normal[2])},
                            w_load(gaps[0]), w_load(gaps[1])};
}

WIDE wint w_paths_overlap(const paths *path, bounds box, wfloat reach) {
    const w3 a = path->from, b = path->to;
    return w_less(w_min(a.x, b.x) - reach, w_all(box.high.x)) &
           w_less(w_all(box.low.x), w_max(a.x, b.x) + reach) &
           w_less(w_min(a.y, b.y) - reach, w_all(box.high.y)) &
           w_less(w_all(box.low.y), w_max(a.y, b.y) + reach) &
           w_less(w_min(a.z, b.z) - reach, w_all(box.high.z)) &
           w_less(w_all(box.low.z), w_max(a.z, b.z) + reach);
}

// Where points are in the collider's space, at moments of their own.
WIDE w3 w_local_at(const collider *solid, w3 point, wfloat moment) {
    const w3 at_end = w3_to_local(&solid->motion.to, point);
    if (!solid->motion.moved) {
        return at_end;
    }
    return w3_lerp(w3_to_local(&solid->motion.from, point), at_end, moment);
}

WIDE w3 w_local_start(const collider *solid, const paths *path) {
    return w_local_at(solid, path->from, path->moment);
}

// A quick test that is never wrong when it says no. Only `from`, `to` and `moment` are read.
WIDE wint w_may_meet(const collider *solid, const paths *path, wfloat reach) {
    if (solid->shape == SOOT_PLANE) {
        return w_less(w3_to_local(&solid->motion.to, path->to).y, reach);
    }

    // A turned box's sharp corner reaches out by more than the radius.
    const wint near = w_paths_overlap(path, solid->swept, 1.75f * reach);
    if (solid->shape != SOOT_MESH || !w_any(near)) {
        return near;
    }
    const w3 from = w_local_start(solid, path);
    return near &
           w_near_mesh(solid->triangles, from, w3_to_local(&solid->motion.to, path->to), reach);
}

// Keeps the lanes in which this plane is met before what `first` holds.
WIDE void w_keep_earlier(hits *first, const paths *path, const collider *solid, int slot,
                         touching_plane plane) {
    // Overlap with the radius is undone gently, or a puff wider than a gap would jam in it.
    const wfloat relief = w_min(w_max(-plane.start_gap - path->max_push, w_zero()), path->radius);
    if (solid->shape != SOOT_MESH) {
        plane.start_gap += relief;
        plane.end_gap += relief;
    }
    const wfloat closing = w_max(plane.start_gap - plane.end_gap, w_all(1e-30f));
    const wfloat share = w_clamp((plane.start_gap - path->skin) / closing, 0, 1);
    const wint earlier = plane.met & w_less(plane.end_gap, w_zero()) & w_less(share, first->share);

    w3 surface_travel = w3_all(v3_all(0));
    if (solid->motion.moved) {
        const w3 local = w3_to_local(&solid->motion.to, w3_lerp(path->from, path->to, share));
        surface_travel =
            w3_sub(w3_to_world(&solid->motion.to, local), w3_to_world(&solid->motion.from, local));
    }
    first->found |= earlier;
    first->share = w_select(earlier, share, first->share);
    first->normal = w3_select(earlier, plane.normal, first->normal);
    first->start_gap = w_select(earlier, plane.start_gap, first->start_gap);
    first->end_gap = w_select(earlier, plane.end_gap, first->end_gap);
    first->surface_travel = w3_select(earlier, surface_travel, first->surface_travel);
    first->slot = w_select(earlier, w_all((float)slot), first->slot);
}

// For the `near` lanes of paths that run between these points in the collider's own space.
WIDE touching_plane w_meet(const collider *solid, const paths *path, w3 from, w3 to, wint near) {
    const wfloat reach = path->radius + path->skin;
    if (solid->shape == SOOT_PLANE) {
        return (touching_plane){near, w3_all((v3){0, 1, 0}), from.y - reach, to.y - reach};
    }
    if (solid->shape == SOOT_MESH) {
        return w_meet_triangles(solid->triangles, path, from, to, near);
    }
    touching_plane plane = solid->shape == SOOT_BOX ? w_meet_box(solid, from, to, reach)
                                                    : w_meet_capsule(solid, from, to, reach);
    plane.met &= near;
    return plane;
}

WIDE void w_sweep_one(hits *first, const paths *path, const collider *solid, int slot) {
    const wint near = path->active & w_may_meet(solid, path, path->radius + path->skin);
    if (!w_any(near)) {
        return;
    }
    touching_plane plane = w_meet(solid, path, w_local_start(solid, path),
                                  w3_to_local(&solid->motion.to, path->to), near);
    if (solid->shape == SOOT_PLANE) {
        plane.normal = w3_all(solid->motion.to.y);
        w_keep_earlier(first, path, solid, slot, plane);
    } else if (w_any(plane.met)) {
        plane.normal = w3_direction_to_world(&solid->motion.to, plane.normal);
        w_keep_earlier(first, path, solid, slot, plane);
    }
}

WIDE hits w_sweep(const collider_set *colliders, const paths *path) {
    hits first = {.share = w_all(2)};
    for (int slot = 0; slot < colliders->count; slot++) {
        if (colliders->slots[slot]) {
            w_sweep_one(&first, path, colliders->slots[slot], slot);
        }
    }
    return first;
}

// As w_sweep_one(), for paths that last from one share of the step to another.
WIDE void w_sweep_one_during(hits *first, const paths *path, const collider *solid, int slot,
                             float begin, float end) {
    if (!solid->motion.moved) {
        w_sweep_one(first, path, solid, slot);
        return;
    }

    // Its bounds still hold, for the whole step, so most paths need go no further.
    if (w_any(path->active &
              w_paths_overlap(path, solid->swept, 2.0f * (path->radius + path->skin)))) {
        collider part = *solid;
        part.motion = body_during(&solid->motion, begin, end);
        w_sweep_one(first, path, &part, slot);
    }
}

#endif
