// The air that each particle feels.
#include "sim/effect.h"
#include "sim/kernel/air_sample.h"
#include "sim/kernel/block.h"
#include "sim/kernel/curl_noise.h"
#include "sim/kernel/gas_flow.h"

WIDE w3 turbulence_at(const layer *from, w3 position) {
    // The squares of the strengths add up to 1.
    static const float strength[TURBULENCE_OCTAVES] = {0.82f, 0.572f};
    w3 sum = w3_all(v3_all(0));
    for (int octave = 0; octave < TURBULENCE_OCTAVES; octave++) {
        const float frequency = turbulence_frequency(octave) / from->params->turbulence_size;
        const w3 at =
            w3_add_scaled(w3_all(from->turbulence_shift[octave]), position, w_all(frequency));

        // The effect's key, so that layers with like settings share their eddies.
        const w3 eddy = w_curl_noise(from->owner->key + (uint32_t)octave * RANDOM_GOLDEN, at);
        sum = w3_add_scaled(sum, eddy, w_all(strength[octave]));
    }
    return sum;
}

// A sleeper is kept just short of its birth, so no other stage needs to know of it.
WIDE void hold_sleepers(const particle_block *block, int i, w3 air_velocity) {
    float *const *column = block->target->particles.column;
    const float length = block->step->length;
    const wfloat age = w_load(column[AGE] + i), life = w_load(column[LIFE] + i);
    const wint asleep = ~w_less(w_zero(), age) &
                        w_less(w3_length(air_velocity), w_all(block->target->params->wake_speed));

    const wfloat left = life - length;
    const wint spent = w_less(left, w_all(length / 2));
    w_store(column[AGE] + i, w_select(asleep, w_select(spent, life, w_all(-1.001f * length)), age));
    w_store(column[LIFE] + i, w_select(asleep & ~spent, left, life));
}

void KERNEL(find_flow)(particle_block *block) {
    const layer *from = block->target;
    const particle_params *params = from->params;
    const step_context *step = block->step;
    const air_grid *air = from->owner->air;
    float *const *column = from->particles.column;
    const bool turbulent = params->turbulence > 0 || (air && air->params->eddies > 0);

    particle_forces *forces = block->forces;
    for (int i = block->begin; i < block->end; i += LANES, forces++) {
        // The air half-way along the path, or particles would spiral out of every eddy.
        const wfloat time = w_time_alive(w_load(column[AGE] + i), step->length);
        const w3 midway = w3_add_scaled(w3_load(column + PREVIOUS_POSITION, i),
                                        w3_load(column + VELOCITY, i), 0.5f * time);

        w3 velocity = w3_all(step->wind);
        wfloat temperature = w_all(step->temperature);
        wfloat eddy_speed = w_all(params->turbulence);
        if (air) {
            const air_sample sample = w_sample_air(air, midway);
            velocity = w3_add(velocity, sample.disturbance);
            temperature *= 1.0f + sample.warmth;
            eddy_speed += air->params->eddies * w3_length(sample.disturbance);
        }
        if (from->owner->gas.running) {
            velocity = w3_add(velocity, w_gas_flow(&from->owner->gas, midway, &temperature));
        }
        if (params->wake_speed > 0) {
            hold_sleepers(block, i, velocity);
        }
        if (turbulent) {
            velocity = w3_add_scaled(velocity, turbulence_at(from, midway), eddy_speed);
        }
        forces->air_velocity = velocity;
        forces->air_temperature = temperature;
        forces->acceleration = w3_all(v3_scale(step->gravity, params->gravity));
        forces->drag = w_draw(params->drag, from->keys[FOR_DRAG], wi_load(from->particles.id + i));
    }
}

void KERNEL(air_probe)(const effect *from, const step_context *step, v3 point, soot_air *found) {
    w3 velocity = w3_all(step->wind);
    wfloat temperature = w_all(step->temperature);
    if (from->air && from->air->started) {
        const air_sample sample = w_sample_air(from->air, w3_all(point));
        velocity = w3_add(velocity, sample.disturbance);
        temperature *= 1.0f + sample.warmth;
    }
    if (from->gas.running && from->gas.keeps_field) {
        velocity = w3_add(velocity, w_gas_flow(&from->gas, w3_all(point), &temperature));
    }
    found->velocity = w3_lane(velocity, 0);
    found->temperature = w_lane(temperature, 0);
}
