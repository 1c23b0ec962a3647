// What a particle does when its flight meets a collider.
#include "sim/kernel/block.h"
#include "sim/kernel/sweep.h"

#define PUSH_PER_STEP 0.05f // Of the radius, out of an overlap.
#define RESTING_SPEED 0.06f // m/s

// The part of a step that a vector of particles has still to fly.
typedef struct flight_left {
    paths path;
    w3 start_velocity, end_velocity;
    wfloat time;
} flight_left;

typedef struct impact {
    wint struck; // As opposed to resting or sliding.
    w3 centre, velocity, surface_velocity;
    wfloat speed, energy_lost; // The energy is per kilogram.
} impact;

// When the curved flight, and not its chord, reaches the plane. The rebound then depends on the
// true speed of impact, and so not on the step's length.
WIDE wfloat time_to_impact(wfloat gap, wfloat rising, wfloat acceleration, wfloat longest) {
    const wfloat speed = w_sqrt(w_max(rising * rising - 2.0f * acceleration * gap, w_zero()));
    const wint falling = w_less(rising, w_zero());
    const wfloat time = w_select(falling, 2.0f * gap, speed + rising) /
                        w_max(w_select(falling, speed - rising, -acceleration), w_all(1e-20f));
    return w_min(time, longest);
}

// Bounces the lanes that hit, and leaves in `left` the flight from there on.
WIDE impact rebound(flight_left *left, const hits *hit, float bounce, float friction,
                    float sliding_friction, float step_length) {
    paths *path = &left->path;
    const w3 normal = hit->normal;
    const w3 surface = w3_scale(hit->surface_travel, w_all(1 / step_length));
    const w3 gained = w3_sub(left->end_velocity, left->start_velocity);
    const wfloat per_time = 1.0f / w_max(left->time, w_all(1e-9f));
    const wfloat normal_gain = w3_dot(gained, normal);
    const wfloat before = time_to_impact(w_max(hit->start_gap, w_zero()),
                                         w3_dot(w3_sub(left->start_velocity, surface), normal),
                                         normal_gain * per_time, left->time);
    const wfloat after = left->time - before;

    const w3 arriving = w3_add_scaled(left->start_velocity, gained, before * per_time);
    const w3 relative = w3_sub(arriving, surface);
    const wfloat rising = w3_dot(relative, normal);
    const wfloat speed = w_max(-rising, w_zero());
    const wint resting = w_less(hit->start_gap, 3.0f * path->skin) &
                         w_less(speed, RESTING_SPEED + 1.5f * w_abs(normal_gain));
    const wfloat kick = speed * w_select(resting, w_all(1), w_all(1 + bounce));
    const wfloat braking = w_select(resting, w_all(sliding_friction), w_all(friction));
    const w3 change = w3_add_scaled(w3_scale(normal, kick + braking * rising), relative, -braking);

    // If the rest of the flight would sink in again, it ends lying on the surface.
    const wfloat shortfall = w_max(path->skin - hit->end_gap - kick * after, w_zero());
    const w3 end = w3_add_scaled(w3_add_scaled(path->to, change, after), normal, shortfall);
    w3 end_velocity = w3_add(left->end_velocity, change);
    const wfloat sinking = w_min(w3_dot(w3_sub(end_velocity, surface), normal), w_zero());
    end_velocity =
        w3_add_scaled(end_velocity, normal, -w_where(w_less(w_zero(), shortfall), sinking));

    const w3 centre = w3_lerp(path->from, path->to, hit->share);
    const w3 leaving = w3_add(relative, change);
    path->active = hit->found;
    path->from = centre;
    path->to = w3_select(hit->found, end, path->to);
    path->moment = w_lerp(path->moment, w_all(1), hit->share);
    path->max_push = w_zero();
    left->start_velocity = w3_add(arriving, change);
    left->end_velocity = w3_select(hit->found, end_velocity, left->end_velocity);
    left->time = after;
    return (impact){hit->found & ~resting,
                    centre,
                    left->start_velocity,
                    surface,
                    speed,
                    0.5f * (w3_dot(relative, relative) - w3_dot(leaving, leaving))};
}

static void record_contacts(pool *particles, int i, const flight_left *left, const hits *hit,
                            const impact *blow, float step_length) {
    for (uint32_t lanes = w_mask_bits(blow->struck); lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        float *count = &particles->column[CONTACT_COUNT][i + lane];
        particles->contacts[(size_t)(i + lane) * MAX_CONTACTS + (size_t)*count] = (contact){
            .centre = w3_lane(blow->centre, lane),
            .normal = w3_lane(hit->normal, lane),
            .velocity = w3_lane(blow->velocity, lane),
            .radius = w_lane(left->path.radius, lane),
            .speed = w_lane(blow->speed, lane),
            .moment = 1 - w_lane(left->time, lane) / step_length,
            .collider = (int)w_lane(hit->slot, lane),
        };
        *count += 1;
    }
}

// Ends the lives of the lanes that hit. Their paths are stretched so that, between the previous
// position and the new, they reach the contact just as they die.
static void end_at_contact(pool *particles, int i, flight_left *left, wint ended,
                           float step_length) {
    float *const *column = particles->column;
    const wfloat life = w_load(column[LIFE] + i);
    const wfloat age_at_contact = w_max(w_load(column[AGE] + i) - left->time, w_all(1e-9f));
    w_store(column[LIFE] + i, w_select(ended, w_min(age_at_contact, life), life));

    const w3 previous = w3_load(column + PREVIOUS_POSITION, i);
    const wfloat stretch =
        step_length / w_max(step_length - left->time, w_all(1e-3f * step_length));
    left->path.to = w3_select(ended, w3_lerp(previous, left->path.from, stretch), left->path.to);
    left->path.active = wi_all(0);
}

// All that a contact does besides the bounce.
static void apply_consequences(const particle_block *block, int i, flight_left *left,
                               const hits *hit, const impact *blow) {
    const particle_params *params = block->target->params;
    pool *particles = &block->target->particles;
    float *const *column = particles->column;
    if (column[CONTACT_COUNT]) {
        record_contacts(particles, i, left, hit, blow, block->step->length);
    }
    if (params->contact_heating > 0) {
        const wfloat rise = blow->energy_lost * (params->contact_heating / params->heat_capacity);
        const wfloat heated = w_load(column[TEMPERATURE] + i) + w_where(blow->struck, rise);
        w_store(column[TEMPERATURE] + i, w_clamp(heated, 1, 20000));
    }
    if (params->on_contact == ON_CONTACT_END) {
        end_at_contact(particles, i, left, hit->found, block->step->length);
    } else if (params->on_contact == ON_CONTACT_STICK) {
        const w3 carried =
            w3_add_scaled(blow->centre, hit->surface_travel, 1.0f - left->path.moment);
        w_store(column[STUCK_TO] + i,
                w_select(hit->found, hit->slot + 1.0f, w_load(column[STUCK_TO] + i)));
        left->path.to = w3_select(hit->found, carried, left->path.to);
        left->end_velocity = w3_select(hit->found, blow->surface_velocity, left->end_velocity);
        left->path.active = wi_all(0);
    }
}

// Stuck particles ride on their colliders, whatever their flight was.
static void carry_stuck(const particle_block *block) {
    pool *particles = &block->target->particles;
    for (int i = block->begin; i < block->end; i++) {
        const int slot = (int)particles->column[STUCK_TO][i] - 1;
        if (slot < 0) {
            continue;
        }
        const body *carrier = &block->step->colliders.slots[slot]->motion;
        const v3 previous = pool_vector(particles, PREVIOUS_POSITION, i);
        const v3 local = transform_to_local(&carrier->from, previous);
        pool_set_vector(particles, POSITION, i,
                        carrier->moved ? transform_point(&carrier->to, local) : previous);
        pool_set_vector(particles, VELOCITY, i,
                        body_velocity_at(carrier, local, block->step->length));
    }
}

WIDE wfloat collision_radius(const particle_block *block, int i) {
    const layer *from = block->target;
    const particle_params *params = from->params;
    if (params->collision_radius == 0) {
        return w_zero();
    }
    float *const *column = from->particles.column;
    const wfloat size = w_draw_size(params->size, params->size_bias, from->keys[FOR_SIZE],
                                    wi_load(from->particles.id + i));
    const wfloat life_share = w_load(column[AGE] + i) / w_load(column[LIFE] + i);
    return params->collision_radius * size * w_curve(&block->size_curve, life_share);
}

void KERNEL(collide)(particle_block *block) {
    const particle_params *params = block->target->params;
    const collider_set colliders = block->step->colliders;
    float *const *column = block->target->particles.column;
    const float length = block->step->length;
    const float sliding_friction =
        params->friction > 0 ? 1 - power(1 - params->friction, 60 * length) : 0;
    const bool sticky = params->on_contact == ON_CONTACT_STICK;
    const bool has_consequences = column[CONTACT_COUNT] || params->contact_heating > 0 ||
                                  params->on_contact != ON_CONTACT_BOUNCE;
    if (sticky) {
        carry_stuck(block);
    }

    const particle_flight *flight = block->flights;
    for (int i = block->begin; i < block->end; i += LANES, flight++) {
        const wfloat radius = collision_radius(block, i);
        flight_left left = {
            .path = {.active = w_first_lanes(block->end - i),
                     .from = flight->position,
                     .to = w3_load(column + POSITION, i),
                     .moment = 1.0f - flight->time * (1 / length),
                     .radius = radius,
                     .skin = w_skin_at(flight->position),
                     .max_push = PUSH_PER_STEP * radius},
            .start_velocity = flight->velocity,
            .end_velocity = w3_load(column + VELOCITY, i),
            .time = flight->time,
        };
        if (sticky) {
            left.path.active &= w_less(w_load(column[STUCK_TO] + i), w_all(1));
        }

        for (int contacts = 0;; contacts++) {
            const hits hit = w_sweep(&colliders, &left.path);
            if (!w_any(hit.found)) {
                break;
            }
            if (contacts == MAX_CONTACTS) {
                // Wedged in a corner: it waits at the last place known to be outside.
                const w3 surface = w3_scale(hit.surface_travel, w_all(1 / length));
                left.path.to = w3_select(hit.found, left.path.from, left.path.to);
                left.end_velocity = w3_select(hit.found, surface, left.end_velocity);
                break;
            }
            const impact blow =
                rebound(&left, &hit, params->bounce, params->friction, sliding_friction, length);
            if (has_consequences) {
                // Copies, so that the common path can keep the originals in registers.
                flight_left changed = left;
                apply_consequences(block, i, &changed, (hits[]){hit}, (impact[]){blow});
                left = changed;
            }
        }
        w3_store(column + POSITION, i, left.path.to);
        w3_store(column + VELOCITY, i, left.end_velocity);
    }
}
