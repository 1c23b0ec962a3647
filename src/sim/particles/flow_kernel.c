// The air that each particle feels.
#include "sim/air/air_sample.h"
#include "sim/forces/fields.h"
#include "sim/gas/gas_flow.h"
#include "sim/particles/block.h"
#include "sim/particles/curl_noise.h"

enum {
    EDDY_VECTORS = 4 // Few enough that their cells do not crowd the block out of the cache.
};

// In short loops, since a long one would wait on its own chain of results.
static void add_eddies(particle_block *block, int octave, const w3 *positions, const wfloat *speeds,
                       int vectors) {
    // The squares of the strengths add up to 1.
    static const float strengths[TURBULENCE_OCTAVES] = {0.82f, 0.572f};
    const layer *from = block->target;
    const w3 shift = w3_all(block->flow.drift->shift[octave]);
    const wfloat frequency =
        w_all(turbulence_frequency(octave) / (from->params->turbulence_size * block->step->scale));
    const uint32_t key = block->flow.key + (uint32_t)octave * RANDOM_GOLDEN;

    for (int first = 0; first < vectors; first += EDDY_VECTORS) {
        const int count = mini(vectors - first, EDDY_VECTORS);
        noise_cell cells[EDDY_VECTORS];
        for (int i = 0; i < count; i++) {
            w_find_axes(cells[i].axes, w3_add_scaled(shift, positions[first + i], frequency));
        }
        for (int i = 0; i < count; i++) {
            w_hash_corners(&cells[i], key);
        }
        for (int i = 0; i < count; i++) {
            w3 *air = &block->forces[first + i].air_velocity;
            *air = w3_add_scaled(*air, w_curl_in_cell(&cells[i]),
                                 speeds[first + i] * strengths[octave]);
        }
    }
}

// A sleeper is kept just short of its birth, so no other stage needs to know of it.
WIDE void hold_sleepers(const particle_block *block, int i, w3 air_velocity) {
    float *const *column = block->target->particles->column;
    const float length = block->step->length;
    const wfloat age = w_load(column[AGE] + i), life = w_load(column[LIFE] + i);
    const wint asleep = ~w_less(w_zero(), age) &
                        w_less(w3_length(air_velocity),
                               w_all(block->target->params->wake_speed * block->step->scale));

    const wfloat left = life - length;
    const wint spent = w_less(left, w_all(length / 2));
    w_store(column[AGE] + i, w_select(asleep, w_select(spent, life, w_all(-1.001f * length)), age));
    w_store(column[LIFE] + i, w_select(asleep & ~spent, left, life));
}

void KERNEL(find_flow)(particle_block *block) {
    const layer *from = block->target;
    const particle_params *params = from->params;
    const step_context *step = block->step;
    const air_grid *air = block->flow.air;
    float *const *column = from->particles->column;
    const bool turbulent = params->turbulence > 0 || (air && air->params->eddies > 0);

    w3 midways[BLOCK_VECTORS];
    wfloat eddy_speeds[BLOCK_VECTORS];
    int vector = 0;
    for (int i = block->begin; i < block->end; i += LANES, vector++) {
        particle_forces *forces = &block->forces[vector];
        // The air half-way along the path, or particles would spiral out of every eddy.
        const wfloat time = w_time_alive(w_load(column[AGE] + i), step->length);
        const w3 midway = w3_add_scaled(w3_load(column + PREVIOUS_POSITION, i),
                                        w3_load(column + VELOCITY, i), 0.5f * time);

        w3 velocity = w3_all(step->wind);
        wfloat temperature = w_all(step->temperature);
        wfloat eddy_speed = w_all(params->turbulence * step->scale);
        if (air) {
            const air_sample sample = w_sample_air(air, midway);
            velocity = w3_add(velocity, sample.disturbance);
            temperature *= 1.0f + sample.warmth;
            eddy_speed += air->params->eddies * w3_length(sample.disturbance);
        }
        if (block->flow.gas) {
            velocity = w3_add(velocity, w_gas_flow(block->flow.gas, midway, &temperature));
        }
        if (params->wake_speed > 0) {
            hold_sleepers(block, i, velocity);
        }
        midways[vector] = midway;
        eddy_speeds[vector] = eddy_speed;
        forces->air_velocity = velocity;
        forces->air_temperature = temperature;
        forces->acceleration = w3_all(v3_scale(step->gravity, params->gravity));
        if (block->fields->pushes) {
            // Taken half-way, this makes the step a leapfrog, under which an orbit keeps its
            // energy.
            const wfloat stride = w3_length(w3_load(column + VELOCITY, i)) * step->length;
            forces->acceleration =
                w3_add(forces->acceleration, w_field_acceleration(block->fields, midway, stride));
        }
        forces->drag = w_draw(params->drag, from->keys[FOR_DRAG], wi_load(from->particles->id + i));
    }
    for (int octave = 0; turbulent && octave < TURBULENCE_OCTAVES; octave++) {
        add_eddies(block, octave, midways, eddy_speeds, vector);
    }
}

void KERNEL(air_probe)(own_flow flow, const step_context *step, v3 point, soot_air *found) {
    w3 velocity = w3_all(step->wind);
    wfloat temperature = w_all(step->temperature);
    if (flow.air && flow.air->started) {
        const air_sample sample = w_sample_air(flow.air, w3_all(point));
        velocity = w3_add(velocity, sample.disturbance);
        temperature *= 1.0f + sample.warmth;
    }
    if (flow.gas && flow.gas->keeps_field) {
        velocity = w3_add(velocity, w_gas_flow(flow.gas, w3_all(point), &temperature));
    }
    found->velocity = w3_lane(velocity, 0);
    found->temperature = w_lane(temperature, 0);
}
