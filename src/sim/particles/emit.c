#include "sim/particles/emit.h"

#include "sim/particles/emit_children.h"

enum {
    RATE_DRAWS_PER_SECOND = 10,
    CHORDS_IN_ARC = 4
};

// One schedule's part of a step.
typedef struct schedule_run {
    emission *by;
    schedule *state;
    const soot_pose *fixed_at; // Unless null, it does not go with the instance.
    uint32_t borne;
} schedule_run;

static inline void bear(schedule_run *from, double count, float first_moment, float spacing,
                        uint32_t batch, bool between_steps) {
    emission *by = from->by;
    const body *carrier = emission_is_carried(by) ? by->motion : NULL;
    const body *motion = from->fixed_at || carrier ? NULL : by->motion;
    birth_run
        run; // Filled field by field: clearing it first is slow, and it is made for most births.
    run.source.scale = by->step->scale;
    run.source.wait = between_steps ? 0 : by->step->length;
    run.count = count;
    run.first_moment = first_moment;
    run.spacing = spacing;
    run.batch = batch;
    run.ribbon =
        batch + (from->fixed_at || by->target->params->space == SPACE_LOCAL ? 0 : by->teleports);
    run.inherited = NO_HERITAGE;
    run.ribbon_place = from->borne;
    if (motion) {
        const body_rates rates = body_rates_at(motion, &motion->to);
        run.source.frame = between_steps ? motion->to : motion->from;
        run.source.travel = v3_sub(motion->to.origin, run.source.frame.origin);
        run.source.velocity = v3_scale(rates.velocity, 1 / by->time_scale);
        run.source.spin = v3_scale(rates.spin, 1 / by->time_scale);
        run.turning = v3_is_zero(motion->turn) ? NULL : motion;
    } else {
        run.source.frame =
            carrier && !between_steps
                ? carrier->from
                : transform_from_unit_pose(
                      from->fixed_at && by->target->params->space == SPACE_WORLD ? *from->fixed_at
                                                                                 : by->pose);
        run.source.travel = run.source.velocity = run.source.spin = v3_all(0);
        run.turning = NULL;
    }
    from->borne += (uint32_t)(int64_t)count;
    birth_particles(by, &run);
}

static uint32_t batch_of(const emission *by, double started, int64_t cycle) {
    return random_bits((uint32_t)(int64_t)((started + TIME_TOLERANCE) * 1000), (uint32_t)cycle) +
           by->offset;
}

void emit_first_burst(emission *by) {
    by->needed = by->own->particles.count;
    const uint32_t batch = batch_of(by, by->step->end_time, 0);
    if (by->target->params->start <= TIME_TOLERANCE && by->target->params->burst.high > 0) {
        schedule_run from = {.by = by, .borne = (uint32_t)(by->own->born + by->own->dropped)};
        bear(&from, emit_burst_size(by->target, batch), 1, 0, batch, true);
    }
}

void emit_for_host(emission *by, const soot_birth *births, size_t count) {
    pool *particles = by->target->particles;
    emitter *own = by->own;
    const int first = span_end(own->particles);
    by->needed = own->particles.count;
    for (const soot_birth *each = births; each < births + count; each++) {
        birth_run run = {
            .source = {.frame = v3_is_zero(each->up) ? transform_from_unit_pose(by->pose)
                                                     : transform_around(v3_unit(each->up)),
                       .scale = by->step->scale},
            .count = 1,
            .batch = by->offset + (uint32_t)(own->born + own->dropped),
            .ribbon = by->teleports,
            .ribbon_place = (uint32_t)(own->born + own->dropped),
            .inherited = {shade_from_color(each->color), each->size / by->step->scale, 0}};
        run.source.frame.origin = each->position;
        birth_particles(by, &run);
    }
    birth_flush(by->queue);

    // Those that found room are the first.
    for (int i = first; i < span_end(own->particles); i++) {
        pool_set_vector(particles, VELOCITY, i,
                        v3_add_scaled(pool_vector(particles, VELOCITY, i),
                                      births[i - first].velocity, 1 / by->time_scale));
    }
}

// Of the shape's centre in this step, in the effect's own metres.
static float distance_travelled(const emission *by) {
    const body *motion = by->motion;
    const int chords = v3_is_zero(motion->turn) ? 1 : CHORDS_IN_ARC;
    const v3 centre = v3_scale(by->target->params->position, by->step->scale);
    v3 before = transform_point(&motion->from, centre);
    float distance = 0;
    for (int i = 1; i <= chords; i++) {
        const transform frame =
            transform_from_unit_pose(body_pose_at(motion, (float)i / (float)chords));
        const v3 next = transform_point(&frame, centre);
        distance += v3_length(v3_sub(next, before));
        before = next;
    }
    return distance / by->step->scale;
}

static float rate_now(const emission *by) {
    const range rate = by->target->params->rate;
    if (rate.low == rate.high) {
        return rate.low;
    }
    const uint32_t draw =
        (uint32_t)(int64_t)((by->step->start_time + TIME_TOLERANCE) * RATE_DRAWS_PER_SECOND);
    return range_at(rate, random_unit(by->target->keys[FOR_RATE], draw + by->offset));
}

// `due` is what is owed after births at `rate` since `from`.
static inline void bear_due(schedule_run *run, int64_t cycle, double rate, double from,
                            double due) {
    const step_context *step = run->by->step;
    const double owed = run->state->owed, count = (double)(int64_t)due;
    run->state->owed = due - count;
    if (count > 0) {
        const double spacing = 1 / (rate * step->length);
        const double first = (from - step->start_time) / step->length + (1 - owed) * spacing;
        bear(run, count, (float)first, minf((float)spacing, 1),
             batch_of(run->by, run->state->started, cycle), false);
    }
}

static void emit_at_rate(schedule_run *run, int64_t cycle, double cycle_begin, double from,
                         double to) {
    const emission *by = run->by;
    const particle_params *params = by->target->params;
    if (to <= from) {
        return;
    }
    const double span = params->duration != UNSET ? params->duration : params->repeat;
    double rate = rate_now(by);
    if (span > 0 && !curve_is_one(&params->rate_over_time, 1)) {
        rate *= (curve_area(&params->rate_over_time, (to - cycle_begin) / span) -
                 curve_area(&params->rate_over_time, (from - cycle_begin) / span)) *
                span / (to - from);
    }
    if (params->rate_per_meter > 0 && by->motion && by->motion->moved && !run->fixed_at) {
        rate += (double)params->rate_per_meter * distance_travelled(by) / by->step->length;
    }
    if (rate > 0) {
        bear_due(run, cycle, rate, from, run->state->owed + rate * (to - from));
    }
}

void emit_steady_births(emission *by, double due) {
    emitter *own = by->own;
    by->needed = own->particles.count;
    bear_due(&(schedule_run){by, &own->own, NULL, (uint32_t)(own->born + own->dropped)}, 0,
             by->target->params->rate.low, by->step->start_time, due);
}

static void emit_on_schedule(schedule_run *run) {
    const particle_params *params = run->by->target->params;
    const step_context *step = run->by->step;
    const double begin = run->state->started + params->start;
    const bool repeats = params->repeat != UNSET;
    const double duration = minf(params->duration == UNSET ? INFINITY : params->duration,
                                 repeats ? params->repeat : INFINITY);
    int64_t cycle = repeats ? (int64_t)fmax((step->start_time - begin) / params->repeat, 0) : 0;

    do {
        const double cycle_begin = begin + (double)cycle * params->repeat,
                     cycle_end = cycle_begin + duration;
        if (cycle_begin > step->end_time + TIME_TOLERANCE) {
            break;
        }
        emit_at_rate(run, cycle, cycle_begin,
                     cycle_begin > step->start_time ? cycle_begin : step->start_time,
                     cycle_end < step->end_time ? cycle_end : step->end_time);
        if (cycle_begin > step->start_time + TIME_TOLERANCE) {
            const uint32_t batch = batch_of(run->by, run->state->started, cycle);
            bear(run, emit_burst_size(run->by->target, batch),
                 (float)((cycle_begin - step->start_time) / step->length), 0, batch, false);
        }
        cycle++;
    } while (repeats);
}

static void emit_for_firings(emission *by) {
    firing_list *list = by->own->firings;
    for (firing *each = list->items; each < list->items + list->count; each++) {
        each->next = each->now;
        schedule_run run = {by, &each->next, each->is_left_behind ? &each->pose : NULL,
                            each->borne};
        emit_on_schedule(&run);
        each->next_borne = run.borne;
    }
    if (by->is_postponed) {
        return;
    }

    int kept = 0;
    for (firing *each = list->items; each < list->items + list->count; each++) {
        each->now = each->next;
        each->borne = each->next_borne;
        if (!schedule_is_spent(&each->now, layer_written(by->target), by->step->end_time)) {
            list->items[kept++] = *each;
        }
    }
    list->count = kept;
}

// A trial that is postponed leaves the emitter as it was.
void emit_for_step(emission *by) {
    emitter *own = by->own;
    const int count = own->particles.count;
    const uint64_t born = own->born, dropped = own->dropped;
    const double owed = own->own.owed;
    by->needed = count;
    if (by->parent) {
        emit_from_parent(by);
    } else if (own->own.started != NOT_STARTED) {
        emit_on_schedule(&(schedule_run){by, &own->own, NULL, (uint32_t)(born + dropped)});
    }
    if (!by->parent && own->firings) {
        emit_for_firings(by);
    }

    if (by->is_postponed) {
        pool_set_count(by->target->particles, &own->particles, count);
        own->born = born;
        own->dropped = dropped;
        own->own.owed = owed;
    }
}
