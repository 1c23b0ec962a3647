// Making and ending a world, and its settings.
#include "sim/world.h"

#include "base/noise.h"
#include "sim/kernels.h"

static const param_table *const world_tables[] = {&world_table, NULL};

const char *soot_version(void) {
    return SOOTLIGHT_VERSION;
}

soot_result world_refuse(soot_world *world, soot_result code) {
    if (world) {
        fail_plainly(&world->problem, code);
    }
    return code;
}

const char *soot_last_error(const soot_world *world) {
    return world ? world->problem.text : soot_result_text(SOOT_BAD_ARGUMENT);
}

static v3 wind_at(const world_params *params, double time) {
    const uint32_t key = random_key_from_name((uint32_t)params->seed, "gusts");
    float gust[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        gust[axis] =
            params->gust * noise_octaves(random_bits(key, axis), time * params->gust_frequency,
                                         params->gust_octaves, params->gust_persistence);
    }
    // Near the ground, gusts are mostly level.
    return v3_add(params->wind, (v3){gust[0], gust[1] / 4, gust[2]});
}

void world_refresh_context(soot_world *world, double time) {
    step_context *step = &world->step;
    step->seed = (uint32_t)world->params->seed;
    step->gravity = world->params->gravity;
    step->temperature = world->params->temperature;
    step->wind = wind_at(world->params, time);
}

soot_result soot_create(const soot_world_def *def, soot_world **world) {
    soot_world_def host = {0};
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    *world = NULL;
    if ((def && !sized_read(&host, sizeof host, def)) || !host.allocate != !host.release) {
        return SOOT_BAD_ARGUMENT;
    }
    soot_simd simd = host.simd;
    const kernel_table *kernels = kernels_choose(&simd);
    if (!kernels) {
        return SOOT_UNSUPPORTED;
    }

    allocator memory = {.allocate = host.allocate, .release = host.release, .user = host.allocator};
    soot_world *created = memory_allocate(&memory, sizeof *created);
    if (!created) {
        return SOOT_NO_MEMORY;
    }
    memory.held = &created->bytes_held;
    *created = (soot_world){
        .host = host,
        .memory = memory,
        .simd = simd,
        .settings = {.memory = memory, .tables = world_tables},
        .step = {.kernels = kernels, .tasks = {host.run_tasks, host.scheduler}},
    };
    if (!document_add(&created->settings, "world", "", 0, &created->problem)) {
        soot_destroy(created);
        return SOOT_NO_MEMORY;
    }
    created->params = created->settings.sections[0].values;
    *world = created;
    return soot_restart(created);
}

void soot_destroy(soot_world *world) {
    if (!world) {
        return;
    }
    const allocator memory = world->memory;
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            effect_destroy(world->effects[i]);
        }
    }
    for (int i = 0; i < world->step.colliders.count; i++) {
        if (world->step.colliders.slots[i]) {
            collider_destroy(world->step.colliders.slots[i], &memory);
        }
    }
    memory_release(&memory, world->effects);
    memory_release(&memory, world->step.colliders.slots);
    document_free(&world->settings);
    memory_release(&memory, world);
}

typedef struct change {
    soot_world *world;
    effect *target;
} change;

static bool accept_effect_change(void *user, param_ref changed, error *problem) {
    (void)changed;
    const change *made = user;
    int line;
    return effect_fit(made->target, &made->world->step, &line, problem);
}

static bool accept_world_change(void *user, param_ref changed, error *problem) {
    (void)problem;
    soot_world *world = ((const change *)user)->world;
    if (changed.row->offset == offsetof(world_params, step_rate)) {
        world->rate_changed_at = world->step.end_time;
        world->steps_at_rate = 0;
    }
    world_refresh_context(world, world->step.end_time);
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            effect_seed(world->effects[i], world->step.seed);
        }
    }
    return true;
}

soot_result soot_set(soot_world *world, soot_id owner, const char *path, const char *value) {
    USE_OUR_FLOAT_MODE;
    if (!world || !path || !value) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    change made = {world, world_effect(world, owner)};
    if (owner != SOOT_WORLD && !made.target) {
        return world_refuse(world, SOOT_STALE_ID);
    }
    if (document_set(made.target ? &made.target->doc : &world->settings, path, value,
                     made.target ? accept_effect_change : accept_world_change, &made,
                     &world->problem)) {
        return SOOT_OK;
    }
    if (made.target) {
        // The refused value may have been a parent's name.
        int line;
        effect_link_layers(made.target, &line, &(error){0});
    }
    return world->problem.code;
}

soot_result soot_get_param(const soot_world *world, soot_id owner, int index, soot_param *param) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    const effect *from = world_effect(world, owner);
    if (owner != SOOT_WORLD && !from) {
        return SOOT_STALE_ID;
    }
    soot_param found;
    if (!document_describe(from ? &from->doc : &world->settings, index, &found)) {
        return SOOT_NOT_FOUND;
    }
    return sized_write(param, &found, sizeof found) ? SOOT_OK : SOOT_BAD_ARGUMENT;
}
