#include "sim/particles/birth.h"

#include "base/noise.h"
#include "sim/kernels.h"

#include <assert.h>

static void set_if_used(pool *particles, attribute name, int index, float value) {
    if (particles->column[name]) {
        particles->column[name][index] = value;
    }
}

static void ignite(layer *target, int index, v3 place, uint32_t rolls, uint32_t batch,
                   float ambient) {
    const particle_params *params = target->params;
    pool *particles = target->particles;

    const uint32_t own_key = random_bits(target->keys[FOR_BIRTH], particles->id[index]);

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
    const float burn_time = range_at(params->burn_time, random_unit(own_key, rolls)) * longer;
    const float drawn = range_at(params->temperature, random_unit(own_key, rolls + 1)) * warmth;
    const float temperature = params->temperature.low == UNSET ? ambient : drawn;

    // The rare very long burns are reined in, smoothly, to eight times the stated time.
    const float longest = 8 * params->burn_time.high + 1e-9f;
    set_if_used(particles, BURN_TIME, index,
                longer > 1 ? burn_time / (1 + burn_time * (1 - 1 / longer) / longest) : burn_time);
    set_if_used(particles, BURN_WARMTH, index, warmth);
    set_if_used(particles, TEMPERATURE, index, temperature);
    set_if_used(particles, PREVIOUS_TEMPERATURE, index, temperature);
}

void birth_flush(birth_queue *queue) {
    pool *particles = queue->target->particles;
    if (queue->count > 0) {
        queue->step->kernels->launch_particles(queue);
    }
    for (int i = 0; particles->attributes != BASIC_ATTRIBUTES && i < queue->count; i++) {
        const int index = (int)queue->index[i];
        set_if_used(particles, PREVIOUS_AGE, index, particles->column[AGE][index]);
        set_if_used(particles, EXPOSURE, index, 1);
        set_if_used(particles, TRAVELLED, index, 0);
        set_if_used(particles, PREVIOUS_TRAVELLED, index, 0);
        set_if_used(particles, CONTACT_COUNT, index, 0);
        if (particles->column[TEMPERATURE]) {
            const v3 place = {queue->place[0][i], queue->place[1][i], queue->place[2][i]};
            ignite(queue->target, index, place, queue->rolls, queue->batch[i],
                   queue->step->temperature);
        }
    }
    queue->count = queue->source_count = 0;
}

// A run with its places in the pool.
typedef struct placed_run {
    const emission *by;
    const birth_run *run;
    int first, count;
    uint32_t first_id;
} placed_run;

static float moment_of(const birth_run *run, int number) {
    return clampf(run->first_moment + run->spacing * (float)number, 0, 1);
}

static void follow_arc(birth_source *source, const body *turning, float moment, float time_scale) {
    source->frame = transform_from_unit_pose(body_pose_at(turning, moment));
    source->travel = v3_all(0);
    source->velocity = v3_scale(body_rates_at(turning, &source->frame).velocity, 1 / time_scale);
}

// Moves the source to a point of the layer's mesh, with its y along the normal.
static void stand_on_surface(birth_source *source, const layer *of, uint32_t id) {
    const particle_params *params = of->params;
    const surface_point point =
        surface_draw_point(of->skin, random_bits(of->keys[FOR_SURFACE], id));
    const transform whole = source->frame, own = transform_around(point.normal);
    const v3 arm = transform_direction(
        &whole,
        v3_scale(v3_add_scaled(params->position, point.position, params->radius), source->scale));
    source->frame =
        (transform){transform_direction(&whole, own.x), transform_direction(&whole, own.y),
                    transform_direction(&whole, own.z), v3_add(whole.origin, arm)};
    source->velocity =
        v3_add_scaled(v3_add(source->velocity, v3_cross(source->spin, arm)),
                      transform_direction(&whole, point.velocity), params->radius * source->scale);
}

// Those attributes that are not the launch's.
static void pass_on(pool *particles, int index, const birth_source *source, const birth_run *run,
                    int number) {
    set_if_used(particles, RIBBON, index, (float)(run->ribbon % EXACT_IN_FLOAT));
    set_if_used(particles, RIBBON_PLACE, index,
                (float)((run->ribbon_place + (uint32_t)number) % EXACT_IN_FLOAT));
    set_if_used(particles, SHADE, index, run->inherited.shade);
    set_if_used(particles, SIZE_FACTOR, index, run->inherited.size);
    set_if_used(particles, STUCK_TO, index, run->inherited.stuck_to);
    if (particles->column[FRAME_X]) {
        pool_set_vector(particles, FRAME_X, index, source->frame.x);
        pool_set_vector(particles, FRAME_Y, index, source->frame.y);
    }
}

static void queue_births(birth_queue *queue, const placed_run *placed, int begin, int end) {
    const birth_run *run = placed->run;
    pool *particles = queue->target->particles;
    const bool fans = run->spacing == 0 && run->count > 1;
    const bool is_on_mesh = queue->target->params->shape == SHAPE_MESH;
    const bool each_has_its_frame = (run->turning && !fans) || is_on_mesh;
    for (int number = begin; number < end;) {
        const int count = each_has_its_frame ? 1 : mini(end - number, QUEUED_BIRTHS - queue->count);
        birth_source *source = &queue->sources[queue->source_count];
        *source = run->source;
        if (run->turning) {
            follow_arc(source, run->turning, moment_of(run, number), placed->by->time_scale);
        }
        if (is_on_mesh) {
            stand_on_surface(source, queue->target, placed->first_id + (uint32_t)number);
        }
        for (int i = number; particles->attributes != BASIC_ATTRIBUTES && i < number + count; i++) {
            pass_on(particles, placed->first + i, source, run, i);
        }
        for (int i = queue->count, last = i + count; i < last; i++, number++) {
            queue->source[i] = (uint32_t)queue->source_count;
            queue->index[i] = (uint32_t)(placed->first + number);
            queue->id[i] = placed->first_id + (uint32_t)number;
            queue->batch[i] = run->batch;
            queue->moment[i] = moment_of(run, number);
            queue->fan_side[i] = fans ? 2.0f * (float)number / (float)(run->count - 1) - 1 : 0;
        }
        queue->source_count++;
        queue->count += count;
        if (queue->count == QUEUED_BIRTHS) {
            birth_flush(queue);
        }
    }
}

static void bear_part(void *context, int part) {
    const placed_run *placed = context;
    birth_queue queue;
    birth_queue_begin(&queue, placed->by->target, placed->by->step);
    queue_births(&queue, placed, part * (LARGE_RUN / 2),
                 mini((part + 1) * (LARGE_RUN / 2), placed->count));
    birth_flush(&queue);
}

void birth_particles(emission *by, const birth_run *run) {
    if (by->target->params->shape == SHAPE_MESH && by->target->skin->mesh.triangle_count == 0) {
        return;
    }
    emitter *own = by->own;
    pool_span *part = &own->particles;
    const int limit = by->target->params->max == UNSET ? MAX_PARTICLES : by->target->params->max;
    const double room = limit > by->needed ? limit - by->needed : 0;
    const int wanted = (int)(run->count < room ? run->count : room);
    by->needed += wanted;
    by->is_postponed =
        by->is_postponed || (by->is_trial && (by->needed > part->capacity || wanted >= LARGE_RUN));
    if (by->is_postponed) {
        return;
    }

    placed_run placed = {by, run, span_end(*part), mini(wanted, part->capacity - part->count),
                         by->offset + (uint32_t)(own->born + own->dropped)};
    assert(placed.count >= 0);
    pool_set_count(by->target->particles, part, part->count + placed.count);
    own->born += (uint64_t)placed.count;
    own->dropped += (uint64_t)(int64_t)(run->count - placed.count);
    if (placed.count >= LARGE_RUN) {
        tasks_run(&by->step->tasks, bear_part, &placed, (placed.count - 1) / (LARGE_RUN / 2) + 1);
    } else {
        queue_births(by->queue, &placed, 0, placed.count);
    }
}
