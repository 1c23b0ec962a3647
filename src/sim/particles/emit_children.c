#include "sim/particles/emit_children.h"

// One parent particle's part of the step.
typedef struct parent_flight {
    int index;
    uint32_t id;
    float previous_age, age, life;
} parent_flight;

static birth_source source_at(const emission *by, v3 origin, v3 heading, v3 velocity) {
    birth_source source = {.frame = by->target->params->follow_parent
                                        ? transform_around(v3_unit(heading))
                                        : transform_from_unit_pose(by->pose),
                           .velocity = velocity,
                           .scale = by->step->scale,
                           .wait = by->step->length};
    source.frame.origin = origin;
    return source;
}

static birth_run run_along_parent(const emission *by, const parent_flight *flight) {
    const pool *parents = &by->target->parent->particles;
    const v3 from = pool_vector(parents, PREVIOUS_POSITION, flight->index);
    const v3 travel = v3_sub(pool_vector(parents, POSITION, flight->index), from);
    const v3 velocity = v3_scale(travel, 1 / by->step->length);
    birth_run run = {.source = source_at(by, from, velocity, velocity),
                     .batch = flight->id,
                     .ribbon = flight->id};
    run.source.travel = travel;
    return run;
}

static void emit_along_path(emission *by, const parent_flight *flight) {
    const layer *child = by->target;
    const particle_params *params = child->params;
    const double rate = range_at(params->rate, random_unit(child->keys[FOR_RATE], flight->id));
    const float stop = params->duration == UNSET
                           ? flight->life
                           : minf(flight->life, params->start + params->duration);
    const double from = maxf(flight->previous_age, params->start) - params->start;
    const double to = minf(flight->age, stop) - params->start;

    // Each parent has its own phase, so that a burst of them does not emit in unison.
    const double phase = random_unit(child->keys[FOR_PHASE], flight->id);
    const double already = floor(rate * from + phase);
    const double count = floor(rate * to + phase) - already;
    if (count <= 0) {
        return;
    }
    birth_run run = run_along_parent(by, flight);
    const double first_age = params->start + (already + 1 - phase) / rate;
    run.count = count;
    run.ribbon_place = (uint32_t)(int64_t)already;
    run.first_moment = (float)((first_age - flight->previous_age) / by->step->length);
    run.spacing = minf((float)(1 / (rate * by->step->length)), 1);
    birth_particles(by, &run);
}

static void burst_at_age(emission *by, const parent_flight *flight, float age) {
    birth_run run = run_along_parent(by, flight);
    run.count = emit_burst_size(by->target, flight->id);
    run.first_moment = (age - flight->previous_age) / by->step->length;
    birth_particles(by, &run);
}

static void burst_at_contacts(emission *by, const parent_flight *flight) {
    const pool *parents = &by->target->parent->particles;
    const contact *hits = parents->contacts + (size_t)flight->index * MAX_CONTACTS;
    for (int i = 0; i < (int)parents->column[CONTACT_COUNT][flight->index]; i++) {
        const v3 touching = v3_add_scaled(hits[i].centre, hits[i].normal, -hits[i].radius);
        const uint32_t batch = random_bits(flight->id, (uint32_t)by->step->number + (uint32_t)i);
        const birth_run run = {
            .source = source_at(by, touching, hits[i].normal, hits[i].velocity),
            .count = emit_burst_size(by->target, batch),
            .first_moment = hits[i].moment,
            .batch = batch,
            .ribbon = batch,
        };
        birth_particles(by, &run);
    }
}

void emit_from_parent(emission *by) {
    const layer *child = by->target;
    const particle_params *params = child->params;
    const pool *parents = &child->parent->particles;
    const int when = params_when(params);
    const float event_age = when == WHEN_AGE ? params->start : 0;

    for (int index = by->parent->particles.first; index < span_end(by->parent->particles);
         index++) {
        const parent_flight flight = {index, parents->id[index],
                                      parents->column[PREVIOUS_AGE][index],
                                      parents->column[AGE][index], parents->column[LIFE][index]};
        if (random_unit(child->keys[FOR_CHANCE], flight.id) >= params->chance) {
            continue;
        }
        if (when == WHEN_PATH) {
            emit_along_path(by, &flight);
        } else if (when == WHEN_CONTACT) {
            burst_at_contacts(by, &flight);
        } else if (when == WHEN_DEATH) {
            if (pool_is_expired(parents, index)) {
                burst_at_age(by, &flight, flight.life);
            }
        } else if (flight.previous_age <= event_age && event_age < minf(flight.age, flight.life)) {
            burst_at_age(by, &flight, event_age);
        }
    }
}
