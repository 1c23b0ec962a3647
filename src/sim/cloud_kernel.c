// Blurs a cloud's grid, and sends light through it.
#include "sim/kernels.h"
#include "simd/wide.h"

enum {
    ROWS_AT_ONCE = 4,
    SKY_DIRECTIONS = 5
};

// A blur is an exponential trail forward and then back, whose cost does not grow with its width.
// Along x each cell waits for the one before, so several rows go together.
static void blur_rows(cloud_cell *cells, int length, int rows, cloud_cell keep) {
    // This stays in the empty cells, so that the trails never sink to denormals.
    const float trace = 1e-25f;
    const cloud_cell take = 1.0f - keep;
    for (int first = 0; first < rows; first += ROWS_AT_ONCE) {
        const int count = mini(rows - first, ROWS_AT_ONCE);
        cloud_cell *row = cells + (ptrdiff_t)first * length;
        for (int way = 1; way >= -1; way -= 2, row += length - 1) {
            cloud_cell carried[ROWS_AT_ONCE] = {0};
            for (int i = 0; i < count; i++) {
                carried[i] = row[(ptrdiff_t)i * length];
            }
            for (int done = 1; done < length; done++) {
#pragma GCC unroll 4
                for (int i = 0; i < ROWS_AT_ONCE; i++) {
                    if (i < count) {
                        cloud_cell *own = row + (i * length + way * done);
                        *own = carried[i] = carried[i] * keep + (*own * take + trace);
                    }
                }
            }
        }
    }
}

// Mixes a run of floats toward another. `keeps` repeats the four channels' shares.
WIDE void trail(float *run, const float *before, int count, const float *keeps) {
    for (int i = 0; i < count; i += LANES) {
        const wfloat own = w_load(run + i), keep = w_load(keeps + i % 4);
        const wfloat mixed = own * (1.0f - keep) + w_load(before + i) * keep;
        w_store(run + i,
                i + LANES <= count ? mixed : w_select(w_first_lanes(count - i), mixed, own));
    }
}

WIDE void trail_back(float *runs, int count, int length, const float *keeps) {
    for (ptrdiff_t i = count - 2; i >= 0; i--) {
        trail(runs + i * length, runs + (i + 1) * length, length, keeps);
    }
}

void KERNEL(cloud_blur)(const cloud_grid *grid, cloud_cell *cells, cloud_cell deviation) {
    // The two trails together have a variance of 2 keep / (1 - keep)^2.
    float keeps[MAX_LANES + 4];
    for (int i = 0; i < COUNT_OF(keeps); i++) {
        const float variance = deviation[i % 4] * deviation[i % 4];
        keeps[i] = variance / (variance + 1 + sqrtf(2 * variance + 1));
    }
    const cloud_cell keep = {keeps[0], keeps[1], keeps[2], keeps[3]};

    // A plane is finished while it is in the cache.
    const int row = 4 * grid->cells[0], plane = row * grid->cells[1];
    for (ptrdiff_t z = 0; z < grid->cells[2]; z++) {
        float *own = (float *)cells + z * plane;
        blur_rows(cells + z * plane / 4, grid->cells[0], grid->cells[1], keep);
        for (ptrdiff_t y = 1; y < grid->cells[1]; y++) {
            trail(own + y * row, own + (y - 1) * row, row, keeps);
        }
        trail_back(own, grid->cells[1], row, keeps);
        if (z > 0) {
            trail(own, own - plane, plane, keeps);
        }
    }
    trail_back((float *)cells, grid->cells[2], plane, keeps);
}

// How a slice takes on what its rays met in the slice before, between four of its cells.
typedef struct sweep {
    ptrdiff_t reach, along, across;
    float weight[4], path;
} sweep;

WIDE void sweep_row(float *depth, const float *density, int count, const sweep *by) {
    for (int i = 0; i < count; i += LANES) {
        const float *met = depth + i + by->reach;
        const wfloat sum = w_load(met) * by->weight[0] + w_load(met + 1) * by->weight[1] +
                           w_load(met + by->across) * by->weight[2] +
                           w_load(met + by->across + 1) * by->weight[3] +
                           w_load(density + i) * by->path;
        w_store(depth + i,
                w_select(w_first_lanes(count - i), w_unless_negligible(sum), w_load(depth + i)));
    }
}

static void sweep_column(float *depth, const float *density, int count, const sweep *by) {
    for (ptrdiff_t at = 0; at < count * by->along; at += by->along) {
        const float *met = depth + at + by->reach;
        depth[at] =
            unless_negligible(met[0] * by->weight[0] + met[by->along] * by->weight[1] +
                              met[by->across] * by->weight[2] +
                              met[by->along + by->across] * by->weight[3] + density[at] * by->path);
    }
}

// Leaves each depth as it is at the far side of its cell, and returns the path across one.
static float sweep_slices(const cloud_grid *grid, v3 direction, cloud_light into) {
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
    const int sign = v3_axis(direction, main) > 0 ? 1 : -1;
    const sweep by = {.reach = sign * stride[main] + (int)floorf(u) * stride[along] +
                               (int)floorf(v) * stride[across],
                      .along = stride[along],
                      .across = stride[across],
                      .weight = {(1 - du) * (1 - dv), du * (1 - dv), (1 - du) * dv, du * dv},
                      .path = path};

    memset(into.depth, 0, sizeof(float) * cloud_padded(grid));
    for (int done = 1; done < cells[main]; done++) {
        const ptrdiff_t slice = (sign > 0 ? cells[main] - 1 - done : done) * stride[main];
        for (int line = 1; line < cells[across] - 1; line++) {
            const ptrdiff_t first = slice + line * by.across + by.along;
            if (along == 0) {
                sweep_row(into.depth + first, into.density + first, cells[0] - 2, &by);
            } else {
                sweep_column(into.depth + first, into.density + first, cells[along] - 2, &by);
            }
        }
    }
    return path;
}

// A cell's centre lies behind only half of its own smoke.
WIDE wfloat depth_at_centre(cloud_light of, int i, float path) {
    return w_max(w_load(of.depth + i) - w_load(of.density + i) * (0.5f * path), w_zero());
}

void KERNEL(cloud_sweep)(const cloud_grid *grid, v3 direction, cloud_light into) {
    const float path = sweep_slices(grid, direction, into);
    for (int i = 0, total = cloud_total(grid); i < total; i += LANES) {
        w_store(into.depth + i, depth_at_centre(into, i, path));
    }
}

void KERNEL(cloud_find_sky)(const cloud_grid *grid, const cloud_cell *cells, cloud_light into) {
    static const v3 directions[SKY_DIRECTIONS] = {
        {0, 1, 0}, {0.95f, 1, 0.4f}, {-0.95f, 1, -0.4f}, {-0.3f, 0.3f, 1}, {0.3f, 0.3f, -1}};
    for (size_t i = 0, padded = cloud_padded(grid); i < padded; i += LANES) {
        wfloat channel[4];
        w_load_fours((const float *)(cells + i), channel);
        w_store(into.density + i, channel[0] + channel[1]);
        w_store(into.sky + i, w_zero());
    }
    for (int direction = 0; direction < SKY_DIRECTIONS; direction++) {
        const float path = sweep_slices(grid, v3_unit(directions[direction]), into);
        for (int i = 0, total = cloud_total(grid); i < total; i += LANES) {
            // Gentler than an exponential, because scattered light gets through too.
            const wfloat depth = depth_at_centre(into, i, path);
            w_store(into.sky + i,
                    w_load(into.sky + i) +
                        (1.0f / SKY_DIRECTIONS) / (1.0f + depth * (0.6f + 0.12f * depth)));
        }
    }
}
