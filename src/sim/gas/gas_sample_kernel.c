// The gas at any point, by the interpolation sum A(r) = sum of m (A / rho) W(r - r', h).
//
// Among uneven particles the same sum of the constant 1 is a little off 1, and beside a wall it
// falls short. So each sum is divided by that one.
#include "sim/gas/gas_search.h"

typedef struct sample_lanes {
    w3 position;
    wfloat gas, wall; // The sums of 1.
    wfloat density, pressure, temperature;
    w3 velocity;
} sample_lanes;

typedef struct sample_group {
    const gas *source;
    int vector_count;
    sample_lanes vectors[GROUP_VECTORS];
} sample_group;

WIDE void add_neighbours(const gas *from, sample_lanes *lanes, const gas_neighbours *found) {
    sample_lanes own = *lanes;
    for (int i = 0; i < found->count; i++) {
        const gas_particle *other = &found->particles[found->indices[i]];
        const float sharpness = other->sharpness;
        const float scale = other->mass * sharpness * sharpness * sharpness / (PI * other->density);
        const wfloat distance = w3_length(w3_sub(own.position, w3_all(other->position)));
        const wfloat weight = scale * w_spline(distance * sharpness);
        if (other->wall) {
            own.wall += weight;
            continue;
        }

        const gas_params *params = from->layers[other->layer].params;
        const float heat = maxf(other->heat, 0);
        own.gas += weight;
        own.density += weight * other->density;
        own.pressure += weight * ((params->gamma - 1) * other->density * heat);
        own.temperature += weight * (gas_kelvin_per_heat(params) * heat);
        own.velocity = w3_add_scaled(own.velocity, w3_all(other->velocity), weight);
    }
    *lanes = own;
}

static void visit(void *sums, const gas_neighbours *found) {
    sample_group *group = sums;
    for (int vector = 0; vector < group->vector_count; vector++) {
        add_neighbours(group->source, &group->vectors[vector], found);
    }
}

// `motion` gets the velocity, and how fully the gas covers the point.
static soot_gas_cell read_lane(const sample_lanes *sums, int lane, float motion[4]) {
    const float gas_share = w_lane(sums->gas, lane), wall_share = w_lane(sums->wall, lane);
    const float per_share = 1 / (gas_share + 1e-12f);
    const v3 velocity = v3_scale(w3_lane(sums->velocity, lane), per_share);

    // Past the edge of an open gas, it thins away to nothing.
    const float cover = gas_share > 1e-6f ? minf(2 * (gas_share + wall_share), 1) : 0;
    memcpy(motion, &velocity, sizeof velocity);
    motion[3] = cover;
    return (soot_gas_cell){
        .density = w_lane(sums->density, lane) * per_share * cover,
        .pressure = w_lane(sums->pressure, lane) * per_share * cover,
        .temperature = w_lane(sums->temperature, lane) * per_share,
        .gas_share = gas_share / maxf(gas_share + wall_share, 0.5f),
    };
}

void KERNEL(gas_probe)(const gas *from, v3 point, soot_gas *found) {
    sample_group group = {
        .source = from, .vector_count = 1, .vectors = {{.position = w3_all(point)}}};
    KERNEL(gas_search)(from, &(gas_query){{point, point}, 0, SUM_SAMPLES, visit, &group});

    float motion[4];
    const soot_gas_cell cell = read_lane(group.vectors, 0, motion);
    *found = (soot_gas){.velocity = {motion[0], motion[1], motion[2]},
                        .density = cell.density,
                        .pressure = cell.pressure,
                        .temperature = cell.temperature};
}

// Four rows of cells, in cubes of eight.
void KERNEL(gas_sample_rows)(const gas *from, const gas_field *field, int y, int z) {
    static const float steps[3][GAS_GROUP] = {
        {0, 1, 0, 1, 0, 1, 0, 1}, {0, 0, 1, 1, 0, 0, 1, 1}, {0, 0, 0, 0, 1, 1, 1, 1}};
    const int *cells = field->cells;
    const v3 size = v3_mul(v3_sub(field->box.high, field->box.low),
                           (v3){1 / (float)cells[0], 1 / (float)cells[1], 1 / (float)cells[2]});
    const v3 corner = v3_sub(field->box.low, from->origin);

    for (int x = 0; x < cells[0]; x += 2) {
        const v3 index = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
        const v3 low = v3_add(corner, v3_mul(index, size));
        sample_group group = {.source = from, .vector_count = GROUP_VECTORS};
        for (int i = 0; i < GAS_GROUP; i += LANES) {
            group.vectors[i / LANES].position =
                (w3){low.x + size.x * w_load(steps[0] + i), low.y + size.y * w_load(steps[1] + i),
                     low.z + size.z * w_load(steps[2] + i)};
        }
        KERNEL(gas_search)
        (from, &(gas_query){{low, v3_add(low, size)}, 0, SUM_SAMPLES, visit, &group});

        for (int i = 0; i < GAS_GROUP; i++) {
            const int cell =
                x + (i & 1) + cells[0] * (y + (i >> 1 & 1) + cells[1] * (z + (i >> 2)));
            field->state[cell] =
                read_lane(&group.vectors[i / LANES], i % LANES, field->motion + 4 * cell);
        }
    }
}
