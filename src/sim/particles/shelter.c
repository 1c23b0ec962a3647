#include "sim/particles/shelter.h"
#include "sim/kernels.h"

enum {
    CELL_BUDGET = 20000
};

size_t shelter_scratch_bytes(void) {
    return cloud_room(CELL_BUDGET) * (sizeof(cloud_cell) + 3 * sizeof(float));
}

static pool_span span_in(const shelter_job *job, const layer *which) {
    return job->emitters[which->index].particles;
}

static bool is_sheltered(const layer *from) {
    return from->params->shelter > 0;
}

// The smoke in one particle, as optical depth times area. Swelling does not change it.
static float smoke_in(const particle_params *params) {
    const float size = range_at(params->size, 0.5f - 0.25f * params->size_bias);
    return BILLOW_COVER * params->thickness * size * size;
}

static bool fit_grid(const shelter_job *from, cloud_grid *grid) {
    cloud_extent extent = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (const layer *each = from->layers; each < from->layers + from->count; each++) {
            const pool_span part = span_in(from, each);
            for (int i = part.first; is_sheltered(each) && i < span_end(part); i++) {
                const v3 position = pool_vector(each->particles, POSITION, i);
                if (pass == 0) {
                    cloud_weigh(&extent, position, from->scale * each->params->size.low / 2, 1);
                } else {
                    cloud_measure(&extent, position, 1);
                }
            }
        }
    }
    *grid = cloud_fit(&extent, CELL_BUDGET);
    return extent.weight > 0;
}

// Returns the largest typical radius of a layer's particles.
static float gather_smoke(const shelter_job *from, const cloud_grid *grid, cloud_cell *cells) {
    float radius = 0;
    cloud_clear(grid, cells);
    for (const layer *each = from->layers; each < from->layers + from->count; each++) {
        if (!is_sheltered(each)) {
            continue;
        }
        const float smoke = smoke_in(each->params) * from->scale * from->scale /
                            (grid->cell_size * grid->cell_size);
        radius = maxf(radius, from->scale * each->params->size.low / 2);
        const pool_span part = span_in(from, each);
        for (int i = part.first; i < span_end(part); i++) {
            cloud_stencil around;
            if (cloud_stencil_at(grid, pool_vector(each->particles, POSITION, i), &around)) {
                cloud_add(cells, &around, (cloud_cell){smoke});
            }
        }
    }
    return radius;
}

void shelter_update(const shelter_job *target) {
    cloud_grid grid;
    if (!fit_grid(target, &grid)) {
        return;
    }
    cloud_cell *cells = (cloud_cell *)target->scratch;
    const cloud_light light =
        cloud_light_within(target->scratch + 4 * cloud_room(CELL_BUDGET), &grid);

    const float radius = gather_smoke(target, &grid, cells);
    target->kernels->cloud_blur(&grid, cells, (cloud_cell){0.4f * radius / grid.cell_size});
    target->kernels->cloud_find_sky(&grid, cells, light);

    for (const layer *each = target->layers; each < target->layers + target->count; each++) {
        const pool_span part = span_in(target, each);
        for (int i = part.first; is_sheltered(each) && i < span_end(part); i++) {
            // The root lets cooling reach a little way under the skin.
            each->particles->column[EXPOSURE][i] =
                sqrtf(cloud_sky_at(&grid, light, pool_vector(each->particles, POSITION, i)));
        }
    }
}
