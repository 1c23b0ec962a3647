// What a host can read from a world.
#include "sim/kernel/kernels.h"
#include "sim/world.h"

soot_result soot_get_info(const soot_world *world, soot_world_info *info) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    soot_world_info found = {
        .time = world->shown_time,
        .step_length = 1.0 / world->params->step_rate,
        .steps = world->step.number,
        .wind = world->step.wind,
        .gravity = world->step.gravity,
        .simd = world->simd,
        .moment = world_shown_moment(world),
        .temperature = world->step.temperature,
    };
    for (int slot = 0; slot < world->effect_count; slot++) {
        const effect *from = world->effects[slot];
        soot_layer_info each = {.size = sizeof each};
        for (int i = 0; from && soot_get_layer(world, from->id, i, &each) == SOOT_OK; i++) {
            found.particles += each.alive;
        }
    }
    return sized_write(info, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}

uint64_t soot_hash(const soot_world *world) {
    if (!world) {
        return 0;
    }
    const step_context *step = &world->step;
    uint64_t hash = hash_memory(1, &step->number, sizeof step->number);
    hash = hash_memory(hash, &step->wind, sizeof step->wind);
    for (int i = 0; i < world->effect_count; i++) {
        hash = world->effects[i] ? effect_hash(world->effects[i], hash) : hash;
    }
    for (int i = 0; i < step->colliders.count; i++) {
        const collider *solid = step->colliders.slots[i];
        hash = solid ? hash_memory(hash, &solid->motion.pose, sizeof solid->motion.pose) : hash;
    }
    return hash;
}

// Sets one of `particles` and `strands`.
static soot_result find_layer(const soot_world *world, soot_id id, int index,
                              const layer **particles, const hair **strands) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    const effect *from = world_effect(world, id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    if (index < 0 || index >= from->layer_count + from->hair_count) {
        return SOOT_NOT_FOUND;
    }
    if (index < from->layer_count) {
        *particles = &from->layers[index];
    } else {
        *strands = &from->hairs[index - from->layer_count];
    }
    return SOOT_OK;
}

soot_result soot_get_layer(const soot_world *world, soot_id effect_id, int index,
                           soot_layer_info *info) {
    const layer *from = NULL;
    const hair *locks = NULL;
    const soot_result result = find_layer(world, effect_id, index, &from, &locks);
    soot_layer_info found = {0};
    if (from) {
        found = (soot_layer_info){.name = from->source->name,
                                  .kind = SOOT_PARTICLES,
                                  .alive = (size_t)pool_alive(&from->particles),
                                  .born = from->born,
                                  .dropped = from->dropped};
    } else if (locks) {
        const size_t points = hair_point_count(locks);
        found = (soot_layer_info){
            .name = locks->source->name, .kind = SOOT_HAIR, .alive = points, .born = points};
    } else {
        return result;
    }
    return sized_write(info, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}

soot_result soot_each_particle(const soot_world *world, soot_id effect_id, int index,
                               void (*visit)(void *host, const soot_particle *particle),
                               void *host) {
    const layer *from = NULL;
    const hair *locks = NULL;
    const soot_result result =
        visit ? find_layer(world, effect_id, index, &from, &locks) : SOOT_BAD_ARGUMENT;
    if (locks) {
        hair_visit(locks, visit, host);
    }
    if (!from) {
        return result;
    }
    const pool *particles = &from->particles;
    const float *temperature = particles->column[TEMPERATURE];
    for (int i = 0; i < particles->count; i++) {
        if (pool_is_expired(particles, i)) {
            continue;
        }
        soot_particle found = {
            .id = particles->id[i],
            .position = pool_vector(particles, POSITION, i),
            .velocity = pool_vector(particles, VELOCITY, i),
            .age = particles->column[AGE][i],
            .life = particles->column[LIFE][i],
            .temperature = temperature ? temperature[i] : world->step.temperature,
        };
        found.size = layer_size_of(from, found.id, found.age / found.life);
        visit(host, &found);
    }
    return SOOT_OK;
}

soot_result soot_each_contact(const soot_world *world, soot_id effect_id, int index,
                              void (*visit)(void *host, const soot_contact *contact), void *host) {
    const layer *from = NULL;
    const hair *locks = NULL;
    const soot_result result =
        visit ? find_layer(world, effect_id, index, &from, &locks) : SOOT_BAD_ARGUMENT;
    if (!from) {
        return result;
    }
    const step_context *step = &world->step;
    const pool *particles = &from->particles;
    for (int i = 0; from->params->report_contacts && i < particles->count; i++) {
        for (int j = 0; j < (int)particles->column[CONTACT_COUNT][i]; j++) {
            const contact *hit = &particles->contacts[(size_t)i * MAX_CONTACTS + (size_t)j];
            const collider *solid = step->colliders.slots[hit->collider];
            const soot_contact found = {
                .time = step->start_time + (double)hit->moment * step->length,
                .point = v3_add_scaled(hit->centre, hit->normal, -hit->radius),
                .normal = hit->normal,
                .speed = hit->speed,
                .particle = particles->id[i],
                .collider = solid ? solid->id : SOOT_WORLD,
            };
            visit(host, &found);
        }
    }
    return SOOT_OK;
}

soot_result soot_get_air(const soot_world *world, soot_id effect_id, soot_vec3 point,
                         soot_air *air) {
    if (!world || !v3_is_finite(point)) {
        return SOOT_BAD_ARGUMENT;
    }
    const effect *from = world_effect(world, effect_id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    soot_air found = {.velocity = world->step.wind, .temperature = world->step.temperature};
    if (from->air && from->air->started) {
        world->step.kernels->air_probe(from->air, &world->step, point, &found);
    }
    return sized_write(air, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}
