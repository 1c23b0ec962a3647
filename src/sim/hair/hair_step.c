// One step of a layer of hair: the strands are solved side by side, and then rub on each other.
#include "sim/collide/collider.h"
#include "sim/kernels.h"

enum {
    STRANDS_PER_TASK = 2 * MAX_LANES,
    COHESION_CELLS_PER_LENGTH = 16
};

bounds hair_reach(const hair *from) {
    const groom *all = from->strands;
    const bounds roots = bounds_union(transform_bounds(&from->motion->from, all->roots),
                                      transform_bounds(&from->motion->to, all->roots));
    return bounds_grown(roots, 1.1f * all->longest);
}

static bool is_within_reach(const collider *solid, bounds reach) {
    if (solid->shape != SOOT_PLANE || solid->motion.moved) {
        return bounds_overlap(reach, solid->swept);
    }
    const v3 up = solid->motion.to.y;
    const v3 lowest = {up.x > 0 ? reach.low.x : reach.high.x, up.y > 0 ? reach.low.y : reach.high.y,
                       up.z > 0 ? reach.low.z : reach.high.z};
    return transform_to_local(&solid->motion.to, lowest).y < 0;
}

hair_obstacles hair_find_obstacles(const hair *from, const collider_set *colliders) {
    const bounds reach = hair_reach(from);
    hair_obstacles near = {0};
    for (int slot = 0; from->params->collide && slot < colliders->count; slot++) {
        const collider *solid = colliders->slots[slot];
        if (!solid || !is_within_reach(solid, reach)) {
            continue;
        }
        if ((solid->shape == SOOT_SPHERE || solid->shape == SOOT_CAPSULE) &&
            near.skin_count < MAX_SKIN_CAPSULES) {
            near.skin_slots[near.skin_count++] = slot;
        } else {
            near.first_slot = near.end_slot == 0 ? slot : near.first_slot;
            near.end_slot = slot + 1;
        }
    }
    return near;
}

void hair_place_skin(const hair_obstacles *near, const collider_set *colliders, float moment,
                     soot_capsule skin[MAX_SKIN_CAPSULES]) {
    for (int i = 0; i < near->skin_count; i++) {
        const collider *solid = colliders->slots[near->skin_slots[i]];
        const transform frame = transform_from_pose(body_pose_at(&solid->motion, moment));
        skin[i] =
            (soot_capsule){.from = v3_add_scaled(frame.origin, frame.y, -solid->half_extent.y),
                           .radius = solid->radius,
                           .to = v3_add_scaled(frame.origin, frame.y, solid->half_extent.y)};
    }
}

static void move_strands(void *context, int task) {
    const hair_job *job = context;
    const int begin = task * STRANDS_PER_TASK;
    job->step->kernels->move_hair(job, begin,
                                  mini(begin + STRANDS_PER_TASK, job->target->strands->strands));
}

static uint16_t cell_at(v3 cells) {
    uint32_t index = 0;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t whole = (uint32_t)clampf(v3_axis(cells, axis) + 1024, 0, 2048);
        index = index * COHESION_SIDE + whole % COHESION_SIDE;
    }
    return (uint16_t)index;
}

// The points in a cell draw toward their mean velocity. The grid is moved at random in each step,
// so that no cell's edge shows. This scatters on one thread, so the sums round the same everywhere.
static void cohere(const hair *target, const step_context *step) {
    const groom *all = target->strands;
    const float share = 1 - (float)exponential(-target->params->cohesion * step->length);
    const float per_metre = COHESION_CELLS_PER_LENGTH / (all->longest + 1e-9f);
    const uint32_t key = random_bits(target->key, (uint32_t)step->number);
    const v3 jitter = {random_unit(key, 0), random_unit(key, 1), random_unit(key, 2)};
    const v3 origin = groom_vector(all->position, 0);
    const int end = all->points * all->stride;

    for (int row = all->stride; row < end; row += all->stride) {
        for (int i = row; i < row + all->strands; i++) {
            all->cell_of[i] = cell_at(
                v3_add_scaled(jitter, v3_sub(groom_vector(all->position, i), origin), per_metre));
            all->cells[all->cell_of[i]] = (cohesion_cell){0};
        }
    }
    for (int row = all->stride; row < end; row += all->stride) {
        for (int i = row; i < row + all->strands; i++) {
            cohesion_cell *cell = &all->cells[all->cell_of[i]];
            *cell = (cohesion_cell){v3_add(cell->velocity_sum, groom_vector(all->velocity, i)),
                                    cell->count + 1};
        }
    }
    for (int row = all->stride; row < end; row += all->stride) {
        for (int i = row; i < row + all->strands; i++) {
            const cohesion_cell *cell = &all->cells[all->cell_of[i]];
            const v3 mean = v3_scale(cell->velocity_sum, 1 / cell->count);
            groom_set_vector(all->velocity, i,
                             v3_lerp(groom_vector(all->velocity, i), mean, share));
        }
    }
}

void hair_step(hair *target, const effect_forces *forces, const step_context *step) {
    const groom *all = target->strands;
    if (all->strands == 0) {
        return;
    }
    field_list fields;
    fields_gather(&fields, forces, target->source->name, step);
    hair_job job = {
        .target = target,
        .step = step,
        .fields = &fields,
        .origin = target->motion->pose.position,
        .substeps = maxi((int)ceilf(step->length * (float)target->params->substep_rate - 0.01f), 1),
        .eddies_per_metre = 2.5f / (all->longest + 1e-9f),
    };
    job.near = hair_find_obstacles(target, &step->colliders);
    hair_place_skin(&job.near, &step->colliders, 0, job.skin[0]);
    hair_place_skin(&job.near, &step->colliders, 1, job.skin[1]);

    // Slower than the wind, as eddies shed from the head linger; and never quite still.
    const v3 drift = v3_add_scaled((v3){0, 0.2f, 0}, step->wind, -0.3f * job.eddies_per_metre);
    const v3 shift = v3_add_scaled(target->eddy_shift, drift, step->length);
    target->eddy_shift = (v3){fmodf(shift.x, TURBULENCE_PERIOD), fmodf(shift.y, TURBULENCE_PERIOD),
                              fmodf(shift.z, TURBULENCE_PERIOD)};

    tasks_run(&step->tasks, move_strands, &job,
              (all->strands + STRANDS_PER_TASK - 1) / STRANDS_PER_TASK);
    if (target->params->cohesion > 0) {
        cohere(target, step);
    }
}
