#include "sim/particles/emit_children.h"

#include "sim/collide/collider.h"

// One parent particle's part of the step.
typedef struct parent_flight {
    int index;
    uint32_t id;
    float previous_age, age, life;
} parent_flight;

static birth_source source_at(const emission *by, v3 origin, v3 heading, v3 velocity) {
    birth_source source = {.frame = by->target->params->follow_parent
                                        ? transform_around(v3_unit(heading))
                                    : emission_is_carried(by) ? by->motion->from
                                                              : transform_from_unit_pose(by->pose),
                           .velocity = velocity,
                           .scale = by->step->scale,
                           .wait = by->step->length};
    source.frame.origin = origin;
    return source;
}

static heritage heritage_at(const emission *by, const parent_flight *flight, float age) {
    const layer *child = by->target;
    const float life_share = clampf(age / flight->life, 0, 1);
    return (heritage){
        child->params->inherit_color
            ? shade_from_color(layer_color_of(child->parent, flight->index, life_share))
            : WHITE_SHADE,
        child->params->inherit_size ? layer_size_of(child->parent, flight->index, life_share) : 1,
        0};
}

static birth_run run_along_parent(const emission *by, const parent_flight *flight, float age) {
    const pool *parents = by->target->parent->particles;
    const v3 from = pool_vector(parents, PREVIOUS_POSITION, flight->index);
    const v3 to = pool_vector(parents, POSITION, flight->index);
    const v3 travel =
        v3_sub(emission_is_carried(by) ? body_trace_back(by->motion, to, 1) : to, from);
    const v3 velocity = v3_scale(travel, 1 / by->step->length);
    birth_run run = {.source = source_at(by, from, velocity, velocity),
                     .batch = flight->id,
                     .ribbon = flight->id,
                     .inherited = heritage_at(by, flight, age)};
    run.source.travel = travel;
    return run;
}

// The births that a parent's path has earned, so long after the layer's start.
static double births_earned(const emission *by, const parent_flight *flight, double time) {
    const layer *child = by->target;
    const particle_params *params = child->params;
    const double span = params->duration != UNSET ? params->duration : flight->life - params->start;
    const double earned = range_at(params->rate, random_unit(child->keys[FOR_RATE], flight->id)) *
                          (curve_is_one(&params->rate_over_time, 1)
                               ? time
                               : curve_area(&params->rate_over_time, time / span) * span);
    if (params->rate_per_meter == 0) {
        return earned;
    }
    float *const *column = child->parent->particles->column;
    const double first = maxf(flight->previous_age, 0) - params->start,
                 last = flight->age - params->start;
    const double before = column[PREVIOUS_TRAVELLED][flight->index],
                 after = column[TRAVELLED][flight->index];
    return earned +
           params->rate_per_meter * (before + (after - before) * ((time - first) / (last - first)));
}

static void emit_along_path(emission *by, const parent_flight *flight) {
    const layer *child = by->target;
    const particle_params *params = child->params;
    const float stop = params->duration == UNSET
                           ? flight->life
                           : minf(flight->life, params->start + params->duration);
    const double from = maxf(flight->previous_age, params->start) - params->start;
    const double to = minf(flight->age, stop) - params->start;
    if (to <= from) {
        return;
    }

    // Each parent has its own phase, so that a burst of them does not emit in unison.
    const double phase = random_unit(child->keys[FOR_PHASE], flight->id);
    const double before = births_earned(by, flight, from) + phase,
                 after = births_earned(by, flight, to) + phase;
    const double count = floor(after) - floor(before), rate = (after - before) / (to - from);
    if (count <= 0) {
        return;
    }
    const double first_age = params->start + from + (floor(before) + 1 - before) / rate;
    birth_run run = run_along_parent(by, flight, (float)first_age);
    run.count = count;
    run.ribbon_place = (uint32_t)(int64_t)before;
    run.first_moment = (float)((first_age - flight->previous_age) / by->step->length);
    run.spacing = minf((float)(1 / (rate * by->step->length)), 1);
    birth_particles(by, &run);
}

static void burst_at_age(emission *by, const parent_flight *flight, float age) {
    birth_run run = run_along_parent(by, flight, age);
    run.count = emit_burst_size(by->target, flight->id);
    run.first_moment = (age - flight->previous_age) / by->step->length;
    birth_particles(by, &run);
}

// A mark: it has no speed of its own, and sticks to what it touches.
static bool is_born_stuck(const particle_params *params) {
    return params->on_contact == ON_CONTACT_STICK && params->collide && params->speed.low == 0 &&
           params->speed.high == 0 && params->inherit_velocity == 0;
}

static void burst_at_contacts(emission *by, const parent_flight *flight) {
    const pool *parents = by->target->parent->particles;
    const contact *hits = parents->contacts + (size_t)flight->index * MAX_CONTACTS;
    for (int i = 0; i < (int)parents->column[CONTACT_COUNT][flight->index]; i++) {
        const bool sticks = is_born_stuck(by->target->params);
        const body *carrier = sticks ? &by->step->colliders.slots[hits[i].collider]->motion
                              : emission_is_carried(by) ? by->motion
                                                        : NULL;
        const v3 touched = v3_add_scaled(hits[i].centre, hits[i].normal, -hits[i].radius);
        const v3 touching = carrier ? body_trace_back(carrier, touched, hits[i].moment) : touched;
        const uint32_t batch = random_bits(flight->id, (uint32_t)by->step->number + (uint32_t)i);
        birth_run run = {
            .source = source_at(by, touching, hits[i].normal, hits[i].velocity),
            .count = emit_burst_size(by->target, batch),
            .first_moment = hits[i].moment,
            .batch = batch,
            .ribbon = batch,
            .inherited =
                heritage_at(by, flight, flight->previous_age + hits[i].moment * by->step->length),
        };
        run.inherited.stuck_to = sticks ? (float)(hits[i].collider + 1) : 0;
        birth_particles(by, &run);
    }
}

void emit_from_parent(emission *by) {
    const layer *child = by->target;
    const particle_params *params = child->params;
    const pool *parents = child->parent->particles;
    const int when = params_when(params);
    const float event_age = when == WHEN_AGE ? params->start : 0;
    if (when == WHEN_HOST) {
        return;
    }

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
