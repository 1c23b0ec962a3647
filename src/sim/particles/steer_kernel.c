// What changes a flight after it is flown: a speed limit, speed over life, orbits, the motion of a
// local space, and arrival.
#include "sim/forces/fields.h"
#include "sim/particles/block.h"
#include "sim/particles/dice.h"

WIDE w3 no_longer_than(w3 vector, wfloat longest) {
    return w3_scale(vector, w_min(longest / (w3_length(vector) + 1e-30f), w_all(1)));
}

WIDE w3 turned_about(w3 vector, w3 axis, wfloat sine, wfloat cosine) {
    const w3 across = w3_add_scaled(vector, axis, -w3_dot(vector, axis));
    return w3_add_scaled(w3_add_scaled(vector, across, cosine - 1.0f), w3_cross(axis, vector),
                         sine);
}

// A particle's own velocity turns with it, so that one which flies inward makes a spiral.
WIDE void orbit(const force_field *around, wfloat time, w3 *place, w3 *velocity) {
    const w3 offset = w_field_offset(around, *place), axis = w3_all(around->direction);
    const wfloat turns = w_clamp(w_orbit_rate(around, offset) * time * (0.5f / PI), -1e4f, 1e4f);
    const wfloat half_sine = w_exact_sin_turns(0.5f * turns);
    const wfloat sine = w_exact_sin_turns(turns), cosine = 1.0f - 2.0f * half_sine * half_sine;
    *place = w3_add(*place, w3_sub(turned_about(offset, axis, sine, cosine), offset));
    *velocity = turned_about(*velocity, axis, sine, cosine);
}

void KERNEL(steer)(particle_block *block) {
    const particle_params *params = block->target->params;
    const field_list *fields = block->fields;
    float *const *column = block->target->particles->column;
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};
    const float length = block->step->length, limit = params->max_speed * block->step->scale;
    ramps pace;
    ramps_from_curve(&pace, &params->speed_over_life);

    for (int i = block->begin; i < block->end; i += LANES) {
        const wfloat age = w_load(column[AGE] + i), time = w_time_alive(age, length);
        const w3 start = w3_add_scaled(w3_load(column + PREVIOUS_POSITION, i),
                                       w3_load(start_velocity, i - block->begin), length - time);
        w3 place = w3_load(column + POSITION, i), velocity = w3_load(column + VELOCITY, i);
        const w3 flown = w3_sub(place, start);
        w3 move = flown;
        if (params->max_speed != UNSET) {
            velocity = no_longer_than(velocity, w_all(limit));
            move = no_longer_than(move, limit * time);
        }
        if (block->target->varies_pace) {
            const wfloat midway = w_max(age, w_zero()) + 0.5f * time;
            move = w3_scale(move, w_curve(&pace, midway / w_load(column[LIFE] + i)));
        }
        place = w3_add(place, w3_sub(move, flown));
        for (const force_field *each = fields->items; each < fields->items + fields->count;
             each++) {
            if (each->kind == SOOT_FORCE_ORBIT) {
                orbit(each, time, &place, &velocity);
            }
        }
        w3_store(column + POSITION, i, place);
        w3_store(column + VELOCITY, i, velocity);
    }
}

void KERNEL(carry_particles)(const pool *particles, int begin, int end, const carriage *by,
                             bool is_jump) {
    float *const *column = particles->column;
    const attribute points[] = {POSITION, PREVIOUS_POSITION},
                    directions[] = {VELOCITY, FRAME_X, FRAME_Y};
    for (int i = begin; i < end; i += LANES) {
        for (int which = 0; which <= is_jump; which++) {
            w3_store(column + points[which], i, w_carried(by, w3_load(column + points[which], i)));
        }
        for (int which = 0; by->turns && which < COUNT_OF(directions) && column[directions[which]];
             which++) {
            w3_store(column + directions[which], i,
                     w3_direction_to_world(&by->turn, w3_load(column + directions[which], i)));
        }
    }
}

// The share of a path at which it comes within a distance of the origin; above 1 if it does not.
WIDE wfloat share_until_within(w3 from, w3 to, float radius) {
    const w3 path = w3_sub(to, from);
    const wfloat outside = w3_dot(from, from) - radius * radius, closing = -w3_dot(from, path);
    const wfloat spare = closing * closing - w3_dot(path, path) * outside;
    const wint meets = w_less(w_zero(), closing) & w_less(w_zero(), spare);
    const wfloat share = outside / w_max(closing + w_sqrt(w_max(spare, w_zero())), w_all(1e-30f));
    return w_where(w_less(w_zero(), outside), w_select(meets, share, w_all(2)));
}

void KERNEL(end_arrivals)(particle_block *block) {
    const field_list *fields = block->fields;
    const pool *particles = block->target->particles;
    float *const *column = particles->column;
    const float length = block->step->length;
    for (int i = block->begin; i < block->end; i += LANES) {
        const wfloat age = w_load(column[AGE] + i), time = w_clamp(age, 0, length);
        const w3 to = w3_load(column + POSITION, i);
        const w3 from = w3_lerp(to, w3_load(column + PREVIOUS_POSITION, i), time * (1 / length));
        wfloat share = w_all(2);
        for (const force_field *each = fields->items; each < fields->items + fields->count;
             each++) {
            if (each->kill_radius > 0) {
                share = w_min(share_until_within(w_field_offset(each, from),
                                                 w_field_offset(each, to), each->kill_radius),
                              share);
            }
        }

        const int offset = i - block->begin;
        const wint arrives = w_less(share, w_all(1)) & w_less(w_zero(), age);
        for (uint32_t lanes = w_mask_bits(arrives) & block->used[offset / 32] >> offset % 32;
             lanes != 0; lanes &= lanes - 1) {
            const int lane = __builtin_ctz(lanes), at = i + lane;
            column[LIFE][at] =
                clampf(w_lane(age - (1.0f - share) * time, lane), 1e-9f, column[LIFE][at]);
            particles->expired[at / 8] |= (uint8_t)(1U << at % 8);
        }
    }
}

void KERNEL(measure_travel)(const move_job *job) {
    float *const *column = job->target->particles->column;
    const float per_metre = 1 / job->step->scale, per_step = 1 / job->step->length;
    for (int i = job->begin; i < job->end; i += LANES) {
        const wfloat before = w_load(column[TRAVELLED] + i);
        const wfloat chord = w3_length(
            w3_sub(w3_load(column + POSITION, i), w3_load(column + PREVIOUS_POSITION, i)));
        w_store(column[PREVIOUS_TRAVELLED] + i, before);
        w_store(column[TRAVELLED] + i,
                before + chord * per_metre * w_clamp(w_load(column[AGE] + i) * per_step, 0, 1));
    }
}
