#include "sim/particles/shelter.h"
#include "sim/cloud.h"

enum {
    CELL_BUDGET = 20000
};

size_t shelter_scratch_bytes(void) {
    return cloud_max_cells(CELL_BUDGET) * (sizeof(cloud_cell) + 3 * sizeof(float));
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
    memset(cells, 0, sizeof *cells * (size_t)cloud_total(grid));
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
                cloud_add(cells, &around, (cloud_cell){{smoke}});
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
    const int total = cloud_total(&grid);
    cloud_cell *cells = (cloud_cell *)target->scratch;
    float *density = target->scratch + 4 * cloud_max_cells(CELL_BUDGET);
    float *depth = density + total, *sky = depth + total;

    const float radius = gather_smoke(target, &grid, cells);
    cloud_blur(&grid, cells, (cloud_cell){{0.4f * radius / grid.cell_size}});
    for (int i = 0; i < total; i++) {
        density[i] = cells[i].channel[0];
    }
    cloud_find_sky(&grid, density, depth, sky);
    for (int i = 0; i < total; i++) {
        cells[i].channel[1] = 1 - sky[i];
    }

    for (const layer *each = target->layers; each < target->layers + target->count; each++) {
        const pool_span part = span_in(target, each);
        for (int i = part.first; is_sheltered(each) && i < span_end(part); i++) {
            cloud_stencil around;
            const bool inside =
                cloud_stencil_at(&grid, pool_vector(each->particles, POSITION, i), &around);

            // The root lets cooling reach a little way under the skin.
            each->particles->column[EXPOSURE][i] =
                inside ? sqrtf(maxf(1 - cloud_read(cells, &around).channel[1], 0)) : 1;
        }
    }
}
