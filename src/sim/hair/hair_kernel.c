// Moves a vector of control hairs through one step, by Verlet integration with constraints.
//
// In each substep the points fly, and are drawn toward the rest pose and its bends. The tensions of
// the last substep pull them in. What is still wrong with a strand's lengths forms a tridiagonal
// system, which is solved at once: so tension reaches from root to tip in one pass, and a hanging
// strand swings as a chain does. A last pass from the root out meets the skin, and makes each
// length exact.
#include "sim/forces/fields.h"
#include "sim/hair/hair_contact.h"
#include "sim/particles/curl_noise.h"

#define LENGTHWISE_DRAG 0.2f  // As a share of the drag across a strand.
#define RUBBING 20.0f         // 1/s: how fast a point that touches the skin takes on its velocity.
#define HOLD_RATE 20.0f       // 1/s: the spring of a `hold` of one half.
#define SKIN_CLEARANCE 0.006f // As a share of the longest strand.
#define MOST_TENSION 400.0f   // That is carried over, in segments' masses times their lengths.
#define SHORTEST 1e-5f        // m: files may repeat a point.

// Any more would take a vector of strands past the stack that hosts are asked for.
enum {
    MOST_POINTS = LANES > 8 ? MAX_HAIR_POINTS * 8 / LANES : MAX_HAIR_POINTS
};

typedef struct strand_point {
    w3 position, velocity, before, air, rest;
    w3 fall; // The velocity that gravity and the fields add in a substep.
    w3 rest_bend, per_skull_radius;
    wfloat length, per_length, clearance;
    wfloat lightness; // 1 over its mass; 0 if it is pinned.
    wfloat spring;    // The share of the way to the rest pose that it goes in a substep.
    wfloat bend_gain;
    wfloat tension; // Of the segment that ends here, as mass times distance in a substep.
    wint pinned;
} strand_point;

typedef struct strand_vector {
    strand_point points[MOST_POINTS];
    int count;
    float time; // Of a substep.
} strand_vector;

// A spring of this angular frequency, taken implicitly so that it is stable at any.
WIDE wfloat spring_share(wfloat rate, float time) {
    const wfloat turn = rate * time;
    return turn * turn / (1.0f + turn * turn);
}

// How the direction changes at a point.
WIDE w3 bend_between(w3 before, w3 here, w3 after, wfloat per_length_in, wfloat per_length_out) {
    return w3_sub(w3_scale(w3_sub(after, here), per_length_out),
                  w3_scale(w3_sub(here, before), per_length_in));
}

static void load_points(strand_vector *strands, const hair_job *job, int first) {
    const hair *from = job->target;
    const groom *all = from->strands;
    const hair_params *params = from->params;
    const float stiff_length = params->stiff_length != UNSET
                                   ? params->stiff_length
                                   : (all->grown ? 0.14f : 0.4f) * all->longest + SHORTEST;
    const float held = HOLD_RATE * params->hold / (1.00001f - params->hold);
    const float eddy_speed = params->flutter * v3_length(job->step->wind);

    wfloat from_root = w_zero();
    for (int index = 0, i = first; index < all->points; index++, i += all->stride) {
        strand_point *point = &strands->points[index];
        point->position = w3_load(all->position, i);
        point->velocity = w3_load(all->velocity, i);
        point->rest = w3_load(all->rest, i);
        point->length = w_load(all->length + i);
        point->per_length = 1.0f / w_max(point->length, w_all(SHORTEST));
        point->tension = w_load(all->tension + i);
        point->pinned = w_less(w_zero(), w_load(all->pinned + i));
        w3_store(all->previous, i, point->position);
        point->position = w3_sub(point->position, w3_all(job->origin));

        const wfloat lift = w_load(all->clearance + i);
        point->per_skull_radius =
            (w3){1.0f / (params->scalp.x + lift), 1.0f / (params->scalp.y + lift),
                 1.0f / (params->scalp.z + lift)};
        from_root = w_where(~point->pinned, from_root + point->length);
        point->clearance = w_min(0.05f * from_root, SKIN_CLEARANCE * all->longest + 0.6f * lift);

        // A point weighs as much as the hair half-way to its neighbours.
        const wfloat next_length =
            index + 1 < all->points ? w_load(all->length + i + all->stride) : w_zero();
        point->lightness = w_where(~point->pinned, 1.0f / (point->length + next_length + SHORTEST));
        const wfloat rate = held + params->stiffness * w_exp(from_root * (-1 / stiff_length));
        point->spring = w_select(point->pinned, w_all(1), spring_share(rate, strands->time));

        point->air = w3_all(job->step->wind);
        point->fall = w3_all(v3_scale(job->step->gravity, params->gravity * strands->time));
        if (job->fields->count > 0) {
            const w3 place = w3_load(all->position, i);
            point->air = w3_add(point->air, w_orbit_velocity(job->fields, place));
            point->fall =
                w3_add_scaled(point->fall, w_field_acceleration(job->fields, place, point->length),
                              w_all(strands->time));
        }
        if (eddy_speed > 0) {
            // Strands from different roots meet slightly different eddies, so locks come apart.
            const w3 place = w3_add_scaled(point->position, strands->points[0].rest, w_all(2));
            const w3 eddy = w_curl_noise(from->key, w3_add_scaled(w3_all(from->eddy_shift), place,
                                                                  w_all(job->eddies_per_metre)));
            point->air = w3_add_scaled(point->air, eddy, w_all(eddy_speed));
        }
    }
}

static void load_bends(strand_vector *strands, const hair_params *params) {
    const wfloat share = spring_share(w_all(params->bending), strands->time);
    for (strand_point *here = strands->points + 1; here + 1 < strands->points + strands->count;
         here++) {
        const wfloat in = here[0].per_length, out = here[1].per_length;
        here->rest_bend = bend_between(here[-1].rest, here->rest, here[1].rest, in, out);
        here->bend_gain =
            share / (here[-1].lightness * in * in + here->lightness * (in + out) * (in + out) +
                     here[1].lightness * out * out + 1e-9f);
    }
}

WIDE void fly(strand_vector *strands, const hair_job *job, const transform *head) {
    const hair_params *params = job->target->params;
    const float caught = 1 - (float)exponential(-params->drag * strands->time);

    for (int i = 0; i < strands->count; i++) {
        strand_point *point = &strands->points[i];
        point->before = point->position;
        const w3 along =
            w3_scale(w3_sub(point->before, point[i > 0 ? -1 : 0].before), point->per_length);
        const w3 flow = w3_sub(point->air, point->velocity);
        const wfloat lengthwise = w3_dot(flow, along) / w_max(w3_dot(along, along), w_all(1));
        const w3 felt = w3_add_scaled(flow, along, (LENGTHWISE_DRAG - 1) * lengthwise);
        const w3 velocity =
            w3_add_scaled(w3_add(point->velocity, point->fall), felt, w_all(caught));
        point->position = w3_lerp(w3_add_scaled(point->before, velocity, w_all(strands->time)),
                                  w3_to_world(head, point->rest), point->spring);
    }
}

WIDE void keep_bends(strand_vector *strands, const transform *head) {
    for (strand_point *here = strands->points + 1; here + 1 < strands->points + strands->count;
         here++) {
        const wfloat in = here[0].per_length, out = here[1].per_length;
        const w3 bend = bend_between(here[-1].position, here->position, here[1].position, in, out);
        const w3 push =
            w3_scale(w3_sub(w3_direction_to_world(head, here->rest_bend), bend), here->bend_gain);
        here[-1].position = w3_add_scaled(here[-1].position, push, here[-1].lightness * in);
        here->position = w3_add_scaled(here->position, push, -here->lightness * (in + out));
        here[1].position = w3_add_scaled(here[1].position, push, here[1].lightness * out);
    }
}

// A taut strand vibrates faster than a substep can follow, and would zigzag. So the pull is taken
// implicitly, along the segments as they will be; that is tridiagonal too.
WIDE void pull_taut(strand_vector *strands) {
    strand_point *points = strands->points;
    w3 move[MOST_POINTS];
    wfloat follows[MOST_POINTS];
    move[0] = w3_all(v3_all(0));
    follows[0] = w_zero();
    int i = 1;
    for (; i < strands->count; i++) {
        const strand_point *here = &points[i], *next = &points[mini(i + 1, strands->count - 1)];
        const wfloat inward = here->lightness * here->tension * here->per_length;
        const wfloat outward =
            next == here ? w_zero() : here->lightness * next->tension * next->per_length;
        const wfloat per_pivot = 1.0f / (1.0f + outward + inward * (1.0f - follows[i - 1]));
        const w3 toward_inner = w3_add(w3_sub(here[-1].position, here->position), move[i - 1]);
        move[i] = w3_scale(w3_add_scaled(w3_scale(toward_inner, inward),
                                         w3_sub(next->position, here->position), outward),
                           per_pivot);
        follows[i] = outward * per_pivot;
    }

    w3 outer_move = w3_all(v3_all(0));
    while (--i > 0) {
        outer_move = w3_add_scaled(move[i], outer_move, follows[i]);
        points[i].position = w3_add(points[i].position, outer_move);
    }
}

// One Newton step on all the lengths, by Thomas's algorithm. With both ends pinned the diagonal
// is made a little heavy, so that a taut strand still has a solution.
WIDE void keep_lengths(strand_vector *strands) {
    strand_point *points = strands->points;
    w3 along[MOST_POINTS];
    wfloat pull[MOST_POINTS], coupling[MOST_POINTS], per_pivot[MOST_POINTS];
    const wfloat heavy = w_select(points[strands->count - 1].pinned, w_all(1.0002f), w_all(1));
    along[0] = w3_all(v3_all(0));
    pull[0] = per_pivot[0] = w_zero();
    int i = 1;
    for (; i < strands->count; i++) {
        const w3 segment = w3_sub(points[i].position, points[i - 1].position);
        const wfloat length = w3_length(segment);
        along[i] = w3_scale(segment, 1.0f / (length + 1e-12f));
        coupling[i] = points[i - 1].lightness * w3_dot(along[i - 1], along[i]);
        const wfloat carried = coupling[i] * per_pivot[i - 1];
        per_pivot[i] = 1.0f / (heavy * (points[i - 1].lightness + points[i].lightness) -
                               carried * coupling[i] + 1e-9f);
        pull[i] = length - points[i].length + carried * pull[i - 1];
    }

    w3 outer_force = w3_all(v3_all(0));
    wfloat from_outer = w_zero();
    while (--i > 0) {
        const wfloat tension = (pull[i] + from_outer) * per_pivot[i];
        const w3 force = w3_scale(along[i], tension);
        points[i].position =
            w3_add_scaled(points[i].position, w3_sub(outer_force, force), points[i].lightness);
        const wfloat most = MOST_TENSION * points[i].length * points[i].length;
        points[i].tension = w_min(w_max(points[i].tension + tension, w_zero()), most);
        outer_force = force;
        from_outer = coupling[i] * tension;
    }
}

WIDE w3 at_length(w3 anchor, w3 toward, wfloat length) {
    return w3_add_scaled(anchor, w3_unit(w3_sub(toward, anchor)), length);
}

WIDE void finish(strand_vector *strands, const hair_job *job, const hair_pose *pose, int substep) {
    const groom *all = job->target->strands;
    const wfloat per_time = w_all(1 / strands->time);
    const float rubbed = 1 - (float)exponential(-RUBBING * strands->time);
    strand_point *root = strands->points;
    root->velocity = w3_scale(w3_sub(root->position, root->before), per_time);

    for (int i = 1; i < strands->count; i++) {
        strand_point *point = &strands->points[i];
        wint touched = wi_all(0);
        w3 placed = all->grown
                        ? outside_skull(pose, point->position, point->per_skull_radius, &touched)
                        : point->position;
        placed = outside_limbs(pose, placed, point->clearance, &touched);
        placed = at_length(point[-1].position, placed, point->length);

        // The last word is the obstacle's: a point that is once through a thin one stays there.
        for (int round = 0; job->near.end_slot > 0 && round < 2; round++) {
            wint met = wi_all(0);
            const w3 cleared =
                outside_obstacles(job, point->before, placed, point->clearance, substep, &met);
            placed = w3_select(
                met, round == 0 ? at_length(point[-1].position, cleared, point->length) : cleared,
                placed);
            touched |= met;
            if (!w_any(met)) {
                break;
            }
        }
        placed = w3_select(point->pinned, point->position, placed);

        // The skin may stop a point, but must not throw it: hair that starts inside would fly.
        const w3 moved = w3_sub(point->position, point->before),
                 pushed = w3_sub(placed, point->position);
        const wfloat allowed =
            w_min(w_sqrt(w3_dot(moved, moved) / (w3_dot(pushed, pushed) + 1e-24f)), w_all(1));
        const w3 velocity = w3_scale(w3_add_scaled(moved, pushed, allowed), per_time);
        point->velocity =
            w3_lerp(velocity, root->velocity, w_where(touched & ~point->pinned, w_all(rubbed)));
        point->position = placed;
    }
}

static __attribute__((noinline)) void move_vectors(const hair_job *job, int begin, int end) {
    const groom *all = job->target->strands;
    strand_vector strands; // Not cleared: it is large, and only its first points are used.
    strands.count = all->points;
    strands.time = job->step->length / (float)job->substeps;
    for (int first = begin; first < end; first += LANES) {
        load_points(&strands, job, first);
        load_bends(&strands, job->target->params);
        for (int done = 1; done <= job->substeps; done++) {
            hair_pose pose;
            pose_at(&pose, job, (float)done / (float)job->substeps);
            fly(&strands, job, &pose.head);
            keep_bends(&strands, &pose.head);
            pull_taut(&strands);
            keep_lengths(&strands);
            finish(&strands, job, &pose, done);
        }
        for (int point = 0, i = first; point < all->points; point++, i += all->stride) {
            w3_store(all->position, i, w3_add(strands.points[point].position, w3_all(job->origin)));
            w3_store(all->velocity, i, w3_unless_negligible(strands.points[point].velocity));
            w_store(all->tension + i, strands.points[point].tension);
        }
    }
}

NARROW_PROTOTYPE(move_hair, void, (const hair_job *job, int begin, int end))

void KERNEL(move_hair)(const hair_job *job, int begin, int end) {
    if (LANES > 8 && job->target->strands->points > MOST_POINTS) {
        KERNEL_IN(move_hair, NARROW_SET)(job, begin, end);
    } else {
        move_vectors(job, begin, end);
    }
}
