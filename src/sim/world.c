// Making and ending a world, and finding things in it.
#include "sim/world.h"

#include "base/noise.h"
#include "sim/kernels.h"
#include <time.h>

#define MAX_MAGNITUDE 1e9f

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

bool is_usable_vector(v3 vector) {
    return v3_dot(vector, vector) < MAX_MAGNITUDE * MAX_MAGNITUDE;
}

bool is_usable_pose(soot_pose pose) {
    const soot_quat q = pose.rotation;
    return is_usable_vector(pose.position) && is_usable_vector((v3){q.x, q.y, q.z}) &&
           fabsf(q.w) < MAX_MAGNITUDE;
}

soot_id world_new_id(soot_world *world, int place) {
    return ++world->last_serial << ID_PLACE_BITS | (uint32_t)place;
}

instance *world_effect(const soot_world *world, soot_id id) {
    instance *found = id_place(id) < world->record_count ? world->records[id_place(id)] : NULL;
    return found && found->in_use && found->id == id ? found : NULL;
}

collider *world_collider(const soot_world *world, soot_id id) {
    const collider_set *set = &world->step.colliders;
    collider *found = id_place(id) < set->count ? set->slots[id_place(id)] : NULL;
    return found && found->id == id ? found : NULL;
}

asset *world_asset_of(const soot_world *world, soot_id id) {
    asset *found = id_place(id) < world->asset_count ? world->assets[id_place(id)] : NULL;
    if (found && found->id == id) {
        return found;
    }
    const instance *played = world_effect(world, id);
    return played ? played->source : NULL;
}

// A world that is made where another has just been has the same address, but not the same moment.
static uint64_t first_serial(const soot_world *world) {
    const uint64_t facts[] = {(uint64_t)(uintptr_t)world, (uint64_t)time(NULL), (uint64_t)clock()};
    return hash_memory(1, facts, sizeof facts) >> (ID_PLACE_BITS + 1);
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
        .last_serial = first_serial(created),
        .step = {.kernels = kernels,
                 .scale = 1,
                 .tasks = {host.run_tasks, host.scheduler, .flushes = false},
                 .frame_tasks = {host.run_tasks, host.scheduler, .flushes = true}},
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
    EACH_ASSET(each, world) {
        asset_destroy(each);
    }
    for (int i = 0; i < world->step.colliders.count; i++) {
        if (world->step.colliders.slots[i]) {
            collider_destroy(world->step.colliders.slots[i], &memory);
        }
    }
    memory_release(&memory, world->assets);
    memory_release(&memory, world->records);
    memory_release(&memory, world->step.colliders.slots);
    memory_release(&memory, world->step.forces);
    document_free(&world->settings);
    memory_release(&memory, world);
}
