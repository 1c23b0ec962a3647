// From the world's state to a frame that a host can draw.
#include "frame/frame.h"

enum {
    MAX_MATERIALS = 65536,

    // Any more would leave the cache before the host reads them, and push the particles out first.
    MOST_CACHED_SPRITES = (8 << 20) / sizeof(soot_sprite)
};

pack_job frame_pack_job(const frame_plan *plan, int layer_index, int begin, int end) {
    return (pack_job){
        .source = plan->layers[layer_index].source,
        .begin = begin,
        .end = mini(end, (int)plan->layers[layer_index].count),
        .moment = plan->moment,
        .step_length = plan->world->step.length,
        .material = (uint16_t)layer_index,
    };
}

// In the opposite order to the step's, so that each starts on what the other left in the cache.
static void stage_chunk(void *context, int task) {
    const frame_plan *plan = context;
    const kernel_table *kernels = plan->world->step.kernels;
    frame_chunk *chunk = &plan->chunks[plan->chunk_count - 1 - task];
    const size_t first = plan->layers[chunk->layer].first + (size_t)chunk->begin;
    pack_job job = frame_pack_job(plan, chunk->layer, chunk->begin, chunk->begin + CHUNK_PARTICLES);

    if (plan->sorted) {
        chunk->depths = kernels->find_depths(&job, &plan->view, plan->depths + first);
    }

    // Plain sprites are packed by the sort, straight to where it wants them.
    if (!plan->sorted || plan->detailed) {
        job.sprites = plan->staged + first;
        job.details = plan->detailed ? plan->staged_details + first : NULL;
        job.past_cache = plan->past_cache;
        kernels->pack_sprites(&job);
    }
}

static void stage_layers(frame_plan *plan) {
    frame_chunk *chunk = plan->chunks;
    for (int i = 0; i < plan->layer_count; i++) {
        for (int begin = 0; begin < (int)plan->layers[i].count; begin += CHUNK_PARTICLES) {
            *chunk++ = (frame_chunk){.layer = i, .begin = begin};
        }
    }
    tasks_run(&plan->world->step.tasks, stage_chunk, plan, plan->chunk_count);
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

    plan.past_cache = !plan.detailed && plan.sprite_count > MOST_CACHED_SPRITES;
    plan.moment = world_shown_moment(world);
    plan.view.sun = v3_unit(given.sun);
    plan.view.economy = clampf(given.economy, 0, 1);
    plan.right = v3_cross(given.forward, given.up);

    stage_layers(&plan);
    for (int i = 0; i < plan.layer_count; i++) {
        if (plan.layers[i].links) {
            frame_join_ribbon(&plan, &plan.layers[i]);
        }
    }
    memset(plan.volumes, 0, sizeof(soot_volume) * (size_t)plan.effect_count);
    tasks_run(&world->step.tasks, build_grids, &plan, 2 * plan.effect_count);
    tasks_run(&world->step.tasks, finish_effect, &plan, plan.effect_count);
    size_t count = plan.sorted ? frame_sort(&plan) : plan.sprite_count;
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
