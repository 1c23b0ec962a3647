#include "sim/particles/surface.h"

#include "base/random.h"

enum {
    MAX_TRIANGLES = 5000000
};

#define MAX_COORDINATE 1e7f

static bool are_usable(const v3 *vectors, size_t count) {
    for (size_t i = 0; vectors && i < count; i++) {
        if (!(v3_dot(vectors[i], vectors[i]) < MAX_COORDINATE * MAX_COORDINATE)) {
            return false;
        }
    }
    return true;
}

static bool check_mesh(const soot_surface_def *mesh, error *problem) {
    if (mesh->triangle_count > MAX_TRIANGLES || mesh->vertex_count > 3 * (size_t)MAX_TRIANGLES) {
        return fail(problem, SOOT_OVER_LIMIT, "the surface is past the limit of %d triangles",
                    MAX_TRIANGLES);
    }
    bool ok = mesh->vertices && mesh->indices && mesh->triangle_count > 0;
    for (size_t i = 0; ok && i < 3 * mesh->triangle_count; i++) {
        ok = mesh->indices[i] < mesh->vertex_count;
    }
    if (!ok) {
        return fail(problem, SOOT_BAD_ARGUMENT,
                    "the surface has no triangles, or names vertices that are not there");
    }
    return (are_usable(mesh->vertices, mesh->vertex_count) &&
            are_usable(mesh->normals, mesh->vertex_count) &&
            are_usable(mesh->velocities, mesh->vertex_count)) ||
           fail(problem, SOOT_BAD_ARGUMENT,
                "the surface has a number that is not finite, or is too large");
}

static const void *keep(arena *in, const void *items, size_t bytes) {
    void *room = items ? arena_take(in, bytes) : NULL;
    return room ? memcpy(room, items, bytes) : NULL;
}

static void copy_mesh(birth_surface *to, const soot_surface_def *given, arena *in) {
    const size_t bytes = sizeof(v3) * given->vertex_count;
    to->mesh = *given;
    to->mesh.vertices = keep(in, given->vertices, bytes);
    to->mesh.normals = keep(in, given->normals, bytes);
    to->mesh.velocities = keep(in, given->velocities, bytes);
    to->mesh.indices = keep(in, given->indices, 3 * sizeof(uint32_t) * given->triangle_count);
    to->area_so_far = ARENA_ARRAY(in, double, given->triangle_count);
}

// Its length is twice the area.
static v3 face_of(const soot_surface_def *mesh, const uint32_t corners[3]) {
    const v3 first = mesh->vertices[corners[0]];
    return v3_cross(v3_sub(mesh->vertices[corners[1]], first),
                    v3_sub(mesh->vertices[corners[2]], first));
}

bool surface_set(birth_surface *target, const allocator *memory, const soot_surface_def *given,
                 error *problem) {
    if (!check_mesh(given, problem)) {
        return false;
    }
    arena needed = {0};
    copy_mesh(&(birth_surface){0}, given, &needed);
    if (needed.used > target->bytes) {
        void *larger = memory_allocate(memory, needed.used);
        if (!larger) {
            return fail_plainly(problem, SOOT_NO_MEMORY);
        }
        memory_release(memory, target->memory);
        target->memory = larger;
        target->bytes = needed.used;
    }
    copy_mesh(target, given, &(arena){.memory = target->memory});

    double sum = 0;
    for (size_t i = 0; i < given->triangle_count; i++) {
        sum += v3_length(face_of(given, given->indices + 3 * i));
        target->area_so_far[i] = sum;
    }
    return true;
}

static v3 blend(const v3 *values, const uint32_t corners[3], float second, float third) {
    const v3 first = values[corners[0]];
    return v3_add_scaled(v3_add_scaled(first, v3_sub(values[corners[1]], first), second),
                         v3_sub(values[corners[2]], first), third);
}

surface_point surface_draw_point(const birth_surface *from, uint32_t key) {
    const soot_surface_def *mesh = &from->mesh;
    size_t low = 0, high = mesh->triangle_count - 1;
    const double wanted = from->area_so_far[high] * (random_bits(key, 0) + 0.5) * 0x1p-32;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (from->area_so_far[middle] < wanted) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }

    const uint32_t *corners = mesh->indices + 3 * low;
    const float out = sqrtf(random_unit(key, 1)), third = out * random_unit(key, 2),
                second = out - third;
    return (surface_point){blend(mesh->vertices, corners, second, third),
                           v3_unit(mesh->normals ? blend(mesh->normals, corners, second, third)
                                                 : face_of(mesh, corners)),
                           mesh->velocities ? blend(mesh->velocities, corners, second, third)
                                            : v3_all(0)};
}
