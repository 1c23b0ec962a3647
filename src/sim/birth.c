#include "sim/birth.h"

#include "base/noise.h"

enum {
    LARGE_RUN = 256
};

// The random numbers of one particle or one lump, taken in a fixed order.
typedef struct dice {
    uint32_t key, thrown;
} dice;

static float roll(dice *from) {
    return random_unit(from->key, from->thrown++);
}

// Even over the cap of the sphere around +y that is this deep. A cosine so near 1 would be too
// coarse for a narrow cone.
static v3 roll_direction(dice *from, float cap_depth) {
    const float depth = cap_depth * roll(from);
    const float around = roll(from);
    const float across = sqrtf(maxf(depth * (2 - depth), 0));
    return (v3){across * cos_turns(around), 1 - depth, across * sin_turns(around)};
}

// A point in the shape, scaled so that its rim is at 1.
static v3 roll_in_shape(dice *from, int shape, float hollow) {
    switch (shape) {
    case SHAPE_SPHERE: {
        const float distance = cube_root(lerp(hollow * hollow * hollow, 1, roll(from)));
        return v3_scale(roll_direction(from, 2), distance);
    }
    case SHAPE_DISC: {
        const float distance = sqrtf(lerp(hollow * hollow, 1, roll(from)));
        const float around = roll(from);
        return (v3){distance * cos_turns(around), 0, distance * sin_turns(around)};
    }
    case SHAPE_BOX: {
        const float x = roll(from);
        const float y = roll(from);
        const float z = roll(from);
        return (v3){2 * x - 1, 2 * y - 1, 2 * z - 1};
    }
    default:
        return v3_all(0);
    }
}

static v3 roll_place(const layer *target, dice *from, uint32_t batch) {
    const particle_params *params = target->params;
    if (params->lumps == 0) {
        return roll_in_shape(from, params->shape, params->hollow);
    }
    const uint32_t lump = (uint32_t)(roll(from) * (float)params->lumps);
    dice lump_dice = {.key = random_bits(random_bits(target->keys[FOR_LUMPS], batch), lump)};
    const v3 centre = roll_in_shape(&lump_dice, params->shape, params->hollow);
    const float size = params->lump_size * lerp(0.65f, 1.35f, roll(&lump_dice));
    return v3_add_scaled(centre, roll_in_shape(from, params->shape, 0), size);
}

typedef struct launch_cone {
    transform axes;
    float cap_depth;
    bool source_moves;
} launch_cone;

static v3 roll_heading(const particle_params *params, const launch_cone *cone, dice *from) {
    if (!params->planar) {
        return transform_direction(&cone->axes, roll_direction(from, cone->cap_depth));
    }
    const float turns = (2 * roll(from) - 1) * params->spread / 360;
    const v3 axis = v3_unit((v3){cone->axes.y.x, cone->axes.y.y, 0});
    return v3_add_scaled(v3_scale(axis, cos_turns(turns)), (v3){-axis.y, axis.x, 0},
                         sin_turns(turns));
}

static float roll_speed(const particle_params *params, dice *from) {
    const float draw = roll(from);
    if (params->speed_law == SPEED_GAUSSIAN) {
        return params->speed.high * (float)exponential(-4 * draw * draw);
    }
    return range_at(params->speed, draw);
}

static v3 turned_about_y(v3 v, float turns) {
    const float sine = sin_turns(turns), cosine = cos_turns(turns);
    return (v3){v.x * cosine + v.z * sine, v.y, v.z * cosine - v.x * sine};
}

static void set_if_used(pool *particles, attribute name, int index, float value) {
    if (particles->column[name]) {
        particles->column[name][index] = value;
    }
}

static void ignite(layer *target, int index, dice *from, v3 place, uint32_t batch, float ambient) {
    const particle_params *params = target->params;
    pool *particles = &target->particles;

    // Neighbours share their patch, so that a fireball burns out in regions and not in dots.
    float patch = 0;
    if (params->burn_patchiness > 0) {
        const uint32_t key = random_bits(target->keys[FOR_HEAT], batch);
        patch = noise_space(key, v3_add(v3_scale(place, 2.5f), v3_all(0.37f)), 256) +
                0.6f * noise_space(key + 1, v3_scale(place, 5.5f), 256);
        patch *= 0.7f * params->burn_patchiness;
    }
    const float warmth = clampf(1 + 0.09f * patch, 0.7f, 1.3f);
    const float longer = (float)exponential(patch + params->burn_core * (1 - v3_length(place)));
    const float burn_time = range_at(params->burn_time, roll(from)) * longer;
    const float drawn = range_at(params->temperature, roll(from)) * warmth;
    const float temperature = params->temperature.low == UNSET ? ambient : drawn;

    // The rare very long burns are reined in, smoothly, to eight times the stated time.
    const float longest = 8 * params->burn_time.high + 1e-9f;
    set_if_used(particles, BURN_TIME, index,
                longer > 1 ? burn_time / (1 + burn_time * (1 - 1 / longer) / longest) : burn_time);
    set_if_used(particles, BURN_WARMTH, index, warmth);
    set_if_used(particles, TEMPERATURE, index, temperature);
    set_if_used(particles, PREVIOUS_TEMPERATURE, index, temperature);
}

static void bear_one(layer *target, const step_context *step, const placed_run *placed,
                     const launch_cone *cone, int number) {
    const birth_run *run = &placed->run;
    const particle_params *params = target->params;
    pool *particles = &target->particles;
    const int index = placed->first + number;
    const uint32_t id = placed->first_id + (uint32_t)number;
    dice from = {.key = random_bits(target->keys[FOR_BIRTH], id)};

    const v3 place = roll_place(target, &from, run->batch);
    v3 outward = params->shape == SHAPE_DISC ? transform_direction(&cone->axes, place) : place;
    outward.z = params->planar ? 0 : outward.z;
    const v3 half =
        params->shape == SHAPE_BOX ? v3_scale(params->extent, 0.5f) : v3_all(params->radius);
    const v3 offset = v3_add(params->position, v3_mul(outward, half));

    const float speed = roll_speed(params, &from);
    v3 launch = v3_scale(roll_heading(params, cone, &from), speed);
    if (params->fan > 0 && run->spacing == 0 && run->count > 1) {
        const float side = 2 * (float)number / (float)(run->count - 1) - 1;
        launch = turned_about_y(launch, side * params->fan / 360);
    }
    launch = v3_add_scaled(launch, outward, range_at(params->radial_speed, roll(&from)));

    const float moment = clampf(run->first_moment + run->spacing * (float)number, 0, 1);
    v3 position = transform_point(&run->from, offset),
       velocity = transform_direction(&run->from, launch);
    if (cone->source_moves) {
        position = v3_lerp(position, transform_point(&run->to, offset), moment);
        velocity = v3_lerp(velocity, transform_direction(&run->to, launch), moment);
    }
    const float bonus = params->life_bonus * maxf(params->speed.high - speed, 0);
    const float age = run->between_steps ? 0 : -moment * step->length;

    particles->id[index] = id;
    pool_set_vector(particles, POSITION, index, position);
    pool_set_vector(particles, PREVIOUS_POSITION, index, position);
    pool_set_vector(particles, VELOCITY, index,
                    v3_add_scaled(velocity, run->velocity, params->inherit_velocity));
    particles->column[AGE][index] = age;
    particles->column[LIFE][index] = range_at(params->life, roll(&from)) + bonus;
    if (particles->attributes == BASIC_ATTRIBUTES) {
        return;
    }

    set_if_used(particles, PREVIOUS_AGE, index, age);
    set_if_used(particles, EXPOSURE, index, 1);
    set_if_used(particles, STUCK_TO, index, 0);
    set_if_used(particles, CONTACT_COUNT, index, 0);
    const uint32_t ribbon_place = target->parent ? run->first_place + (uint32_t)number : id;
    set_if_used(particles, RIBBON, index, (float)(run->batch % EXACT_IN_FLOAT));
    set_if_used(particles, RIBBON_PLACE, index, (float)(ribbon_place % EXACT_IN_FLOAT));
    if (particles->column[TEMPERATURE]) {
        ignite(target, index, &from, place, run->batch, step->temperature);
    }
}

static void bear_some(layer *target, const step_context *step, const placed_run *placed, int begin,
                      int end) {
    if (begin >= end) {
        return;
    }
    const transform *from = &placed->run.from, *to = &placed->run.to;
    const float half_sine = sin_turns(target->params->spread / 720);
    const launch_cone cone = {
        .axes = transform_around(v3_unit(target->params->direction)),
        .cap_depth = 2 * half_sine * half_sine,
        .source_moves = !v3_is_zero(v3_sub(from->origin, to->origin)) ||
                        !v3_is_zero(v3_sub(from->x, to->x)) || !v3_is_zero(v3_sub(from->y, to->y)),
    };
    for (int index = begin; index < end; index++) {
        bear_one(target, step, placed, &cone, index - placed->first);
    }
}

void birth_particles(layer *target, const step_context *step, const birth_run *run) {
    pool *particles = &target->particles;
    const int limit = target->params->max == UNSET ? particles->capacity : target->params->max;
    const placed_run placed = {*run, particles->count,
                               (int)fmin(run->count, maxi(limit - particles->count, 0)),
                               (uint32_t)(target->born + target->dropped)};
    particles->count += placed.count;
    target->born += (uint64_t)placed.count;
    target->dropped += (uint64_t)(run->count - placed.count);

    if (placed.count >= LARGE_RUN && !run->between_steps &&
        target->unborn_count < MAX_UNBORN_RUNS) {
        target->unborn[target->unborn_count++] = placed;
    } else {
        bear_some(target, step, &placed, placed.first, placed.first + placed.count);
    }
}

void birth_finish(layer *target, const step_context *step, int begin, int end) {
    for (const placed_run *each = target->unborn; each < target->unborn + target->unborn_count;
         each++) {
        bear_some(target, step, each, maxi(begin, each->first),
                  mini(end, each->first + each->count));
    }
}
