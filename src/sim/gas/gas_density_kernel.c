// Finds each gas particle's density and smoothing length, each of which depends on the other.
//
// A wall counts as gas at the particle's own density. So gas at rest stays at rest beside a
// collider of any shape.
#include "sim/gas/gas_search.h"

#define CLOSE_ENOUGH 0.01f   // A change in h. Newton's step leaves an error of about its square.
#define LARGEST_CHANGE 0.25f // In one try.
#define LONGEST 4.0f         // Limits of h, as multiples of that at rest.
#define SHORTEST 0.05f
#define WIDENING 0.36f        // The share that h gains on the spacing,
#define WIDENING_BEGINS 1.03f // as it grows from this multiple of that at rest
#define WIDENING_ENDS 2.2f    // to this.

enum {
    MOST_TRIES = 12
};

// Over the neighbours: an amount times the spline, and times q and the spline's fall.
typedef struct weighed {
    wfloat sum, fall;
} weighed;

typedef struct density_lanes {
    w3 position, facing;
    wfloat sharpness;
    weighed mass, wall_volume;
} density_lanes;

typedef struct density_group {
    const gas *source;
    density_lanes vectors[GROUP_VECTORS];
} density_group;

WIDE void weigh_neighbours(const gas *from, density_lanes *lanes, const gas_neighbours *found,
                           bool has_walls) {
    density_lanes own = *lanes;

    // In a loop of their own, the slow square roots overlap.
    wfloat distances[MOST_NEIGHBOURS];
    for (int i = 0; i < found->count; i++) {
        const gas_particle *other = &found->particles[found->indices[i]];
        distances[i] = w3_length(w3_sub(own.position, w3_all(other->position)));
    }

    for (int i = 0; i < found->count; i++) {
        const gas_particle *other = &found->particles[found->indices[i]];
        const wfloat q = distances[i] * own.sharpness;
        const wfloat spline = w_spline(q), fall = q * w_spline_fall(q);

        wfloat mass = w_all(other->mass);
        if (has_walls && gas_is_by_wall(other)) {
            const w3 offset = w3_sub(own.position, w3_all(other->position));
            const wint walled = w_walled_off(from, other, own.facing, offset);
            const wfloat volume = w_where(walled, w_all(other->volume));
            own.wall_volume.sum += volume * spline;
            own.wall_volume.fall += volume * fall;
            mass = w_where(~walled, mass);
        }
        own.mass.sum += mass * spline;
        own.mass.fall += mass * fall;
    }
    *lanes = own;
}

static void visit(void *sums, const gas_neighbours *found) {
    density_group *group = sums;
    for (int vector = 0; vector < GROUP_VECTORS; vector++) {
        if (group->source->wall_count > 0) {
            weigh_neighbours(group->source, &group->vectors[vector], found, true);
        } else {
            weigh_neighbours(group->source, &group->vectors[vector], found, false);
        }
    }
}

// What a smoothing length means for its particle.
typedef struct smoothing {
    float spacings; // Between particles, that it should span.
    float density;  // For which it does.
    float exponent; // That density goes as h to minus this power.
} smoothing;

// Gas that expands along one axis draws the lattice apart into sheets, which a kernel of fixed
// shape would soon fail to bridge. So it takes in more neighbours as the gas thins.
static smoothing smoothing_of(const gas_particle *particle, float sharpness_at_rest) {
    const float growth = sharpness_at_rest / particle->sharpness;
    smoothing found = {.spacings = GAS_SMOOTHING, .exponent = 3};
    if (growth > WIDENING_BEGINS) {
        const float left = maxf(WIDENING_ENDS - growth, 0) / (WIDENING_ENDS - WIDENING_BEGINS);
        const float factor = 1 + WIDENING * (1 - left * left);
        const float slope = 2 * WIDENING * left / (WIDENING_ENDS - WIDENING_BEGINS);
        found.spacings *= factor;
        found.exponent -= 3 * slope * growth / factor;
    }
    const float per_spacing = found.spacings * particle->sharpness;
    found.density = particle->mass * per_spacing * per_spacing * per_spacing;
    return found;
}

static void set_state(const gas *from, gas_particle *particle, float density, float omega) {
    const float gamma = from->layers[particle->layer].params->gamma;
    const float square = particle->sharpness * particle->sharpness;
    const float pressure_per_density = (gamma - 1) * particle->expected_heat;

    particle->density = density;
    particle->pressure = pressure_per_density * density;
    particle->sound_speed = sqrtf(gamma * pressure_per_density);
    particle->push = pressure_per_density / (omega * density);
    particle->root = 0.97720502f * square; // sqrt(3 / pi)
    particle->root_per_metre = particle->root * particle->sharpness / 2;
}

// One step of Newton's method on the logarithm of h. Returns true when it is the last.
WIDE bool refine(const gas *from, gas_particle *particle, const density_lanes *sums, int lane,
                 bool last_try) {
    const float at_rest = 1 / (GAS_SMOOTHING * from->layers[particle->layer].spacing);
    const smoothing now = smoothing_of(particle, at_rest);
    const float wall = now.density * w_lane(sums->wall_volume.sum, lane);
    const float held = w_lane(sums->mass.sum, lane) + wall;
    const float fall =
        w_lane(sums->mass.fall, lane) + now.density * w_lane(sums->wall_volume.fall, lane);
    const float wanted = PI * particle->mass * now.spacings * now.spacings * now.spacings;

    // Omega, which corrects the forces for h changing with the density, is near 1 in even gas.
    const float omega = maxf(1 + (fall / held - 3) / now.exponent, 0.2f);
    const float slope = fall - now.exponent * wall - (3 - now.exponent) * held;
    const float change =
        clampf((wanted - held) / maxf(slope, 0.3f * held), -LARGEST_CHANGE, LARGEST_CHANGE);

    const float unlimited = particle->sharpness / (1 + change);
    const float next = clampf(unlimited, at_rest / LONGEST, at_rest / SHORTEST);
    if (last_try || (next != unlimited && next == particle->sharpness)) {
        set_state(from, particle, now.density * (held / wanted), 1);
        return true;
    }

    particle->sharpness = next;
    if (fabsf(change) >= CLOSE_ENOUGH) {
        return false;
    }
    set_state(from, particle, smoothing_of(particle, at_rest).density, omega);
    return true;
}

static void solve_group(const gas *from, gas_particle *first, int count, bounds box) {
    density_group group;
    group.source = from;
    for (int vector = 0; vector < GROUP_VECTORS; vector++) {
        const gas_lanes lanes = gas_lanes_of(first, count, vector);
        group.vectors[vector].position = W3_MEMBER(lanes, position);
        group.vectors[vector].facing =
            from->wall_count > 0 ? W3_MEMBER(lanes, facing) : w3_all(v3_all(0));
    }

    uint32_t unsolved = 0;
    for (int i = 0; i < count; i++) {
        unsolved |= first[i].wall ? 0 : 1U << i;
    }
    for (int tries = 1; unsolved != 0; tries++) {
        float least_sharp = INFINITY;
        for (int i = 0; i < count; i++) {
            least_sharp = unsolved >> i & 1 ? minf(first[i].sharpness, least_sharp) : least_sharp;
        }
        for (int vector = 0; vector < GROUP_VECTORS; vector++) {
            density_lanes *lanes = &group.vectors[vector];
            lanes->sharpness = W_MEMBER(gas_lanes_of(first, count, vector), sharpness);
            lanes->mass = lanes->wall_volume = (weighed){w_zero(), w_zero()};
        }
        KERNEL(gas_search)(from, &(gas_query){box, 2 / least_sharp, SUM_DENSITIES, visit, &group});

        for (int i = 0; i < count; i++) {
            if (unsolved >> i & 1 && refine(from, &first[i], &group.vectors[i / LANES], i % LANES,
                                            tries == MOST_TRIES)) {
                unsolved ^= 1U << i;
            }
        }
    }
}

void KERNEL(gas_find_densities)(const gas *target, int first_group, int end_group) {
    for (int index = first_group; index < end_group; index++) {
        gas_group *group = &target->cells.groups[index];
        gas_particle *first = target->particles + group->first;
        bounds box;
        if (gas_group_box(first, group->count, &box)) {
            solve_group(target, first, group->count, box);
        }

        for (int i = 0; i < group->count; i++) {
            const float reach = 2 / first[i].sharpness;
            target->cells.reach[group->first + i] = reach;
            group->reach = maxf(reach, group->reach);
        }
    }
}
