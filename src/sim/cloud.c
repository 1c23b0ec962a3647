#include "sim/cloud.h"

enum {
    MARGIN_CELLS = 2,
    MAX_SIDE = 256
};

cloud_grid cloud_fit(const cloud_extent *extent, int budget) {
    const double per_weight = 1 / (extent->weight + 1e-30);
    float half[3], centre[3];
    for (int axis = 0; axis < 3; axis++) {
        // 1.55 times the eighth moment's root is past the edge of an even cloud, and 2.8 standard
        // deviations of a Gaussian one.
        const double reach = 1.55 * sqrt(sqrt(sqrt(extent->spread[axis] * per_weight)));
        half[axis] = (float)(reach + extent->radius_sum * per_weight) + 1e-3f;
        centre[axis] = (float)(extent->sum[axis] * per_weight);
    }

    cloud_grid grid = {.centre = {centre[0], centre[1], centre[2]},
                       .half_size = {half[0], half[1], half[2]}};
    const float longest = maxf(half[0], maxf(half[1], half[2]));
    grid.cell_size = maxf(power(8 * half[0] * half[1] * half[2] / (float)budget, 1 / 3.0f),
                          2 * longest / (MAX_SIDE - 2 * MARGIN_CELLS - 2));
    for (;; grid.cell_size *= 1.05f) {
        // The cells stay put when a pair is added at the ends. The count is odd, because some
        // drivers compile their shaders again when a texture's side becomes a power of two.
        for (int axis = 0; axis < 3; axis++) {
            const float reach = clampf(half[axis] / grid.cell_size, 0, MAX_SIDE);
            grid.cells[axis] = 2 * ((int)reach + MARGIN_CELLS) + 1;
        }
        if ((size_t)cloud_total(&grid) <= cloud_most_cells(budget)) {
            break;
        }
    }
    const v3 cells = {(float)grid.cells[0], (float)grid.cells[1], (float)grid.cells[2]};
    grid.corner = v3_add_scaled(grid.centre, cells, -grid.cell_size / 2);
    return grid;
}
