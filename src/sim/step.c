#include "sim/step.h"

#include "sim/air/air_heat.h"
#include "sim/budget.h"
#include "sim/particles/shelter.h"
#include "sim/roster.h"
#include "sim/step_particles.h"
#include "sim/storage.h"

// A sum of frame times is a little off. This share of a step is not worth another whole one.
#define CLOCK_TOLERANCE 1e-4

// Returns the region in which colliders have moved.
static bounds move_colliders(const step_context *step) {
    bounds changed = bounds_empty();
    for (int i = 0; i < step->colliders.count; i++) {
        collider *solid = step->colliders.slots[i];
        if (solid) {
            body_step(&solid->motion, step->start_time, step->end_time);
            collider_update_bounds(solid);
            changed = solid->motion.moved ? bounds_union(changed, solid->swept) : changed;
        }
    }
    return changed;
}

static void begin_instance(instance *target, bounds changed, const step_context *world) {
    if (target->motion) {
        body_step(target->motion, world->start_time, world->end_time);
        target->pose = target->motion->pose;
    }
    if (target->paused) {
        target->clock_shift -= (world->end_time - world->start_time) * target->time_scale;
        target->first_step++;
    }
    if (target->paused && target->motion && target->motion->moved) {
        instance_carry(target, &target->motion->from, &target->motion->to, world);
    }
    if (target->media && target->paused) {
        media_teleport(target->media, &target->motion->from, &target->motion->to, world);
        media_disturb(target->media, changed);
    } else if (target->media) {
        const step_context own = instance_step(target, world);
        media_begin_step(target->media, target->motion, changed, &own);
    }
}

typedef struct heat_job {
    instance *const *slots;
    const step_context *world;
} heat_job;

// Two tasks an instance, which touch different memory: its shelter, and its heat.
static void exchange_heat(void *context, int index) {
    const heat_job *job = context;
    const instance *target = job->slots[index / 2];
    const asset *source = target->source;
    if (!target->in_use || target->paused) {
        return;
    }
    const layer *layers = instance_layers(target);
    if (index % 2 == 0 && target->media->shelter) {
        shelter_update(&(shelter_job){layers, target->emitters, source->layer_count, target->scale,
                                      target->media->shelter, job->world->kernels});
    }
    const step_context own = instance_step(target, job->world);
    for (int i = 0; index % 2 == 1 && target->media->air && i < source->layer_count; i++) {
        if (layers[i].params->heat > 0) {
            air_take_heat(target->media->air, &layers[i], target->emitters[i].particles, &own);
        }
    }
}

static void end_media(instance *const *slots, int count, const step_context *world) {
    const media_plan *plan = &slots[0]->source->media;
    tasks_run(&world->tasks, exchange_heat, &(heat_job){slots, world},
              plan->air >= 0 || plan->has_shelter ? 2 * count : 0);
    for (int i = 0; media_are_needed(plan) && i < count; i++) {
        if (slots[i]->in_use && !slots[i]->paused) {
            const step_context own = instance_step(slots[i], world);
            const effect_forces forces = instance_forces(slots[i], 0.5f);
            media_end_step(slots[i]->media, slots[i]->source->key + slots[i]->offset, &forces,
                           &own);
        }
    }
}

static void set_fine_timing(step_context *step) {
    step->ticks = (float)((floor(step->end_time * TICKS_PER_SECOND) -
                           floor(step->start_time * TICKS_PER_SECOND)) /
                          TICKS_PER_SECOND);
    step->dither = (float)((uint32_t)step->number * RANDOM_GOLDEN >> 8) * 0x1p-24f - 0.5f;
}

void step_prewarm(instance *target, const step_context *world, float seconds) {
    const int steps = (int)(seconds / (world->length * target->time_scale) + 0.5f);
    step_context past = *world;
    for (int left = steps; left >= 0; left--) {
        past.start_time = past.end_time;
        past.end_time = world->end_time - (double)left * world->length;
        past.number = world->number - (uint64_t)left;
        if (left == steps) {
            instance_restart(target, &past);
            continue;
        }
        set_fine_timing(&past);
        begin_instance(target, bounds_empty(), &past);
        step_particles((step_scope){&target->source, 1, target}, &past);
        end_media(&target, 1, &past);
    }
}

static void release_finished(soot_world *world, asset *source) {
    // From the top, so that the lowest slots are the next to be taken.
    for (int slot = source->slot_count - 1; slot >= 0; slot--) {
        instance *each = source->slots[slot];
        if (each->in_use && !each->stays && !each->paused &&
            instance_is_finished(each, &world->step)) {
            const bool is_last = source->is_private;
            roster_release(world, each);
            if (is_last) {
                return;
            }
        }
    }
}

static double next_end_time(const soot_world *world) {
    return world->rate_changed_at + (double)(world->steps_at_rate + 1) / world->params->step_rate;
}

static void run_step(soot_world *world) {
    if (world->host.before_step) {
        world->host.before_step(world->host.host, next_end_time(world));
    }
    const uint64_t host_mode = float_mode_set(false);
    step_context *step = &world->step;
    step->start_time = step->end_time;
    step->end_time = next_end_time(world);
    step->length = 1 / world->params->step_rate;
    step->number++;
    world->steps_at_rate++;
    world_refresh_context(world, (step->start_time + step->end_time) / 2);

    set_fine_timing(step);

    const bounds changed = move_colliders(step);
    EACH_ASSET(source, world) {
        for (int slot = 0; source->has_upkeep && slot < source->slot_count; slot++) {
            if (source->slots[slot]->in_use) {
                begin_instance(source->slots[slot], changed, step);
            }
        }
    }
    step_particles((step_scope){world->assets, world->asset_count, NULL}, step);
    EACH_ASSET(source, world) {
        end_media(source->slots, source->slot_count, step);
        release_finished(world, source);
    }
    budget_enforce(world);
    float_mode_restore(host_mode);
}

soot_result soot_step(soot_world *world) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    run_step(world);
    world->shown_time = world->step.end_time;
    return SOOT_OK;
}

static void aim_bodies(soot_world *world, double wanted) {
    USE_SIMULATING_FLOAT_MODE;
    const collider_set *colliders = &world->step.colliders;
    for (int i = 0; i < colliders->count; i++) {
        if (colliders->slots[i]) {
            body_aim_for_frame(&colliders->slots[i]->motion, world->shown_time, wanted);
        }
    }
    EACH_ASSET(source, world) {
        for (int slot = 0; source->has_upkeep && slot < source->slot_count; slot++) {
            const instance *each = source->slots[slot];
            if (each->in_use && each->motion) {
                body_aim_for_frame(each->motion, world->shown_time, wanted);
            }
        }
    }
}

soot_result soot_advance(soot_world *world, double seconds, int max_steps) {
    if (!world || !(seconds >= 0) || isinf(seconds)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const double wanted = world->shown_time + seconds;
    const double tolerance = CLOCK_TOLERANCE / world->params->step_rate;
    aim_bodies(world, max_steps > 0 ? fmin(wanted, world->step.end_time +
                                                       (double)max_steps / world->params->step_rate)
                                    : wanted);
    for (int64_t taken = 0; world->step.end_time + tolerance < wanted; taken++) {
        if (max_steps > 0 && taken == max_steps) {
            world->shown_time = world->step.end_time;
            return SOOT_OK;
        }
        run_step(world);
    }
    world->shown_time = wanted;
    return SOOT_OK;
}

soot_result soot_restart(soot_world *world) {
    USE_SIMULATING_FLOAT_MODE;
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    step_context *step = &world->step;
    step->number = 0;
    step->start_time = 0;
    step->end_time = 0;
    step->length = 1 / world->params->step_rate;
    world->shown_time = 0;
    world->rate_changed_at = 0;
    world->steps_at_rate = 0;
    world_refresh_context(world, 0);
    world->plays = 0;
    EACH_ASSET(source, world) {
        EACH_INSTANCE(each, source) {
            instance_clear(each);
        }
        storage_trim(source);
        EACH_INSTANCE(each, source) {
            each->offset = each->is_seeded ? each->offset : random_bits(0, world->plays++);
            instance_restart(each, step);
        }
    }
    for (int i = 0; i < step->colliders.count; i++) {
        if (step->colliders.slots[i]) {
            step->colliders.slots[i]->motion.frame.is_open = false;
        }
    }
    return SOOT_OK;
}

float world_shown_moment(const soot_world *world) {
    const double early = (world->step.end_time - world->shown_time) / world->step.length;
    return early < CLOCK_TOLERANCE ? 1 : clampf(1 - (float)early, 0, 1);
}
