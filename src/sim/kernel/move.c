// Moves particles through one step: forces, flight, collision and ageing.
#include "sim/effect.h"
#include "sim/kernel/block.h"

// Under a constant acceleration and a linear drag k, flight has an exact solution. With a0 the
// acceleration at the start: v = v0 + a0 velocity_gain, and x = x0 + v0 t + a0 position_gain.
// So the step's length does not matter, and no drag is too strong to be stable.
typedef struct flight_gains {
    wfloat velocity, position;
} flight_gains;

WIDE flight_gains gains_for(wfloat drag, wfloat time) {
    // (e^-x - 1 + x) / x^2. Near 0 that cancels badly, and its series is used.
    const wfloat x = drag * time;
    wfloat bend = (((x * (1.0f / 720) - 1.0f / 120) * x + 1.0f / 24) * x - 1.0f / 6) * x + 0.5f;
    wfloat decay = 1.0f - x * bend;
    const wint large = w_less(w_all(0.25f), x);
    if (w_any(large)) {
        const wfloat exact_decay = (1.0f - w_exp(-x)) / x;
        bend = w_select(large, (1.0f - exact_decay) / x, bend);
        decay = w_select(large, exact_decay, decay);
    }
    return (flight_gains){decay * time, bend * time * time};
}

// `varied` says whether the block's forces were filled in, or are the same for all.
WIDE void fly(particle_block *block, bool varied) {
    const particle_params *params = block->target->params;
    const step_context *step = block->step;
    const pool particles = block->target->particles;
    float *const *column = particles.column;
    const float length = step->length;
    const int begin = block->begin, end = block->end;
    const particle_forces common = {
        .air_velocity = w3_all(step->wind),
        .acceleration = w3_all(v3_scale(step->gravity, params->gravity)),
        .drag = w_all(params->drag.low),
    };
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};
    const flight_gains whole_step = gains_for(common.drag, w_all(length));

    for (int i = begin, vector = 0; i < end; i += LANES, vector++) {
        const particle_forces *forces = varied ? &block->forces[vector] : &common;
        const wfloat age = w_load(column[AGE] + i);
        const w3 position = w3_load(column + POSITION, i);
        const w3 velocity = w3_load(column + VELOCITY, i);

        // A particle born within the step flies for only the rest of it. Its previous position is
        // traced backward, so that drawing between steps finds it at its birthplace on time.
        const wint newborn = w_less(age, w_zero());
        wfloat time = w_all(length);
        flight_gains gains = whole_step;
        w3 previous = position;
        if (varied || w_any(newborn)) {
            time = w_select(newborn, w_time_alive(age, length), time);
            gains = gains_for(forces->drag, time);
            previous = w3_select(newborn, w3_add_scaled(position, velocity, age), position);
        }

        const w3 pull = w3_add_scaled(forces->acceleration, w3_sub(forces->air_velocity, velocity),
                                      forces->drag);
        w3_store(column + PREVIOUS_POSITION, i, previous);
        w3_store(column + POSITION, i,
                 w3_add_scaled(w3_add_scaled(position, velocity, time), pull, gains.position));
        w3_store(column + VELOCITY, i, w3_add_scaled(velocity, pull, gains.velocity));
        w_store(column[AGE] + i, age + length);
        w3_store(start_velocity, i - begin, velocity);
    }
}

static void mark_expired(pool *particles, int begin, int end) {
    const float *age = particles->column[AGE], *life = particles->column[LIFE];
    for (int word = begin; word < end; word += 32) {
        uint32_t alive = 0;
        for (int bit = 0; bit < 32; bit += LANES) {
            alive |= w_mask_bits(w_less(w_load(age + word + bit), w_load(life + word + bit)))
                     << bit;
        }
        const uint32_t in_use = end - word >= 32 ? ~0U : (1U << (end - word)) - 1;
        particles->expired[word / 32] = ~alive & in_use;
    }
}

void KERNEL(move_particles)(layer *target, const step_context *step, int begin, int end) {
    const particle_params *params = target->params;
    pool *particles = &target->particles;
    float *const *column = particles->column;
    const size_t bytes = sizeof(float) * (size_t)(end - begin);
    const bool varied = target->owner->air || target->owner->gas.running ||
                        params->wake_speed > 0 || params->turbulence > 0 ||
                        params->drag.low != params->drag.high || column[TEMPERATURE];

    if (column[PREVIOUS_AGE]) {
        memcpy(column[PREVIOUS_AGE] + begin, column[AGE] + begin, bytes);
    }
    if (column[CONTACT_COUNT]) {
        memset(column[CONTACT_COUNT] + begin, 0, bytes);
    }

    particle_block block; // Not cleared: it is large, and each stage fills what the next reads.
    block.target = target;
    block.step = step;
    block.sliding_friction =
        params->friction > 0 ? 1 - power(1 - params->friction, 60 * step->length) : 0;
    ramps_from_curve(&block.size_curve, &params->size_over_life);
    ramps_from_curve(&block.spin_curve, &params->spin_over_life);

    for (block.begin = begin; block.begin < end; block.begin += BLOCK_PARTICLES) {
        block.end = mini(block.begin + BLOCK_PARTICLES, end);
        if (varied) {
            KERNEL(find_flow)(&block);
            if (column[TEMPERATURE]) {
                KERNEL(apply_heat)(&block);
            }
            fly(&block, true);
        } else {
            fly(&block, false);
        }
        if (params->collide && step->colliders.count > 0) {
            KERNEL(collide)(&block);
        }
        mark_expired(particles, block.begin, block.end);
    }
}
