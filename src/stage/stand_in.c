// The vertices in each cell of a grid are merged (Rossignac and Borrel).
#include "stage/stand_in.h"

#include <stdlib.h>

#define CELL_EDGES 2.6f // The cell, in the mesh's usual edges.
#define MOST_TEXELS 4.0f
#define LEAST_AREA_KEPT 0.95

enum {
    FEWEST_TRIANGLES = 4096
};

static float area_of(const model *shape, const uint32_t *three) {
    const v3 first = shape->vertices[three[0]].position;
    return 0.5f * v3_length(v3_cross(v3_sub(shape->vertices[three[1]].position, first),
                                     v3_sub(shape->vertices[three[2]].position, first)));
}

static uint64_t cell_of(const model *shape, uint32_t vertex, float cell) {
    const v3 place = v3_scale(v3_sub(shape->vertices[vertex].position, shape->box.low), 1 / cell);
    return (uint64_t)clampf(place.x, 0, 1e6f) | (uint64_t)clampf(place.y, 0, 1e6f) << 20 |
           (uint64_t)clampf(place.z, 0, 1e6f) << 40;
}

// The first vertex that was met in the same cell. A slot holds 1 more than its vertex.
static uint32_t merged(const model *shape, uint32_t vertex, float cell, uint32_t *slots,
                       size_t slot_count) {
    const uint64_t own = cell_of(shape, vertex, cell);
    size_t at = (size_t)((own * 0x9e3779b97f4a7c15 >> 32) % slot_count);
    while (slots[at] && cell_of(shape, slots[at] - 1, cell) != own) {
        at = (at + 1) % slot_count;
    }
    slots[at] = slots[at] ? slots[at] : vertex + 1;
    return slots[at] - 1;
}

stand_in stand_in_make(const model *shape) {
    const size_t triangles = shape->index_count / 3,
                 slot_count = 2 * (size_t)shape->vertex_count + 1;
    if (triangles < FEWEST_TRIANGLES) {
        return (stand_in){0};
    }
    double area = 0, kept_area = 0;
    for (size_t i = 0; i < triangles; i++) {
        area += area_of(shape, shape->indices + 3 * i);
    }
    stand_in made = {.mesh = {.vertices = shape->vertices,
                              .vertex_count = shape->vertex_count,
                              .indices = calloc(shape->index_count, sizeof(uint32_t)),
                              .parts = calloc(1, sizeof(model_part)),
                              .part_count = 1},
                     .cell = CELL_EDGES * (float)sqrt(2 * area / (double)triangles) + 1e-20f};
    uint32_t *slots =
        made.mesh.indices && made.mesh.parts ? calloc(slot_count, sizeof *slots) : NULL;
    for (size_t i = 0; slots && i < triangles; i++) {
        uint32_t *three = made.mesh.indices + made.mesh.index_count;
        for (size_t k = 0; k < 3; k++) {
            three[k] = merged(shape, shape->indices[3 * i + k], made.cell, slots, slot_count);
        }
        if (three[0] != three[1] && three[1] != three[2] && three[2] != three[0]) {
            kept_area += area_of(shape, three);
            made.mesh.parts->index_count = (uint32_t)(made.mesh.index_count += 3);
        }
    }
    free(slots);
    if (!(kept_area > LEAST_AREA_KEPT * area) || 2 * made.mesh.index_count > shape->index_count) {
        stand_in_free(&made);
    }
    return made;
}

void stand_in_free(stand_in *old) {
    free(old->mesh.indices);
    free(old->mesh.parts);
    *old = (stand_in){0};
}

bool stand_in_will_do(float cell, bounds box, const float matrix[16], int side) {
    const v3 away = {matrix[3], matrix[7], matrix[11]}, centre = v3_lerp(box.low, box.high, 0.5f);
    const float least_w = v3_dot(centre, away) + matrix[15] -
                          v3_dot(v3_sub(box.high, centre), v3_max(away, v3_scale(away, -1)));
    const float texel =
        2 * least_w / ((float)side * v3_length((v3){matrix[0], matrix[4], matrix[8]}));
    return cell > 0 && cell <= MOST_TEXELS * texel;
}
