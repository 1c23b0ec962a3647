// The curves that hair is drawn along. Plain interpolation across the scalp gives a plastic sheet,
// so wisps are drawn toward locks, which carry the waves.
#include "base/random.h"
#include "frame/hair.h"
#include "frame/kernels.h"

// How far shaders/render/hair_points.frag can take a hair from its wisp.
#define STRAY_SPACINGS 3.0f
#define STRAY_FRIZZES 45.0f

static void set_vector(const frame_hair *of, float *rows, int row, int point, v3 value) {
    for (int axis = 0; axis < 3; axis++) {
        rows[(row + axis) * of->row_length + point] = v3_axis(value, axis);
    }
}

static float *lock_curve(const frame_hair *of, int lock) {
    return of->locks + (ptrdiff_t)lock * LOCK_ROWS * of->row_length;
}

void guide_tessellate(const frame_hair *into, int strand) {
    const groom *all = into->source->strands;
    v3 control[MAX_HAIR_POINTS] = {{0}}, tangent[MAX_HAIR_POINTS] = {{0}};
    for (int point = 0, i = strand; point < all->points; point++, i += all->stride) {
        control[point] =
            v3_lerp(groom_vector(all->previous, i), groom_vector(all->position, i), into->moment);
    }
    for (int point = 0; point < all->points; point++) {
        tangent[point] =
            v3_unit(v3_sub(control[mini(point + 1, all->points - 1)], control[maxi(point - 1, 0)]));
    }

    // A cubic Bezier curve for each segment. They are uneven, so each scales its own handles.
    const float spans_per_point = (float)(all->points - 1) / (float)(into->points - 1);
    for (int i = 0; i < into->points; i++) {
        const int span = mini((int)((float)i * spans_per_point), all->points - 2);
        const float t = (float)i * spans_per_point - (float)span, u = 1 - t;
        const float handle = all->length[(span + 1) * all->stride + strand] / 3;
        v3 position = v3_lerp(control[span], control[span + 1], t * t * (3 - 2 * t));
        position = v3_add_scaled(position, tangent[span], 3 * u * u * t * handle);
        set_vector(into, guide_curve(into, strand), CURVE_POSITION, i,
                   v3_add_scaled(position, tangent[span + 1], -3 * u * t * t * handle));
    }
}

static v3 between_guides(const frame_hair *into, const wisp *from, int point) {
    v3 sum = {0};
    for (int corner = 0; corner < 3; corner++) {
        sum = v3_add_scaled(sum, guide_position(into, from->strand[corner], point),
                            from->weight[corner]);
    }
    return sum;
}

static float signed_random(uint32_t key, uint32_t number) {
    return 2 * random_unit(key, number) - 1;
}

void lock_blend(const frame_hair *into, int lock) {
    const hair_params *params = into->source->params;
    const groom *all = into->source->strands;
    const wisp *leader = &all->wisps[all->lock_leaders[lock]];
    const int strand = leader->strand[0];
    float *made = lock_curve(into, lock);
    const uint32_t key = random_bits(4, (uint32_t)lock);

    // A wave's phase comes from where the lock hangs at rest, so that neighbours wave together.
    const v3 tip = v3_unit(v3_mul(
        v3_sub(groom_vector(all->rest, (all->points - 1) * all->stride + strand), params->position),
        (v3){1, 0, 1}));
    const float phase = 0.3f * sin_turns(0.4f * tip.x + 0.1f) + 0.25f * sin_turns(0.45f * tip.z) +
                        0.08f * signed_random(key, 0);
    const float height = params->wave * (1 + 0.3f * signed_random(key, 1));

    v3 outward = transform_direction(
        &into->head, v3_unit(v3_sub(groom_vector(all->rest, strand), params->position)));
    float travelled = 0;
    for (int i = 0; i < into->points; i++) {
        const float share = (float)i / (float)(into->points - 1),
                    place = share * (float)(all->points - 1);
        const int span = mini((int)place, all->points - 2), index = span * all->stride + strand;
        const v3 rest = v3_lerp(groom_vector(all->rest, index),
                                groom_vector(all->rest, index + all->stride), place - (float)span);
        const float freedom =
            1 - lerp(all->pinned[index] * (span > 0 ? 1.0f : all->pinned[index + all->stride]),
                     all->pinned[index + all->stride], place - (float)span);

        const v3 here = guide_position(into, strand, i),
                 before = guide_position(into, strand, maxi(i - 1, 0));
        const v3 along =
            v3_unit(v3_sub(guide_position(into, strand, mini(i + 1, into->points - 1)), before));
        outward = v3_unit(v3_add_scaled(outward, along, -v3_dot(outward, along)));
        const v3 sideways = v3_cross(along, outward);
        travelled += freedom * v3_length(v3_sub(here, before));

        // Hair that is blown far from where it hangs is being pulled, which straightens it.
        const float blown =
            v3_length(v3_sub(here, transform_point(&into->head, rest))) / (travelled + 1e-6f);
        const float drop = params->position.y - rest.y;
        const float wave = height * smoothstep(-0.7f, 1.2f, drop / params->scalp.y) *
                           smoothstep(0.1f, 1.8f, travelled / params->scalp.y) *
                           (1 - 0.7f * smoothstep(0.25f, 0.9f, blown));
        const float turns = drop / params->wavelength + phase;
        const float stray =
            params->clumping * all->spacing * smoothstep(0, 0.9f, travelled / params->scalp.y);
        const v3 sway = v3_add_scaled(
            v3_scale(sideways,
                     wave * cos_turns(turns) + stray * share * share * signed_random(key, 2)),
            outward,
            0.6f * wave * sin_turns(turns) + stray * (0.2f + 0.4f * signed_random(key, 3)));

        const v3 centre =
            v3_lerp(between_guides(into, leader, i), here, smoothstep(0.15f, 0.8f, share));
        set_vector(into, made, CURVE_POSITION, i, v3_add(centre, sway));
        set_vector(into, made, LOCK_SWAY, i, sway);
        made[LOCK_FREEDOM * into->row_length + i] = freedom;
    }
}

static void clear_obstacles(const frame_hair *into, int index, wisp_line *line) {
    const groom *all = into->source->strands;
    float anchor[3][MAX_DRAWN_POINTS];
    for (int i = 0; i < into->row_length; i++) {
        const int drawn = mini(i, into->points - 1),
                  point = (2 * drawn * (all->points - 1) + into->points - 1) /
                          (2 * maxi(into->points - 1, 1));
        const int at = point * all->stride + all->wisps[index].strand[0];
        const v3 simulated =
            v3_lerp(groom_vector(all->previous, at), groom_vector(all->position, at), into->moment);
        groom_set_vector((float *[]){anchor[0], anchor[1], anchor[2]}, i, simulated);
        groom_set_vector((float *[]){line->x, line->y, line->z}, i,
                         (v3){line->x[drawn], line->y[drawn], line->z[drawn]});
    }
    const hair_params *params = into->source->params;
    into->step->kernels->clear_wisp(
        &(wisp_clearing){.colliders = &into->step->colliders,
                         .near = &into->near,
                         .moment = into->moment,
                         .clearance = params->width,
                         .reach = STRAY_SPACINGS * all->spacing + STRAY_FRIZZES * params->frizz,
                         .count = into->points,
                         .anchor = {anchor[0], anchor[1], anchor[2]},
                         .point = {line->x, line->y, line->z},
                         .walls = into->walls + index * into->points});
}

void wisp_blend(const frame_hair *into, int index) {
    const hair_params *params = into->source->params;
    const groom *all = into->source->strands;
    const wisp *own = &all->wisps[index];
    const uint32_t key = random_bits(5, (uint32_t)index);
    const float clumping = params->clumping * lerp(0.35f, 1, random_unit(key, 0));
    const float tint = 0.5f + 0.24f * signed_random(key, 1) +
                       (all->grown ? 0.25f * signed_random(6, own->lock) : 0);
    const v3 drift = transform_direction(
        &into->head,
        v3_scale((v3){signed_random(key, 2), signed_random(key, 3), signed_random(key, 4)},
                 params->clumping * all->spacing));

    const wisp_blending job = {.params = params,
                               .head = &into->head,
                               .points = into->points,
                               .row_length = into->row_length,
                               .guides = {guide_curve(into, own->strand[0]),
                                          guide_curve(into, own->strand[1]),
                                          guide_curve(into, own->strand[2])},
                               .weights = own->weight,
                               .lock = all->grown ? lock_curve(into, own->lock) : NULL,
                               .spacing = all->spacing,
                               .clumping = clumping,
                               .drift = drift,
                               .skin = into->skin,
                               .skin_count = into->near.skin_count};
    wisp_line line;
    into->step->kernels->frame->blend_wisp(&job, &line);
    if (into->walls) {
        clear_obstacles(into, index, &line);
    }

    soot_wisp_point *made = into->wisps + index * into->points;
    for (int i = 0; i < into->points; i++) {
        made[i] = (soot_wisp_point){{line.x[i], line.y[i], line.z[i]},
                                    (uint16_t)(65535 * line.sky[i]),
                                    (uint16_t)(65535 * tint)};
    }
}
