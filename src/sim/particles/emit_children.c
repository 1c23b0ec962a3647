// Sub-emitters: the particles of one layer bear those of another.
#include "sim/effect.h"
#include "sim/particles/birth.h"
#include "sim/particles/emit.h"

// One parent particle's part of the step.
typedef struct parent_span {
    int index;
    uint32_t id;
    float previous_age, age, life;
} parent_span;

static transform source_frame(const layer *child, v3 origin, v3 heading) {
    transform frame =
        child->params->follow_parent ? transform_around(v3_unit(heading)) : child->owner->motion.to;
    frame.origin = origin;
    return frame;
}

static birth_run run_along_parent(const layer *child, const step_context *step,
                                  const parent_span *span) {
    const pool *parents = &child->parent->particles;
    const v3 from = pool_vector(parents, PREVIOUS_POSITION, span->index);
    const v3 to = pool_vector(parents, POSITION, span->index);
    const v3 velocity = v3_scale(v3_sub(to, from), 1 / step->length);
    return (birth_run){
        .from = source_frame(child, from, velocity),
        .to = source_frame(child, to, velocity),
        .velocity = velocity,
        .batch = span->id,
    };
}

static void emit_along_path(layer *child, const step_context *step, const parent_span *span) {
    const particle_params *params = child->params;
    const double rate = range_at(params->rate, random_unit(child->keys[FOR_RATE], span->id));
    const float stop =
        params->duration == UNSET ? span->life : minf(span->life, params->start + params->duration);
    const double from = maxf(span->previous_age, params->start) - params->start;
    const double to = minf(span->age, stop) - params->start;

    // Each parent has its own phase, so that a burst of them does not emit in unison.
    const double phase = random_unit(child->keys[FOR_PHASE], span->id);
    const double already = floor(rate * from + phase);
    const double count = floor(rate * to + phase) - already;
    if (count <= 0) {
        return;
    }
    birth_run run = run_along_parent(child, step, span);
    const double first_age = params->start + (already + 1 - phase) / rate;
    run.count = count;
    run.first_place = (uint32_t)fmod(already, EXACT_IN_FLOAT);
    run.first_moment = (float)((first_age - span->previous_age) / step->length);
    run.spacing = (float)fmin(1 / (rate * step->length), 1);
    birth_particles(child, step, &run);
}

static void burst_at_age(layer *child, const step_context *step, const parent_span *span,
                         float age) {
    birth_run run = run_along_parent(child, step, span);
    run.count = emit_burst_size(child, span->id);
    run.first_moment = (age - span->previous_age) / step->length;
    birth_particles(child, step, &run);
}

static void burst_at_contacts(layer *child, const step_context *step, const parent_span *span) {
    const pool *parents = &child->parent->particles;
    const contact *hits = parents->contacts + (size_t)span->index * MAX_CONTACTS;
    for (int i = 0; i < (int)parents->column[CONTACT_COUNT][span->index]; i++) {
        const v3 touching = v3_add_scaled(hits[i].centre, hits[i].normal, -hits[i].radius);
        const transform frame = source_frame(child, touching, hits[i].normal);
        const uint32_t batch = random_bits(span->id, (uint32_t)step->number + (uint32_t)i);
        const birth_run run = {
            .from = frame,
            .to = frame,
            .velocity = hits[i].velocity,
            .count = emit_burst_size(child, batch),
            .first_moment = hits[i].moment,
            .batch = batch,
        };
        birth_particles(child, step, &run);
    }
}

void emit_from_parent(layer *target, const step_context *step) {
    const particle_params *params = target->params;
    const pool *parents = &target->parent->particles;
    const int when = params_when(params);
    const float event_age = when == WHEN_AGE ? params->start : 0;

    for (int index = 0; index < parents->count; index++) {
        const parent_span span = {index, parents->id[index], parents->column[PREVIOUS_AGE][index],
                                  parents->column[AGE][index], parents->column[LIFE][index]};
        if (random_unit(target->keys[FOR_CHANCE], span.id) >= params->chance) {
            continue;
        }
        if (when == WHEN_PATH) {
            emit_along_path(target, step, &span);
        } else if (when == WHEN_CONTACT) {
            burst_at_contacts(target, step, &span);
        } else if (when == WHEN_DEATH) {
            if (pool_is_expired(parents, index)) {
                burst_at_age(target, step, &span, span.life);
            }
        } else if (span.previous_age <= event_age && event_age < minf(span.age, span.life)) {
            burst_at_age(target, step, &span, event_age);
        }
    }
}
