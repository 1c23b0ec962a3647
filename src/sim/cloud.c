#include "sim/cloud.h"

#include <string.h>

enum {
    MARGIN_CELLS = 2,
    MAX_SIDE = 256
};

void cloud_weigh(cloud_extent *extent, v3 position, float radius, float weight) {
    extent->weight += weight;
    extent->radius_sum += radius * weight;
    extent->sum[0] += (double)position.x * weight;
    extent->sum[1] += (double)position.y * weight;
    extent->sum[2] += (double)position.z * weight;
}

void cloud_measure(cloud_extent *extent, v3 position, float weight) {
    const double per_weight = 1 / (extent->weight + 1e-30);
    for (int axis = 0; axis < 3; axis++) {
        const double offset = v3_axis(position, axis) - extent->sum[axis] * per_weight;
        const double fourth = offset * offset * offset * offset;
        extent->spread[axis] += fourth * fourth * weight;
    }
}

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
        if ((size_t)cloud_total(&grid) <= cloud_max_cells(budget)) {
            break;
        }
    }
    const v3 cells = {(float)grid.cells[0], (float)grid.cells[1], (float)grid.cells[2]};
    grid.corner = v3_add_scaled(grid.centre, cells, -grid.cell_size / 2);
    return grid;
}

float cloud_distance_outside(const cloud_grid *grid, v3 point) {
    const v3 offset = v3_sub(point, grid->centre);
    return maxf(maxf(fabsf(offset.x) - grid->half_size.x, fabsf(offset.y) - grid->half_size.y),
                fabsf(offset.z) - grid->half_size.z);
}

bool cloud_stencil_at(const cloud_grid *grid, v3 point, cloud_stencil *stencil) {
    const float per_cell = 1 / grid->cell_size;
    const v3 at = v3_sub(v3_scale(v3_sub(point, grid->corner), per_cell), v3_all(0.5f));
    if (!(at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < (float)(grid->cells[0] - 1) &&
          at.y < (float)(grid->cells[1] - 1) && at.z < (float)(grid->cells[2] - 1))) {
        return false;
    }
    const float fade = clampf(1 - cloud_distance_outside(grid, point) * per_cell, 0, 1);
    const int x = (int)at.x, y = (int)at.y, z = (int)at.z;
    const v3 high = v3_sub(at, (v3){(float)x, (float)y, (float)z});
    const v3 low = v3_sub(v3_all(1), high);
    const int row = grid->cells[0], plane = row * grid->cells[1];
    for (int corner = 0; corner < 8; corner++) {
        const int dx = corner & 1, dy = corner >> 1 & 1, dz = corner >> 2;
        stencil->index[corner] = x + dx + (y + dy) * row + (z + dz) * plane;
        stencil->weight[corner] =
            fade * (dx ? high.x : low.x) * (dy ? high.y : low.y) * (dz ? high.z : low.z);
    }
    return true;
}

void cloud_add(cloud_cell *cells, const cloud_stencil *stencil, cloud_cell amount) {
    for (int corner = 0; corner < 8; corner++) {
        cloud_cell cell = cells[stencil->index[corner]];
        for (int i = 0; i < 4; i++) {
            cell.channel[i] += amount.channel[i] * stencil->weight[corner];
        }
        cells[stencil->index[corner]] = cell;
    }
}

cloud_cell cloud_read(const cloud_cell *cells, const cloud_stencil *stencil) {
    cloud_cell sum = {{0}};
    for (int corner = 0; corner < 8; corner++) {
        for (int i = 0; i < 4; i++) {
            sum.channel[i] += cells[stencil->index[corner]].channel[i] * stencil->weight[corner];
        }
    }
    return sum;
}

// Mixes a run of cells toward the run before it. Runs `gap` apart are independent of each other.
static void trail(cloud_cell *restrict cells, const cloud_cell *restrict before, int count,
                  ptrdiff_t gap, cloud_cell keep) {
    for (ptrdiff_t at = 0; at < count * gap; at += gap) {
        cloud_cell cell = cells[at];
        for (int i = 0; i < 4; i++) {
            const float change = (before[at].channel[i] - cell.channel[i]) * keep.channel[i];
            cell.channel[i] = unless_negligible(cell.channel[i] + change);
        }
        cells[at] = cell;
    }
}

// An exponential trail forward and then back: its cost does not grow with the blur's width.
static void blur_lines(cloud_cell *cells, int length, ptrdiff_t stride, int lines, ptrdiff_t gap,
                       cloud_cell keep) {
    for (int i = 1; i < length; i++) {
        trail(cells + i * stride, cells + (i - 1) * stride, lines, gap, keep);
    }
    for (int i = length - 2; i >= 0; i--) {
        trail(cells + i * stride, cells + (i + 1) * stride, lines, gap, keep);
    }
}

void cloud_blur(const cloud_grid *grid, cloud_cell *cells, cloud_cell deviation) {
    // The two trails together have a variance of 2 keep / (1 - keep)^2.
    cloud_cell keep;
    for (int i = 0; i < 4; i++) {
        const float variance = deviation.channel[i] * deviation.channel[i];
        keep.channel[i] = variance / (variance + 1 + sqrtf(2 * variance + 1));
    }
    const int row = grid->cells[0], plane = row * grid->cells[1];
    for (ptrdiff_t z = 0; z < grid->cells[2]; z++) {
        blur_lines(cells + z * plane, row, 1, grid->cells[1], row, keep);
        blur_lines(cells + z * plane, grid->cells[1], row, row, 1, keep);
    }
    blur_lines(cells, grid->cells[2], plane, plane, 1, keep);
}

// One line of a slice. Each cell takes on what its ray met in the slice before, `reach` away.
static void sweep_line(float *restrict depth, const float *restrict met, const float *density,
                       int count, ptrdiff_t along, ptrdiff_t across, const float weight[4],
                       float path) {
    for (ptrdiff_t at = 0; at < count * along; at += along) {
        depth[at] = unless_negligible(met[at] * weight[0] + met[at + along] * weight[1] +
                                      met[at + across] * weight[2] +
                                      met[at + along + across] * weight[3] + density[at] * path);
    }
}

void cloud_sweep(const cloud_grid *grid, const float *density, v3 direction, float *depth) {
    const int *cells = grid->cells;
    const ptrdiff_t stride[3] = {1, cells[0], (ptrdiff_t)cells[0] * cells[1]};
    const v3 size = {fabsf(direction.x), fabsf(direction.y), fabsf(direction.z)};

    // Slices lie across the axis that the direction is closest to.
    const int main = size.y >= size.x && size.y >= size.z ? 1 : size.x > size.z ? 0 : 2;
    const int along = main == 0 ? 1 : 0, across = main == 2 ? 1 : 2;
    const float path = 1 / v3_axis(size, main);
    const float u = clampf(v3_axis(direction, along) * path, -1, 0.999f);
    const float v = clampf(v3_axis(direction, across) * path, -1, 0.999f);
    const float du = u - floorf(u), dv = v - floorf(v);
    const float weight[4] = {(1 - du) * (1 - dv), du * (1 - dv), (1 - du) * dv, du * dv};
    const int sign = v3_axis(direction, main) > 0 ? 1 : -1;
    const ptrdiff_t reach =
        sign * stride[main] + (int)floorf(u) * stride[along] + (int)floorf(v) * stride[across];

    const int total = cloud_total(grid);
    memset(depth, 0, sizeof(float) * (size_t)total);
    for (int done = 1; done < cells[main]; done++) {
        const ptrdiff_t slice = (sign > 0 ? cells[main] - 1 - done : done) * stride[main];
        for (int line = 1; line < cells[across] - 1; line++) {
            const ptrdiff_t first = slice + line * stride[across] + stride[along];
            if (along == 0) {
                // A constant stride lets the compiler vectorise.
                sweep_line(depth + first, depth + first + reach, density + first, cells[0] - 2, 1,
                           stride[across], weight, path);
            } else {
                sweep_line(depth + first, depth + first + reach, density + first, cells[along] - 2,
                           stride[along], stride[across], weight, path);
            }
        }
    }

    // A cell's centre lies behind only half of its own smoke.
    for (int i = 0; i < total; i++) {
        depth[i] = maxf(depth[i] - 0.5f * density[i] * path, 0);
    }
}

void cloud_find_sky(const cloud_grid *grid, const float *density, float *depth, float *sky) {
    enum {
        DIRECTIONS = 5
    };
    static const v3 directions[DIRECTIONS] = {
        {0, 1, 0}, {0.95f, 1, 0.4f}, {-0.95f, 1, -0.4f}, {-0.3f, 0.3f, 1}, {0.3f, 0.3f, -1}};
    const int total = cloud_total(grid);
    memset(sky, 0, sizeof(float) * (size_t)total);
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        cloud_sweep(grid, density, v3_unit(directions[direction]), depth);
        for (int i = 0; i < total; i++) {
            // Gentler than an exponential, because scattered light gets through too.
            sky[i] += (1.0f / DIRECTIONS) / (1 + depth[i] * (0.6f + 0.12f * depth[i]));
        }
    }
}
