// Sweeps a sphere against a mesh.
//
// A triangle is convex, so it lies wholly behind the plane through its point nearest to the sphere.
// A path that ends in front of that plane cannot have crossed it. The sphere is advanced from one
// such plane to the next, which needs no special case for edges, seams or corners. It is done in
// doubles, because near an edge the plane comes from a very short vector.
#include "sim/collide/mesh.h"

enum {
    MAX_ADVANCES = 12
};

typedef struct d3 {
    double x, y, z;
} d3;

static d3 d3_between(v3 from, v3 to) {
    return (d3){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static d3 d3_add_scaled(d3 a, d3 b, double factor) {
    return (d3){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static double d3_dot(d3 a, d3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static d3 d3_cross(d3 a, d3 b) {
    return (d3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// A triangle with its first corner at the origin.
typedef struct local_triangle {
    d3 corner[3], edge[3];
    d3 normal; // Of length 1, or 0 if the triangle has no area.
    bool has_area;
} local_triangle;

static local_triangle localise(const triangle *face) {
    local_triangle local = {0};
    for (int i = 0; i < 3; i++) {
        local.corner[i] = d3_between(face->corner[0], face->corner[i]);
        local.edge[i] = d3_between(face->corner[i], face->corner[(i + 1) % 3]);
    }
    const d3 across = d3_cross(local.corner[1], local.corner[2]);
    const double length = sqrt(d3_dot(across, across));
    local.has_area = length > 1e-30;
    local.normal = d3_add_scaled((d3){0}, across, local.has_area ? 1 / length : 0);
    return local;
}

// The distance from the triangle to a point, and the direction that it lies in.
static double distance_to(const local_triangle *face, d3 point, d3 *direction) {
    double nearest = INFINITY;
    d3 offset = {0};
    for (int i = 0; i < 3; i++) {
        const d3 edge = face->edge[i];
        const d3 from_corner = d3_add_scaled(point, face->corner[i], -1);
        if (face->has_area && d3_dot(d3_cross(edge, from_corner), face->normal) >= 0) {
            continue;
        }
        const double along = d3_dot(from_corner, edge) / (d3_dot(edge, edge) + 1e-60);
        const d3 from_edge = d3_add_scaled(from_corner, edge,
                                           along < 0   ? 0
                                           : along > 1 ? -1
                                                       : -along);
        if (d3_dot(from_edge, from_edge) < nearest) {
            nearest = d3_dot(from_edge, from_edge);
            offset = from_edge;
        }
    }
    if (nearest < INFINITY && nearest > 1e-24) {
        const double distance = sqrt(nearest);
        *direction = d3_add_scaled((d3){0}, offset, 1 / distance);
        return distance;
    }
    const double height = d3_dot(point, face->normal);
    *direction = d3_add_scaled((d3){0}, face->normal, height < 0 ? -1 : 1);
    return fabs(height);
}

typedef struct sweep {
    const mesh_path *path;
    double first; // The share of the path before the earliest hit so far.
    bool found;
    mesh_hit hit;
} sweep;

static void sweep_triangle(sweep *search, const triangle *face) {
    const mesh_path *path = search->path;
    const local_triangle local = localise(face);
    const d3 start = d3_between(face->corner[0], path->from);
    const d3 travel = d3_between(path->from, path->to);
    double reach = (double)path->radius + path->skin;

    const double start_height = d3_dot(start, local.normal);
    const double end_height = start_height + d3_dot(travel, local.normal);
    if ((start_height > reach && end_height > reach) ||
        (start_height < -reach && end_height < -reach)) {
        return;
    }

    double share = 0;
    for (int advance = 0; advance < MAX_ADVANCES; advance++) {
        d3 normal;
        const double distance = distance_to(&local, d3_add_scaled(start, travel, share), &normal);
        if (advance == 0 && distance + path->max_push < reach) {
            reach = distance + path->max_push > path->skin ? distance + path->max_push : path->skin;
        }
        const double closing = -d3_dot(travel, normal);
        const double gap = distance - reach;
        const double end_gap = gap - closing * (1 - share);
        if (end_gap >= 0 || share > search->first) {
            return;
        }
        if (gap > path->skin / 2 && advance < MAX_ADVANCES - 1) {
            share += gap / closing;
            continue;
        }

        // Of two triangles touched at once, the one that the path ends deeper in comes first.
        if (!search->found || share < search->first || end_gap < search->hit.end_gap) {
            search->found = true;
            search->first = share;
            search->hit = (mesh_hit){{(float)normal.x, (float)normal.y, (float)normal.z},
                                     (float)(gap + closing * share),
                                     (float)end_gap};
        }
        return;
    }
}

// The share of the path at which it enters a box, or infinity.
static float entry_into(const bounds *box, v3 low_origin, v3 high_origin, v3 per_travel) {
    const v3 to_low = v3_mul(v3_sub(box->low, low_origin), per_travel);
    const v3 to_high = v3_mul(v3_sub(box->high, high_origin), per_travel);
    const v3 near = v3_min(to_low, to_high), far = v3_max(to_low, to_high);
    const float enter = maxf(maxf(near.x, near.y), maxf(near.z, 0));
    return enter <= minf(minf(far.x, far.y), minf(far.z, 1)) ? enter : INFINITY;
}

static float reciprocal(float value) {
    return 1 / (fabsf(value) > 1e-20f ? value : 1e-20f);
}

bool mesh_sweep(const mesh *target, const mesh_path *path, mesh_hit *hit) {
    sweep search = {.path = path, .first = 1};
    const v3 travel = v3_sub(path->to, path->from);
    const v3 per_travel = {reciprocal(travel.x), reciprocal(travel.y), reciprocal(travel.z)};
    const v3 margin = v3_all(path->radius + 2 * path->skin);
    const v3 low_origin = v3_add(path->from, margin), high_origin = v3_sub(path->from, margin);

    int stack[MESH_MAX_DEPTH + 1];
    int waiting = 0;
    stack[waiting++] = 0;
    while (waiting > 0) {
        const mesh_node *node = &target->nodes[stack[--waiting]];
        for (int i = 0; i < node->count; i++) {
            sweep_triangle(&search, &target->triangles[node->first + i]);
        }
        if (node->count > 0) {
            continue;
        }

        // The nearer child goes on top: a hit in it may rule out the other.
        const mesh_node *children = &target->nodes[node->first];
        const float entry[2] = {entry_into(&children[0].box, low_origin, high_origin, per_travel),
                                entry_into(&children[1].box, low_origin, high_origin, per_travel)};
        const int nearer = entry[1] < entry[0];
        if (entry[!nearer] <= search.first) {
            stack[waiting++] = node->first + !nearer;
        }
        if (entry[nearer] <= search.first) {
            stack[waiting++] = node->first + nearer;
        }
    }
    *hit = search.hit;
    return search.found;
}
