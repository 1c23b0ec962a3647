#include "sim/instance.h"

#include "param/words.h"
#include "sim/kernels.h"
#include "sim/particles/emit.h"
#include "sim/storage.h"

#include <assert.h>

// How far a sprite can reach from its centre, in its sizes. A lone billow is drawn half as large
// again, and a mesh is taken to lie within 8 units of its origin.
#define QUAD_REACH 0.71f
#define BILLOW_REACH 1.07f
#define MESH_REACH 8.0f

bool instance_fit(instance *target, const step_context *world, int *line, error *problem) {
    const asset *source = target->source;
    const bool has_media = media_are_needed(&source->media);

    // A host whose memory is fixed cannot wait until it first moves the effect.
    bool ok =
        !(has_media || source->is_private || source->is_reserved) || storage_give_body(target);
    for (const layer *each = source->layers; ok && each < source->layers + source->layer_count;
         each++) {
        ok = !each->params->trigger[0] ||
             emitter_reserve_firings(&target->emitters[each->index], &source->doc.memory, 1);
    }
    if (!ok || !has_media) {
        return ok || fail_plainly(problem, SOOT_NO_MEMORY);
    }

    bool outdated = false;
    if (!media_fit(&target->media, &source->media, target->motion, target->scale, &outdated, line,
                   problem)) {
        return false;
    }

    // What the gas carries belongs to the old blast, so the whole effect starts over with the new
    // one.
    if (outdated && target->in_use) {
        instance_restart(target, world);
        if (target->waits) {
            instance_trigger(target, world, "start");
        }
    }
    return true;
}

static void bear_first_burst(instance *target, layer *of, const step_context *own) {
    asset *source = target->source;
    emitter *bearer = &target->emitters[of->index];
    const double wanted = bearer->particles.count + ceil((double)of->params->burst.high);
    if (wanted > bearer->particles.capacity && of->params->max == UNSET && !source->is_reserved &&
        of->params->start <= TIME_TOLERANCE) {
        storage_widen_span(source, of, bearer, (int)fmin(wanted, MAX_PARTICLES), own->temperature);
    }

    // The chunks that the burst fills up have yet to have their deaths counted.
    const int first_chunk = bearer->particles.count / CHUNK_PARTICLES;
    birth_queue queue;
    birth_queue_begin(&queue, of, own);
    emission by = instance_emission(target, of, own, &queue);
    emit_first_burst(&by);
    birth_flush(&queue);
    for (int chunk = maxi(first_chunk - 1, 0); chunk < bearer->particles.count / CHUNK_PARTICLES;
         chunk++) {
        pool_count_chunk_deaths(&of->particles, bearer->particles, chunk);
    }
    bearer->is_measured = false;
}

// A layer with no trigger has one schedule, which starts over.
static void start_layer(instance *target, layer *of, const step_context *own) {
    emitter *bearer = &target->emitters[of->index];
    const schedule begun = schedule_from(own->end_time);
    const uint32_t borne = (uint32_t)(bearer->born + bearer->dropped);
    bearer->has_fired = true;
    if (!of->params->trigger[0]) {
        bearer->own = begun;
    } else if (!schedule_is_spent(&begun, of->params, own->end_time)) {
        const int count = bearer->firings ? bearer->firings->count : 0;
        const bool may_grow = count < RESERVED_FIRINGS || !target->source->is_reserved;
        if (!may_grow || !emitter_reserve_firings(bearer, &target->source->doc.memory, count + 1)) {
            bearer->dropped += (uint64_t)schedule_births(of->params);
            return;
        }
        bearer->firings->items[bearer->firings->count++] = (firing){.now = begun, .borne = borne};
    }
    bear_first_burst(target, of, own);
}

static void start(instance *target, const step_context *own) {
    const asset *source = target->source;
    target->has_started = true;
    target->stopped = false;
    if (target->media) {
        gas_start(&target->media->gas, own, target->pose.position);
    }
    for (layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        if (!each->parent && !each->params->trigger[0]) {
            start_layer(target, each, own);
        }
    }
}

void instance_clear(instance *target) {
    const asset *source = target->source;
    for (layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        emitter_clear(&target->emitters[each->index], each);
    }
    if (target->media) {
        gas_clear(&target->media->gas);
    }
}

void instance_restart(instance *target, const step_context *world) {
    assert(target->in_use && target->scale > 0 && target->time_scale > 0);
    const asset *source = target->source;
    instance_clear(target);
    target->clock_shift = -world->end_time * target->time_scale;
    target->first_step = (uint32_t)world->number;
    target->teleports = 0;
    target->has_started = target->stopped = false;
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        if (target->slot < each->drift_capacity) {
            each->drifts[target->slot] =
                layer_first_drift(each, target->pose.position, target->scale);
        }
    }
    if (target->motion) {
        target->motion->frame.is_open = false;
    }
    if (target->media) {
        media_seed(target->media, source->key + target->offset);
        media_restart(target->media);
    }
    if (!target->waits) {
        const step_context own = instance_step(target, world);
        start(target, &own);
    }
}

bool instance_trigger(instance *target, const step_context *world, const char *name) {
    const asset *source = target->source;
    const step_context own = instance_step(target, world);
    const bool stops_all = words_equal(name, "stop"), starts = words_equal(name, "start");
    bool found = stops_all || starts;
    target->stopped = target->stopped || stops_all;
    if (stops_all && target->media) {
        target->media->gas.stopped = true;
    }

    for (layer *each = source->layers; name[0] && each < source->layers + source->layer_count;
         each++) {
        emitter *bearer = &target->emitters[each->index];
        if (stops_all || words_equal(each->params->until, name)) {
            bearer->own.started = NOT_STARTED;
            if (bearer->firings) {
                bearer->firings->count = 0;
            }
            found = true;
        }
        if (words_equal(each->params->trigger, name)) {
            start_layer(target, each, &own);
            found = true;
        }
    }
    if (starts) {
        start(target, &own);
    }
    return found;
}

void instance_teleport(instance *target, soot_pose pose, const step_context *world) {
    const soot_pose before = target->pose;
    target->pose = (soot_pose){pose.position, quat_unit(pose.rotation)};
    if (target->motion) {
        body_place(target->motion, pose);
    }
    if (target->media) {
        const transform from = transform_from_pose(before);
        media_teleport(target->media, &from, &target->motion->to, world);
    }
    if (v3_is_zero(v3_sub(before.position, pose.position)) &&
        v3_length(quat_turn_between(before.rotation, target->pose.rotation)) < 1e-5f) {
        return;
    }
    target->teleports++;
    for (int i = 0; i < target->source->layer_count; i++) {
        emitter_leave_firings(&target->emitters[i], &target->source->layers[i], before);
    }
}

bool instance_is_finished(const instance *which, const step_context *world) {
    const asset *source = which->source;
    const double time = instance_time(which, world->end_time);
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        const emitter *own = &which->emitters[each->index];
        if (own->particles.count > 0 || !emitter_is_idle(own, each, time) ||
            (each->params->trigger[0] && !own->has_fired && !which->stopped)) {
            return false;
        }
    }
    const bool goes_on = !which->has_started || source->media.hair_count > 0;
    return (which->stopped || !goes_on) && (!which->media || gas_is_spent(&which->media->gas));
}

bounds instance_layer_bounds(instance *of, const layer *which, const step_context *world) {
    emitter *own = &of->emitters[which->index];
    const particle_params *params = which->params;
    if (own->particles.count == 0) {
        return bounds_empty();
    }
    if (!own->is_measured) {
        own->reach = world->kernels->measure_particles(which, own->particles, params->stretch);
        own->is_measured = true;
    }
    const float reach = params->shading == SOOT_SMOKE ? BILLOW_REACH
                        : params->mesh[0]             ? MESH_REACH
                                                      : QUAD_REACH;
    return bounds_grown(own->reach, reach * which->largest_size * of->scale);
}

bounds instance_bounds(instance *of, const step_context *world) {
    const asset *source = of->source;
    bounds box = of->media ? media_bounds(of->media) : bounds_empty();
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        box =
            each->params->visible ? bounds_union(box, instance_layer_bounds(of, each, world)) : box;
    }
    return box;
}

uint64_t instance_hash(const instance *from) {
    const asset *source = from->source;
    uint64_t hash = hash_memory(1, &from->pose, sizeof from->pose);
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        hash = emitter_hash(&from->emitters[each->index], each, hash);
        hash = each->is_turbulent ? hash_memory(hash, &each->drifts[from->slot], sizeof(eddy_drift))
                                  : hash;
    }
    return from->media ? media_hash(from->media, hash) : hash;
}
