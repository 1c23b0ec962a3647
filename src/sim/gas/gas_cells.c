#include "sim/gas/gas_cells.h"

#include <string.h>

// A cell's sides, in spacings between particles.
static const float cell_shape[3] = {0.7f, 2, 2};

static int most_cells(int particle_count) {
    return 2 * particle_count + 8;
}

static int most_rows(int particle_count) {
    return particle_count / 2 + 8;
}

// Each row may end with a group that is not full.
int gas_cells_most_groups(int particle_count) {
    return particle_count / GAS_GROUP + most_rows(particle_count);
}

void gas_cells_take_memory(gas_cells *cells, arena *from, int particle_count) {
    cells->starts = ARENA_ARRAY(from, int, most_cells(particle_count) + 2);
    cells->row_reach = ARENA_ARRAY(from, float, most_rows(particle_count));
    cells->row_search = ARENA_ARRAY(from, float, most_rows(particle_count));
    cells->groups = ARENA_ARRAY(from, gas_group, gas_cells_most_groups(particle_count));
    for (int axis = 0; axis < 3; axis++) {
        cells->position[axis] = ARENA_ARRAY(from, float, particle_count + GAS_GROUP);
    }
    cells->reach = ARENA_ARRAY(from, float, particle_count + GAS_GROUP);
    cells->cell = ARENA_ARRAY(from, int, particle_count);
    cells->order = ARENA_ARRAY(from, int, particle_count);
}

void gas_cells_fit(gas_cells *cells, bounds box, float spacing, int particle_count) {
    double rows, total;
    do {
        for (int axis = 0; axis < 3; axis++) {
            const float size =
                clampf(v3_axis(box.high, axis) - v3_axis(box.low, axis), 1e-9f, 1e30f);
            const float count = floorf(clampf(size / (cell_shape[axis] * spacing) + 0.5f, 1, 1e6f));
            cells->counts[axis] = (int)count;
            cells->corner[axis] = v3_axis(box.low, axis);
            cells->width[axis] = size / count;
            cells->per_width[axis] = count / size;
        }
        rows = (double)cells->counts[1] * cells->counts[2];
        total = rows * cells->counts[0];
        spacing *= 1.1f;
    } while (rows > most_rows(particle_count) || total > most_cells(particle_count));
}

static void cut_into_groups(gas_cells *cells) {
    cells->group_count = 0;
    for (int row = 0; row < cells->counts[1] * cells->counts[2]; row++) {
        const int *starts = cells->starts + row * cells->counts[0];
        const int end = starts[cells->counts[0]];
        for (int first = starts[0]; first < end; first += GAS_GROUP) {
            cells->groups[cells->group_count++] =
                (gas_group){.first = first, .count = mini(GAS_GROUP, end - first), .row = row};
        }
    }
}

// A counting sort. It is stable, so the order, and with it every sum, is the same on any machine.
void gas_cells_sort(gas_cells *cells, int particle_count) {
    const int total = cells->counts[0] * cells->counts[1] * cells->counts[2];
    const int *cell = cells->cell;
    int *starts = cells->starts, *order = cells->order;
    memset(starts, 0, sizeof *starts * (size_t)(total + 2));

    // Counted two places up. Dealing the particles out then leaves each start where it belongs.
    for (int i = 0; i < particle_count; i++) {
        starts[cell[i] + 2]++;
    }
    for (int i = 2; i < total + 2; i++) {
        starts[i] += starts[i - 1];
    }
    for (int i = 0; i < particle_count; i++) {
        order[starts[cell[i] + 1]++] = i;
    }
    cut_into_groups(cells);
}

typedef struct row_span {
    int first, last;
} row_span;

// With `wraps`, the span may run past the last row, and on from the first.
static row_span rows_within(const gas_cells *cells, int axis, int from, float reach, bool wraps) {
    const int count = cells->counts[axis];
    const int rows = (int)clampf(reach * cells->per_width[axis] + 1, 0, (float)count);
    if (wraps) {
        const int first = (from - rows + count) % count;
        return (row_span){first, first + mini(2 * rows, count - 1)};
    }
    return (row_span){maxi(from - rows, 0), mini(from + rows, count - 1)};
}

void gas_cells_spread_reach(gas_cells *cells, bool wraps) {
    const int height = cells->counts[1], depth = cells->counts[2];
    memset(cells->row_reach, 0, sizeof(float) * (size_t)(height * depth));
    memset(cells->row_search, 0, sizeof(float) * (size_t)(height * depth));
    for (const gas_group *each = cells->groups; each < cells->groups + cells->group_count; each++) {
        cells->row_reach[each->row] = maxf(each->reach, cells->row_reach[each->row]);
    }

    for (int row = 0; row < height * depth; row++) {
        const float reach = cells->row_reach[row];
        const row_span up = rows_within(cells, 1, row % height, reach, wraps);
        const row_span across = rows_within(cells, 2, row / height, reach, wraps);
        for (int z = across.first; z <= across.last; z++) {
            float *search = cells->row_search + (z < depth ? z : z - depth) * height;
            for (int y = up.first; y <= up.last; y++) {
                float *longest = &search[y < height ? y : y - height];
                *longest = maxf(reach, *longest);
            }
        }
    }
}
