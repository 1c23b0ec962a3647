// The curves that hair is drawn along. Plain interpolation across the scalp gives a plastic sheet,
// so wisps are drawn toward locks, which carry the waves.
#include "base/random.h"
#include "frame/hair.h"
#include "sim/kernels.h"

#define LOCK_SPACINGS 2.6f // How far a wisp may be from its lock, or wind would make fuzz.

// How far shaders/hair_points.frag can take a hair from its wisp.
#define STRAY_SPACINGS 3.0f
#define STRAY_FRIZZES 45.0f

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
        into->guides[strand * into->points + i].position =
            v3_add_scaled(position, tangent[span + 1], -3 * u * t * t * handle);
    }
}

static guide_point between_guides(const frame_hair *into, const wisp *from, int point) {
    guide_point sum = {0};
    for (int corner = 0; corner < 3; corner++) {
        const guide_point *guide = &into->guides[from->strand[corner] * into->points + point];
        sum.position = v3_add_scaled(sum.position, guide->position, from->weight[corner]);
        sum.sky += guide->sky * from->weight[corner];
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
    const guide_point *nearest = into->guides + strand * into->points;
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

        const v3 along = v3_unit(v3_sub(nearest[mini(i + 1, into->points - 1)].position,
                                        nearest[maxi(i - 1, 0)].position));
        outward = v3_unit(v3_add_scaled(outward, along, -v3_dot(outward, along)));
        const v3 sideways = v3_cross(along, outward);
        travelled +=
            freedom * v3_length(v3_sub(nearest[i].position, nearest[maxi(i - 1, 0)].position));

        // Hair that is blown far from where it hangs is being pulled, which straightens it.
        const float blown =
            v3_length(v3_sub(nearest[i].position, transform_point(&into->head, rest))) /
            (travelled + 1e-6f);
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

        const v3 centre = v3_lerp(between_guides(into, leader, i).position, nearest[i].position,
                                  smoothstep(0.15f, 0.8f, share));
        into->locks[lock * into->points + i] = (lock_point){v3_add(centre, sway), sway, freedom};
    }
}

// An array for each coordinate, so that the compiler vectorises the loop that follows.
typedef struct wisp_line {
    float x[MAX_DRAWN_POINTS], y[MAX_DRAWN_POINTS], z[MAX_DRAWN_POINTS];
    float clearance[MAX_DRAWN_POINTS];
} wisp_line;

// The root stays where it is.
static void push_out_of_capsule(wisp_line *line, int points, soot_capsule skin) {
    const v3 axis = v3_sub(skin.to, skin.from);
    const v3 measure = v3_scale(axis, 1 / (v3_dot(axis, axis) + 1e-12f));
    for (int i = 1; i < points; i++) {
        const v3 offset = v3_sub((v3){line->x[i], line->y[i], line->z[i]}, skin.from);
        const v3 outward = v3_add_scaled(offset, axis, -clampf(v3_dot(offset, measure), 0, 1));
        const float radius = skin.radius + line->clearance[i];
        const float push = maxf(radius / sqrtf(v3_dot(outward, outward) + 1e-14f) - 1, 0);
        line->x[i] += outward.x * push;
        line->y[i] += outward.y * push;
        line->z[i] += outward.z * push;
    }
}

static v3 outside_skull(const frame_hair *into, v3 point, float clearance) {
    const hair_params *params = into->source->params;
    const v3 local = v3_sub(transform_to_local(&into->head, point), params->position);
    const v3 radii = v3_add(params->scalp, v3_all(clearance));
    const v3 scaled = {local.x / radii.x, local.y / radii.y, local.z / radii.z};
    const float square = v3_dot(scaled, scaled);
    return square >= 1 ? point
                       : transform_point(&into->head, v3_add_scaled(params->position, local,
                                                                    1 / sqrtf(square + 1e-12f)));
}

static v3 join_lock(v3 free, const lock_point *lock, float share, float clumping, float farthest) {
    const float pull = lock->freedom * clumping *
                       (0.25f * smoothstep(0, 0.3f, share) + 0.75f * smoothstep(0.3f, 1, share));
    const v3 offset = v3_scale(v3_sub(v3_add(free, lock->sway), lock->position), 1 - pull);
    const float excess = v3_dot(offset, offset) / (farthest * farthest + 1e-20f);
    const float capped =
        lerp(1, 1 / sqrtf(sqrtf(1 + excess * excess)),
             smoothstep(0.2f, 0.6f, share) * lock->freedom * minf(3 * clumping, 1));
    return v3_add_scaled(lock->position, offset, capped);
}

static void clear_obstacles(const frame_hair *into, int index, wisp_line *line) {
    const groom *all = into->source->strands;
    float anchor[3][MAX_DRAWN_POINTS];
    for (int i = 0; i < (int)round_up((size_t)into->points, MAX_LANES); i++) {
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

    soot_wisp_point *made = into->wisps + index * into->points;
    wisp_line line;
    for (int i = 0; i < into->points; i++) {
        const float share = (float)i / (float)(into->points - 1);
        const guide_point blended = between_guides(into, own, i);
        const float clearance = 0.4f * all->spacing * smoothstep(0, 0.25f, share);
        v3 position = blended.position;
        if (all->grown) {
            const lock_point *lock = &into->locks[own->lock * into->points + i];
            position = join_lock(position, lock, share, clumping, LOCK_SPACINGS * all->spacing);
            position = v3_add_scaled(position, drift,
                                     lock->freedom * share * (2.2f - share * (6 - 4.7f * share)));
            position = outside_skull(into, position, 0.5f * clearance);
        }
        line.x[i] = position.x;
        line.y[i] = position.y;
        line.z[i] = position.z;
        line.clearance[i] = clearance;
        made[i] = (soot_wisp_point){position, (uint16_t)(65535 * clampf(blended.sky, 0, 1)),
                                    (uint16_t)(65535 * tint)};
    }
    for (int i = 0; i < into->near.skin_count; i++) {
        push_out_of_capsule(&line, into->points, into->skin[i]);
    }
    if (into->walls) {
        clear_obstacles(into, index, &line);
    }
    for (int i = 0; i < into->points; i++) {
        made[i].position = (v3){line.x[i], line.y[i], line.z[i]};
    }
}
