#include "sim/particles/shelter.h"

enum {
    CELL_BUDGET = 20000
};

size_t shelter_scratch_bytes(void) {
    return cloud_max_cells(CELL_BUDGET) * (sizeof(cloud_cell) + 3 * sizeof(float));
}

static bool is_sheltered(const layer *from) {
    return from->params->shelter > 0;
}

// The smoke in one particle, as optical depth times area. Swelling does not change it.
static float smoke_in(const particle_params *params) {
    const float size = range_at(params->size, 0.5f - 0.25f * params->size_bias);
    return BILLOW_COVER * params->thickness * size * size;
}

static bool fit_grid(const effect *from, cloud_grid *grid) {
    cloud_extent extent = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (const layer *each = from->layers; each < from->layers + from->layer_count; each++) {
            for (int i = 0; is_sheltered(each) && i < each->particles.count; i++) {
                const v3 position = pool_vector(&each->particles, POSITION, i);
                if (pass == 0) {
                    cloud_weigh(&extent, position, each->params->size.low / 2, 1);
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
static float gather_smoke(const effect *from, const cloud_grid *grid, cloud_cell *cells) {
    float radius = 0;
    memset(cells, 0, sizeof *cells * (size_t)cloud_total(grid));
    for (const layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        if (!is_sheltered(each)) {
            continue;
        }
        const float smoke = smoke_in(each->params) / (grid->cell_size * grid->cell_size);
        radius = maxf(radius, each->params->size.low / 2);
        for (int i = 0; i < each->particles.count; i++) {
            cloud_stencil around;
            if (cloud_stencil_at(grid, pool_vector(&each->particles, POSITION, i), &around)) {
                cloud_add(cells, &around, (cloud_cell){{smoke}});
            }
        }
    }
    return radius;
}

void shelter_update(effect *target) {
    cloud_grid grid;
    if (!fit_grid(target, &grid)) {
        return;
    }
    const int total = cloud_total(&grid);
    cloud_cell *cells = (cloud_cell *)target->shelter;
    float *density = target->shelter + 4 * cloud_max_cells(CELL_BUDGET);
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

    for (layer *each = target->layers; each < target->layers + target->layer_count; each++) {
        for (int i = 0; is_sheltered(each) && i < each->particles.count; i++) {
            cloud_stencil around;
            const bool inside =
                cloud_stencil_at(&grid, pool_vector(&each->particles, POSITION, i), &around);

            // The root lets cooling reach a little way under the skin.
            each->particles.column[EXPOSURE][i] =
                inside ? sqrtf(maxf(1 - cloud_read(cells, &around).channel[1], 0)) : 1;
        }
    }
}
