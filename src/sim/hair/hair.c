#include "sim/hair/hair.h"

#include "base/random.h"

bool hair_fit(hair *target, const allocator *memory, const hair_import *imported, error *problem) {
    if (target->strands && target->import_serial == imported->serial &&
        groom_suits(target->strands, target->params)) {
        return true;
    }
    groom *created =
        groom_create(memory, target->params, imported->is_set_aside ? NULL : imported->strands);
    if (!created) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }
    memory_release(memory, target->strands);
    target->strands = created;
    target->import_serial = imported->serial;
    hair_restart(target);
    return true;
}

void hair_restart(hair *target) {
    target->eddy_shift = v3_all(0);
    const groom *strands = target->strands;
    for (int i = 0; i < strands->stride * strands->points; i++) {
        const v3 position = transform_point(&target->motion->to, groom_vector(strands->rest, i));
        groom_set_vector(strands->position, i, position);
        groom_set_vector(strands->previous, i, position);
        groom_set_vector(strands->velocity, i, target->motion->velocity);
        strands->tension[i] = 0;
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
        hash = hash_memory(hash, strands->tension + point * strands->stride, bytes);
        for (int axis = 0; axis < 3; axis++) {
            hash = hash_memory(hash, strands->position[axis] + point * strands->stride, bytes);
            hash = hash_memory(hash, strands->velocity[axis] + point * strands->stride, bytes);
        }
    }
    return hash_memory(hash, &from->eddy_shift, sizeof from->eddy_shift);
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
