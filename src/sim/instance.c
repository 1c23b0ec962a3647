#include "sim/instance.h"

#include "param/words.h"
#include "sim/inputs.h"
#include "sim/kernels.h"
#include "sim/particles/emit.h"
#include "sim/particles/forms.h"
#include "sim/storage.h"

#include <assert.h>

static float input_factor(const instance *of, int which) {
    return of->is_tuned             ? of->controls->scales[which]
           : of->source->has_inputs ? of->source->scales[which]
                                    : 1;
}

void instance_set_scale(instance *target, float scale) {
    if (target->controls) {
        target->controls->scale = scale;
    }
    target->scale = clampf(scale * input_factor(target, 0), MIN_SCALE, MAX_SCALE);
}

void instance_set_time_scale(instance *target, float time_scale, const step_context *world) {
    if (target->controls) {
        target->controls->time_scale = time_scale;
    }
    const float used = clampf(time_scale * input_factor(target, 1), MIN_TIME_SCALE, MAX_TIME_SCALE);
    target->clock_shift += world->end_time * ((double)target->time_scale - used);
    target->time_scale = used;
}

bool instance_fit(instance *target, const step_context *world, int *line, error *problem) {
    const asset *source = target->source;
    const bool has_media = media_are_needed(&source->media);

    if (source->has_inputs) {
        if (!inputs_give_controls(target)) {
            return fail_plainly(problem, SOOT_NO_MEMORY);
        }
        instance_set_scale(target, target->controls->scale);
        instance_set_time_scale(target, target->controls->time_scale, world);
    }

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
    media_plan plan = source->media;
    plan.doc = instance_values(target);
    if (!media_fit(&target->media, &plan, target->motion, target->scale, &outdated, line,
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

// With no `births` from the host, it is the layer's first burst.
static void bear_now(instance *target, layer *of, const soot_birth *births, double count,
                     const step_context *own) {
    asset *source = target->source;
    emitter *bearer = &target->emitters[of->index];
    const double wanted = fmin(bearer->particles.count + count,
                               of->params->max == UNSET ? MAX_PARTICLES : of->params->max);
    if (wanted > bearer->particles.capacity && !source->is_reserved) {
        storage_widen_span(source, &source->layers[of->index], bearer, (int)wanted,
                           own->temperature);
    }

    // The chunks that the births fill up have yet to have their deaths counted.
    const int first_chunk = bearer->particles.count / CHUNK_PARTICLES;
    birth_queue queue;
    birth_queue_begin(&queue, of, own);
    emission by = instance_emission(target, of, own, &queue);
    if (births) {
        emit_for_host(&by, births, (size_t)count);
    } else {
        emit_first_burst(&by);
    }
    birth_flush(&queue);
    for (int chunk = maxi(first_chunk - 1, 0); chunk < bearer->particles.count / CHUNK_PARTICLES;
         chunk++) {
        pool_count_chunk_deaths(of->particles, bearer->particles, chunk);
    }
    bearer->is_measured = false;
}

void instance_emit(instance *target, int layer_index, const soot_birth *births, size_t count,
                   const step_context *world) {
    const step_context own = instance_step(target, world);
    bear_now(target, &instance_layers(target)[layer_index], births, (double)count, &own);
}

// A layer with no trigger has one schedule, which starts over.
static void start_layer(instance *target, layer *of, const step_context *own) {
    emitter *bearer = &target->emitters[of->index];
    const schedule begun = schedule_from(own->end_time);
    const uint32_t borne = (uint32_t)(bearer->born + bearer->dropped);
    bearer->has_fired = true;
    if (!of->params->trigger[0]) {
        bearer->own = begun;
    } else if (!schedule_is_spent(&begun, layer_written(of), own->end_time)) {
        const int count = bearer->firings ? bearer->firings->count : 0;
        const bool may_grow = count < RESERVED_FIRINGS || !target->source->is_reserved;
        if (!may_grow || !emitter_reserve_firings(bearer, &target->source->doc.memory, count + 1)) {
            bearer->dropped += (uint64_t)schedule_births(of->params);
            return;
        }
        bearer->firings->items[bearer->firings->count++] = (firing){.now = begun, .borne = borne};
    }
    bear_now(target, of, NULL,
             of->params->start <= TIME_TOLERANCE ? ceil((double)of->params->burst.high) : 0, own);
}

static void start(instance *target, const step_context *own) {
    target->has_started = true;
    target->stopped = false;
    if (target->media) {
        gas_start(&target->media->gas, own, target->pose.position);
    }
    EACH_LAYER(each, target) {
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
            each->drifts[target->slot] = layer_first_drift(&instance_layers(target)[each->index],
                                                           target->pose.position, target->scale);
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
    const step_context own = instance_step(target, world);
    const bool stops_all = words_equal(name, "stop"), starts = words_equal(name, "start");
    bool found = stops_all || starts;
    target->stopped = target->stopped || stops_all;
    if (stops_all && target->media) {
        target->media->gas.stopped = true;
    }

    if (!name[0]) {
        return false;
    }
    EACH_LAYER(each, target) {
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

void instance_carry(instance *target, const transform *from, const transform *to,
                    const step_context *world) {
    EACH_LAYER(each, target) {
        emitter *own = &target->emitters[each->index];
        if (each->params->space == SPACE_LOCAL) {
            const carriage by = carriage_between(from, to);
            world->kernels->carry_particles(each->particles, own->particles.first,
                                            span_end(own->particles), &by, true);
            own->is_measured = false;
        }
    }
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
    const transform from = transform_from_unit_pose(before),
                    to = transform_from_unit_pose(target->pose);
    instance_carry(target, &from, &to, world);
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

v3 instance_beam_target(const instance *of, const layer *which, soot_pose pose) {
    const transform frame = transform_from_unit_pose(pose);
    return of->is_aimed ? of->controls->aim
                        : transform_point(&frame, v3_scale(which->params->target, of->scale));
}

// A beam strays by up to its jitter, and its branches by up to half its length.
static bounds bounds_of_beams(const instance *of, const layer *which, bounds starts) {
    const particle_params *params = which->params;
    const soot_pose earlier = of->motion ? of->motion->previous : of->pose;
    const bounds box =
        bounds_including(bounds_including(starts, instance_beam_target(of, which, of->pose)),
                         instance_beam_target(of, which, earlier));
    const float length = v3_length(v3_sub(box.high, box.low)) + params->target_radius * of->scale;
    return bounds_grown(box, params->target_radius * of->scale +
                                 length * (2 * params->jitter + (params->branches > 0 ? 0.5f : 0)));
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
    // The host alone knows what sizes it has given.
    float reach = which->reach;
    const float *factors = which->parent ? NULL : which->particles->column[SIZE_FACTOR];
    for (int i = own->particles.first; factors && i < span_end(own->particles); i++) {
        reach = maxf(which->reach * factors[i], reach);
    }
    return bounds_grown(params_are(params, FORM_BEAM) ? bounds_of_beams(of, which, own->reach)
                                                      : own->reach,
                        reach * of->scale);
}

bounds instance_bounds(instance *of, const step_context *world) {
    bounds box = of->media ? media_bounds(of->media) : bounds_empty();
    EACH_LAYER(each, of) {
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
