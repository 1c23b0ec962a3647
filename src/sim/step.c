// The clock, and the order of one step.
#include "sim/kernels.h"
#include "sim/particles/birth.h"
#include "sim/particles/emit.h"
#include "sim/particles/shelter.h"
#include "sim/world.h"

// A sum of frame times is a little off. This share of a step is not worth another whole one.
#define CLOCK_TOLERANCE 1e-4

enum {
    CHUNKS_AT_ONCE = 512,
    CHUNKS_PER_FILLING = 16, // What one task fills the holes of.
    FILLING_SPAN = CHUNKS_PER_FILLING * CHUNK_PARTICLES,
    EFFECTS_PER_TASK = 8,
    MANY_EFFECTS = 64
};

typedef struct chunk {
    layer *owner;
    int first;
} chunk;

typedef struct step_job {
    soot_world *world;
    int depth;
    int most_moved_early; // See emit_effects().
    chunk chunks[CHUNKS_AT_ONCE];
    int chunk_count;
} step_job;

static void move_bodies(soot_world *world) {
    const step_context *step = &world->step;
    const double length = step->end_time - step->start_time;
    bounds changed = bounds_empty();
    for (int i = 0; i < step->colliders.count; i++) {
        collider *solid = step->colliders.slots[i];
        if (solid) {
            body_step(&solid->motion, length);
            collider_update_bounds(solid);
            changed = solid->motion.moved ? bounds_union(changed, solid->swept) : changed;
        }
    }
    for (int i = 0; i < world->effect_count; i++) {
        effect *each = world->effects[i];
        if (each) {
            body_step(&each->motion, length);
        }
        if (each && each->air) {
            air_disturb(each->air, changed);
            air_place(each->air, step, each->motion.pose.position,
                      body_velocity_at(&each->motion, v3_all(0), step->length));
        }
    }
}

static void emit_layer(layer *target, const step_context *step) {
    // A large layer's holes have been filled already.
    if (target->particles.count <= FILLING_SPAN) {
        pool_fill_holes(&target->particles, 0, CHUNKS_PER_FILLING);
    }
    pool_begin_step(&target->particles);

    // A particle that waits for the air to move is kept newborn, wherever it lies.
    target->first_newborn = target->params->wake_speed > 0 ? 0 : target->particles.count;
    target->unborn_count = 0;
    layer_drift_turbulence(target, step);
    (target->parent ? emit_from_parent : emit_on_schedule)(target, step);
}

static void move_span(layer *target, const step_context *step, int first) {
    const int end = mini(first + CHUNK_PARTICLES, target->particles.count);
    birth_finish(target, step, first, end);
    step->kernels->move_particles(target, step, first, end);
}

// Among many effects, a small layer is moved at once, while it is in the cache. Among few, that
// would leave threads idle.
static void emit_effects(void *context, int task) {
    const step_job *job = context;
    const soot_world *world = job->world;
    for (int slot = task * EFFECTS_PER_TASK;
         slot < mini((task + 1) * EFFECTS_PER_TASK, world->effect_count); slot++) {
        effect *target = world->effects[slot];
        for (int i = 0; target && i < target->layer_count; i++) {
            layer *each = &target->layers[i];
            if (each->depth != job->depth) {
                continue;
            }

            pool_prefetch_start(&each->particles);
            emit_layer(each, &world->step);
            if (each->particles.count > 0 && each->particles.count <= job->most_moved_early) {
                move_span(each, &world->step, 0);
            }
        }
    }
}

static void fill_chunks(void *context, int index) {
    const chunk *part = &((const step_job *)context)->chunks[index];
    const int first = part->first / CHUNK_PARTICLES;
    pool_fill_holes(&part->owner->particles, first, first + CHUNKS_PER_FILLING);
}

static void move_chunk(void *context, int index) {
    const step_job *job = context;
    move_span(job->chunks[index].owner, &job->world->step, job->chunks[index].first);
}

static void run_queued(step_job *job, soot_task *task) {
    tasks_run(&job->world->step.tasks, task, job, job->chunk_count);
    job->chunk_count = 0;
}

// Runs the task on the layers of this depth, a span of particles at a time. Layers with no more
// than `least` are left out. Returns the greatest depth that there is.
static int run_on_chunks(step_job *job, soot_task *task, int span, int least) {
    int deepest = 0;
    for (int slot = 0; slot < job->world->effect_count; slot++) {
        effect *target = job->world->effects[slot];
        for (int i = 0; target && i < target->layer_count; i++) {
            layer *each = &target->layers[i];
            const int count = each->depth == job->depth && each->particles.count > least
                                  ? each->particles.count
                                  : 0;
            for (int first = 0; first < count; first += span) {
                job->chunks[job->chunk_count++] = (chunk){each, first};
                if (job->chunk_count == CHUNKS_AT_ONCE) {
                    run_queued(job, task);
                }
            }
            deepest = maxi(deepest, each->depth);
        }
    }
    run_queued(job, task);
    return deepest;
}

// Parents go first, since their children are born along the paths that they take in this step.
static void step_layers(soot_world *world) {
    step_job job = {.world = world,
                    .most_moved_early = world->effect_count >= MANY_EFFECTS ? CHUNK_PARTICLES : 0};
    for (int deepest = 0; job.depth <= deepest; job.depth++) {
        run_on_chunks(&job, fill_chunks, FILLING_SPAN, FILLING_SPAN);
        tasks_run(&world->step.tasks, emit_effects, &job,
                  (world->effect_count + EFFECTS_PER_TASK - 1) / EFFECTS_PER_TASK);
        deepest = run_on_chunks(&job, move_chunk, CHUNK_PARTICLES, job.most_moved_early);
    }
}

// Scatters in the pool's order, on one thread, so that the sums round the same everywhere.
static void heat_air(const layer *from, air_grid *air, const step_context *step) {
    const particle_params *params = from->params;
    const pool *particles = &from->particles;
    const uint32_t key = random_bits(from->keys[FOR_HEAT], (uint32_t)step->number);
    for (int i = 0; i < particles->count; i++) {
        const float life = particles->column[LIFE][i];
        const float burn = particles->column[BURN_TIME] ? particles->column[BURN_TIME][i] : life;
        const float period = params->heat_time != UNSET ? params->heat_time : burn;
        const float age = particles->column[AGE][i];
        const float heated = minf(age, minf(period, life)) - maxf(age - step->length, 0);
        if (heated <= 0) {
            continue;
        }
        const uint32_t draw = 3 * particles->id[i];
        const v3 jitter = {random_unit(key, draw) - 0.5f, random_unit(key, draw + 1) - 0.5f,
                           random_unit(key, draw + 2) - 0.5f};
        const v3 point =
            v3_add_scaled(pool_vector(particles, POSITION, i), jitter, 1.6f * params->heat_radius);
        air_add_heat(air, point, params->heat * heated / period);
    }
}

// Two tasks an effect, which touch different memory: its heat, and its shelter.
static void exchange_heat(void *context, int index) {
    const soot_world *world = context;
    effect *target = world->effects[index / 2];
    if (target && index % 2 == 0 && target->shelter) {
        shelter_update(target);
    }
    for (int i = 0; target && index % 2 == 1 && target->air && i < target->layer_count; i++) {
        if (target->layers[i].params->heat > 0) {
            heat_air(&target->layers[i], target->air, &world->step);
        }
    }
}

static void step_air(soot_world *world) {
    bool any = false;
    for (int i = 0; i < world->effect_count; i++) {
        any = any || (world->effects[i] && (world->effects[i]->air || world->effects[i]->shelter));
    }
    tasks_run(&world->step.tasks, exchange_heat, world, any ? 2 * world->effect_count : 0);
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i] && world->effects[i]->air) {
            air_step(world->effects[i]->air, &world->step, world->effects[i]->key);
        }
    }
}

static void step_gases(soot_world *world) {
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            gas_step(&world->effects[i]->gas, &world->step);
        }
    }
}

static void step_hair(soot_world *world) {
    for (int slot = 0; slot < world->effect_count; slot++) {
        for (int i = 0; world->effects[slot] && i < world->effects[slot]->hair_count; i++) {
            hair_step(&world->effects[slot]->hairs[i], &world->step);
        }
    }
}

static double next_end_time(const soot_world *world) {
    return world->rate_changed_at + (double)(world->steps_at_rate + 1) / world->params->step_rate;
}

static void run_step(soot_world *world) {
    if (world->host.before_step) {
        world->host.before_step(world->host.host, next_end_time(world));
    }
    const uint64_t host_mode = float_mode_set();
    step_context *step = &world->step;
    step->start_time = step->end_time;
    step->end_time = next_end_time(world);
    step->length = 1 / world->params->step_rate;
    step->number++;
    world->steps_at_rate++;
    world_refresh_context(world, (step->start_time + step->end_time) / 2);

    move_bodies(world);
    step_gases(world);
    step_layers(world);
    step_air(world);
    step_hair(world);
    float_mode_restore(host_mode);
}

soot_result soot_step(soot_world *world) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    run_step(world);
    world->shown_time = world->step.end_time;
    return SOOT_OK;
}

soot_result soot_advance(soot_world *world, double seconds, int max_steps) {
    if (!world || !(seconds >= 0) || isinf(seconds)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const double wanted = world->shown_time + seconds;
    const double tolerance = CLOCK_TOLERANCE / world->params->step_rate;
    for (int64_t taken = 0; world->step.end_time + tolerance < wanted; taken++) {
        if (max_steps > 0 && taken == max_steps) {
            world->shown_time = world->step.end_time;
            return SOOT_OK;
        }
        run_step(world);
    }
    world->shown_time = wanted;
    return SOOT_OK;
}

soot_result soot_restart(soot_world *world) {
    USE_OUR_FLOAT_MODE;
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    step_context *step = &world->step;
    step->number = 0;
    step->start_time = 0;
    step->end_time = 0;
    step->length = 1 / world->params->step_rate;
    world->shown_time = 0;
    world->rate_changed_at = 0;
    world->steps_at_rate = 0;
    world_refresh_context(world, 0);
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            effect_restart(world->effects[i], step);
        }
    }
    return SOOT_OK;
}

float world_shown_moment(const soot_world *world) {
    const double early = (world->step.end_time - world->shown_time) / world->step.length;
    return early < CLOCK_TOLERANCE ? 1 : clampf(1 - (float)early, 0, 1);
}
