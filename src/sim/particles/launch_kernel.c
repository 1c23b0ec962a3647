// Gives new particles their ids, places, velocities and lives.
#include "sim/kernels.h"
#include "sim/particles/dice.h"

typedef struct launcher {
    const particle_params *params;
    uint32_t lumps_key;
    const birth_run *run;
    transform cone;
    float cap_depth;
} launcher;

WIDE w3 roll_place(const launcher *by, dice *from) {
    const particle_params *params = by->params;
    if (params->lumps == 0) {
        return roll_in_shape(from, params->shape, params->hollow);
    }

    const wint lump = w_truncate(roll(from) * (float)params->lumps);
    dice lump_dice = {.key = w_random_bits(by->lumps_key, lump)};
    const w3 centre = roll_in_shape(&lump_dice, params->shape, params->hollow);
    const wfloat size = params->lump_size * roll_within(&lump_dice, (range){0.65f, 1.35f});
    return w3_add_scaled(centre, roll_in_shape(from, params->shape, 0), size);
}

WIDE w3 roll_heading(const launcher *by, dice *from) {
    if (!by->params->planar) {
        return w3_direction_to_world(&by->cone, roll_direction(from, by->cap_depth));
    }

    const w3 turned = w3_around_y((2.0f * roll(from) - 1.0f) * by->params->spread / 360.0f);
    const v3 axis = v3_unit((v3){by->cone.y.x, by->cone.y.y, 0});
    return w3_add_scaled(w3_scale(w3_all(axis), turned.x), w3_all((v3){-axis.y, axis.x, 0}),
                         turned.z);
}

WIDE wfloat roll_speed(const particle_params *params, dice *from) {
    if (params->speed_law != SPEED_GAUSSIAN) {
        return roll_within(from, params->speed);
    }

    const wfloat draw = roll(from);
    float shares[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        shares[lane] = (float)exponential(w_lane(-4.0f * draw * draw, lane));
    }
    return params->speed.high * w_load(shares);
}

// A burst may be laid out evenly from side to side.
WIDE w3 fanned(const launcher *by, w3 launch, wfloat number) {
    const birth_run *run = by->run;
    if (by->params->fan <= 0 || run->spacing != 0 || run->count <= 1) {
        return launch;
    }

    const wfloat side = 2.0f * number / (float)(run->count - 1) - 1.0f;
    const w3 turn = w3_around_y(side * by->params->fan / 360.0f);
    return (w3){launch.x * turn.x + launch.z * turn.z, launch.y,
                launch.z * turn.x - launch.x * turn.z};
}

WIDE w3 offset_of(const particle_params *params, w3 outward) {
    const v3 half =
        params->shape == SHAPE_BOX ? v3_scale(params->extent, 0.5f) : v3_all(params->radius);
    return w3_add(w3_all(params->position),
                  (w3){outward.x * half.x, outward.y * half.y, outward.z * half.z});
}

static bool source_moves(const birth_run *run) {
    const transform *from = &run->from, *to = &run->to;
    return !v3_is_zero(v3_sub(from->origin, to->origin)) || !v3_is_zero(v3_sub(from->x, to->x)) ||
           !v3_is_zero(v3_sub(from->y, to->y));
}

// The words of a vector of particles, in the order of the pool's columns, and then their ids.
enum {
    ID = LIFE + 1,
    LAUNCH_WORDS
};

// The places that follow may be another run's, and already filled.
WIDE void store_launched(const pool *particles, int index, int count, const wfloat words[]) {
    for (int word = 0; word < LAUNCH_WORDS; word++) {
        char *to = word == ID ? (char *)(particles->id + index)
                              : (char *)(particles->column[word] + index);
        if (count >= LANES) {
            memcpy(to, &words[word], sizeof(wfloat));
            continue;
        }
        for (size_t at = 0; at < sizeof(float) * (size_t)count; at += sizeof(float)) {
            memcpy(to + at, (const char *)&words[word] + at, sizeof(float));
        }
    }
}

void KERNEL(launch_particles)(const launch_job *job) {
    const particle_params *params = job->target->params;
    const birth_run *run = &job->placed->run;
    const float half_sine = sin_turns(params->spread / 720);
    const launcher by = {
        .params = params,
        .lumps_key = random_bits(job->target->keys[FOR_LUMPS], run->batch),
        .run = run,
        .cone = transform_around(v3_unit(params->direction)),
        .cap_depth = 2 * half_sine * half_sine,
    };
    const bool moves = source_moves(run);

    for (int index = job->begin; index < job->end; index += LANES) {
        const wint number = w_truncate(w_lane_numbers()) + (uint32_t)(index - job->placed->first);
        const wint id = job->placed->first_id + number;
        dice from = {.key = w_random_bits(job->target->keys[FOR_BIRTH], id)};

        const w3 place = roll_place(&by, &from);
        w3 outward = params->shape == SHAPE_DISC ? w3_direction_to_world(&by.cone, place) : place;
        outward.z = params->planar ? w_zero() : outward.z;
        const w3 offset = offset_of(params, outward);

        const wfloat speed = roll_speed(params, &from);
        w3 launch = fanned(&by, w3_scale(roll_heading(&by, &from), speed), w_from_int(number));
        launch = w3_add_scaled(launch, outward, roll_within(&from, params->radial_speed));

        const wfloat moment = w_clamp(run->first_moment + run->spacing * w_from_int(number), 0, 1);
        w3 position = w3_to_world(&run->from, offset);
        w3 velocity = w3_direction_to_world(&run->from, launch);
        if (moves) {
            position = w3_lerp(position, w3_to_world(&run->to, offset), moment);
            velocity = w3_lerp(velocity, w3_direction_to_world(&run->to, launch), moment);
        }
        velocity = w3_add(velocity, w3_all(v3_scale(run->velocity, params->inherit_velocity)));

        const wfloat age = run->between_steps ? w_zero() : -moment * job->step_length;
        const wfloat bonus = params->life_bonus * w_max(params->speed.high - speed, w_zero());
        const wfloat life = roll_within(&from, params->life) + bonus;
        const wfloat words[LAUNCH_WORDS] = {position.x, position.y, position.z, velocity.x,
                                            velocity.y, velocity.z, position.x, position.y,
                                            position.z, age,        life,       w_from_bits(id)};
        store_launched(&job->target->particles, index, job->end - index, words);

        for (int lane = 0; job->notes && lane < mini(LANES, job->end - index); lane++) {
            job->notes[index - job->begin + lane] =
                (launch_note){w3_lane(place, lane), from.thrown};
        }
    }
}
