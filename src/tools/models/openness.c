// Ambient occlusion, baked into vertices by marching short rays through a voxel copy of the model.
#include "tools/models/builder.h"

#include <stdlib.h>

enum {
    RAYS = 48,
    STEPS = 14
};

typedef struct voxels {
    bounds box;
    float cell;
    int size[3];
    uint8_t *filled;
} voxels;

static uint8_t *voxel_at(const voxels *grid, v3 point) {
    const v3 at = v3_scale(v3_sub(point, grid->box.low), 1 / grid->cell);
    if (!(at.x >= 0 && at.y >= 0 && at.z >= 0 && at.x < (float)grid->size[0] &&
          at.y < (float)grid->size[1] && at.z < (float)grid->size[2])) {
        return NULL;
    }
    return &grid->filled[(int)at.x + grid->size[0] * ((int)at.y + grid->size[1] * (int)at.z)];
}

static void fill(voxels *grid, const builder *from) {
    for (uint32_t i = 0; i < from->index_count; i += 3) {
        const v3 a = from->vertices[from->indices[i]].position;
        const v3 b = from->vertices[from->indices[i + 1]].position;
        const v3 c = from->vertices[from->indices[i + 2]].position;
        const int rows =
            1 + (int)(1.5f * maxf(v3_length(v3_sub(b, a)), v3_length(v3_sub(c, a))) / grid->cell);
        for (int row = 0; row <= rows; row++) {
            const v3 left = v3_lerp(a, b, (float)row / (float)rows),
                     right = v3_lerp(a, c, (float)row / (float)rows);
            const int points = 1 + (int)(1.5f * v3_length(v3_sub(right, left)) / grid->cell);
            for (int point = 0; point <= points; point++) {
                uint8_t *voxel = voxel_at(grid, v3_lerp(left, right, (float)point / (float)points));
                if (voxel) {
                    *voxel = 1;
                }
            }
        }
    }
}

static float openness_at(const voxels *grid, const model_vertex *vertex, const v3 rays[RAYS]) {
    const transform axes = transform_around(vertex->normal);
    const v3 start = v3_add_scaled(vertex->position, vertex->normal, 1.6f * grid->cell);
    float blocked = 0;
    for (int ray = 0; ray < RAYS; ray++) {
        const v3 direction = transform_direction(&axes, rays[ray]);
        for (int step = 1; step <= STEPS; step++) {
            const uint8_t *voxel =
                voxel_at(grid, v3_add_scaled(start, direction, (float)step * grid->cell));
            if (voxel && *voxel) {
                blocked += 1 - (float)(step * step) / ((STEPS + 1) * (STEPS + 1));
                break;
            }
        }
    }
    return 1 - blocked / RAYS;
}

void builder_bake_openness(builder *into, const builder *others, float reach) {
    voxels grid = {.box = bounds_empty(), .cell = reach / STEPS};
    for (uint32_t i = 0; i < into->vertex_count; i++) {
        grid.box = bounds_including(grid.box, into->vertices[i].position);
    }
    grid.box = bounds_grown(grid.box, reach);
    size_t total = 1;
    for (int axis = 0; axis < 3; axis++) {
        grid.size[axis] = (int)(v3_axis(v3_sub(grid.box.high, grid.box.low), axis) / grid.cell) + 1;
        total *= (size_t)grid.size[axis];
    }
    grid.filled = checked(calloc(total, 1));
    fill(&grid, into);
    if (others) {
        fill(&grid, others);
    }

    // A golden-angle spiral, denser toward the normal as a matt surface's light is.
    v3 rays[RAYS];
    for (int ray = 0; ray < RAYS; ray++) {
        const float out = sqrtf(((float)ray + 0.5f) / RAYS), around = 0.381966f * (float)ray;
        rays[ray] = (v3){out * cos_turns(around), sqrtf(1 - out * out), out * sin_turns(around)};
    }
    for (uint32_t i = 0; i < into->vertex_count; i++) {
        into->vertices[i].openness = (uint8_t)(255 * openness_at(&grid, &into->vertices[i], rays));
    }
    free(grid.filled);
}
