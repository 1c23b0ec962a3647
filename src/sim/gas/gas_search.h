// What the gas's sums share: the smoothing kernel, and the search for a group's neighbours.
//
// A sum takes a vector of particles, and goes through their neighbours one at a time. A neighbour
// that is out of a lane's reach adds exactly zero there, so nothing is gathered or scattered, and
// each particle's sum has one order whatever the vector's width.
#ifndef SIM_GAS_GAS_SEARCH_H
#define SIM_GAS_GAS_SEARCH_H

#include "sim/kernels.h"
#include "simd/wide.h"

enum {
    GROUP_VECTORS = GAS_GROUP / LANES,
    MOST_NEIGHBOURS = 192 // That a search hands over at once.
};

// Some of the particles that a search found: `particles[indices[i]]`.
typedef struct gas_neighbours {
    const gas_particle *particles;
    const int *indices;
    int count;
} gas_neighbours;

// Densities take the particles within the query's reach. The others also take those whose own
// reach touches the box.
typedef enum gas_sum {
    SUM_DENSITIES,
    SUM_FORCES,
    SUM_SAMPLES
} gas_sum;

typedef struct gas_query {
    bounds box;
    float reach;
    gas_sum kind;
    void (*visit)(void *sums, const gas_neighbours *found);
    void *sums;
} gas_query;

// Visits every particle within reach of the box, and their images beyond the gas's boundary.
void KERNEL(gas_search)(const gas *from, const gas_query *query);

// The cubic spline at q smoothing lengths. Over pi h^3, it integrates to 1.
WIDE wfloat w_spline(wfloat q) {
    const wfloat outer = w_max(2.0f - q, w_zero()), inner = w_max(1.0f - q, w_zero());
    return 0.25f * outer * (outer * outer) - inner * (inner * inner);
}

// How steeply it falls.
WIDE wfloat w_spline_fall(wfloat q) {
    const wfloat outer = w_max(2.0f - q, w_zero()), inner = w_max(1.0f - q, w_zero());
    return 0.75f * (outer * outer) - 3.0f * (inner * inner);
}

// One vector of a run of particles. Lanes past the run's end repeat its last.
typedef struct gas_lanes {
    const gas_particle *first;
    wint offsets; // In floats.
} gas_lanes;

WIDE gas_lanes gas_lanes_of(const gas_particle *first, int count, int vector) {
    const wfloat lane = w_min(w_lane_numbers() + (float)(vector * LANES), w_all((float)count - 1));
    return (gas_lanes){first, w_truncate(lane) * (uint32_t)(sizeof *first / sizeof(float))};
}

WIDE wfloat w_member(gas_lanes lanes, size_t offset) {
    return w_gather((const float *)lanes.first + offset / sizeof(float), lanes.offsets);
}

WIDE w3 w3_member(gas_lanes lanes, size_t offset) {
    return (w3){w_member(lanes, offset), w_member(lanes, offset + sizeof(float)),
                w_member(lanes, offset + 2 * sizeof(float))};
}

#define W_MEMBER(lanes, name) w_member(lanes, offsetof(gas_particle, name))
#define W3_MEMBER(lanes, name) w3_member(lanes, offsetof(gas_particle, name))

// A quick test, before w_walled_off().
WIDE bool gas_is_by_wall(const gas_particle *particle) {
    uint32_t facing[3];
    memcpy(facing, &particle->facing, sizeof facing);
    return ((uint32_t)particle->wall | facing[0] | facing[1] | facing[2]) != 0;
}

// The lanes for which a neighbour counts as wall: it is one, or each of the two lies beyond the
// wall that the other faces. The test is the same from both sides, so it keeps momentum.
WIDE wint w_walled_off(const gas *from, const gas_particle *other, w3 facing, w3 from_other) {
    const wfloat thinnest = w_all(1.2f * from->finest_spacing);
    return wi_all(other->wall ? ~0U : 0) |
           (w_less(thinnest, -w3_dot(facing, from_other)) &
            w_less(thinnest, w3_dot(w3_all(other->facing), from_other)));
}

// The box around a group's gas, leaving out its walls. False if it has only those.
static inline bool gas_group_box(const gas_particle *first, int count, bounds *box) {
    *box = bounds_empty();
    for (const gas_particle *each = first; each < first + count; each++) {
        *box = each->wall ? *box : bounds_including(*box, each->position);
    }
    return box->low.x <= box->high.x;
}

#endif
