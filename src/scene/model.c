#include "scene/model.h"

#include "scene/files.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROUND_SEGMENTS = 48,
    ROUND_RINGS = 26,
    PLANE_RINGS = 6
};

#define PLANE_REACH 14000.0f // Far enough to end in the haze.
#define PLANE_RING_RATIO 5.0f

bool model_allocate(model *made, size_t vertices, size_t indices, size_t parts, error *problem) {
    *made = (model){
        .vertices = calloc(vertices, sizeof(model_vertex)),
        .indices = calloc(indices, sizeof(uint32_t)),
        .parts = calloc(parts, sizeof(model_part)),
    };
    if (!made->vertices || !made->indices || !made->parts) {
        model_free(made);
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    return true;
}

void model_free(model *target) {
    for (uint32_t i = 0; i < target->part_count; i++) {
        image_free(&target->parts[i].texture);
    }
    free(target->vertices);
    free(target->indices);
    free(target->parts);
    free(target->companions);
    *target = (model){0};
}

void model_find_bounds(model *target) {
    target->box = bounds_empty();
    for (uint32_t i = 0; i < target->vertex_count; i++) {
        target->box = bounds_including(target->box, target->vertices[i].position);
    }
}

static void finish_as_one_part(model *made) {
    made->parts[made->part_count++].index_count = made->index_count;
    model_find_bounds(made);
}

bool model_load(const char *path, model *loaded, error *problem) {
    if (!path_is_builtin(path)) {
        return model_import(path, loaded, problem);
    }
    file_data data;
    model_header header;
    if (!file_read(path, SIZE_MAX, &data, problem)) {
        return false;
    }
    if (!path_has_extension(path, ".model")) {
        return fail(problem, SOOT_BAD_TEXT, "'%s' is not a model", path);
    }
    memcpy(&header, data.bytes, sizeof header);
    if (!model_allocate(loaded, header.vertex_count, header.index_count, 1, problem)) {
        return false;
    }
    const size_t vertex_bytes = sizeof(model_vertex) * header.vertex_count;
    memcpy(loaded->vertices, data.bytes + sizeof header, vertex_bytes);
    memcpy(loaded->indices, data.bytes + sizeof header + vertex_bytes,
           sizeof(uint32_t) * header.index_count);
    loaded->vertex_count = header.vertex_count;
    loaded->index_count = header.index_count;
    loaded->closed = header.closed;
    finish_as_one_part(loaded);
    return true;
}

static void add_vertex(model *to, v3 position, v3 normal) {
    to->vertices[to->vertex_count++] = (model_vertex){.position = position,
                                                      .normal = normal,
                                                      .color = {255, 255, 255},
                                                      .openness = 255,
                                                      .gloss = 60};
}

static void add_quad(model *to, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[] = {a, b, c, a, c, d};
    memcpy(to->indices + to->index_count, corners, sizeof corners);
    to->index_count += 6;
}

static void add_face(model *to, v3 normal, v3 half) {
    const transform axes = transform_around(normal);
    const uint32_t first = to->vertex_count;
    for (int corner = 0; corner < 4; corner++) {
        const v3 local = {corner < 2 ? -1.0f : 1.0f, 1, corner == 1 || corner == 2 ? 1.0f : -1.0f};
        add_vertex(to, v3_mul(transform_direction(&axes, local), half), normal);
    }
    add_quad(to, first, first + 1, first + 2, first + 3);
}

// Rings of growing size. One vast quad would have depths that are centimetres off near the eye.
static void add_plane(model *to) {
    const v3 up = {0, 1, 0};
    for (uint32_t ring = 0; ring < PLANE_RINGS; ring++) {
        const float reach = PLANE_REACH / powf(PLANE_RING_RATIO, (float)(PLANE_RINGS - 1 - ring));
        for (uint32_t corner = 0; corner < 4; corner++) {
            add_vertex(
                to,
                (v3){corner < 2 ? -reach : reach, 0, corner == 1 || corner == 2 ? reach : -reach},
                up);
            const uint32_t here = 4 * ring + corner, next = 4 * ring + (corner + 1) % 4;
            if (ring > 0) {
                add_quad(to, here - 4, here, next, next - 4);
            }
        }
    }
    add_quad(to, 0, 1, 2, 3);
}

// Two hemispheres, pulled apart by the capsule's length.
static void add_capsule(model *to, float radius, float half_length) {
    for (uint32_t ring = 0; ring < ROUND_RINGS; ring++) {
        const bool upper = ring < ROUND_RINGS / 2;
        const float down = (float)(upper ? ring : ring - 1) / (ROUND_RINGS - 2) / 2;
        for (uint32_t segment = 0; segment < ROUND_SEGMENTS; segment++) {
            const float around = (float)segment / ROUND_SEGMENTS;
            const v3 normal = {sin_turns(down) * cos_turns(around), cos_turns(down),
                               sin_turns(down) * sin_turns(around)};
            add_vertex(
                to, v3_add_scaled((v3){0, upper ? half_length : -half_length, 0}, normal, radius),
                normal);
            if (ring > 0) {
                const uint32_t here = ring * ROUND_SEGMENTS + segment;
                const uint32_t next = ring * ROUND_SEGMENTS + (segment + 1) % ROUND_SEGMENTS;
                add_quad(to, here, here - ROUND_SEGMENTS, next - ROUND_SEGMENTS, next);
            }
        }
    }
}

bool model_make_shape(soot_shape shape, v3 extent, float radius, model *made, error *problem) {
    const size_t vertices =
        shape == SOOT_PLANE || shape == SOOT_BOX ? 24 : ROUND_RINGS * ROUND_SEGMENTS;
    if (!model_allocate(made, vertices, 6 * vertices, 1, problem)) {
        return false;
    }
    if (shape == SOOT_PLANE) {
        add_plane(made);
    } else if (shape == SOOT_BOX) {
        static const v3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                     {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
        for (int face = 0; face < 6; face++) {
            add_face(made, normals[face], v3_scale(extent, 0.5f));
        }
    } else {
        add_capsule(made, radius, shape == SOOT_CAPSULE ? extent.y / 2 : 0);
    }
    finish_as_one_part(made);
    return true;
}
