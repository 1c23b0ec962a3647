// Gives new particles their ids, places, velocities and lives.
#include "sim/kernels.h"
#include "sim/particles/dice.h"

// A planar layer's shapes have one dimension fewer: a sphere is a disc in the plane, a box is a
// rectangle, and a disc that is seen edge on is a line.
static inline w3 roll_in_layer_shape(const layer *of, dice *from, float hollow) {
    const particle_params *params = of->params;
    const v3 across = {-of->cone.y.y, of->cone.y.x, 0};
    if (!params->planar) {
        return roll_in_shape(from, params->shape, hollow);
    }
    if (params->shape == SHAPE_DISC && v3_length(across) > 1e-3f) {
        const wfloat distance = roll_within(from, (range){hollow, 1});
        return w3_scale(w3_all(v3_unit(across)), w_with_sign_of(distance, roll(from) - 0.5f));
    }
    const bool is_round = params->shape == SHAPE_SPHERE || params->shape == SHAPE_DISC;
    const w3 place = roll_in_shape(from, is_round ? SHAPE_DISC : params->shape, hollow);
    return (w3){place.x, is_round ? place.z : place.y, w_zero()};
}

WIDE w3 roll_place(const layer *of, dice *from, wint batch) {
    const particle_params *params = of->params;
    if (params->lumps == 0) {
        return roll_in_layer_shape(of, from, params->hollow);
    }

    const wint lump = w_truncate(roll(from) * (float)params->lumps);
    dice lump_dice = {
        .key = w_scramble(w_random_bits(of->keys[FOR_LUMPS], batch) + lump * RANDOM_GOLDEN)};
    const w3 centre = roll_in_layer_shape(of, &lump_dice, params->hollow);
    const wfloat size = params->lump_size * roll_within(&lump_dice, (range){0.65f, 1.35f});
    return w3_add_scaled(centre, roll_in_layer_shape(of, from, 0), size);
}

WIDE w3 roll_heading(const layer *of, dice *from) {
    if (!of->params->planar) {
        return w3_direction_to_world(&of->cone, roll_direction(from, of->cap_depth));
    }

    const w3 turned = w3_around_y((2.0f * roll(from) - 1.0f) * of->params->spread / 360.0f);
    const v3 axis = v3_unit((v3){of->cone.y.x, of->cone.y.y, 0});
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
WIDE w3 fanned(const particle_params *params, w3 launch, wfloat side) {
    if (params->fan <= 0) {
        return launch;
    }
    const w3 turn = w3_around_y(side * params->fan / 360.0f);
    if (params->planar) {
        return (w3){launch.x * turn.x + launch.y * turn.z, launch.y * turn.x - launch.x * turn.z,
                    launch.z};
    }
    return (w3){launch.x * turn.x + launch.z * turn.z, launch.y,
                launch.z * turn.x - launch.x * turn.z};
}

// A birth on a mesh has a source of its own, which stands on that.
WIDE w3 offset_of(const particle_params *params, w3 place) {
    if (params->shape == SHAPE_MESH) {
        return w3_all(v3_all(0));
    }
    const bool has_extent = params->shape == SHAPE_BOX || params->shape == SHAPE_LINE;
    const v3 half = has_extent ? v3_scale(params->extent, 0.5f) : v3_all(params->radius);
    return w3_add(w3_all(params->position),
                  (w3){place.x * half.x, place.y * half.y, place.z * half.z});
}

// What `radial_speed` goes along.
WIDE w3 outward_of(const particle_params *params, w3 place) {
    return params->shape == SHAPE_MESH   ? w3_all((v3){0, 1, 0})
           : params->shape == SHAPE_LINE ? w3_scale(w3_all(v3_unit(params->extent)), place.x)
                                         : place;
}

// A birth_source in each lane.
typedef struct wide_source {
    w3 x, y, z, origin, travel, velocity, spin;
    wfloat scale, wait;
} wide_source;

enum {
    SOURCE_FLOATS = sizeof(birth_source) / sizeof(float)
};

_Static_assert(sizeof(wide_source) == SOURCE_FLOATS * sizeof(wfloat), "the two have one layout");

WIDE wide_source load_sources(const birth_queue *queue, int first) {
    const float *all = (const float *)queue->sources;
    const uint32_t *which = queue->source + first;
    wfloat parts[SOURCE_FLOATS];
    for (int i = 0; i < SOURCE_FLOATS; i++) {
        parts[i] = which[0] == which[LANES - 1]
                       ? w_all(all[which[0] * SOURCE_FLOATS + (uint32_t)i])
                       : w_gather(all + i, wi_load(which) * (uint32_t)SOURCE_FLOATS);
    }
    wide_source loaded;
    memcpy(&loaded, parts, sizeof loaded);
    return loaded;
}

WIDE w3 to_world_axes(const wide_source *source, w3 local) {
    const w3 sum = w3_add_scaled(w3_scale(source->x, local.x), source->y, local.y);
    return w3_scale(w3_add_scaled(sum, source->z, local.z), source->scale);
}

// The words of a vector of particles, in the order of the pool's columns, and then their ids.
enum {
    ID = LIFE + 1,
    LAUNCH_WORDS
};

// The last birth has been repeated to fill the vector.
WIDE void store_launched(const pool *particles, const uint32_t *index, bool is_one_run,
                         const wfloat words[]) {
    for (int word = 0; word < LAUNCH_WORDS; word++) {
        char *to = word == ID ? (char *)particles->id : (char *)particles->column[word];
        if (is_one_run) {
            memcpy(to + sizeof(float) * index[0], &words[word], sizeof(wfloat));
            continue;
        }
        for (int lane = 0; lane < LANES; lane++) {
            memcpy(to + sizeof(float) * index[lane],
                   (const char *)&words[word] + sizeof(float) * (size_t)lane, sizeof(float));
        }
    }
}

static void fill_last_vector(birth_queue *queue) {
    for (int i = queue->count; i % LANES != 0; i++) {
        queue->source[i] = queue->source[i - 1];
        queue->index[i] = queue->index[i - 1];
        queue->id[i] = queue->id[i - 1];
        queue->batch[i] = queue->batch[i - 1];
        queue->moment[i] = queue->moment[i - 1];
        queue->fan_side[i] = queue->fan_side[i - 1];
    }
}

void KERNEL(launch_particles)(birth_queue *queue) {
    const layer *of = queue->target;
    const particle_params *params = of->params;
    fill_last_vector(queue);

    for (int i = 0; i < queue->count; i += LANES) {
        const wint id = wi_load(queue->id + i);
        dice from = {.key = w_random_bits(of->keys[FOR_BIRTH], id)};

        const w3 place = roll_place(of, &from, wi_load(queue->batch + i));
        const w3 turned = params->shape == SHAPE_DISC && !params->planar
                              ? w3_direction_to_world(&of->cone, place)
                              : place;
        const wfloat speed = roll_speed(params, &from);
        w3 launch =
            fanned(params, w3_scale(roll_heading(of, &from), speed), w_load(queue->fan_side + i));
        launch = w3_add_scaled(launch, outward_of(params, turned),
                               roll_within(&from, params->radial_speed));

        const wide_source source = load_sources(queue, i);
        const wfloat moment = w_load(queue->moment + i);
        const w3 arm = to_world_axes(&source, offset_of(params, turned));
        const w3 position = w3_add(source.origin, w3_add_scaled(arm, source.travel, moment));
        const w3 velocity = w3_add_scaled(to_world_axes(&source, launch),
                                          w3_add(source.velocity, w3_cross(source.spin, arm)),
                                          w_all(params->inherit_velocity));

        const wfloat age = 0.0f - moment * source.wait;
        const wfloat bonus = params->life_bonus * w_max(params->speed.high - speed, w_zero());
        const wfloat life = roll_within(&from, params->life) + bonus;
        const wfloat words[LAUNCH_WORDS] = {position.x, position.y, position.z, velocity.x,
                                            velocity.y, velocity.z, position.x, position.y,
                                            position.z, age,        life,       w_from_bits(id)};
        const bool is_one_run =
            queue->source[i] == queue->source[i + LANES - 1] && i + LANES <= queue->count;
        store_launched(of->particles, queue->index + i, is_one_run, words);
        w3_store((float *[]){queue->place[0], queue->place[1], queue->place[2]}, i, place);
        queue->rolls = from.thrown;
    }
}
