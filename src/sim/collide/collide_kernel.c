// What a particle does when its flight meets a collider.
#include "sim/collide/wedged.h"
#include "sim/particles/block.h"

#define PUSH_PER_STEP 0.05f // Of the radius, out of an overlap.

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
WIDE impact rebound(flight_left *left, const hits *hit, w3 centre, float bounce, float friction,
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

    // It rests if it is pressed on so hard that a rebound would be over within the step, or if its
    // speed is only rounding.
    const wfloat rounding = 1e-4f * w3_length(relative) + path->skin * (0.01f / step_length);
    const wint resting = w_less(hit->start_gap, 3.0f * path->skin) &
                         w_less(speed, w_max(-2.0f * normal_gain, rounding));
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

// Ends a particle's life. Its path is stretched so that, between the previous position and the new,
// it reaches the contact just as it dies.
static void end_at_contact(pool *particles, int i, v3 centre, float time_left, float step_length) {
    float *life = &particles->column[LIFE][i];
    *life = minf(maxf(particles->column[AGE][i] - time_left, 1e-9f), *life);
    particles->expired[i / 8] |= (uint8_t)(1U << i % 8);
    const float stretch = step_length / maxf(step_length - time_left, 1e-3f * step_length);
    pool_set_vector(particles, POSITION, i,
                    v3_lerp(pool_vector(particles, PREVIOUS_POSITION, i), centre, stretch));
}

// All that a contact does besides the bounce. A particle that ends or sticks is put in its place.
static void apply_consequences(const particle_block *block, const uint32_t indices[LANES],
                               const flight_left *left, const hits *hit, const impact *blow) {
    const particle_params *params = block->target->params;
    pool *particles = block->target->particles;
    float *const *column = particles->column;
    for (uint32_t lanes = w_mask_bits(hit->found); lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const int i = (int)indices[lane];
        const bool struck = w_mask_bits(blow->struck) >> lane & 1U;
        const contact touch = {
            .centre = w3_lane(blow->centre, lane),
            .normal = w3_lane(hit->normal, lane),
            .velocity = w3_lane(blow->velocity, lane),
            .radius = w_lane(left->path.radius, lane),
            .speed = w_lane(blow->speed, lane),
            .moment = 1 - w_lane(left->time, lane) / block->step->length,
            .collider = (int)w_lane(hit->slot, lane),
        };
        if (column[CONTACT_COUNT] && (struck || params->on_contact != ON_CONTACT_BOUNCE)) {
            particles->contacts[(size_t)i * MAX_CONTACTS + (size_t)column[CONTACT_COUNT][i]++] =
                touch;
        }
        if (params->contact_heating > 0 && struck) {
            const float rise = w_lane(blow->energy_lost, lane) * params->contact_heating /
                               (params->heat_capacity * block->step->scale * block->step->scale);
            column[TEMPERATURE][i] = clampf(column[TEMPERATURE][i] + rise, 1, 20000);
        }
        if (params->on_contact == ON_CONTACT_DIE) {
            end_at_contact(particles, i, touch.centre, w_lane(left->time, lane),
                           block->step->length);
        } else if (params->on_contact == ON_CONTACT_STICK) {
            column[STUCK_TO][i] = (float)(touch.collider + 1);
            const body *carrier = &block->step->colliders.slots[touch.collider]->motion;
            pool_set_vector(particles, POSITION, i,
                            body_carry(carrier, touch.centre, w_lane(left->path.moment, lane)));
            pool_set_vector(particles, VELOCITY, i, w3_lane(blow->surface_velocity, lane));
            if (column[FRAME_X]) {
                pool_set_vector(particles, FRAME_X, i, transform_around(touch.normal).x);
                pool_set_vector(particles, FRAME_Y, i, touch.normal);
            }
        }
    }
}

// Stuck particles ride on their colliders, whatever their flight was.
static void carry_stuck(const particle_block *block) {
    pool *particles = block->target->particles;
    for (int i = block->begin; i < block->end; i++) {
        const int slot = (int)particles->column[STUCK_TO][i] - 1;
        const int offset = i - block->begin;
        if (slot < 0 || !(block->used[offset / 32] >> offset % 32 & 1U)) {
            continue;
        }
        const body *carrier = &block->step->colliders.slots[slot]->motion;
        const v3 previous = pool_vector(particles, PREVIOUS_POSITION, i);
        const v3 local = transform_to_local(&carrier->from, previous);
        pool_set_vector(particles, POSITION, i,
                        carrier->moved ? transform_point(&carrier->to, local) : previous);
        pool_set_vector(particles, VELOCITY, i,
                        body_velocity_at(carrier, local, block->step->length));
        for (attribute axis = FRAME_X;
             carrier->moved && particles->column[FRAME_X] && axis <= FRAME_Y; axis += 3) {
            const carriage by = carriage_between(&carrier->from, &carrier->to);
            pool_set_vector(particles, axis, i,
                            transform_direction(&by.turn, pool_vector(particles, axis, i)));
        }
    }
}

// Before the size that it inherits.
WIDE wfloat collision_radius(const particle_block *block, wint id, wfloat age, wfloat life) {
    const layer *from = block->target;
    const particle_params *params = from->params;
    const wfloat size = w_draw_size(params->size, params->size_bias, from->keys[FOR_SIZE], id);
    return params->collision_radius * block->step->scale * size *
           w_curve(&block->size_curve, age / life);
}

WIDE w3 gather_vector(float *const columns[3], wint index) {
    return (w3){w_gather(columns[0], index), w_gather(columns[1], index),
                w_gather(columns[2], index)};
}

WIDE void scatter_vector(float *const columns[3], const uint32_t indices[LANES], int count,
                         w3 value) {
    float lanes[3][LANES];
    w3_store((float *[]){lanes[0], lanes[1], lanes[2]}, 0, value);
    float *x = columns[0], *y = columns[1], *z = columns[2];
    for (int lane = 0; lane < count; lane++) {
        const uint32_t i = indices[lane];
        x[i] = lanes[0][lane];
        y[i] = lanes[1][lane];
        z[i] = lanes[2][lane];
    }
}

WIDE flight_left gather_flights(particle_block *block, int first) {
    const uint32_t *indices = block->waiting_index + first;
    const pool *particles = block->target->particles;
    float *const *column = particles->column;
    float *const start_velocity[3] = {block->waiting_velocity[0], block->waiting_velocity[1],
                                      block->waiting_velocity[2]};
    const float length = block->step->length;
    const wint index = wi_load(indices);
    const wfloat age = w_gather(column[AGE], index);

    flight_left left = {
        .path = {.active = w_first_lanes(block->waiting - first),
                 .to = gather_vector(column + POSITION, index)},
        .start_velocity = w3_load(start_velocity, first),
        .end_velocity = gather_vector(column + VELOCITY, index),
        .time = w_clamp(age, 0, length),
    };
    left.path.from = w3_add_scaled(gather_vector(column + PREVIOUS_POSITION, index),
                                   left.start_velocity, length - left.time);
    left.path.moment = 1.0f - left.time * (1 / length);
    left.path.skin = w_skin_at(left.path.to);
    if (block->target->params->collision_radius > 0) {
        uint32_t ids[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            ids[lane] = particles->id[indices[lane]];
        }
        left.path.radius =
            collision_radius(block, wi_load(ids), age, w_gather(column[LIFE], index)) *
            (column[SIZE_FACTOR] ? w_gather(column[SIZE_FACTOR], index) : w_all(1));
        left.path.max_push = PUSH_PER_STEP * left.path.radius;
    }
    return left;
}

static bool any_moved(const collider_set *colliders) {
    for (int slot = 0; slot < colliders->count; slot++) {
        if (colliders->slots[slot] && colliders->slots[slot]->motion.moved) {
            return true;
        }
    }
    return false;
}

typedef struct contact_place {
    w3 centre;
    wint blocked;
} contact_place;

// This and the next take copies, so that the common path can keep the originals in registers.
static __attribute__((noinline)) contact_place place_contact(const collider_set *colliders,
                                                             paths path, hits hit) {
    const w3 centre = w_point_on_collider(colliders, &path, &hit, hit.share,
                                          w_lerp(path.moment, w_all(1), hit.share));
    return (contact_place){centre, w_contact_is_blocked(colliders, &path, &hit, centre)};
}

// Where the wedged end the step. The crushed die at the last place where they had room.
static __attribute__((noinline)) w3
free_wedged(const particle_block *block, const uint32_t indices[LANES], paths path, hits hit) {
    const way_out found = w_find_way_out(&block->step->colliders, &path, &hit);
    const float length = block->step->length;
    pool *particles = block->target->particles;
    for (uint32_t lanes = w_mask_bits(found.crushed); lanes != 0; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        end_at_contact(particles, (int)indices[lane], w3_lane(path.from, lane),
                       (1 - w_lane(path.moment, lane)) * length, length);
    }
    return w3_select(found.crushed, gather_vector(particles->column + POSITION, wi_load(indices)),
                     found.to);
}

static void resolve(particle_block *block, int first) {
    const uint32_t *indices = block->waiting_index + first;
    const particle_params *params = block->target->params;
    pool *particles = block->target->particles;
    const float length = block->step->length;
    const bool bounces = params->on_contact == ON_CONTACT_BOUNCE;
    const collider_set *colliders = &block->step->colliders;
    const bool moving = any_moved(colliders);
    flight_left left = gather_flights(block, first);
    wint changed = wi_all(0);

    for (int contacts = 0;; contacts++) {
        hits hit = w_sweep(colliders, &left.path);
        if (!w_any(hit.found)) {
            break;
        }
        changed |= hit.found;
        contact_place place = {w3_lerp(left.path.from, left.path.to, hit.share), wi_all(0)};
        if (moving) {
            place = place_contact(colliders, left.path, hit);
        }

        const wint wedged = contacts == MAX_CONTACTS ? hit.found : place.blocked;
        if (bounces && w_any(wedged)) {
            hits last = hit;
            last.found = wedged;
            const w3 end = moving ? free_wedged(block, indices, left.path, last) : left.path.from;
            const w3 surface = w3_scale(hit.surface_travel, w_all(1 / length));
            left.path.to = w3_select(wedged, end, left.path.to);
            left.end_velocity = w3_select(wedged, surface, left.end_velocity);
            hit.found &= ~wedged;
            if (!w_any(hit.found)) {
                break;
            }
        }
        const impact blow = rebound(&left, &hit, place.centre, params->bounce, params->friction,
                                    block->sliding_friction, length);
        if (particles->column[CONTACT_COUNT] || params->contact_heating > 0 || !bounces) {
            // Copies, so that the common path can keep the originals in registers.
            apply_consequences(block, indices, (flight_left[]){left}, (hits[]){hit},
                               (impact[]){blow});
        }
        if (!bounces) {
            return;
        }
    }

    if (w_any(changed)) {
        const int count = mini(block->waiting - first, LANES);
        scatter_vector(particles->column + POSITION, indices, count, left.path.to);
        scatter_vector(particles->column + VELOCITY, indices, count, left.end_velocity);
    }
}

void KERNEL(collide_waiting)(particle_block *block) {
    for (int i = block->waiting; i % LANES != 0; i++) {
        block->waiting_index[i] = block->waiting_index[0];
        for (int axis = 0; axis < 3; axis++) {
            block->waiting_velocity[axis][i] = 0;
        }
    }
    if (block->waiting > 0) {
        resolve(block, 0);
    }
    block->waiting = 0;
}

// Promptly, while their particles are still in the first-level cache. The rest move to the front.
static void resolve_full_vectors(particle_block *block) {
    const int full = block->waiting / LANES * LANES;
    if (full == 0) {
        return;
    }
    for (int first = 0; first < full; first += LANES) {
        resolve(block, first);
    }

    wi_store(block->waiting_index, wi_load(block->waiting_index + full));
    for (int axis = 0; axis < 3; axis++) {
        w_store(block->waiting_velocity[axis], w_load(block->waiting_velocity[axis] + full));
    }
    block->waiting -= full;
}

// Few particles are near a collider, but they are scattered over most vectors. So they are found
// first, cheaply, and packed into full vectors for the real work.
void KERNEL(collide)(particle_block *block) {
    const particle_params *params = block->target->params;
    const pool *particles = block->target->particles;
    const float *stuck_to =
        params->on_contact == ON_CONTACT_STICK ? particles->column[STUCK_TO] : NULL;
    if (stuck_to) {
        carry_stuck(block);
    }

    wfloat radii[BLOCK_VECTORS];
    const bool has_radius = params->collision_radius > 0;
    for (int i = block->begin, vector = 0; has_radius && i < block->end; i += LANES, vector++) {
        radii[vector] =
            collision_radius(block, wi_load(particles->id + i), w_load(particles->column[AGE] + i),
                             w_load(particles->column[LIFE] + i)) *
            (particles->column[SIZE_FACTOR] ? w_load(particles->column[SIZE_FACTOR] + i)
                                            : w_all(1));
    }
    uint32_t marks[BLOCK_PARTICLES / 32] = {0};
    KERNEL(mark_nearby)(block, has_radius ? radii : NULL, marks);

    int offsets[BLOCK_PARTICLES + 1], count = 0, waiting = block->waiting;
    for (int word = 0; word < COUNT_OF(marks); word += 2) {
        const uint64_t low = marks[word] & block->used[word],
                       high = marks[word + 1] & block->used[word + 1];
        count += list_bits(low | high << 32, 32 * word, offsets + count, 4);
    }
    for (int each = 0, begin = block->begin; each < count; each++) {
        const int offset = offsets[each];
        block->waiting_index[waiting] = (uint32_t)(begin + offset);
        for (int axis = 0; axis < 3; axis++) {
            block->waiting_velocity[axis][waiting] = block->start_velocity[axis][offset];
        }
        waiting += !(stuck_to && stuck_to[begin + offset] > 0);
    }
    block->waiting = waiting;
    resolve_full_vectors(block);
}
