// Moves particles through one step: forces, flight, collision and ageing. A step starts by swapping
// the pool's two sets of positions, so flights run from the previous to the present.
#include "sim/particles/block.h"

#define OLD_AGE 16.0f  // s
#define FAR_AWAY 64.0f // m. Nearer, a float holds any motion that shows.

// Too few for a usual drag to take a speed from negligible to denormal.
enum {
    STEPS_BETWEEN_FLUSHES = 16
};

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
           !from->particles->column[TEMPERATURE];
}

// Once for each cache line, sends for what the next block's flights start from.
WIDE void prefetch_next_flights(float *const column[], int i, int ahead) {
    for (int name = VELOCITY; i % (CACHE_LINE / sizeof(float)) == 0 && name < AGE; name++) {
        __builtin_prefetch(column[name] + i + ahead);
    }
}

// Far from the origin a slow particle's step is less than a float can add. Nudging each sum by a
// share of its last place, a different share in each step, makes the rounding cancel over time.
WIDE wfloat add_finely(wfloat position, wfloat move, float dither) {
    const wfloat binade = w_from_bits(w_bits(position) & 0x7f800000U);
    return position +
           (move + w_where(w_less(w_all(0.75f * FAR_AWAY), binade), binade * (dither * 0x1p-23f)));
}

WIDE w3 moved_by(w3 position, w3 move, float dither) {
    return (w3){add_finely(position.x, move.x, dither), add_finely(position.y, move.y, dither),
                add_finely(position.z, move.z, dither)};
}

// Flies the `lanes` of the vector at `i` from their start velocities.
WIDE void fly_vector(float *const column[], int i, w3 velocity, wint lanes,
                     const particle_forces *forces, const flight_gains *usual_gains,
                     const step_context *step) {
    const wfloat age = w_load(column[AGE] + i);
    const w3 position = w3_load(column + PREVIOUS_POSITION, i);

    // A particle born within the step flies for only the rest of it. Its previous position is
    // traced backward, so that drawing between steps finds it at its birthplace on time.
    const wint newborn = w_less(age, w_zero());
    const wfloat time = w_time_alive(age, step->length);
    const flight_gains gains =
        usual_gains && !w_any(newborn) ? *usual_gains : gains_for(forces->drag, time);
    if (w_any(newborn)) {
        w3_store(column + PREVIOUS_POSITION, i,
                 w3_select(newborn, w3_add_scaled(position, velocity, age), position));
    }

    const w3 pull =
        w3_add_scaled(forces->acceleration, w3_sub(forces->air_velocity, velocity), forces->drag);
    w3 end = moved_by(position, w3_add_scaled(w3_scale(velocity, time), pull, gains.position),
                      step->dither);
    w3 end_velocity = w3_add_scaled(velocity, pull, gains.velocity);
    if (w_any(~lanes)) {
        end = w3_select(lanes, end, w3_load(column + POSITION, i));
        end_velocity = w3_select(lanes, end_velocity, w3_load(column + VELOCITY, i));
    }
    w3_store(column + POSITION, i, end);
    w3_store(column + VELOCITY, i, end_velocity);
}

static void fly_varied(particle_block *block) {
    float *column[AGE + 1];
    memcpy(column, block->target->particles->column, sizeof column);
    const step_context step = *block->step;
    const flight_gains usual_gains =
        gains_for(w_all(block->target->params->drag.low), w_all(step.length));
    const bool same_drag = has_one_drag(block->target);
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};

    for (int i = block->begin, end = block->end, offset = 0; i < end; i += LANES, offset += LANES) {
        const w3 velocity = w3_load(column + VELOCITY, i);
        prefetch_next_flights(column, i, block->ahead);
        w3_store(start_velocity, offset, velocity);
        fly_vector(column, i, velocity, wi_all(~0U), &block->forces[offset / LANES],
                   same_drag ? &usual_gains : NULL, &step);
    }
}

// With the same forces on all, and a whole step to fly, flight is one linear map. Returns
// whether any is far away. Those are flown again `finely`, from the velocities that it has kept.
WIDE bool fly_linearly(particle_block *block, const particle_forces *common, bool finely) {
    const flight_gains gains = gains_for(common->drag, w_all(block->step->length));
    const w3 pull = w3_add_scaled(common->acceleration, common->air_velocity, common->drag);
    const wfloat reach = block->step->length - common->drag * gains.position,
                 loss = common->drag * gains.velocity;
    const w3 gain = w3_scale(pull, gains.velocity);

    // With 0 added no move is -0, which moved_by() would turn into 0.
    const w3 drift = w3_add(w3_scale(pull, gains.position), w3_all(v3_all(0)));
    const float dither = block->step->dither;
    const int ahead = block->ahead;
    float *column[AGE];
    memcpy(column, block->target->particles->column, sizeof column);
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};

    wfloat farthest = w_zero();
    for (int i = block->begin, end = block->end, offset = 0; i < end; i += LANES, offset += LANES) {
        const w3 velocity =
            finely ? w3_load(start_velocity, offset) : w3_load(column + VELOCITY, i);
        const w3 position = w3_load(column + PREVIOUS_POSITION, i);
        const w3 move = w3_add_scaled(drift, velocity, reach);
        prefetch_next_flights(column, i, ahead);
        w3_store(column + POSITION, i,
                 finely ? moved_by(position, move, dither) : w3_add(position, move));
        w3_store(column + VELOCITY, i, w3_add(velocity, w3_add_scaled(gain, velocity, -loss)));
        w3_store(start_velocity, offset, velocity);
        farthest =
            w_max(w_max(w_max(w_abs(position.x), w_abs(position.y)), w_abs(position.z)), farthest);
    }
    return w_any(~w_less(farthest, w_all(FAR_AWAY)));
}

// The few newborn are flown again.
static void fly_alike(particle_block *block) {
    const particle_forces common = common_forces(block);
    if (fly_linearly(block, &common, false)) {
        fly_linearly(block, &common, true);
    }

    float *const *column = block->target->particles->column;
    float *const start_velocity[3] = {block->start_velocity[0], block->start_velocity[1],
                                      block->start_velocity[2]};
    for (int word = 0; word < COUNT_OF(block->newborn); word += 2) {
        for (uint64_t bits = block->newborn[word] | (uint64_t)block->newborn[word + 1] << 32;
             bits != 0;) {
            const int bit = __builtin_ctzll(bits) / LANES * LANES, offset = 32 * word + bit,
                      i = block->begin + offset;
            fly_vector(column, i, w3_load(start_velocity, offset),
                       w_less(w_load(column[AGE] + i), w_zero()), &common, NULL, block->step);
            bits &= ~((((uint64_t)1 << LANES) - 1) << bit);
        }
    }
}

static void mark_used_and_newborn(particle_block *block, int first_newborn) {
    const pool *particles = block->target->particles;
    const float *age = particles->column[AGE] + block->begin;
    const int count = block->end - block->begin;
    memset(block->used, 0, sizeof block->used);
    memset(block->newborn, 0, sizeof block->newborn);
    for (int word = 0; word < count; word += 32) {
        block->used[word / 32] = mask_read(particles->used, block->begin + word, count - word);
    }
    for (int word = 0; word < count && block->end > first_newborn; word += 32) {
        uint32_t newborn = 0;
        EACH_VECTOR_OF_WORD(bit, count - word) {
            newborn |= w_less_bits(w_load(age + word + bit), w_zero()) << bit;
        }
        block->newborn[word / 32] = newborn & block->used[word / 32];
    }
}

// An old particle's age is too coarse a float to add a step to without a bias. So if the layer has
// `old_ones`, they count in ticks.
WIDE void grow_older(const particle_block *block, bool old_ones) {
    float *ages = block->target->particles->column[AGE] + block->begin;
    const float *life = block->target->particles->column[LIFE] + block->begin;
    uint8_t *expired = block->target->particles->expired + block->begin / 8;
    const wfloat length = w_all(block->step->length), ticks = w_all(block->step->ticks);

    for (int word = 0, count = block->end - block->begin; word < count; word += 32) {
        uint32_t alive = 0;
        EACH_VECTOR_OF_WORD(bit, count - word) {
            const wfloat age = w_load(ages + word + bit);
            const wfloat older =
                age + (old_ones ? w_select(w_less(age, w_all(OLD_AGE)), length, ticks) : length);
            w_store(ages + word + bit, older);
            alive |= w_less_bits(older, w_load(life + word + bit)) << bit;
        }
        mask_write(expired, word, count - word, ~alive & block->used[word / 32]);
    }
}

static void flush_velocities(const particle_block *block) {
    float *const *velocity = block->target->particles->column + VELOCITY;
    for (int i = block->begin; i < block->end; i += LANES) {
        w3_store(velocity, i, w3_unless_negligible(w3_load(velocity, i)));
    }
}

void KERNEL(move_particles)(const move_job *job) {
    layer *target = job->target;
    const step_context *step = job->step;
    const particle_params *params = target->params;
    float *const *column = target->particles->column;
    const size_t bytes = sizeof(float) * (size_t)(job->end - job->begin);
    const bool varied = job->flow.air || job->flow.gas || params->wake_speed > 0 ||
                        params->turbulence > 0 || job->fields->pushes || !has_one_drag(target);
    const bool steers = params->max_speed != UNSET || target->varies_pace || job->fields->orbits;
    const carriage carry =
        job->carrier ? carriage_between(&job->carrier->from, &job->carrier->to) : (carriage){0};

    if (column[PREVIOUS_AGE]) {
        memcpy(column[PREVIOUS_AGE] + job->begin, column[AGE] + job->begin, bytes);
    }
    if (column[CONTACT_COUNT]) {
        memset(column[CONTACT_COUNT] + job->begin, 0, bytes);
    }

    particle_block block; // Not cleared: it is large, and each stage fills what the next reads.
    block.target = target;
    block.step = step;
    block.flow = job->flow;
    block.fields = job->fields;
    const bool collides = params->collide && step->colliders.count > 0;
    block.sliding_friction =
        collides && params->friction > 0 ? 1 - power(1 - params->friction, 60 * step->length) : 0;
    ramps_from_curve(&block.size_curve, &params->size_over_life);
    ramps_from_curve(&block.spin_curve, &params->spin_over_life);

    block.waiting = 0;
    for (block.begin = job->begin; block.begin < job->end; block.begin += BLOCK_PARTICLES) {
        block.end = mini(block.begin + BLOCK_PARTICLES, job->end);
        block.ahead = block.end < target->particles->taken ? block.end - block.begin : 0;
        if (step->number % STEPS_BETWEEN_FLUSHES == 0) {
            flush_velocities(&block);
        }
        if (varied) {
            KERNEL(find_flow)(&block);
            if (column[TEMPERATURE]) {
                KERNEL(apply_heat)(&block);
            }
        }
        mark_used_and_newborn(&block, job->first_newborn);
        if (varied) {
            fly_varied(&block);
        } else {
            fly_alike(&block);
        }
        if (steers) {
            KERNEL(steer)(&block);
        }
        if (job->carrier) {
            KERNEL(carry_particles)(target->particles, block.begin, block.end, &carry, false);
        }
        if (target->longest_life > OLD_AGE) {
            grow_older(&block, true);
        } else {
            grow_older(&block, false);
        }
        if (job->fields->kills) {
            KERNEL(end_arrivals)(&block);
        }
        if (collides) {
            KERNEL(collide)(&block);
        }
    }
    KERNEL(collide_waiting)(&block);
    if (column[TRAVELLED]) {
        KERNEL(measure_travel)(job);
    }
}
