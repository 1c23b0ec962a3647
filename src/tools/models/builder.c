#include "tools/models/builder.h"

#include <stdio.h>
#include <stdlib.h>

void *checked(void *memory) {
    if (!memory) {
        perror("make_models");
        exit(1);
    }
    return memory;
}

builder builder_new(void) {
    return (builder){.frame = transform_from_pose((soot_pose){.rotation.w = 1}),
                     .surface = {.color = {1, 1, 1}}};
}

void builder_free(builder *target) {
    free(target->vertices);
    free(target->indices);
}

void builder_place(builder *into, v3 position, v3 degrees, float side) {
    const transform plain = transform_from_pose((soot_pose){position, quat_from_degrees(degrees)});
    const v3 mirror = {side, 1, 1};
    into->frame = (transform){v3_mul(plain.x, mirror), v3_mul(plain.y, mirror),
                              v3_mul(plain.z, mirror), v3_mul(plain.origin, mirror)};
}

static uint8_t to_byte(float value) {
    return (uint8_t)(clampf(value, 0, 1) * 255 + 0.5f);
}

uint32_t builder_vertex(builder *into, v3 position, v3 normal, const finish *surface) {
    if (into->vertex_count == into->vertex_capacity) {
        into->vertex_capacity = 2 * into->vertex_capacity + 1024;
        into->vertices =
            checked(realloc(into->vertices, sizeof(model_vertex) * into->vertex_capacity));
    }
    into->vertices[into->vertex_count] = (model_vertex){
        .position = transform_point(&into->frame, position),
        .normal = v3_unit(transform_direction(&into->frame, normal)),
        .color = {to_byte(surface->color.x), to_byte(surface->color.y), to_byte(surface->color.z)},
        .openness = 255,
        .gloss = to_byte(surface->gloss),
        .emission = to_byte(surface->emission),
        .warmth = to_byte(surface->warmth),
        .softness = to_byte(surface->softness),
    };
    return into->vertex_count++;
}

void builder_triangle(builder *into, uint32_t a, uint32_t b, uint32_t c) {
    if (into->index_count + 3 > into->index_capacity) {
        into->index_capacity = 2 * into->index_capacity + 1024;
        into->indices = checked(realloc(into->indices, sizeof(uint32_t) * into->index_capacity));
    }
    const bool mirrored = v3_dot(v3_cross(into->frame.x, into->frame.y), into->frame.z) < 0;
    into->indices[into->index_count++] = a;
    into->indices[into->index_count++] = mirrored ? c : b;
    into->indices[into->index_count++] = mirrored ? b : c;
}

static v3 patch_normal(patch_function *point_at, const void *shape, float u, float v, float du,
                       float dv) {
    // A little way in from the edges, where a patch may narrow to a point.
    finish unused = {0};
    u = clampf(u, 2 * du, 1 - 2 * du);
    v = clampf(v, 2 * dv, 1 - 2 * dv);
    const v3 along_u =
        v3_sub(point_at(shape, u + du, v, &unused), point_at(shape, u - du, v, &unused));
    const v3 along_v =
        v3_sub(point_at(shape, u, v + dv, &unused), point_at(shape, u, v - dv, &unused));
    return v3_cross(v3_unit(along_u), v3_unit(along_v));
}

void builder_patch(builder *into, patch_function *point_at, const void *shape, int u_steps,
                   int v_steps) {
    const uint32_t row = (uint32_t)u_steps + 1;
    for (int j = 0; j <= v_steps; j++) {
        for (int i = 0; i <= u_steps; i++) {
            const float u = (float)i / (float)u_steps, v = (float)j / (float)v_steps;
            finish surface = into->surface;
            const v3 position = point_at(shape, u, v, &surface);
            const v3 normal =
                patch_normal(point_at, shape, u, v, 0.04f / (float)u_steps, 0.04f / (float)v_steps);
            const uint32_t here = builder_vertex(into, position, normal, &surface);
            if (i > 0 && j > 0) {
                builder_triangle(into, here - row - 1, here - row, here);
                builder_triangle(into, here - row - 1, here, here - 1);
            }
        }
    }
}

void builder_box(builder *into, v3 centre, v3 size, float radius) {
    // Each face of a sharp box is drawn in toward a smaller box inside it.
    static const v3 normals[] = {{1, 0, 0},  {-1, 0, 0}, {0, 1, 0},
                                 {0, -1, 0}, {0, 0, 1},  {0, 0, -1}};
    static const float inner_side[] = {-1, -1, 1, 1}, outward[] = {-1, 0, 0, 1};
    const v3 inner = v3_max(v3_sub(v3_scale(size, 0.5f), v3_all(radius)), v3_all(0));
    const uint32_t across = radius > 0 ? 4 : 2;
    for (int face = 0; face < 6; face++) {
        const transform axes = transform_around(normals[face]);
        for (uint32_t point = 0; point < across * across; point++) {
            const uint32_t i = point % across + (across == 2), j = point / across + (across == 2);
            const v3 corner = transform_direction(&axes, (v3){inner_side[j], 1, inner_side[i]});
            const v3 normal = v3_unit(transform_direction(&axes, (v3){outward[j], 1, outward[i]}));
            const v3 position =
                v3_add_scaled(v3_add(centre, v3_mul(corner, inner)), normal, radius);
            const uint32_t here = builder_vertex(into, position, normal, &into->surface);
            if (point % across > 0 && point / across > 0) {
                builder_triangle(into, here - across - 1, here - across, here);
                builder_triangle(into, here - across - 1, here, here - 1);
            }
        }
    }
}

typedef struct cone {
    transform axes;
    float height[2], radius[2];
} cone;

static v3 cone_point(const void *shape, float u, float v, finish *surface) {
    (void)surface;
    const cone *part = shape;
    const float radius = lerp(part->radius[0], part->radius[1], v);
    return transform_point(&part->axes,
                           (v3){radius * sin_turns(u), lerp(part->height[0], part->height[1], v),
                                radius * cos_turns(u)});
}

void builder_lathe(builder *into, v3 from, v3 to, const float (*outline)[2], int count, int steps) {
    const float length = v3_length(v3_sub(to, from));
    transform axes = transform_around(v3_unit(v3_sub(to, from)));
    axes.origin = from;
    for (int i = 0; i + 1 < count; i++) {
        const cone part = {axes,
                           {outline[i][0] * length, outline[i + 1][0] * length},
                           {outline[i][1], outline[i + 1][1]}};
        builder_patch(into, cone_point, &part, steps, 1);
    }
}

void builder_rod(builder *into, v3 from, v3 to, float radius) {
    const float outline[][2] = {{0, 0}, {0, radius}, {1, radius}, {1, 0}};
    builder_lathe(into, from, to, outline, 4, 12);
}

void builder_face_toward(builder *into, v3 centre, v3 reach) {
    for (model_vertex *each = into->vertices; each < into->vertices + into->vertex_count; each++) {
        const float along =
            clampf(v3_dot(v3_sub(each->position, centre), reach) / v3_dot(reach, reach), -1, 1);
        if (v3_dot(each->normal, v3_sub(v3_add_scaled(centre, reach, along), each->position)) < 0) {
            each->normal = v3_scale(each->normal, -1);
        }
    }
}
