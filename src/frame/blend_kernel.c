// Blends a wisp from its three guides, draws it toward its lock, and keeps it out of the skin.
#include "frame/kernels.h"
#include "simd/wide.h"

#define LOCK_SPACINGS 2.6f // How far a wisp may be from its lock, or wind would make fuzz.

WIDE w3 load_rows(const wisp_blending *job, const float *rows, ptrdiff_t row) {
    const float *first = rows + row * job->row_length;
    return (w3){w_load(first), w_load(first + job->row_length),
                w_load(first + 2 * (ptrdiff_t)job->row_length)};
}

WIDE w3 join_lock(const wisp_blending *job, const float *lock, w3 free, wfloat share) {
    const w3 centre = load_rows(job, lock, CURVE_POSITION);
    const wfloat freedom = w_load(lock + (ptrdiff_t)LOCK_FREEDOM * job->row_length);
    const wfloat pull =
        freedom * job->clumping *
        (0.25f * w_smoothstep(0, 0.3f, share) + 0.75f * w_smoothstep(0.3f, 1, share));
    const w3 offset =
        w3_scale(w3_sub(w3_add(free, load_rows(job, lock, LOCK_SWAY)), centre), 1.0f - pull);

    const float farthest = LOCK_SPACINGS * job->spacing;
    const wfloat excess = w3_dot(offset, offset) * (1 / (farthest * farthest + 1e-20f));
    const wfloat capped =
        w_lerp(w_all(1), 1.0f / w_sqrt(w_sqrt(1.0f + excess * excess)),
               w_smoothstep(0.2f, 0.6f, share) * freedom * minf(3 * job->clumping, 1));
    return w3_add_scaled(w3_add_scaled(centre, offset, capped), w3_all(job->drift),
                         freedom * share * (2.2f - share * (6.0f - 4.7f * share)));
}

WIDE w3 off_skull(const wisp_blending *job, w3 point, wfloat clearance) {
    const w3 centre = w3_all(job->params->position);
    const v3 radii = job->params->scalp;
    const w3 local = w3_sub(w3_to_local(job->head, point), centre);
    const w3 scaled = {local.x / (radii.x + clearance), local.y / (radii.y + clearance),
                       local.z / (radii.z + clearance)};
    const wfloat square = w3_dot(scaled, scaled);
    const w3 lifted = w3_add_scaled(centre, local, 1.0f / w_sqrt(square + 1e-12f));
    return w3_select(w_less(square, w_all(1)), w3_to_world(job->head, lifted), point);
}

WIDE w3 off_capsule(const soot_capsule *skin, w3 point, wfloat clearance, wint lanes) {
    const v3 axis = v3_sub(skin->to, skin->from);
    const w3 measure = w3_all(v3_scale(axis, 1 / (v3_dot(axis, axis) + 1e-12f)));
    const w3 offset = w3_sub(point, w3_all(skin->from));
    const w3 outward = w3_add_scaled(offset, w3_all(axis), -w_clamp(w3_dot(offset, measure), 0, 1));
    const wfloat radius = skin->radius + clearance, square = w3_dot(outward, outward) + 1e-14f;
    const wint inside = lanes & w_less(square, radius * radius);
    return w_any(inside)
               ? w3_select(inside, w3_add_scaled(point, outward, radius / w_sqrt(square) - 1.0f),
                           point)
               : point;
}

void KERNEL(blend_wisp)(const wisp_blending *job, wisp_line *line) {
    for (int i = 0; i < job->points; i += LANES) {
        const wfloat share = (w_lane_numbers() + (float)i) / (float)(job->points - 1);
        w3 point = w3_all(v3_all(0));
        wfloat sky = w_zero();
        for (int corner = 0; corner < 3; corner++) {
            const float *guide = job->guides[corner] + i;
            const wfloat weight = w_all(job->weights[corner]);
            point = w3_add_scaled(point, load_rows(job, guide, CURVE_POSITION), weight);
            sky += weight * w_load(guide + (ptrdiff_t)GUIDE_SKY * job->row_length);
        }

        const wfloat clearance = 0.4f * job->spacing * w_smoothstep(0, 0.25f, share);
        if (job->lock) {
            point = off_skull(job, join_lock(job, job->lock + i, point, share), 0.5f * clearance);
        }

        // The root stays where it is.
        const wint lanes = w_first_lanes(job->points - i) & w_less(w_zero(), share);
        for (int each = 0; each < job->skin_count; each++) {
            point = off_capsule(&job->skin[each], point, clearance, lanes);
        }
        w3_store((float *[]){line->x, line->y, line->z}, i, point);
        w_store(line->sky + i, w_clamp(sky, 0, 1));
    }
}
