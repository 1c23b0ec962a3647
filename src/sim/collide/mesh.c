// Builds a mesh's hierarchy and its grid of clearances.
#include "sim/collide/mesh.h"

enum {
    LEAF_TRIANGLES = 2,
    SPLIT_BINS = 16,
    CLEARANCE_CELLS = 200000,
    CLEARANCE_MAX_SIDE = 256
};

#define MAX_COORDINATE 1e7f

static bounds triangle_bounds(const triangle *face) {
    bounds box = bounds_empty();
    for (int i = 0; i < 3; i++) {
        box = bounds_including(box, face->corner[i]);
    }
    return box;
}

static v3 triangle_centre(const triangle *face) {
    return v3_scale(v3_add(v3_add(face->corner[0], face->corner[1]), face->corner[2]), 1 / 3.0f);
}

static float half_area(bounds box) {
    const v3 size = v3_max(v3_sub(box.high, box.low), v3_all(0));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

typedef struct binning {
    int axis;
    float low, bins_per_metre;
} binning;

static int bin_of(const binning *bins, const triangle *face) {
    const float offset = v3_axis(triangle_centre(face), bins->axis) - bins->low;
    return (int)clampf(offset * bins->bins_per_metre, 0, SPLIT_BINS - 1);
}

// The surface-area heuristic: the first bin of the right-hand side, or 0 if nothing divides them.
static int cheapest_split(const binning *bins, const triangle *faces, int count) {
    bounds boxes[SPLIT_BINS];
    int counts[SPLIT_BINS] = {0};
    for (int bin = 0; bin < SPLIT_BINS; bin++) {
        boxes[bin] = bounds_empty();
    }
    for (int i = 0; i < count; i++) {
        const int bin = bin_of(bins, &faces[i]);
        boxes[bin] = bounds_union(boxes[bin], triangle_bounds(&faces[i]));
        counts[bin]++;
    }

    float right_area[SPLIT_BINS];
    bounds side = bounds_empty();
    for (int bin = SPLIT_BINS - 1; bin > 0; bin--) {
        side = bounds_union(side, boxes[bin]);
        right_area[bin] = half_area(side);
    }
    int best = 0, left = 0;
    float best_cost = INFINITY;
    side = bounds_empty();
    for (int bin = 1; bin < SPLIT_BINS; bin++) {
        side = bounds_union(side, boxes[bin - 1]);
        left += counts[bin - 1];
        const float cost = half_area(side) * (float)left + right_area[bin] * (float)(count - left);
        if (left > 0 && left < count && cost < best_cost) {
            best = bin;
            best_cost = cost;
        }
    }
    return best;
}

// Reorders the triangles into two groups, and returns the size of the first.
static int partition(triangle *faces, int count) {
    bounds centres = bounds_empty();
    for (int i = 0; i < count; i++) {
        centres = bounds_including(centres, triangle_centre(&faces[i]));
    }
    const v3 size = v3_sub(centres.high, centres.low);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    const binning bins = {axis, v3_axis(centres.low, axis),
                          SPLIT_BINS / maxf(v3_axis(size, axis), 1e-20f)};
    const int split = cheapest_split(&bins, faces, count);

    int left = 0;
    for (int i = 0; i < count; i++) {
        if (bin_of(&bins, &faces[i]) < split) {
            const triangle moved = faces[i];
            faces[i] = faces[left];
            faces[left++] = moved;
        }
    }
    return split > 0 ? left : count / 2;
}

static void build_node(mesh *target, int node, int first, int count, int depth) {
    bounds box = bounds_empty();
    for (int i = first; i < first + count; i++) {
        box = bounds_union(box, triangle_bounds(&target->triangles[i]));
    }
    if (count <= LEAF_TRIANGLES || depth == MESH_MAX_DEPTH - 2) {
        target->nodes[node] = (mesh_node){box, first, count};
        return;
    }
    const int left = partition(target->triangles + first, count);
    const int children = target->node_count;
    target->node_count += 2;
    target->nodes[node] = (mesh_node){box, children, 0};
    build_node(target, children, first, left, depth + 1);
    build_node(target, children + 1, first + left, count - left, depth + 1);
}

static int cell_along(const mesh *target, v3 point, int axis) {
    const float cells = v3_axis(v3_sub(point, target->corner), axis) / target->cell_size;
    return (int)clampf(cells, 0, (float)(target->cells[axis] - 1));
}

// Zeroes the cells that are both within the triangle's box and close to its plane.
static void mark_cells(mesh *target, const triangle *face) {
    const bounds box = triangle_bounds(face);
    const v3 normal = v3_unit(v3_cross(v3_sub(face->corner[1], face->corner[0]),
                                       v3_sub(face->corner[2], face->corner[0])));
    int low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = cell_along(target, box.low, axis);
        high[axis] = cell_along(target, box.high, axis);
    }
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            for (int x = low[0]; x <= high[0]; x++) {
                const v3 cell = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
                const v3 centre = v3_add_scaled(target->corner, cell, target->cell_size);
                if (fabsf(v3_dot(normal, v3_sub(centre, face->corner[0]))) < target->cell_size) {
                    target->clearance[x + target->cells[0] * (y + target->cells[1] * z)] = 0;
                }
            }
        }
    }
}

// One axis of a squared distance transform, measured between the nearest faces of cells.
static void spread_along(mesh *target, int axis) {
    const int *cells = target->cells;
    const int stride = axis == 0 ? 1 : axis == 1 ? cells[0] : cells[0] * cells[1];
    const int length = cells[axis];
    const int lines = cells[0] * cells[1] * cells[2] / length;
    for (int line = 0; line < lines; line++) {
        float *values = target->clearance + (line % stride + line / stride * stride * length);
        float before[CLEARANCE_MAX_SIDE];
        for (int i = 0; i < length; i++) {
            before[i] = values[(ptrdiff_t)i * stride];
        }
        for (int i = 0; i < length; i++) {
            float best = before[i];
            for (int gap = 0; gap < length && (float)(gap * gap) < best; gap++) {
                const float nearer =
                    minf(before[maxi(i - gap - 1, 0)], before[mini(i + gap + 1, length - 1)]);
                best = minf(best, nearer + (float)(gap * gap));
            }
            values[(ptrdiff_t)i * stride] = best;
        }
    }
}

static void build_clearance(mesh *target) {
    const int total = target->cells[0] * target->cells[1] * target->cells[2];
    for (int i = 0; i < total; i++) {
        target->clearance[i] = 1e9f;
    }
    for (int i = 0; i < target->triangle_count; i++) {
        mark_cells(target, &target->triangles[i]);
    }
    for (int axis = 0; axis < 3; axis++) {
        spread_along(target, axis);
    }
    for (int i = 0; i < total; i++) {
        // A little is taken off for the rounding of a point into its cell.
        target->clearance[i] = (sqrtf(target->clearance[i]) - 0.01f) * target->cell_size;
    }
}

static bool measure(const soot_collider_def *def, bounds *box, error *problem) {
    if (!def->vertices || !def->indices || def->triangle_count == 0) {
        return fail(problem, SOOT_BAD_ARGUMENT, "the mesh has no triangles");
    }
    if (def->triangle_count > MAX_TRIANGLES) {
        return fail(problem, SOOT_OVER_LIMIT, "the mesh has more than the limit of %d triangles",
                    MAX_TRIANGLES);
    }
    *box = bounds_empty();
    for (size_t i = 0; i < 3 * def->triangle_count; i++) {
        if (def->indices[i] >= def->vertex_count) {
            return fail(problem, SOOT_BAD_ARGUMENT, "a triangle names a vertex that is not there");
        }
        if (!(v3_length(def->vertices[def->indices[i]]) < MAX_COORDINATE)) {
            return fail(problem, SOOT_BAD_ARGUMENT,
                        "a vertex is not a number, or is past the limit of 10000 km");
        }
        *box = bounds_including(*box, def->vertices[def->indices[i]]);
    }
    return true;
}

static mesh *lay_out(mesh shape, arena *from) {
    mesh *placed = ARENA_ARRAY(from, mesh, 1);
    shape.triangles = ARENA_ARRAY(from, triangle, shape.triangle_count);
    shape.nodes = ARENA_ARRAY(from, mesh_node, 2 * shape.triangle_count);
    shape.clearance = ARENA_ARRAY(from, float, shape.cells[0] * shape.cells[1] * shape.cells[2]);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

mesh *mesh_create(const allocator *memory, const soot_collider_def *def, error *problem) {
    bounds box = {0};
    if (!measure(def, &box, problem)) {
        return NULL;
    }
    const v3 size = v3_sub(box.high, box.low);
    const float longest = maxf(maxf(size.x, size.y), maxf(size.z, 1e-3f));
    mesh shape = {.triangle_count = (int)def->triangle_count, .node_count = 1, .corner = box.low};
    shape.cell_size = maxf(power(size.x * size.y * size.z / CLEARANCE_CELLS, 1 / 3.0f),
                           longest / (CLEARANCE_MAX_SIDE - 2));
    for (int axis = 0; axis < 3; axis++) {
        shape.cells[axis] = (int)(v3_axis(size, axis) / shape.cell_size) + 1;
    }

    arena needed = {0};
    lay_out(shape, &needed);
    mesh *created = lay_out(shape, &(arena){.memory = memory_allocate(memory, needed.used)});
    if (!created) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    for (size_t i = 0; i < 3 * def->triangle_count; i++) {
        created->triangles[i / 3].corner[i % 3] = def->vertices[def->indices[i]];
    }
    build_node(created, 0, 0, created->triangle_count, 0);
    build_clearance(created);
    return created;
}
