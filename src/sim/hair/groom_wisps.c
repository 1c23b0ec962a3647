// Works out, once, how a grown groom's drawn hairs are blended. Wisps stand at the vertices of a
// finer copy of the scalp's mesh, and hairs fill its triangles.
#include "base/random.h"
#include "sim/hair/groom.h"
#include "sim/hair/scalp.h"

enum {
    MAX_CORNERS = 12 // The triangles that meet at a vertex.
};

#define FARTHEST_TIPS 1.2f // In radii of the skull.

// The weights of a triangle's corners at the point under `place`. They are negative outside it.
static v3 barycentric(const scalp *mesh, const uint16_t corners[3], v3 place) {
    const v3 a = mesh->roots[corners[0]].place, b = mesh->roots[corners[1]].place,
             c = mesh->roots[corners[2]].place;
    const v3 volumes = {v3_dot(place, v3_cross(b, c)), v3_dot(place, v3_cross(c, a)),
                        v3_dot(place, v3_cross(a, b))};
    const float sum = volumes.x + volumes.y + volumes.z;
    return fabsf(sum) > 1e-9f ? v3_scale(volumes, 1 / sum) : v3_all(-1e9f);
}

static void put_nearest_first(wisp *made) {
    const wisp before = *made;
    const int nearest = made->weight[0] >= maxf(made->weight[1], made->weight[2]) ? 0
                        : made->weight[1] > made->weight[2]                       ? 1
                                                                                  : 2;
    for (int i = 0; i < 3; i++) {
        made->strand[i] = before.strand[(nearest + i) % 3];
        made->weight[i] = before.weight[(nearest + i) % 3];
    }
}

// In the triangle that holds it or, failing that, the one that it is least outside.
static wisp wisp_at(const scalp *mesh, v3 place, float side) {
    wisp made = {.weight = {1}};
    float best = -INFINITY;
    for (int i = 0; i < mesh->triangle_count && best < 0; i++) {
        const uint16_t *corners = mesh->triangles[i];
        const scalp_root *first = &mesh->roots[corners[0]];
        if (first->side != side || v3_dot(first->place, place) < 0) {
            continue;
        }
        const v3 weights = barycentric(mesh, corners, place);
        const float inside = minf(weights.x, minf(weights.y, weights.z));
        if (inside > best) {
            const v3 kept = v3_max(weights, v3_all(1e-6f));
            const float sum = kept.x + kept.y + kept.z;
            made = (wisp){{corners[0], corners[1], corners[2]},
                          0,
                          {kept.x / sum, kept.y / sum, kept.z / sum}};
            best = inside;
        }
    }
    put_nearest_first(&made);
    return made;
}

// Between a fringe and the long hair beside it, a wisp must be one or the other.
static void drop_far_strands(const groom *from, wisp *made) {
    const int tips = (from->points - 1) * from->stride;
    const v3 own = groom_vector(from->rest, tips + made->strand[0]);
    for (int i = 1; i < 3; i++) {
        if (v3_length(v3_sub(groom_vector(from->rest, tips + made->strand[i]), own)) >
            FARTHEST_TIPS * from->made_from.scalp.x) {
            made->weight[0] += made->weight[i];
            made->weight[i] = 0;
        }
    }
}

// Rows would show as stripes, so wisps are scattered a little; but not those of the parting.
static v3 scattered_place(const scalp *mesh, int index) {
    const scalp_root *root = &mesh->roots[index];
    const uint32_t key = random_bits(1, (uint32_t)index);
    const v3 offset = {random_unit(key, 0) - 0.5f, random_unit(key, 1) - 0.5f,
                       random_unit(key, 2) - 0.5f};
    return v3_unit(v3_add_scaled(root->place, offset, root->down > 0 ? 0.7f * mesh->spacing : 0));
}

// Wisps whose control hairs end far apart, as a fringe's and a temple's do, share no lock.
static int nearest_lock(const groom *from, const scalp *mesh, int index) {
    const int tips = (from->points - 1) * from->stride;
    const v3 tip = groom_vector(from->rest, tips + from->wisps[index].strand[0]);
    const v3 place = scattered_place(mesh, index);
    int nearest = 0;
    float least = INFINITY;
    for (int lock = 0; lock < from->lock_count; lock++) {
        const int leader = from->lock_leaders[lock];
        const v3 leaders_tip = groom_vector(from->rest, tips + from->wisps[leader].strand[0]);
        const float distance = v3_length(v3_sub(mesh->roots[leader].place, place)) +
                               0.5f * v3_length(v3_sub(leaders_tip, tip)) / from->made_from.scalp.x;
        if (distance < least) {
            least = distance;
            nearest = lock;
        }
    }
    return nearest;
}

// Each hair is in a random triangle at its wisp, within the part that is nearest that corner.
static void scatter_hairs(groom *target, const scalp *mesh, int index) {
    soot_hair around[MAX_CORNERS] = {{.neighbour = {(uint16_t)index, (uint16_t)index}}};
    int count = 0;
    for (int i = 0; i < 3 * mesh->triangle_count && count < MAX_CORNERS; i++) {
        const uint16_t *corners = mesh->triangles[i / 3];
        if (corners[i % 3] == index) {
            around[count++] =
                (soot_hair){.neighbour = {corners[(i + 1) % 3], corners[(i + 2) % 3]}};
        }
    }

    const uint32_t key = random_bits(2, (uint32_t)index);
    for (int i = 0; i < target->hairs_per_wisp; i++) {
        soot_hair made = around[(key % MAX_CORNERS + (uint32_t)i) % (uint32_t)maxi(count, 1)];
        const float u = random_unit(key, 2 * (uint32_t)i),
                    v = random_unit(key, 2 * (uint32_t)i + 1);
        made.weight[0] = (uint16_t)(65535 * u * (0.5f - v / 6));
        made.weight[1] = (uint16_t)(65535 * v * (0.5f - u / 6));

        // Some at the hairline have no neighbours, and so are scattered. That softens it.
        const bool is_loose = mesh->roots[index].down == 1 && i % 3 == 1;
        target->hairs[index * target->hairs_per_wisp + i] =
            is_loose ? (soot_hair){.neighbour = {(uint16_t)index, (uint16_t)index}} : made;
    }
}

void groom_blend_wisps(groom *target, const scalp *roots, const scalp *wisp_roots) {
    const v3 radii = target->made_from.scalp;
    target->spacing = wisp_roots->spacing * (radii.x + radii.y + radii.z) / 3;
    for (int i = 0; i < target->wisp_count; i++) {
        target->wisps[i] =
            wisp_at(roots, scattered_place(wisp_roots, i), wisp_roots->roots[i].side);
        drop_far_strands(target, &target->wisps[i]);
        scatter_hairs(target, wisp_roots, i);
    }
    for (int lock = 0; lock < target->lock_count; lock++) {
        const float share =
            ((float)lock + random_unit(3, (uint32_t)lock)) / (float)target->lock_count;
        target->lock_leaders[lock] =
            (uint16_t)mini((int)(share * (float)target->wisp_count), target->wisp_count - 1);
    }
    for (int i = 0; i < target->wisp_count; i++) {
        target->wisps[i].lock = (uint16_t)nearest_lock(target, wisp_roots, i);
    }
}
