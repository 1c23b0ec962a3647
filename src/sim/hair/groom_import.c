// Control hairs from the host's strands.
#include "sim/hair/groom.h"
#include <string.h>

#define MAX_COORDINATE 1e6f

static bool check_strands(const soot_strands_def *def, int *most_points, error *problem) {
    if (!def->points || !def->point_counts || def->strand_count == 0) {
        return fail(problem, SOOT_BAD_ARGUMENT, "there are no strands");
    }
    if (def->strand_count > MAX_STRANDS) {
        return fail(problem, SOOT_OVER_LIMIT, "there are %zu strands, past the limit of %d",
                    def->strand_count, MAX_STRANDS);
    }
    const v3 *point = def->points;
    for (size_t strand = 0; strand < def->strand_count; strand++) {
        const uint32_t count = def->point_counts[strand];
        if (count == 0) {
            return fail(problem, SOOT_BAD_ARGUMENT, "strand %zu has no points", strand);
        }
        for (const v3 *end = point + count; point < end; point++) {
            if (!(v3_length(*point) < MAX_COORDINATE)) {
                return fail(problem, SOOT_BAD_ARGUMENT,
                            "strand %zu has a point that is not a number below the limit of %.0f",
                            strand, (double)MAX_COORDINATE);
            }
        }
        *most_points = maxi(*most_points, count < MAX_HAIR_POINTS ? (int)count : MAX_HAIR_POINTS);
    }
    return true;
}

// Evenly by index, which keeps the points close where the artist put them close.
static void resample(const v3 *from, uint32_t count, v3 *to, int wanted) {
    for (int i = 0; i < wanted; i++) {
        const double place = (double)i * (count - 1) / (wanted - 1);
        const uint32_t before = (uint32_t)place;
        to[i] = before + 1 < count
                    ? v3_lerp(from[before], from[before + 1], (float)(place - before))
                    : from[before];
    }
}

strand_file *strand_file_create(const allocator *memory, const soot_strands_def *def,
                                error *problem) {
    int points = 2;
    if (!check_strands(def, &points, problem)) {
        return NULL;
    }
    strand_file *made =
        memory_allocate(memory, sizeof *made + sizeof(v3) * def->strand_count * (size_t)points);
    if (!made) {
        fail_plainly(problem, SOOT_NO_MEMORY);
        return NULL;
    }
    *made = (strand_file){(v3 *)(made + 1), (int)def->strand_count, points, def->pinned_tips};
    const v3 *from = def->points;
    for (size_t strand = 0; strand < def->strand_count; from += def->point_counts[strand++]) {
        resample(from, def->point_counts[strand], made->points + strand * (size_t)points, points);
    }
    return made;
}

void groom_import(groom *target, const strand_file *from) {
    const hair_params *params = &target->made_from;
    bounds roots = bounds_empty();
    for (int i = 0; i < from->strands * from->points_each; i++) {
        const int strand = i / from->points_each, point = i % from->points_each;
        const v3 upright = v3_with_y_up(from->points[i], params->up);
        const v3 placed = v3_add_scaled(params->position, upright, params->scale);
        groom_set_vector(target->rest, point * target->stride + strand, placed);
        target->pinned[point * target->stride + strand] =
            point == 0 || (from->pinned_tips && point == from->points_each - 1) ? 1.0f : 0.0f;
        roots = point == 0 ? bounds_including(roots, placed) : roots;
    }

    // Each wisp is one strand. Its hairs have no neighbours, and are scattered around it.
    const v3 size = v3_sub(roots.high, roots.low);
    target->spacing = sqrtf((size.x * size.y + size.y * size.z + size.z * size.x) /
                            (float)maxi(target->wisp_count, 1));
    for (int i = 0; i < target->wisp_count; i++) {
        const uint16_t strand = (uint16_t)((int64_t)i * from->strands / target->wisp_count);
        target->wisps[i] = (wisp){.strand = {strand, strand, strand}, .weight = {1}};
        for (int j = 0; j < target->hairs_per_wisp; j++) {
            target->hairs[i * target->hairs_per_wisp + j] =
                (soot_hair){.neighbour = {(uint16_t)i, (uint16_t)i}};
        }
    }
}

strand_file *strand_file_copy(const allocator *memory, const strand_file *from) {
    const size_t bytes = sizeof(v3) * (size_t)from->strands * (size_t)from->points_each;
    strand_file *copy = memory_allocate(memory, sizeof *copy + bytes);
    if (copy) {
        *copy = *from;
        copy->points = memcpy(copy + 1, from->points, bytes);
    }
    return copy;
}
