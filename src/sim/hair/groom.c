#include "sim/hair/groom.h"

#include "sim/hair/scalp.h"
#include "sim/kernels.h"

#include <string.h>

enum {
    USUAL_WISPS = 1250
};

static groom *lay_out(groom shape, arena *from) {
    groom *placed = ARENA_ARRAY(from, groom, 1);
    const int values = shape.stride * shape.points;
    for (int axis = 0; axis < 3; axis++) {
        shape.rest[axis] = ARENA_ARRAY(from, float, values);
        shape.position[axis] = ARENA_ARRAY(from, float, values);
        shape.velocity[axis] = ARENA_ARRAY(from, float, values);
        shape.previous[axis] = ARENA_ARRAY(from, float, values);
    }
    shape.length = ARENA_ARRAY(from, float, values);
    shape.tension = ARENA_ARRAY(from, float, values);
    shape.pinned = ARENA_ARRAY(from, float, values);
    shape.clearance = ARENA_ARRAY(from, float, values);
    shape.cells = ARENA_ARRAY(from, cohesion_cell, COHESION_SIDE * COHESION_SIDE * COHESION_SIDE);
    shape.cell_of = ARENA_ARRAY(from, uint16_t, values);
    shape.wisps = ARENA_ARRAY(from, wisp, shape.wisp_count);
    shape.lock_leaders = ARENA_ARRAY(from, uint16_t, shape.lock_count);
    shape.hairs = ARENA_ARRAY(from, soot_hair, shape.wisp_count * shape.hairs_per_wisp);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

// A number that divides the hairs exactly, if there is one near the usual.
static int choose_hairs_per_wisp(int hairs) {
    const int usual = maxi((hairs + USUAL_WISPS / 2) / USUAL_WISPS, 1);
    for (int each = usual; each <= usual + 2; each++) {
        if (hairs % each == 0 && hairs / each >= USUAL_WISPS / 2) {
            return each;
        }
    }
    return usual;
}

static groom plan(const hair_params *params, const strand_file *imported) {
    groom shape = {.made_from = *params, .points = params->points, .hairs_per_wisp = 1};
    if (imported) {
        shape.strands = imported->strands;
        shape.points = imported->points_each;
        shape.wisp_count = mini(shape.strands, params->hairs);
        shape.hairs_per_wisp = maxi((params->hairs + shape.strands / 2) / shape.strands, 1);
    } else if (!params->file[0]) {
        shape.grown = true;
        shape.strands = params->strands;
        shape.hairs_per_wisp = choose_hairs_per_wisp(params->hairs);
        shape.wisp_count =
            params->hairs > 0 ? maxi(params->hairs / shape.hairs_per_wisp, MIN_SCALP_ROOTS) : 0;
        shape.lock_count = mini(params->locks, shape.wisp_count);
    }
    shape.stride = (int)round_up((size_t)shape.strands, MAX_LANES);
    return shape;
}

static bool grow(groom *target, const allocator *memory) {
    // A fringe hangs from the middle.
    const float parting = target->made_from.style == STYLE_BOB ? 0 : target->made_from.parting;
    scalp *roots = scalp_create(memory, target->strands, parting);
    scalp *wisp_roots = scalp_create(memory, maxi(target->wisp_count, MIN_SCALP_ROOTS), parting);
    if (roots && wisp_roots) {
        groom_comb(target, roots);
        groom_blend_wisps(target, roots, wisp_roots);
    }
    memory_release(memory, roots);
    memory_release(memory, wisp_roots);
    return roots && wisp_roots;
}

static void measure(groom *target) {
    target->roots = bounds_empty();
    for (int strand = 0; strand < target->strands; strand++) {
        float total = 0;
        for (int i = target->stride + strand; i < target->stride * target->points;
             i += target->stride) {
            target->length[i] = v3_length(v3_sub(groom_vector(target->rest, i),
                                                 groom_vector(target->rest, i - target->stride)));
            total += target->length[i];
        }
        target->longest = maxf(target->longest, total);
        target->roots = bounds_including(target->roots, groom_vector(target->rest, strand));
    }
}

groom *groom_create(const allocator *memory, const hair_params *params,
                    const strand_file *imported) {
    const groom shape = plan(params, imported);
    arena needed = {0};
    lay_out(shape, &needed);
    groom *made = lay_out(shape, &(arena){.memory = memory_allocate(memory, needed.used)});
    if (!made || (made->grown && !grow(made, memory))) {
        memory_release(memory, made);
        return NULL;
    }
    if (imported) {
        groom_import(made, imported);
    }
    measure(made);
    return made;
}

bool groom_suits(const groom *made, const hair_params *params) {
    const hair_params *was = &made->made_from;
    return was->style == params->style && was->length == params->length &&
           was->parting == params->parting && was->volume == params->volume &&
           v3_is_zero(v3_sub(was->scalp, params->scalp)) &&
           v3_is_zero(v3_sub(was->position, params->position)) && was->strands == params->strands &&
           was->points == params->points && strcmp(was->file, params->file) == 0 &&
           was->scale == params->scale && was->up == params->up && was->hairs == params->hairs &&
           was->locks == params->locks;
}
