// Meshes a signed distance by surface nets: a vertex in each cell that the surface passes through,
// and a quad across each edge that it cuts.
#include "tools/models/builder.h"

#include <stdlib.h>

typedef struct lattice {
    distance_function *distance;
    v3 corner;
    float cell;
    int size[3], stride[3];
    float *values;
    uint32_t *vertices;
} lattice;

static v3 point_of(const lattice *grid, int index) {
    const int x = index % grid->size[0], y = index / grid->stride[1] % grid->size[1],
              z = index / grid->stride[2];
    return v3_add_scaled(grid->corner, (v3){(float)x, (float)y, (float)z}, grid->cell);
}

static v3 gradient_at(const lattice *grid, v3 point) {
    const float step = 0.4f * grid->cell;
    float slope[3];
    for (int axis = 0; axis < 3; axis++) {
        const v3 offset = v3_along(axis, step);
        finish unused;
        slope[axis] = grid->distance(v3_add(point, offset), &unused) -
                      grid->distance(v3_sub(point, offset), &unused);
    }
    return v3_scale((v3){slope[0], slope[1], slope[2]}, 1 / (2 * step));
}

static void add_cell_vertex(builder *into, lattice *grid, int index) {
    int inside = 0;
    for (int corner = 0; corner < 8; corner++) {
        inside += grid->values[index + (corner & 1) + (corner >> 1 & 1) * grid->stride[1] +
                               (corner >> 2) * grid->stride[2]] < 0;
    }
    if (inside == 0 || inside == 8) {
        return;
    }

    // Newton's method slides the cell's centre onto the surface.
    v3 point = v3_add(point_of(grid, index), v3_all(grid->cell / 2));
    finish surface = into->surface;
    for (int round = 0; round < 2; round++) {
        const v3 gradient = gradient_at(grid, point);
        const float away = grid->distance(point, &surface) / maxf(v3_length(gradient), 0.2f);
        point = v3_add_scaled(point, v3_unit(gradient), -clampf(away, -grid->cell, grid->cell));
    }
    surface = into->surface;
    grid->distance(point, &surface);
    grid->vertices[index] = builder_vertex(into, point, gradient_at(grid, point), &surface);
}

static void add_edge_quad(builder *into, const lattice *grid, int index, int axis) {
    const bool inside = grid->values[index] < 0;
    if (inside == (grid->values[index + grid->stride[axis]] < 0)) {
        return;
    }
    const int a = grid->stride[(axis + (inside ? 1 : 2)) % 3],
              b = grid->stride[(axis + (inside ? 2 : 1)) % 3];
    const uint32_t *vertices = grid->vertices;
    builder_triangle(into, vertices[index - a - b], vertices[index - b], vertices[index]);
    builder_triangle(into, vertices[index - a - b], vertices[index], vertices[index - a]);
}

void builder_solid(builder *into, distance_function *distance, bounds box, float cell) {
    lattice grid = {.distance = distance, .corner = box.low, .cell = cell};
    int total = 1;
    for (int axis = 0; axis < 3; axis++) {
        grid.size[axis] = (int)(v3_axis(v3_sub(box.high, box.low), axis) / cell) + 2;
        grid.stride[axis] = total;
        total *= grid.size[axis];
    }
    grid.values = checked(calloc((size_t)total, sizeof(float)));
    grid.vertices = checked(calloc((size_t)total, sizeof(uint32_t)));
    for (int index = 0; index < total; index++) {
        // Far from the surface only the sign matters, and the last distance proves it.
        const float last = index % grid.size[0] > 0 ? grid.values[index - 1] : 0;
        finish unused;
        grid.values[index] = fabsf(last) > 6 * cell ? last - copysignf(2 * cell, last)
                                                    : distance(point_of(&grid, index), &unused);
    }

    for (int z = 0; z + 1 < grid.size[2]; z++) {
        for (int y = 0; y + 1 < grid.size[1]; y++) {
            for (int x = 0; x + 1 < grid.size[0]; x++) {
                const int index = x + y * grid.stride[1] + z * grid.stride[2];
                add_cell_vertex(into, &grid, index);
                for (int axis = 0; x > 0 && y > 0 && z > 0 && axis < 3; axis++) {
                    add_edge_quad(into, &grid, index, axis);
                }
            }
        }
    }
    free(grid.values);
    free(grid.vertices);
}
