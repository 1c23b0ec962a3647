#include "sim/particles/emit.h"

#include "sim/effect.h"
#include "sim/particles/birth.h"

enum {
    RATE_DRAWS_PER_SECOND = 10
};

double emit_burst_size(const layer *from, uint32_t batch) {
    return floor(range_at(from->params->burst, random_unit(from->keys[FOR_BURST], batch)) + 0.5);
}

static birth_run run_from_effect(const layer *from, const step_context *step, uint32_t batch) {
    const body *source = &from->owner->motion;
    return (birth_run){
        .from = source->from,
        .to = source->to,
        .velocity = body_velocity_at(source, from->params->position, step->length),
        .batch = batch,
    };
}

static uint32_t batch_of(double activation, int64_t cycle) {
    return random_bits((uint32_t)(int64_t)(activation * 1000), (uint32_t)cycle);
}

void emit_activate(layer *target, const step_context *latest) {
    if (target->activation_count == MAX_ACTIVATIONS) {
        // One that has yet to start keeps its place, or rapid firing would put off all for ever.
        if (target->activations[0] + target->params->start > latest->end_time + TIME_TOLERANCE) {
            target->dropped += (uint64_t)emit_burst_size(target, batch_of(latest->end_time, 0));
            return;
        }
        target->activation_count--;
        memmove(target->activations, target->activations + 1,
                sizeof(double) * (size_t)target->activation_count);
    }
    target->activations[target->activation_count++] = latest->end_time;

    if (target->params->start <= TIME_TOLERANCE) {
        birth_run run = run_from_effect(target, latest, batch_of(latest->end_time, 0));
        const body *source = &target->owner->motion;
        if (!source->moved) {
            const v3 lever = transform_direction(&source->to, target->params->position);
            run.velocity = v3_add(source->velocity, v3_cross(source->spin, lever));
        }
        run.count = emit_burst_size(target, run.batch);
        run.first_moment = 1;
        run.between_steps = true;
        birth_particles(target, latest, &run);
    }
}

static void emit_at_rate(layer *target, const step_context *step, birth_run run, double from,
                         double to) {
    const uint32_t draw = (uint32_t)(int64_t)(step->start_time * RATE_DRAWS_PER_SECOND);
    const double rate = range_at(target->params->rate, random_unit(target->keys[FOR_RATE], draw));
    if (to <= from || rate <= 0) {
        return;
    }
    const double first = from + (1 - target->owed) / rate;
    target->owed += rate * (to - from);
    run.count = floor(target->owed);
    target->owed -= run.count;
    if (run.count > 0) {
        run.first_moment = (float)((first - step->start_time) / step->length);
        run.spacing = (float)fmin(1 / (rate * step->length), 1);
        birth_particles(target, step, &run);
    }
}

static void emit_for_activation(layer *target, const step_context *step, double activation) {
    const particle_params *params = target->params;
    const double begin = activation + params->start;
    const bool repeats = params->repeat != UNSET;
    const double duration = minf(params->duration == UNSET ? INFINITY : params->duration,
                                 repeats ? params->repeat : INFINITY);
    int64_t cycle = repeats ? (int64_t)fmax((step->start_time - begin) / params->repeat, 0) : 0;

    do {
        const double cycle_begin = begin + (double)cycle * params->repeat;
        if (cycle_begin > step->end_time + TIME_TOLERANCE) {
            break;
        }
        birth_run run = run_from_effect(target, step, batch_of(activation, cycle));
        emit_at_rate(target, step, run, fmax(cycle_begin, step->start_time),
                     fmin(cycle_begin + duration, step->end_time));
        if (cycle_begin > step->start_time + TIME_TOLERANCE) {
            run.count = emit_burst_size(target, run.batch);
            run.first_moment = (float)((cycle_begin - step->start_time) / step->length);
            birth_particles(target, step, &run);
        }
        cycle++;
    } while (repeats);
}

void emit_on_schedule(layer *target, const step_context *step) {
    for (int i = 0; i < target->activation_count; i++) {
        emit_for_activation(target, step, target->activations[i]);
    }
}
