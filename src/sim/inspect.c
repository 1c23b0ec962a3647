// What a host can read from a world.
#include "sim/kernels.h"
#include "sim/world.h"

static int count_layers(const asset *source) {
    return source->layer_count + source->media.hair_count + source->media.gas_count;
}

// One of these is set.
typedef struct any_layer {
    const layer *particles;
    const hair *locks;
    const gas_layer *fluid;
} any_layer;

static any_layer layer_at(const instance *of, int index) {
    const asset *source = of->source;
    const int past_particles = index - source->layer_count,
              past_hair = past_particles - source->media.hair_count;
    return (any_layer){
        .particles = past_particles < 0 ? &instance_layers(of)[index] : NULL,
        .locks = past_particles >= 0 && past_hair < 0 ? &of->media->hairs[past_particles] : NULL,
        .fluid = past_particles >= 0 && past_hair >= 0 ? &of->media->gas.layers[past_hair] : NULL};
}

static soot_layer_info describe_layer(const instance *of, int index) {
    const any_layer found = layer_at(of, index);
    if (found.locks) {
        const size_t points = hair_point_count(found.locks);
        return (soot_layer_info){
            .name = found.locks->source->name, .kind = SOOT_HAIR, .alive = points, .born = points};
    }
    if (found.fluid) {
        return (soot_layer_info){.name = found.fluid->source->name,
                                 .kind = SOOT_GAS,
                                 .alive = (size_t)found.fluid->alive,
                                 .born = (uint64_t)found.fluid->alive,
                                 .dropped = (uint64_t)found.fluid->walls,
                                 .substeps = of->media->gas.substeps};
    }
    const emitter *own = &of->emitters[index];
    return (soot_layer_info){.name = of->source->layers[index].source->name,
                             .kind = SOOT_PARTICLES,
                             .alive = (size_t)emitter_alive(own),
                             .born = own->born,
                             .dropped = own->dropped};
}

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
        .run_tasks = world->step.tasks.run,
        .scheduler = world->step.tasks.user,
        .bytes = world->bytes_held + sizeof *world,
        .moment = world_shown_moment(world),
        .temperature = world->step.temperature,
    };
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            for (int i = 0; i < count_layers(source); i++) {
                found.particles += describe_layer(each, i).alive;
            }
            found.gas_work +=
                each->media ? each->media->gas.substeps * (uint64_t)each->media->gas.count : 0;
            found.effects++;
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

    // A sum, so that it does not matter which records the instances happen to have.
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            hash += instance_hash(each);
        }
    }
    for (int i = 0; i < step->colliders.count; i++) {
        const collider *solid = step->colliders.slots[i];
        hash = solid ? hash_memory(hash, &solid->motion.pose, sizeof solid->motion.pose) : hash;
    }
    return hash;
}

soot_result soot_get_layer(const soot_world *world, soot_id id, int index, soot_layer_info *info) {
    const asset *source = world ? world_asset_of(world, id) : NULL;
    if (!source || index < 0 || index >= count_layers(source)) {
        return source ? SOOT_NOT_FOUND : world ? SOOT_STALE_ID : SOOT_BAD_ARGUMENT;
    }
    const instance *one = world_effect(world, id);
    soot_layer_info found = describe_layer(one ? one : source->slots[0], index);
    if (!one) {
        found = (soot_layer_info){.name = found.name, .kind = found.kind};
        EACH_INSTANCE(each, source) {
            const soot_layer_info own = describe_layer(each, index);
            found.alive += own.alive;
            found.born += own.born;
            found.dropped += own.dropped;
            found.substeps += own.substeps;
        }
    }
    return sized_write(info, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}

static soot_result find_layer(const soot_world *world, soot_id id, int index, const instance **of,
                              any_layer *found) {
    *of = world ? world_effect(world, id) : NULL;
    if (!*of || index < 0 || index >= count_layers((*of)->source)) {
        return *of ? SOOT_NOT_FOUND : world ? SOOT_STALE_ID : SOOT_BAD_ARGUMENT;
    }
    *found = layer_at(*of, index);
    return SOOT_OK;
}

// With all that carries the particle.
static v3 world_velocity(const soot_world *world, const instance *of, const layer *from, int index,
                         bool is_steered) {
    const pool *particles = from->particles;
    const v3 place = pool_vector(particles, POSITION, index),
             own = pool_vector(particles, VELOCITY, index);
    const float length = world->step.length * of->time_scale;
    if (is_steered && particles->column[AGE][index] >= length && !of->paused) {
        return v3_scale(v3_sub(place, pool_vector(particles, PREVIOUS_POSITION, index)),
                        1 / length);
    }
    if (from->params->space == SPACE_WORLD || !of->motion) {
        return own;
    }
    const body_rates rates = body_rates_at(of->motion, &of->motion->to);
    return v3_add_scaled(
        own, v3_add(rates.velocity, v3_cross(rates.spin, v3_sub(place, of->pose.position))),
        1 / of->time_scale);
}

soot_result soot_each_particle(const soot_world *world, soot_id effect_id, int index,
                               void (*visit)(void *host, const soot_particle *particle),
                               void *host) {
    const instance *of = NULL;
    any_layer which = {0};
    const soot_result result =
        visit ? find_layer(world, effect_id, index, &of, &which) : SOOT_BAD_ARGUMENT;
    if (which.locks) {
        hair_visit(which.locks, visit, host);
    }
    if (which.fluid) {
        gas_visit(&of->media->gas, (int)(which.fluid - of->media->gas.layers), visit, host);
    }
    if (!which.particles) {
        return result;
    }
    const pool *particles = which.particles->particles;
    const pool_span part = of->emitters[index].particles;
    const float *temperature = particles->column[TEMPERATURE];
    const bool is_steered = layer_is_steered(which.particles, &world->step);
    for (int i = part.first; i < span_end(part); i++) {
        if (pool_is_expired(particles, i)) {
            continue;
        }
        soot_particle found = {
            .id = particles->id[i] - of->offset,
            .position = pool_vector(particles, POSITION, i),
            .velocity = world_velocity(world, of, which.particles, i, is_steered),
            .age = particles->column[AGE][i],
            .life = particles->column[LIFE][i],
            .temperature = temperature ? temperature[i] : world->step.temperature,
        };
        found.size = of->scale * layer_size_of(which.particles, i, found.age / found.life);
        visit(host, &found);
    }
    return SOOT_OK;
}

soot_result soot_each_contact(const soot_world *world, soot_id effect_id, int index,
                              void (*visit)(void *host, const soot_contact *contact), void *host) {
    const instance *of = NULL;
    any_layer which = {0};
    const soot_result result =
        visit ? find_layer(world, effect_id, index, &of, &which) : SOOT_BAD_ARGUMENT;
    if (!which.particles || !which.particles->params->report_contacts || of->paused) {
        return result;
    }
    const step_context *step = &world->step;
    const pool *particles = which.particles->particles;
    const pool_span part = of->emitters[index].particles;
    for (int i = part.first; i < span_end(part); i++) {
        for (int j = 0; j < (int)particles->column[CONTACT_COUNT][i]; j++) {
            const contact *hit = &particles->contacts[(size_t)i * MAX_CONTACTS + (size_t)j];
            const collider *solid = step->colliders.slots[hit->collider];
            const soot_contact found = {
                .time = step->start_time + (double)hit->moment * step->length,
                .point = v3_add_scaled(hit->centre, hit->normal, -hit->radius),
                .normal = hit->normal,
                .speed = hit->speed,
                .particle = particles->id[i] - of->offset,
                .collider = solid ? solid->id : SOOT_WORLD,
            };
            visit(host, &found);
        }
    }
    return SOOT_OK;
}

soot_result soot_get_bounds(const soot_world *world, soot_id effect_id, soot_vec3 *low,
                            soot_vec3 *high) {
    if (!world || !low || !high) {
        return SOOT_BAD_ARGUMENT;
    }
    instance *of = world_effect(world, effect_id);
    if (!of) {
        return SOOT_STALE_ID;
    }
    const bounds box = instance_bounds(of, &world->step);
    *low = box.low.x <= box.high.x ? box.low : of->pose.position;
    *high = box.low.x <= box.high.x ? box.high : of->pose.position;
    return SOOT_OK;
}

soot_result soot_get_air(const soot_world *world, soot_id effect_id, soot_vec3 point,
                         soot_air *air) {
    if (!world || !v3_is_finite(point)) {
        return SOOT_BAD_ARGUMENT;
    }
    const instance *from = world_effect(world, effect_id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    soot_air found = {.velocity = world->step.wind, .temperature = world->step.temperature};
    const step_context own = instance_step(from, &world->step);
    const media *around = from->media;
    const own_flow flow = {.air = around ? around->air : NULL,
                           .gas = around && around->gas.running ? &around->gas : NULL};
    own.kernels->air_probe(flow, &own, point, &found);
    return sized_write(air, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}

soot_result soot_get_gas(const soot_world *world, soot_id effect_id, soot_vec3 point,
                         soot_gas *sample) {
    if (!world || !v3_is_finite(point)) {
        return SOOT_BAD_ARGUMENT;
    }
    const instance *from = world_effect(world, effect_id);
    if (!from) {
        return SOOT_STALE_ID;
    }
    if (from->source->media.gas_count == 0) {
        return SOOT_NOT_FOUND;
    }
    const gas *fluid = &from->media->gas;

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
