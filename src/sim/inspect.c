// What a host can read from a world.
#include "sim/kernels.h"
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
        .bytes = world->bytes_held + sizeof *world,
        .moment = world_shown_moment(world),
        .temperature = world->step.temperature,
    };
    for (int slot = 0; slot < world->effect_count; slot++) {
        const effect *from = world->effects[slot];
        soot_layer_info each = {.size = sizeof each};
        for (int i = 0; from && soot_get_layer(world, from->id, i, &each) == SOOT_OK; i++) {
            found.particles += each.alive;
        }
        found.gas_work += from ? from->gas.substeps * (uint64_t)from->gas.count : 0;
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

// The effect's gas layer with this index among all its layers, or null.
static const gas_layer *find_gas_layer(const soot_world *world, soot_id id, int index) {
    const effect *from = world ? world_effect(world, id) : NULL;
    const int first = from ? from->layer_count + from->hair_count : 0;
    const bool found = from && index >= first && index - first < from->gas.layer_count;
    return found ? &from->gas.layers[index - first] : NULL;
}

// Sets one of `particles` and `strands`, or neither for gas.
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
        return find_gas_layer(world, id, index) ? SOOT_OK : SOOT_NOT_FOUND;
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
    const gas_layer *fluid = find_gas_layer(world, effect_id, index);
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
    } else if (fluid) {
        found = (soot_layer_info){.name = fluid->source->name,
                                  .kind = SOOT_GAS,
                                  .alive = (size_t)fluid->alive,
                                  .born = (uint64_t)fluid->alive,
                                  .dropped = (uint64_t)fluid->walls,
                                  .substeps = world_effect(world, effect_id)->gas.substeps};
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
    const gas_layer *fluid = visit ? find_gas_layer(world, effect_id, index) : NULL;
    if (fluid) {
        const gas *owner = &world_effect(world, effect_id)->gas;
        gas_visit(owner, (int)(fluid - owner->layers), visit, host);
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
    world->step.kernels->air_probe(from, &world->step, point, &found);
    return sized_write(air, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}

soot_result soot_get_gas(const soot_world *world, soot_id effect_id, soot_vec3 point,
                         soot_gas *sample) {
    if (!world || !v3_is_finite(point)) {
        return SOOT_BAD_ARGUMENT;
    }
    const effect *from = world_effect(world, effect_id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    const gas *fluid = &from->gas;
    if (fluid->layer_count == 0) {
        return SOOT_NOT_FOUND;
    }

    // Beyond a wall or a period there are only images of the gas.
    const v3 local = v3_sub(point, fluid->origin);
    const v3 within = v3_min(v3_max(local, fluid->box.low), fluid->box.high);
    soot_gas found = {0};
    if (fluid->running && (fluid->shared.boundary == BOUNDARY_OPEN ||
                           v3_length(v3_sub(local, within)) < 0.01f * fluid->finest_spacing)) {
        world->step.kernels->gas_probe(fluid, local, &found);
    }
    return sized_write(sample, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}
