// From the world's state to a frame that a host can draw.
#include "sim/view/frame.h"

enum {
    MAX_MATERIALS = 65536,
    PREFETCH_AHEAD = 48
};

// In the opposite order to the step's, so that each starts on what the other left in the cache.
static void run_pack_job(void *context, int index) {
    const frame_plan *plan = context;
    plan->world->step.kernels->pack_sprites(&plan->jobs[plan->job_count - 1 - index]);
}

static void pack_layers(frame_plan *plan) {
    pack_job *job = plan->jobs;
    for (int i = 0; i < plan->layer_count; i++) {
        const frame_layer *each = &plan->layers[i];
        for (int begin = 0; begin < (int)each->count; begin += CHUNK_PARTICLES) {
            const size_t first = each->first + (size_t)begin;
            *job++ = (pack_job){
                .source = each->source,
                .begin = begin,
                .end = mini(begin + CHUNK_PARTICLES, (int)each->count),
                .moment = world_shown_moment(plan->world),
                .step_length = plan->world->step.length,
                .material = (uint16_t)i,
                .eye = plan->view.eye,
                .forward = plan->view.forward,
                .sprites = plan->staged + first,
                .details = plan->detailed ? plan->staged_details + first : NULL,
                .depths = plan->sorted ? plan->depths + first : NULL,
            };
        }
    }
    tasks_run(&plan->world->step.tasks, run_pack_job, plan, plan->job_count);
}

static void build_grids(void *context, int task) {
    const frame_plan *plan = context;
    if (task % 2 == 0) {
        frame_find_light(plan, task / 2);
        frame_build_light_grid(plan, task / 2);
    } else {
        frame_build_heat_grid(plan, task / 2);
    }
}

static void finish_effect(void *context, int index) {
    const frame_plan *plan = context;
    frame_adjust_sprites(plan, index);
    if (plan->sorted) {
        frame_assign_slabs(plan, index);
    }
}

// A search of the layers, since the sprite itself is unlikely to be in the cache.
static int layer_holding(const frame_plan *plan, uint32_t item) {
    int low = 0;
    for (int high = plan->layer_count; high - low > 1;) {
        const int middle = (low + high) / 2;
        *(plan->layers[middle].first <= item ? &low : &high) = middle;
    }
    return low;
}

// By layer, then by birth: neither changes from one frame to the next.
static uint64_t rank_of(void *context, uint32_t item) {
    const frame_plan *plan = context;
    const int material =
        item < plan->sprite_count ? layer_holding(plan, item) : plan->staged[item].material;
    const frame_layer *owner = &plan->layers[material];
    const uint32_t id = item < plan->sprite_count ? owner->source->particles.id[item - owner->first]
                                                  : plan->copy_ids[item - plan->sprite_count];
    return (uint64_t)material << 32 | id;
}

static void deliver_sorted(void *context, size_t first, const uint64_t *entries, size_t count) {
    const frame_plan *plan = context;
    const soot_sprite *staged = plan->staged;
    soot_sprite *sorted = plan->sprites + first;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            __builtin_prefetch(&staged[(uint32_t)entries[i + PREFETCH_AHEAD]]);
            __builtin_prefetch(&sorted[i + PREFETCH_AHEAD], 1);
        }
        sorted[i] = staged[(uint32_t)entries[i]];
    }
    for (size_t i = 0; plan->detailed && i < count; i++) {
        plan->details[first + i] = plan->staged_details[(uint32_t)entries[i]];
    }
}

// Closes up the room that the effects did not need for copies, and returns the sprites in all.
static size_t gather_copies(frame_plan *plan) {
    size_t total = plan->sprite_count;
    for (const frame_effect *each = plan->effects; each < plan->effects + plan->effect_count;
         each++) {
        const size_t first = plan->sprite_count + each->first_copy;
        for (size_t i = first; i < first + each->copy_count; i++, total++) {
            plan->staged[total] = plan->staged[i];
            plan->staged_details[total] = plan->staged_details[i];
            plan->depths[total] = plan->depths[i];
            plan->copy_ids[total - plan->sprite_count] = plan->copy_ids[i - plan->sprite_count];
        }
    }
    return total;
}

static size_t sort_sprites(frame_plan *plan) {
    depth_sort *sort = &plan->sort;
    sort->count = gather_copies(plan);
    sort->depths = plan->depths;
    sort->rank = rank_of;
    sort->deliver = deliver_sorted;
    sort->user = plan;
    sort->nearest = INFINITY;
    sort->farthest = -INFINITY;
    for (int i = 0; i < plan->job_count; i++) {
        sort->nearest = minf(plan->jobs[i].nearest, sort->nearest);
        sort->farthest = maxf(plan->jobs[i].farthest, sort->farthest);
    }
    for (size_t i = 0; plan->has_volumes && i < sort->count; i++) {
        sort->nearest = minf(plan->depths[i], sort->nearest);
        sort->farthest = maxf(plan->depths[i], sort->farthest);
    }
    depth_sort_run(sort, &plan->world->step.tasks);
    return sort->count;
}

static size_t split_into_batches(const frame_plan *plan, size_t count) {
    if (!plan->has_volumes) {
        plan->batches[0] = (soot_batch){.count = count, .shading = SOOT_UNLIT, .volume = -1};
        return count > 0;
    }
    size_t batch_count = 0;
    for (size_t i = 0; i < count; i++) {
        const soot_material *material = &plan->materials[plan->sprites[i].material];
        const soot_batch next = {i, 1, material->shading,
                                 material->shading != SOOT_UNLIT && material->texture[0],
                                 plan->layers[plan->sprites[i].material].volume};
        soot_batch *last = batch_count > 0 ? &plan->batches[batch_count - 1] : NULL;
        if (last && last->shading == next.shading && last->textured == next.textured &&
            last->volume == next.volume) {
            last->count++;
        } else {
            plan->batches[batch_count++] = next;
        }
    }
    return batch_count;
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

size_t soot_frame_bytes(const soot_world *world, const soot_view *view) {
    frame_plan plan;
    arena measure = {0};
    soot_view given = {0};
    sized_read(&given, sizeof given, view);
    if (world) {
        frame_lay_out(&plan, world, &given, &measure);
    }
    return measure.used + 2 * (size_t)CACHE_LINE;
}

soot_result soot_prepare(const soot_world *world, const soot_view *view, void *buffer, size_t bytes,
                         soot_frame *frame) {
    soot_view given;
    if (!world || !buffer || !sized_read(&given, sizeof given, view) || bytes <= CACHE_LINE ||
        !v3_is_finite(v3_add(v3_add(given.eye, given.forward), v3_add(given.up, given.sun)))) {
        return SOOT_BAD_ARGUMENT;
    }
    frame_plan plan;
    const size_t address = (size_t)(uintptr_t)buffer;
    arena room = {.memory = (char *)buffer + (round_up(address, CACHE_LINE) - address),
                  .limit = bytes - CACHE_LINE};
    frame_lay_out(&plan, world, &given, &room);
    if (room.used > room.limit) {
        return SOOT_BAD_ARGUMENT;
    }
    if (plan.layer_count > MAX_MATERIALS || plan.sprite_count + plan.copy_count > INT32_MAX) {
        return SOOT_OVER_LIMIT;
    }

    plan.view.sun = v3_unit(given.sun);
    plan.view.economy = clampf(given.economy, 0, 1);
    plan.right = v3_cross(given.forward, given.up);

    pack_layers(&plan);
    for (int i = 0; i < plan.layer_count; i++) {
        if (plan.layers[i].links) {
            frame_join_ribbon(&plan, &plan.layers[i]);
        }
    }
    memset(plan.volumes, 0, sizeof(soot_volume) * (size_t)plan.effect_count);
    tasks_run(&world->step.tasks, build_grids, &plan, 2 * plan.effect_count);
    tasks_run(&world->step.tasks, finish_effect, &plan, plan.effect_count);
    size_t count = plan.sorted ? sort_sprites(&plan) : plan.sprite_count;
    if (plan.has_volumes) {
        count = frame_cull(&plan, count);
    }
    for (int i = 0; i < plan.hair_count; i++) {
        plan.hair_batches[i] = frame_build_hair(&plan, &plan.hairs[i]);
    }
    for (int i = 0; i < plan.gas_count; i++) {
        plan.gas_volumes[i] = frame_describe_gas(&plan, &plan.gases[i]);
    }

    const soot_frame made = {
        .sprites = plan.sprites,
        .details = plan.details,
        .sprite_count = count,
        .sorted = plan.sorted,
        .batches = plan.batches,
        .batch_count = split_into_batches(&plan, count),
        .materials = plan.materials,
        .material_count = (size_t)plan.layer_count,
        .volumes = plan.volumes,
        .volume_count = (size_t)plan.effect_count,
        .lights = plan.lights,
        .light_count = drop_dark_lights(&plan),
        .hair = plan.hair_batches,
        .hair_count = (size_t)plan.hair_count,
        .gases = plan.gas_volumes,
        .gas_count = (size_t)plan.gas_count,
    };
    return sized_write(frame, &made, sizeof made) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}
