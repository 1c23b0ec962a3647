// Works out what each texel of an effect's grids holds. soot_volume says what the bytes mean.
#include "frame/kernels.h"
#include "simd/wide.h"

WIDE wint w_to_byte(wfloat value) {
    return w_truncate(w_clamp(value, 0, 1) * 255.0f + 0.5f);
}

// Light that has scattered many times reaches far deeper than direct light.
static void write_daylight(const light_grid_job *job, cloud_light light) {
    KERNEL(cloud_sweep)(job->grid, job->sun, light);
    uint32_t *texels = job->texels;
    for (int i = 0, total = cloud_total(job->grid); i < total; i += LANES) {
        const wfloat depth = w_load(light.depth + i);
        const wfloat root = 1.0f / (1.0f + depth * (0.35f + 0.07f * depth));
        const wfloat direct = root * root; // Close to exp(-0.7 depth).
        wi_store(texels + i, w_to_byte(0.78f * direct + 0.22f / (1.0f + 0.25f * depth)) |
                                 w_to_byte(w_load(light.sky + i)) << 8 |
                                 w_to_byte(w_sqrt(w_load(light.density + i) * 0.25f)) << 24);
    }
}

// A fire that lies beside the smoke, as one does under a layer, lights only that side. For a fire
// within, the share of the sky that each cell sees will do.
static void open_toward_fire(const cloud_grid *grid, const soot_light *fire, cloud_light light) {
    const v3 offset = v3_sub(fire->position, grid->centre);
    const v3 side = {offset.x / grid->half_size.x, offset.y / grid->half_size.y,
                     offset.z / grid->half_size.z};
    const float beside = smoothstep(0.4f, 0.9f, v3_length(side));
    if (beside > 0 && !v3_is_zero(fire->intensity)) {
        KERNEL(cloud_sweep)(grid, v3_unit(side), light);
        for (int i = 0, total = cloud_total(grid); i < total; i += LANES) {
            const wfloat depth = w_load(light.depth + i);
            w_store(light.sky + i,
                    w_lerp(w_load(light.sky + i), 1.0f / (1.0f + depth * (0.5f + 0.25f * depth)),
                           w_all(beside)));
        }
    }
}

// Takes the whole multiples of `side` out of `index`, and returns how many there were.
WIDE wfloat take_multiples(wfloat *index, int side) {
    const wfloat multiples = w_from_int(w_truncate((*index + 0.5f) * (1 / (float)side)));
    *index -= multiples * (float)side;
    return multiples;
}

// The effect's light from afar, where the smoke is open enough to let it in, and the glow of
// sprites close by.
static void add_firelight(const light_grid_job *given, cloud_light light) {
    const light_grid_job job = *given;
    const cloud_grid grid = *job.grid;
    const float intensity = v3_largest(job.fire->intensity);
    const float softening = 2 * job.fire->radius * job.fire->radius;
    const w3 first =
        w3_all(v3_sub(v3_add(grid.corner, v3_all(grid.cell_size / 2)), job.fire->position));
    for (int i = 0, total = cloud_total(&grid); i < total; i += LANES) {
        w3 cell = {.x = w_lane_numbers() + (float)i};
        cell.z = take_multiples(&cell.x, grid.cells[0] * grid.cells[1]);
        cell.y = take_multiples(&cell.x, grid.cells[0]);
        const w3 offset = w3_add_scaled(first, cell, w_all(grid.cell_size));

        wfloat channel[4];
        w_load_fours((const float *)(job.cells + i), channel);
        const wfloat afar = intensity * (0.05f + 0.55f * w_load(light.sky + i)) /
                            (w3_dot(offset, offset) + softening);
        const wfloat nearby = 0.25f * channel[EMISSION] / (1.0f + w_load(light.density + i));
        wi_store(job.texels + i,
                 wi_load(job.texels + i) | w_to_byte(w_sqrt(w_sqrt((afar + nearby) * (1.0f / 16))))
                                               << 16);
    }
}

void KERNEL(write_light_grid)(const light_grid_job *job) {
    const cloud_light light = cloud_light_within(job->scratch, job->grid);
    KERNEL(cloud_find_sky)(job->grid, job->cells, light);
    write_daylight(job, light);
    open_toward_fire(job->grid, job->fire, light);
    add_firelight(job, light);
}

// The blur's long tails carry temperatures outward, so that no empty cell reads as cold.
void KERNEL(write_heat_grid)(const cloud_cell *cells, int count, uint32_t *texels) {
    for (int i = 0; i < count; i += LANES) {
        wfloat channel[4];
        w_load_fours((const float *)(cells + i), channel);
        const wfloat weight = channel[TEMPERATURE_WEIGHT];
        wi_store(texels + i, w_to_byte(channel[TEMPERATURE_SUM] / (3000.0f * weight + 1e-20f)) |
                                 w_to_byte(weight / (weight + 0.002f)) << 8 |
                                 w_to_byte(w_sqrt(channel[FUEL] * (1.0f / 16))) << 16);
    }
}

void KERNEL(write_flow_grid)(const cloud_cell *cells, int count, float least_weight, float span,
                             uint32_t *texels) {
    for (int i = 0; i < count; i += LANES) {
        wfloat channel[4];
        w_load_fours((const float *)(cells + i), channel);
        const wfloat scale = 0.5f / ((channel[3] + least_weight) * span + 1e-30f);
        wi_store(texels + i, w_to_byte(0.5f + scale * channel[0]) |
                                 w_to_byte(0.5f + scale * channel[1]) << 8 |
                                 w_to_byte(0.5f + scale * channel[2]) << 16);
    }
}
