// Advances a gas by kick, drift and kick, in substeps that the Courant condition allows.
#include "sim/collide/collider.h"
#include "sim/gas/gas.h"
#include "sim/kernels.h"

#define ABSORPTION 7.0f // The damping at the box's side, in crossings of the band by sound.

// A collider that goes further in a step, and faster, would cost substeps without bound.
#define JUMP_SPACINGS 5.0f
#define JUMP_MACH 3.0f

// Only gas that is caught between closing walls gets this much faster than sound and pushes.
#define CRUSHING_SPEEDS 4.0f

enum {
    GROUPS_PER_TASK = 32
};

static int chunk_count(const gas *from) {
    return (from->count + GAS_CHUNK - 1) / GAS_CHUNK;
}

static int chunk_end(const gas *from, int task) {
    return mini((task + 1) * GAS_CHUNK, from->count);
}

static void confine_along(int boundary, float low, float high, float *place, float *speed) {
    if (boundary == BOUNDARY_OPEN || (*place >= low && *place <= high)) {
        return;
    }
    if (boundary == BOUNDARY_PERIODIC) {
        *place += *place < low ? high - low : low - high;
    } else {
        *speed = *place < low ? fabsf(*speed) : -fabsf(*speed);
        *place = 2 * (*place < low ? low : high) - *place;
    }
    *place = clampf(*place, low, high);
}

static void confine(gas_particle *particle, int boundary, const bounds *box) {
    confine_along(boundary, box->low.x, box->high.x, &particle->position.x, &particle->velocity.x);
    confine_along(boundary, box->low.y, box->high.y, &particle->position.y, &particle->velocity.y);
    confine_along(boundary, box->low.z, box->high.z, &particle->position.z, &particle->velocity.z);
}

// Motion and excess pressure fade at one rate. The band then resists a wave just as the gas does,
// and reflects little of it.
static void absorb(const gas *from, gas_particle *particle, float length) {
    const v3 above = v3_sub(particle->position, from->box.low);
    const v3 below = v3_sub(from->box.high, particle->position);
    const float distance = minf(minf(minf(above.x, below.x), minf(above.z, below.z)), below.y);
    if (distance >= from->shared.absorb) {
        return;
    }

    const gas_params *params = from->layers[particle->layer].params;
    const float depth = minf(1 - distance / from->shared.absorb, 1);
    const float crossed = minf(particle->sound_speed * length / from->shared.absorb, 1);
    const float kept = 1 / (1 + ABSORPTION * depth * crossed);
    const float calm_heat = params->pressure / ((params->gamma - 1) * particle->density);
    particle->velocity = v3_scale(particle->velocity, kept);
    particle->heat = lerp(calm_heat, particle->heat, kept);
}

// The furthest that the collider's surface can move in this step, within the gas's box.
static float travel_within(const gas *from, const collider *solid) {
    const bounds box = {v3_add(from->origin, from->box.low), v3_add(from->origin, from->box.high)};
    if (!solid->motion.moved ||
        (from->shared.boundary != BOUNDARY_OPEN && !bounds_overlap(box, solid->swept))) {
        return 0;
    }
    const v3 size = v3_min(v3_sub(box.high, box.low), v3_sub(solid->swept.high, solid->swept.low));
    const body *motion = &solid->motion;
    return v3_length(v3_sub(motion->to.origin, motion->from.origin)) +
           v3_length(motion->turn) * v3_length(size) / 2;
}

static float speed_of(const gas *from, float travel, const step_context *step) {
    return travel / maxf(step->length * from->shared.time_scale, 1e-20f);
}

bool gas_sees_jump(const gas *from, const collider *solid, const step_context *step) {
    const float travel = travel_within(from, solid);
    return from->shared.time_scale == 0 ||
           (travel > JUMP_SPACINGS * from->finest_spacing &&
            speed_of(from, travel, step) > JUMP_MACH * from->fastest_sound);
}

static void watch_colliders(gas *target, const step_context *step) {
    for (int slot = 0; slot < step->colliders.count; slot++) {
        const collider *solid = step->colliders.slots[slot];
        if (!solid) {
            continue;
        }
        const float travel = travel_within(target, solid);
        if (travel > 0 && gas_sees_jump(target, solid, step)) {
            target->walls_changed = true;
        } else if (travel > 0) {
            target->fastest_push = maxf(speed_of(target, travel, step), target->fastest_push);
        }
    }
}

// What a collider presses out through a wall of the box, or heats without end, is crushed.
static void crush(const gas *from, gas_particle *particle, float fall_speed) {
    const v3 within = v3_min(v3_max(particle->position, from->box.low), from->box.high);
    const bool is_outside =
        from->shared.boundary == BOUNDARY_WALL && !v3_is_zero(v3_sub(within, particle->position));
    const float limit = CRUSHING_SPEEDS * (from->fastest_sound + from->fastest_push + fall_speed);
    if (is_outside || !(maxf(particle->sound_speed, v3_length(particle->velocity)) < limit)) {
        particle->wall = GAS_CRUSHED;
        particle->velocity = particle->acceleration = particle->next_facing = v3_all(0);
        particle->heating = 0;
    }
}

static void kick_and_drift(void *context, int task) {
    const gas_substep *substep = context;
    gas *target = substep->target;
    const float length = substep->length;
    const int begin = task * GAS_CHUNK, end = chunk_end(target, task);
    const int boundary = target->shared.boundary;

    for (int i = begin; i < end; i++) {
        gas_particle *each = &target->particles[i];
        target->cells.position[0][i] = each->position.x;
        target->cells.position[1][i] = each->position.y;
        target->cells.position[2][i] = each->position.z;
        if (each->wall) {
            each->velocity = v3_all(0);
            continue;
        }

        each->velocity = v3_add_scaled(each->velocity, each->acceleration, length / 2);
        each->heat += each->heating * (length / 2);
        if (target->shared.absorb > 0) {
            absorb(target, each, length);
        }
        each->position = v3_add_scaled(each->position, each->velocity, length);
        if (boundary == BOUNDARY_WALL) {
            confine(each, boundary, &target->box);
        }
    }

    if (substep->step->colliders.count > 0) {
        substep->step->kernels->gas_collide(substep, begin, end);
    }
    const float fall_speed = sqrtf(2 * v3_length(substep->step->gravity) *
                                   v3_length(v3_sub(target->box.high, target->box.low)));
    for (int i = begin; i < end; i++) {
        if (!target->particles[i].wall && target->fastest_push > 0) {
            crush(target, &target->particles[i], fall_speed);
        }
        if (!target->particles[i].wall) {
            confine(&target->particles[i], boundary, &target->box);
        }
    }
}

static void measure_chunk(void *context, int task) {
    const gas *target = context;
    bounds box = bounds_empty();
    for (int i = task * GAS_CHUNK, end = chunk_end(target, task); i < end; i++) {
        box = bounds_including(box, target->particles[i].position);
    }
    target->task_bounds[task] = box;
}

static void find_cells(void *context, int task) {
    const gas *target = context;
    const gas_cells cells = target->cells;
    for (int i = task * GAS_CHUNK, end = chunk_end(target, task); i < end; i++) {
        cells.cell[i] = gas_cell_of(&cells, target->particles[i].position);
    }
}

static void copy_in_order(void *context, int task) {
    const gas_substep *substep = context;
    const gas *target = substep->target;
    const float half = substep->length / 2;
    for (int i = task * GAS_CHUNK, end = chunk_end(target, task); i < end; i++) {
        gas_particle *each = &target->spare[i];
        *each = target->particles[target->cells.order[i]];
        each->expected_velocity = v3_add_scaled(each->velocity, each->acceleration, half);
        each->expected_heat = maxf(each->heat + each->heating * half, 0);
        each->volume = each->mass / each->density;
        each->facing = each->next_facing;

        target->cells.position[0][i] = each->position.x;
        target->cells.position[1][i] = each->position.y;
        target->cells.position[2][i] = each->position.z;
    }
}

static void sort_particles(gas_substep *substep) {
    gas *target = substep->target;
    const scheduler *tasks = &substep->step->tasks;
    bounds box = target->box;
    if (target->shared.boundary == BOUNDARY_OPEN) {
        tasks_run(tasks, measure_chunk, target, chunk_count(target));
        box = bounds_empty();
        for (int i = 0; i < chunk_count(target); i++) {
            box = bounds_union(box, target->task_bounds[i]);
        }
        box = bounds_grown(box, target->finest_spacing / 2);
    }
    gas_cells_fit(&target->cells, box, target->finest_spacing, target->count);

    tasks_run(tasks, find_cells, target, chunk_count(target));
    gas_cells_sort(&target->cells, target->count);
    tasks_run(tasks, copy_in_order, substep, chunk_count(target));

    gas_particle *sorted = target->spare;
    target->spare = target->particles;
    target->particles = sorted;
}

static int groups_end(const gas *from, int task) {
    return mini((task + 1) * GROUPS_PER_TASK, from->cells.group_count);
}

static void find_densities(void *context, int task) {
    const gas_substep *substep = context;
    substep->step->kernels->gas_find_densities(substep->target, task * GROUPS_PER_TASK,
                                               groups_end(substep->target, task));
}

static void apply_forces(void *context, int task) {
    const gas_substep *substep = context;
    substep->target->task_substeps[task] = substep->step->kernels->gas_apply_forces(
        substep, task * GROUPS_PER_TASK, groups_end(substep->target, task));
}

void gas_evaluate(const gas_substep *substep) {
    gas_substep job = *substep;
    gas *target = job.target;
    sort_particles(&job);

    const int task_count = (target->cells.group_count + GROUPS_PER_TASK - 1) / GROUPS_PER_TASK;
    tasks_run(&job.step->tasks, find_densities, &job, task_count);
    gas_cells_spread_reach(&target->cells, target->shared.boundary == BOUNDARY_PERIODIC);
    tasks_run(&job.step->tasks, apply_forces, &job, task_count);

    target->safe_substep = INFINITY;
    for (int i = 0; i < task_count; i++) {
        target->safe_substep = minf(target->task_substeps[i], target->safe_substep);
    }
}

static void run_substeps(gas *target, const step_context *step) {
    const double span = (step->end_time - step->start_time) * target->shared.time_scale;

    // Only values far past what gas_fit() accepts could ask for less, and then the step still ends.
    const double shortest = span / (20.0 * MAX_GAS_SUBSTEPS);

    for (double left = span; left > 0;) {
        // What is left is shared out evenly, so that no sliver remains at the end.
        const double count = ceil(left / fmax(target->safe_substep, shortest));
        const double after = count > 1 ? left - left / count : 0;
        gas_substep substep = {target, step, (float)(left - after), (float)(1 - left / span),
                               (float)(1 - after / span)};
        tasks_run(&step->tasks, kick_and_drift, &substep, chunk_count(target));
        if (target->fastest_push > 0) {
            gas_count_walls(target);
        }
        gas_evaluate(&substep);
        target->substeps++;
        left = after;
    }
    target->time += span;
}

void gas_step(gas *target, const step_context *step) {
    if (!target->running) {
        return;
    }
    watch_colliders(target, step);
    if (target->walls_changed && target->time == 0) {
        gas_seed(target, step);
        watch_colliders(target, step);
        target->walls_changed = false;
    } else if (target->walls_changed) {
        gas_find_walls(target, step);
        gas_evaluate(&(gas_substep){.target = target, .step = step});
    }

    const double since = step->end_time + TIME_TOLERANCE - target->started_at;
    const float repeat = target->shared.repeat;
    const int64_t cycle = repeat == UNSET || target->stopped ? 0 : (int64_t)(since / repeat);
    if (cycle > target->cycle) {
        target->cycle = cycle;
        gas_seed(target, step);
    } else if (target->shared.time_scale > 0) {
        run_substeps(target, step);
        gas_record_shock(target);
    }

    if (target->keeps_field) {
        gas_field_build(&target->field, target, step);
    }
}
