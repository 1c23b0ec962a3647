// The life of one instance. `world` is always the world's latest step.
#ifndef SIM_INSTANCE_H
#define SIM_INSTANCE_H

#include "sim/asset.h"
#include "sim/particles/birth.h"

#define MIN_SCALE 1e-4f
#define MAX_SCALE 1e4f
#define MIN_TIME_SCALE 1e-3f
#define MAX_TIME_SCALE 1e3f

// An old particle's age counts in these. A float holds every one up to 4096 s.
#define TICKS_PER_SECOND 4096.0

static inline double instance_time(const instance *of, double world_time) {
    return world_time * of->time_scale + of->clock_shift;
}

// The step as the instance lives it. Two with one scale and one time scale differ only in the times
// and the number.
static inline step_context instance_step(const instance *of, const step_context *world) {
    step_context own = *world;
    own.number = (uint32_t)world->number - of->first_step;
    own.start_time = instance_time(of, world->start_time);
    own.end_time = instance_time(of, world->end_time);
    if (of->scale != 1 || of->time_scale != 1) {
        const double rate = TICKS_PER_SECOND * of->time_scale;
        own.length *= of->time_scale;
        own.ticks = (float)((floor(world->end_time * rate) - floor(world->start_time * rate)) /
                            TICKS_PER_SECOND);
        own.scale = of->scale;
        own.gravity = v3_scale(own.gravity, of->scale);
        own.wind = v3_scale(own.wind, of->scale);
    }
    return own;
}

static inline emission instance_emission(instance *of, layer *target, const step_context *own,
                                         birth_queue *queue) {
    return (emission){.target = target,
                      .own = &of->emitters[target->index],
                      .parent = target->parent ? &of->emitters[target->parent->index] : NULL,
                      .step = own,
                      .pose = of->pose,
                      .motion = of->motion,
                      .time_scale = of->time_scale,
                      .offset = of->offset,
                      .teleports = of->teleports,
                      .queue = queue};
}

// Its forces, as they stand at a share of the latest step.
static inline effect_forces instance_forces(const instance *of, float moment) {
    const asset *source = of->source;
    return (effect_forces){instance_values(of), source->forces, source->force_count,
                           of->motion && of->motion->moved && source->force_count > 0
                               ? body_pose_at(of->motion, moment)
                               : of->pose};
}

// As the host gives them, before any input multiplies them. A new scale needs instance_fit().
void instance_set_scale(instance *target, float scale);
void instance_set_time_scale(instance *target, float time_scale, const step_context *world);

// Moves its local particles from one frame to the other, laying no trail.
void instance_carry(instance *target, const transform *from, const transform *to,
                    const step_context *world);

// Where a layer's beams end, before each strays from that.
v3 instance_beam_target(const instance *of, const layer *which, soot_pose pose);

// Makes its body, its media and its lists of firings suit the asset's values and its own scale. On
// failure *line is where the cause is.
bool instance_fit(instance *target, const step_context *world, int *line, error *problem);

// Starts afresh at the end of the latest step, unless it waits.
void instance_restart(instance *target, const step_context *world);

// Leaves it with no particles, and nothing running.
void instance_clear(instance *target);

// One birth for each, at the end of the latest step.
void instance_emit(instance *target, int layer_index, const soot_birth *births, size_t count,
                   const step_context *world);

// False if no layer knows the name.
bool instance_trigger(instance *target, const step_context *world, const char *name);
void instance_teleport(instance *target, soot_pose pose, const step_context *world);
bool instance_is_finished(const instance *which, const step_context *world);

// Around the sprites of one layer, or around all that it shows.
bounds instance_layer_bounds(instance *of, const layer *which, const step_context *world);
bounds instance_bounds(instance *of, const step_context *world);

uint64_t instance_hash(const instance *from);

#endif
