#include "sim/hair.h"

#include "sim/kernel/kernels.h"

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
    shape.blends = ARENA_ARRAY(from, hair_blend, shape.made_from.hairs);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

static bool is_same_style(const hair_params *a, const hair_params *b) {
    return a->length == b->length && a->parting == b->parting && a->volume == b->volume &&
           a->strands == b->strands && a->points == b->points && a->hairs == b->hairs &&
           v3_is_zero(v3_sub(a->scalp, b->scalp)) && v3_is_zero(v3_sub(a->position, b->position));
}

bool hair_fit(hair *target, const allocator *memory, error *problem) {
    const hair_params *params = target->params;
    groom *old = target->strands;
    if (old && is_same_style(&old->made_from, params)) {
        return true;
    }
    const groom shape = {.made_from = *params,
                         .strands = params->strands,
                         .points = params->points,
                         .stride = (int)round_up((size_t)params->strands, MAX_LANES)};
    arena needed = {0};
    lay_out(shape, &needed);
    groom *created = lay_out(shape, &(arena){.memory = memory_allocate(memory, needed.used)});
    if (!created) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    groom_comb(created);
    target->strands = created;
    hair_restart(target);
    memory_release(memory, old);
    return true;
}

void hair_restart(hair *target) {
    const groom *strands = target->strands;
    for (int i = 0; i < strands->stride * strands->points; i++) {
        const v3 position = transform_point(&target->motion->to, groom_vector(strands->rest, i));
        groom_set_vector(strands->position, i, position);
        groom_set_vector(strands->previous, i, position);
        groom_set_vector(strands->velocity, i, target->motion->velocity);
    }
}

void hair_carry(hair *target, const transform *from, const transform *to) {
    const groom *strands = target->strands;
    transform from_axes = *from;
    from_axes.origin = v3_all(0);
    for (int i = 0; i < strands->stride * strands->points; i++) {
        const v3 position =
            transform_point(to, transform_to_local(from, groom_vector(strands->position, i)));
        const v3 velocity = transform_to_local(&from_axes, groom_vector(strands->velocity, i));
        groom_set_vector(strands->position, i, position);
        groom_set_vector(strands->previous, i, position);
        groom_set_vector(strands->velocity, i, transform_direction(to, velocity));
    }
}

uint64_t hair_hash(const hair *from, uint64_t hash) {
    const groom *strands = from->strands;
    const size_t bytes = sizeof(float) * (size_t)strands->strands;
    for (ptrdiff_t point = 0; point < strands->points; point++) {
        for (int axis = 0; axis < 3; axis++) {
            hash = hash_memory(hash, strands->position[axis] + point * strands->stride, bytes);
            hash = hash_memory(hash, strands->velocity[axis] + point * strands->stride, bytes);
        }
    }
    return hash;
}

enum {
    STRANDS_PER_TASK = 4 * MAX_LANES
};

typedef struct hair_job {
    const hair *target;
    const step_context *step;
} hair_job;

static void move_strands(void *context, int task) {
    const hair_job *job = context;
    const int begin = task * STRANDS_PER_TASK;
    job->step->kernels->move_hair(job->target, job->step, begin,
                                  mini(begin + STRANDS_PER_TASK, job->target->strands->strands));
}

void hair_step(hair *target, const step_context *step) {
    hair_job job = {target, step};
    tasks_run(&step->tasks, move_strands, &job,
              (target->strands->strands + STRANDS_PER_TASK - 1) / STRANDS_PER_TASK);
}

void hair_destroy(hair *target, const allocator *memory) {
    memory_release(memory, target->strands);
}

size_t hair_point_count(const hair *from) {
    return (size_t)from->strands->strands * (size_t)from->strands->points;
}

void hair_visit(const hair *locks, void (*visit)(void *, const soot_particle *), void *host) {
    const groom *from = locks->strands;
    for (int id = 0; id < from->strands * from->points; id++) {
        const int strand = id / from->points, point = id % from->points;
        const soot_particle found = {
            .id = (uint32_t)id,
            .position = groom_vector(from->position, point * from->stride + strand),
            .velocity = groom_vector(from->velocity, point * from->stride + strand),
            .strand = (uint32_t)strand,
            .point = (uint32_t)point,
        };
        visit(host, &found);
    }
}
