// Moves particles through one step: forces, flight, collision and ageing. A step starts by swapping
// the pool's two sets of positions, so flights run from the previous to the present.
#include "sim/effect.h"
#include "sim/particles/block.h"

#define OLD_AGE 16.0f    // s
#define TICK_RATE 4096.0 // 1/s. A float holds every tick up to 4096 s.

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

WIDE particle_forces common_forces(const particle_block *block) {
    const particle_params *params = block->target->params;
    return (particle_forces){
        .air_velocity = w3_all(block->step->wind),
        .acceleration = w3_all(v3_scale(block->step->gravity, params->gravity)),
        .drag = w_all(params->drag.low),
    };
}

static bool has_one_drag(const layer *from) {
    return from->params->drag.low == from->params->drag.high &&
           !from->particles.column[TEMPERATURE];
}

// Once for each cache line, sends for what the next block's flights start from.
WIDE void prefetch_next_flights(float *const column[], int i, int ahead) {
    for (int name = VELOCITY; i % (CACHE_LINE / sizeof(float)) == 0 && name < AGE; name++) {
        __builtin_prefetch(column[name] + i + ahead);
    }
}

// `varied` says whether the block's forces were filled in, or are the same for all.
WIDE void fly(particle_block *block, int begin, int end, bool varied) {
    const int ahead = block->ahead;
    float *column[AGE + 1];
    memcpy(column, block->target->particles.column, sizeof column);
    const float length = block->step->length;
    const particle_forces common = common_forces(block);
    const bool same_drag = has_one_drag(block->target);
    const flight_gains usual_gains = gains_for(common.drag, w_all(length));
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};

    for (int i = begin, offset = begin - block->begin; i < end; i += LANES, offset += LANES) {
        const particle_forces *forces = varied ? &block->forces[offset / LANES] : &common;
        const wfloat age = w_load(column[AGE] + i);
        const w3 position = w3_load(column + PREVIOUS_POSITION, i);
        const w3 velocity = w3_load(column + VELOCITY, i);
        prefetch_next_flights(column, i, ahead);

        // A particle born within the step flies for only the rest of it. Its previous position is
        // traced backward, so that drawing between steps finds it at its birthplace on time.
        const wint newborn = w_less(age, w_zero());
        const wfloat time = w_time_alive(age, length);
        const flight_gains gains =
            same_drag && !w_any(newborn) ? usual_gains : gains_for(forces->drag, time);
        if (w_any(newborn)) {
            w3_store(column + PREVIOUS_POSITION, i,
                     w3_select(newborn, w3_add_scaled(position, velocity, age), position));
        }

        const w3 pull = w3_add_scaled(forces->acceleration, w3_sub(forces->air_velocity, velocity),
                                      forces->drag);
        w3_store(column + POSITION, i,
                 w3_add_scaled(w3_add_scaled(position, velocity, time), pull, gains.position));
        w3_store(column + VELOCITY, i, w3_add_scaled(velocity, pull, gains.velocity));
        w3_store(start_velocity, offset, velocity);
    }
}

// With the same forces on all, and a whole step to fly, flight is one linear map.
static void fly_alike(particle_block *block, int end) {
    const particle_forces common = common_forces(block);
    const flight_gains gains = gains_for(common.drag, w_all(block->step->length));
    const w3 pull = w3_add_scaled(common.acceleration, common.air_velocity, common.drag);
    const wfloat reach = block->step->length - common.drag * gains.position,
                 loss = common.drag * gains.velocity;
    const w3 drift = w3_scale(pull, gains.position), gain = w3_scale(pull, gains.velocity);
    const int ahead = block->ahead;
    float *column[AGE];
    memcpy(column, block->target->particles.column, sizeof column);
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};

    for (int i = block->begin, offset = 0; i < end; i += LANES, offset += LANES) {
        const w3 velocity = w3_load(column + VELOCITY, i);
        const w3 position = w3_load(column + PREVIOUS_POSITION, i);
        prefetch_next_flights(column, i, ahead);
        w3_store(column + POSITION, i, w3_add(position, w3_add_scaled(drift, velocity, reach)));
        w3_store(column + VELOCITY, i, w3_add(velocity, w3_add_scaled(gain, velocity, -loss)));
        w3_store(start_velocity, offset, velocity);
    }
}

// Returns where the first word of 32 particles that has a newborn starts, or else the block's end.
static int mark_newborn(particle_block *block) {
    const float *age = block->target->particles.column[AGE];
    int first = block->end;
    memset(block->newborn, 0, sizeof block->newborn);
    for (int word = block->begin; word < block->end && block->end > block->target->first_newborn;
         word += 32) {
        uint32_t newborn = 0;
        for (int bit = 0; bit < 32; bit += LANES) {
            newborn |= w_mask_bits(w_less(w_load(age + word + bit), w_zero())) << bit;
        }
        newborn &= bits_in_use(block->end - word);
        block->newborn[(word - block->begin) / 32] = newborn;
        first = newborn ? mini(first, word) : first;
    }
    return first;
}

// An old particle's age is too coarse a float to add a step to without a bias. So if the layer has
// `old_ones`, they count in ticks that it can hold exactly, and that keep up with the clock.
WIDE void grow_older(const particle_block *block, bool old_ones) {
    float *ages = block->target->particles.column[AGE];
    const float *life = block->target->particles.column[LIFE];
    uint32_t *expired = block->target->particles.expired;
    const step_context *step = block->step;
    const wfloat length = w_all(step->length);
    const wfloat ticks = w_all(old_ones ? (float)((floor(step->end_time * TICK_RATE) -
                                                   floor(step->start_time * TICK_RATE)) /
                                                  TICK_RATE)
                                        : 0);

    for (int word = block->begin, end = block->end; word < end; word += 32) {
        uint32_t alive = 0;
        for (int bit = 0; bit < 32; bit += LANES) {
            const wfloat age = w_load(ages + word + bit);
            const wfloat older =
                age + (old_ones ? w_select(w_less(age, w_all(OLD_AGE)), length, ticks) : length);
            w_store(ages + word + bit, older);
            alive |= w_mask_bits(w_less(older, w_load(life + word + bit))) << bit;
        }
        expired[word / 32] = ~alive & bits_in_use(end - word);
    }
}

void KERNEL(move_particles)(layer *target, const step_context *step, int begin, int end) {
    const particle_params *params = target->params;
    pool *particles = &target->particles;
    float *const *column = particles->column;
    const size_t bytes = sizeof(float) * (size_t)(end - begin);
    const bool varied = target->owner->air || target->owner->gas.running ||
                        params->wake_speed > 0 || params->turbulence > 0 || !has_one_drag(target);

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

    const bool has_old_ones = params_longest_life(params) > OLD_AGE;
    const bool collides = params->collide && step->colliders.count > 0;
    block.waiting = 0;
    for (block.begin = begin; block.begin < end; block.begin += BLOCK_PARTICLES) {
        block.end = mini(block.begin + BLOCK_PARTICLES, end);
        block.ahead = block.end < particles->count ? BLOCK_PARTICLES : 0;
        if (varied) {
            KERNEL(find_flow)(&block);
            if (column[TEMPERATURE]) {
                KERNEL(apply_heat)(&block);
            }
        }
        const int first_young = mark_newborn(&block);
        if (varied) {
            fly(&block, block.begin, block.end, true);
        } else {
            fly_alike(&block, first_young);
            if (first_young < block.end) {
                fly(&block, first_young, block.end, false);
            }
        }
        if (has_old_ones) {
            grow_older(&block, true);
        } else {
            grow_older(&block, false);
        }
        if (collides) {
            KERNEL(collide)(&block);
        }
    }
    KERNEL(collide_waiting)(&block);

    int deaths = 0;
    for (int word = begin / 32; word < (end + 31) / 32; word++) {
        deaths += __builtin_popcount(particles->expired[word]);
    }
    particles->deaths[begin / CHUNK_PARTICLES] = deaths;
}
