// The pressure, viscosity and conduction between gas particles, and the second half of the kick.
//
// Each pair is worked out from both ends, to the same value, so no task writes to another's
// particles, and momentum is kept to rounding.
#include "sim/gas/gas_search.h"

#define FORCE_LIMIT 0.25f // The longest substep, as a share of sqrt(h / acceleration).
#define ROOT_TWO 1.41421356f
#define TINY 1e-18f

// What a particle feels of the walls within its reach.
typedef struct wall_sums {
    w3 away; // The gradient of the share of its ball that is not wall.
    w3 velocity;
    wfloat weight; // Of that velocity.
} wall_sums;

typedef struct force_lanes {
    w3 position, velocity, facing;
    wfloat heat, root, root_per_metre, push, sound_speed, density, pressure;

    w3 acceleration;
    wfloat work, conducted, signal_speed;
    wall_sums wall;
} force_lanes;

typedef struct force_group {
    const gas *source;
    force_lanes vectors[GROUP_VECTORS];
} force_group;

// How steeply the kernel falls: w_spline_fall() over pi h^4, with the constants folded in.
WIDE wfloat w_slope(wfloat distance, wfloat root, wfloat root_per_metre) {
    const wfloat used = root_per_metre * distance;
    const wfloat left = w_max(root - used, w_zero());
    const wfloat lesser = w_min(left, used);
    return lesser * (left + left - lesser);
}

// Returns the lanes for which the neighbour is gas, and adds it to the wall for the rest.
WIDE wint take_wall(const gas *from, force_lanes *own, const gas_particle *other, w3 offset,
                    wfloat slope_per_distance) {
    const wint walled = w_walled_off(from, other, own->facing, offset);
    const wfloat weight = w_where(walled, slope_per_distance * other->volume);
    wall_sums *wall = &own->wall;
    wall->away = w3_add_scaled(wall->away, offset, weight);
    if (other->wall) {
        wall->velocity = w3_add_scaled(wall->velocity, w3_all(other->expected_velocity), weight);
        wall->weight += weight;
    }
    return ~walled;
}

WIDE void add_neighbours(const gas *from, force_lanes *own, const gas_neighbours *found,
                         bool has_walls) {
    const float viscosity = from->shared.viscosity / 2;
    w3 acceleration = own->acceleration;
    wfloat work = own->work, conducted = own->conducted, fastest = own->signal_speed;

    // In a loop of their own, the slow square roots and divisions overlap.
    wfloat distances[MOST_NEIGHBOURS], reciprocals[MOST_NEIGHBOURS];
    for (int i = 0; i < found->count; i++) {
        const gas_particle *other = &found->particles[found->indices[i]];
        distances[i] = w3_length(w3_sub(own->position, w3_all(other->position)));
        reciprocals[i] = 1.0f / (distances[i] + TINY);
    }

    for (int i = 0; i < found->count; i++) {
        const gas_particle *other = &found->particles[found->indices[i]];
        wfloat own_slope = w_slope(distances[i], own->root, own->root_per_metre);
        wfloat other_slope =
            w_slope(distances[i], w_all(other->root), w_all(other->root_per_metre));
        if (LANES == 1 && !w_any(w_less(w_zero(), own_slope + other_slope))) {
            continue; // In a whole vector this is too rare to pay.
        }

        const w3 offset = w3_sub(own->position, w3_all(other->position));
        if (has_walls && gas_is_by_wall(other)) {
            const wint is_gas = take_wall(from, own, other, offset, own_slope * reciprocals[i]);
            own_slope = w_where(is_gas, own_slope);
            other_slope = w_where(is_gas, other_slope);
        }

        // Viscosity acts only between particles that close on each other.
        const w3 relative = w3_sub(w3_all(other->expected_velocity), own->velocity);
        const wfloat closing = w3_dot(relative, offset) * reciprocals[i];
        const wfloat impact = w_max(closing, w_zero());
        const wfloat signal = own->sound_speed + other->sound_speed + 3.0f * impact;
        const wfloat per_densities = 1.0f / (own->density + other->density);
        const wfloat shared_slope = (own_slope + other_slope) * per_densities;
        const wfloat viscous = viscosity * shared_slope * impact * signal;

        const wfloat own_part = own->push * own_slope + 0.5f * viscous;
        const wfloat other_part = other->push * other_slope + 0.5f * viscous;
        acceleration = w3_add_scaled(acceleration, offset,
                                     (own_part + other_part) * other->mass * reciprocals[i]);
        work += own_part * (closing * other->mass);
        fastest = w_max(w_where(w_less(w_zero(), shared_slope), signal), fastest);

        // Heat flows only where the pressure is uneven, so a settled hot spot keeps its edge.
        const wfloat unrest = w_sqrt(w_abs(own->pressure - other->pressure) * per_densities);
        conducted += (other->expected_heat - own->heat) * (shared_slope * other->mass) * unrest;
    }

    own->acceleration = acceleration;
    own->work = work;
    own->conducted = conducted;
    own->signal_speed = fastest;
}

static void visit(void *sums, const gas_neighbours *found) {
    force_group *group = sums;
    for (force_lanes *own = group->vectors; own < group->vectors + GROUP_VECTORS; own++) {
        if (group->source->wall_count > 0) {
            add_neighbours(group->source, own, found, true);
        } else {
            add_neighbours(group->source, own, found, false);
        }
    }
}

WIDE void start_lanes(force_lanes *sums, gas_lanes lanes, bool has_walls) {
    const w3 zero = w3_all(v3_all(0));
    sums->position = W3_MEMBER(lanes, position);
    sums->velocity = W3_MEMBER(lanes, expected_velocity);
    sums->facing = has_walls ? W3_MEMBER(lanes, facing) : zero;
    sums->heat = W_MEMBER(lanes, expected_heat);
    sums->root = W_MEMBER(lanes, root);
    sums->root_per_metre = W_MEMBER(lanes, root_per_metre);
    sums->push = W_MEMBER(lanes, push);
    sums->sound_speed = sums->signal_speed = W_MEMBER(lanes, sound_speed);
    sums->density = W_MEMBER(lanes, density);
    sums->pressure = W_MEMBER(lanes, pressure);

    sums->acceleration = sums->wall.away = sums->wall.velocity = zero;
    sums->work = sums->conducted = sums->wall.weight = w_zero();
}

// A wall pushes back as the particle's own mirror image would. The work that this takes from the
// particle's motion stays in it as heat. Returns the speed of a signal from that image.
static float meet_wall(const gas *from, gas_particle *particle, const wall_sums *sums, int lane) {
    const v3 away = w3_lane(sums->away, lane);
    const float weight = w_lane(sums->weight, lane);
    particle->next_facing = v3_all(0);
    if (v3_is_zero(away)) {
        return 0;
    }

    v3 relative = particle->expected_velocity;
    if (weight > 0) {
        relative = v3_add_scaled(relative, w3_lane(sums->velocity, lane), -1 / weight);
        particle->next_facing = v3_scale(v3_unit(away), -1);
    }
    const float impact = maxf(-2 * v3_dot(relative, v3_unit(away)), 0);
    const float signal = 2 * particle->sound_speed + 3 * impact;
    const float strength =
        2 * particle->push * particle->density + 0.5f * from->shared.viscosity * impact * signal;

    particle->acceleration = v3_add_scaled(particle->acceleration, away, strength);
    particle->heating -= strength * v3_dot(away, relative);
    return signal;
}

// The worst cases among some particles, which limit the next substep.
typedef struct substep_limits {
    float crossings; // Of a smoothing length by a signal, in a second.
    double pull;     // The square of the acceleration over h.
} substep_limits;

WIDE void finish_particle(const gas_substep *substep, gas_particle *particle,
                          const force_lanes *sums, int lane, substep_limits *limits) {
    const gas *from = substep->target;
    particle->acceleration =
        v3_add_scaled(w3_lane(sums->acceleration, lane), substep->step->gravity,
                      from->layers[particle->layer].params->gravity);
    particle->heating = w_lane(sums->work, lane) +
                        ROOT_TWO * from->shared.conduction * w_lane(sums->conducted, lane);
    const float signal =
        maxf(meet_wall(from, particle, &sums->wall, lane), w_lane(sums->signal_speed, lane));

    const float half = substep->length / 2;
    particle->velocity = v3_add_scaled(particle->velocity, particle->acceleration, half);
    particle->heat += particle->heating * half;

    limits->crossings = maxf(signal * particle->sharpness, limits->crossings);
    const v3 pull = v3_scale(particle->acceleration, particle->sharpness);
    const double square =
        (double)pull.x * pull.x + (double)pull.y * pull.y + (double)pull.z * pull.z;
    limits->pull = square > limits->pull ? square : limits->pull;
}

float KERNEL(gas_apply_forces)(const gas_substep *substep, int first_group, int end_group) {
    const gas *target = substep->target;
    substep_limits limits = {0};

    for (int index = first_group; index < end_group; index++) {
        const gas_group *members = &target->cells.groups[index];
        gas_particle *first = target->particles + members->first;
        force_group group;
        gas_query query = {
            .reach = members->reach, .kind = SUM_FORCES, .visit = visit, .sums = &group};
        if (!gas_group_box(first, members->count, &query.box)) {
            continue;
        }

        group.source = target;
        for (int vector = 0; vector < GROUP_VECTORS; vector++) {
            start_lanes(&group.vectors[vector], gas_lanes_of(first, members->count, vector),
                        target->wall_count > 0);
        }
        KERNEL(gas_search)(target, &query);

        for (int i = 0; i < members->count; i++) {
            if (!first[i].wall) {
                finish_particle(substep, &first[i], &group.vectors[i / LANES], i % LANES, &limits);
            }
        }
    }
    const float pulled = (float)sqrt(sqrt(limits.pull));
    return 1 / (maxf(limits.crossings / GAS_COURANT, pulled / FORCE_LIMIT) + TINY);
}
