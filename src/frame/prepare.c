// From the world's state to a frame that a host can draw.
#include "frame/batches.h"
#include "frame/frame.h"

enum {
    MAX_MATERIALS = 65536,
    MAX_RIBS = EXACT_IN_FLOAT,
    SMALL_EFFECTS_PER_TASK = 32,
    MOST_GROUP_ARRAYS = 32,

    // Any more would leave the cache before the host reads them, and push the particles out first.
    MOST_CACHED_SPRITES = (8 << 20) / sizeof(soot_sprite)
};

static bool has_grids(const frame_effect *which) {
    return which->light_budget > 0 || which->heat_budget > 0;
}

static void light_without_grids(void *context, int task) {
    const frame_plan *plan = context;
    for (int i = task * SMALL_EFFECTS_PER_TASK;
         i < mini((task + 1) * SMALL_EFFECTS_PER_TASK, plan->effect_count); i++) {
        if (!has_grids(&plan->effects[i])) {
            frame_find_light(plan, i);
            frame_adjust_sprites(plan, i);
        }
    }
}

typedef struct grid_job {
    const frame_plan *plan;
    int effects[SMALL_EFFECTS_PER_TASK], count;
} grid_job;

static void build_grid(void *context, int task) {
    const grid_job *job = context;
    if (task % 2 == 0) {
        frame_find_light(job->plan, job->effects[task / 2]);
        frame_build_light_grid(job->plan, job->effects[task / 2]);
    } else {
        frame_build_heat_grid(job->plan, job->effects[task / 2]);
    }
}

static void adjust_to_grids(void *context, int task) {
    const grid_job *job = context;
    frame_adjust_sprites(job->plan, job->effects[task]);
}

static void light_effects(frame_plan *plan) {
    const scheduler *tasks = &plan->world->step.frame_tasks;
    memset(plan->volumes, 0, sizeof(soot_volume) * (size_t)plan->effect_count);
    tasks_run(tasks, light_without_grids, plan,
              (plan->effect_count + SMALL_EFFECTS_PER_TASK - 1) / SMALL_EFFECTS_PER_TASK);

    grid_job job = {.plan = plan};
    for (int i = 0; i < plan->effect_count; i++) {
        job.effects[job.count] = i;
        job.count += has_grids(&plan->effects[i]);
        if (job.count == COUNT_OF(job.effects) || i + 1 == plan->effect_count) {
            tasks_run(tasks, build_grid, &job, 2 * job.count);
            tasks_run(tasks, adjust_to_grids, &job, job.count);
            job.count = 0;
        }
    }
}

static size_t drop_dark_lights(const frame_plan *plan) {
    size_t count = 0;
    for (int i = 0; i < plan->effect_count; i++) {
        if (!v3_is_zero(plan->lights[i].intensity)) {
            plan->lights[count++] = plan->lights[i];
        }
    }
    return count;
}

static size_t split_into_batches(const frame_plan *plan, const soot_frame *frame) {
    size_t count = 0;
    if (plan->has_volumes || plan->rib_count > 0) {
        count = batches_add(plan->batches, 0, frame, 0, frame->detail_count);
    } else if (frame->detail_count > 0) {
        plan->batches[count++] = (soot_batch){0, frame->detail_count, SOOT_UNLIT, false, -1};
    }
    if (frame->sprite_count > frame->detail_count) {
        plan->batches[count++] = (soot_batch){
            frame->detail_count, frame->sprite_count - frame->detail_count, SOOT_UNLIT, false, -1};
    }
    return count;
}

// Returns how many sorted sprites with details there are.
static size_t make_sprites(frame_plan *plan) {
    frame_pack(plan);
    for (int i = 0; plan->most_ribs > 0 && i < plan->layer_count; i++) {
        const frame_layer *each = &plan->layers[i];
        if (each->source->form != SOOT_BILLBOARD && each->count > 0 &&
            each->owner->emitters[each->source->index].group != UNDRAWN) {
            frame_form_layer(plan, each);
        }
    }
    light_effects(plan);
    frame_sort_plain(plan);

    plan->order.materials = plan->materials;
    plan->order.view = &plan->view;
    const size_t count =
        order_sprites(&plan->order, &plan->world->step, plan->sprites[UNSORTED_DETAILED],
                      plan->details[UNSORTED_DETAILED]);
    return plan->has_volumes ? frame_cull(plan, count) : count;
}

static bool read_view(soot_view *given, const soot_view *view) {
    if (!sized_read(given, sizeof *given, view) ||
        !v3_is_finite(v3_add(v3_add(given->eye, given->forward), v3_add(given->up, given->sun)))) {
        return false;
    }
    given->sun = v3_unit(given->sun);
    given->economy = clampf(given->economy, 0, 1);
    return true;
}

size_t soot_frame_bytes(const soot_world *world, const soot_view *view) {
    frame_plan plan;
    arena measure = {0};
    soot_view given;
    if (world) {
        const bool has_view = read_view(&given, view);
        frame_lay_out(&plan, world, has_view ? &given : NULL, &measure);

        // With no view, each sprite counts in its dearest group. A view may part them among more
        // groups, and each has a sort's tables and its arrays' padding.
        if (!has_view) {
            depth_sort_take_memory(&plan.plain_sort, &measure, 1);
            measure.used += (size_t)MOST_GROUP_ARRAYS * CACHE_LINE;
        }
    }
    return measure.used + 2 * (size_t)CACHE_LINE;
}

soot_result soot_prepare(const soot_world *world, const soot_view *view, void *buffer, size_t bytes,
                         soot_frame *frame) {
    soot_view given;
    if (!world || !buffer || bytes <= CACHE_LINE || !read_view(&given, view)) {
        return SOOT_BAD_ARGUMENT;
    }
    USE_DRAWING_FLOAT_MODE;
    frame_plan plan;
    arena room = arena_within(buffer, bytes);
    frame_lay_out(&plan, world, &given, &room);
    if (room.used > room.limit) {
        return SOOT_BAD_ARGUMENT;
    }
    const size_t plain = plan.counts[SORTED_PLAIN] + plan.counts[UNSORTED_PLAIN];
    if (plan.material_count > MAX_MATERIALS || plan.order.most > INT32_MAX || plain > INT32_MAX ||
        plan.most_ribs > MAX_RIBS) {
        return SOOT_OVER_LIMIT;
    }
    plan.past_cache = plain > MOST_CACHED_SPRITES;
    plan.moment = world_shown_moment(world);
    plan.right = v3_cross(given.forward, given.up);

    const size_t sorted = make_sprites(&plan), detailed = sorted + plan.counts[UNSORTED_DETAILED];
    for (int i = 0; i < plan.hair_count; i++) {
        plan.hair_batches[i] = frame_build_hair(&plan, &plan.hairs[i]);
    }
    for (int i = 0; i < plan.gas_count; i++) {
        plan.gas_volumes[i] = frame_describe_gas(&plan, &plan.gases[i]);
    }

    soot_frame made = {
        .sprites = plan.sprites[UNSORTED_DETAILED] - sorted,
        .details =
            detailed > 0 || given.wants_details ? plan.details[UNSORTED_DETAILED] - sorted : NULL,
        .sprite_count = detailed + plain,
        .detail_count = detailed,
        .sorted = plan.order.count + plan.counts[SORTED_PLAIN] > 0,
        .batches = plan.batches,
        .materials = plan.materials,
        .material_count = (size_t)plan.material_count,
        .volumes = plan.volumes,
        .volume_count = (size_t)plan.effect_count,
        .lights = plan.lights,
        .light_count = drop_dark_lights(&plan),
        .hair = plan.hair_batches,
        .hair_count = (size_t)plan.hair_count,
        .gases = plan.gas_volumes,
        .gas_count = (size_t)plan.gas_count,
        .ribs = plan.ribs,
        .rib_count = plan.rib_count,
    };
    made.batch_count = split_into_batches(&plan, &made);
    return sized_write(frame, &made, sizeof made) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}
