// Adding, moving and removing effects and colliders.
#include "param/words.h"
#include "sim/world.h"

#define MAX_MAGNITUDE 1e9f

static soot_id new_id(soot_world *world, int slot) {
    return (soot_id)++world->last_serial << 32 | (uint32_t)slot;
}

effect *world_effect(const soot_world *world, soot_id id) {
    const uint32_t slot = (uint32_t)id;
    effect *found = slot < (uint32_t)world->effect_count ? world->effects[slot] : NULL;
    return found && found->id == id ? found : NULL;
}

collider *world_collider(const soot_world *world, soot_id id) {
    const collider_set *set = &world->step.colliders;
    const uint32_t slot = (uint32_t)id;
    collider *found = slot < (uint32_t)set->count ? set->slots[slot] : NULL;
    return found && found->id == id ? found : NULL;
}

static bool is_usable(v3 vector) {
    return v3_length(vector) < MAX_MAGNITUDE;
}

static bool is_usable_pose(soot_pose pose) {
    const soot_quat q = pose.rotation;
    return is_usable(pose.position) && is_usable((v3){q.x, q.y, q.z}) && fabsf(q.w) < MAX_MAGNITUDE;
}

// A name that is not found in a text is a mistake in it.
static soot_result text_failure(const soot_world *world) {
    return world->problem.code == SOOT_NOT_FOUND ? SOOT_BAD_TEXT : world->problem.code;
}

soot_result soot_add_effect(soot_world *world, const soot_effect_def *def, soot_id *effect_id) {
    USE_OUR_FLOAT_MODE;
    soot_effect_def given;
    if (!world || !effect_id || !sized_read(&given, sizeof given, def) || !given.text ||
        !is_usable_pose(given.pose)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    given.name = given.name ? given.name : "effect";

    int slot = 0;
    while (slot < world->effect_count && world->effects[slot]) {
        slot++;
    }
    effect **slots = memory_reserve(&world->memory, world->effects, sizeof(effect *),
                                    &world->effect_capacity, slot + 1);
    if (!slots) {
        return world_refuse(world, SOOT_NO_MEMORY);
    }
    world->effects = slots;

    effect *added = effect_create(&world->memory, &given, &world->problem);
    if (!added) {
        return text_failure(world);
    }
    int line = 0;
    if (!effect_fit(added, &world->step, &line, &world->problem)) {
        effect_destroy(added);
        fail_at(&world->problem, given.name, line);
        return text_failure(world);
    }
    added->id = new_id(world, slot);
    added->number = given.seed ? ~given.seed : (uint32_t)slot;
    slots[slot] = added;
    world->effect_count = maxi(world->effect_count, slot + 1);
    effect_restart(added, &world->step);
    *effect_id = added->id;
    return SOOT_OK;
}

static void disturb_air(soot_world *world, const collider *changed) {
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i] && world->effects[i]->air) {
            air_disturb(world->effects[i]->air, changed->swept);
        }
    }
}

static void disturb_gases(soot_world *world) {
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            world->effects[i]->gas.walls_changed = true;
        }
    }
}

static bool is_same_place(const transform *a, const transform *b) {
    return v3_is_zero(v3_sub(a->origin, b->origin)) && v3_is_zero(v3_sub(a->x, b->x)) &&
           v3_is_zero(v3_sub(a->y, b->y));
}

soot_result soot_add_collider(soot_world *world, const soot_collider_def *def,
                              soot_id *collider_id) {
    USE_OUR_FLOAT_MODE;
    soot_collider_def given;
    if (!world || !collider_id || !sized_read(&given, sizeof given, def) ||
        !is_usable_pose(given.pose)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    collider_set *set = &world->step.colliders;
    int slot = 0;
    while (slot < set->count && set->slots[slot]) {
        slot++;
    }
    collider **slots = memory_reserve(&world->memory, set->slots, sizeof(collider *),
                                      &world->collider_capacity, slot + 1);
    if (!slots) {
        return world_refuse(world, SOOT_NO_MEMORY);
    }
    set->slots = slots;

    collider *added = collider_create(&world->memory, &given, &world->problem);
    if (!added) {
        return world->problem.code;
    }
    added->id = new_id(world, slot);
    slots[slot] = added;
    set->count = maxi(set->count, slot + 1);
    disturb_air(world, added);
    disturb_gases(world);
    *collider_id = added->id;
    return SOOT_OK;
}

// Frees the particles stuck to a collider, before another takes its slot.
static void release_stuck(soot_world *world, uint32_t slot) {
    for (int i = 0; i < world->effect_count; i++) {
        for (int j = 0; world->effects[i] && j < world->effects[i]->layer_count; j++) {
            const pool *particles = &world->effects[i]->layers[j].particles;
            float *stuck_to = particles->column[STUCK_TO];
            for (int k = 0; stuck_to && k < particles->count; k++) {
                stuck_to[k] = stuck_to[k] == (float)(slot + 1) ? 0 : stuck_to[k];
            }
        }
    }
}

soot_result soot_remove(soot_world *world, soot_id id) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    effect *old_effect = world_effect(world, id);
    collider *old_collider = world_collider(world, id);
    if (old_effect) {
        world->effects[(uint32_t)id] = NULL;
        effect_destroy(old_effect);
    } else if (old_collider) {
        world->step.colliders.slots[(uint32_t)id] = NULL;
        disturb_air(world, old_collider);
        disturb_gases(world);
        release_stuck(world, (uint32_t)id);
        collider_destroy(old_collider, &world->memory);
    } else {
        return world_refuse(world, SOOT_STALE_ID);
    }
    return SOOT_OK;
}

static soot_result find_body(soot_world *world, soot_id id, bool arguments_ok, body **found) {
    if (!world || !arguments_ok) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    effect *as_effect = world_effect(world, id);
    collider *as_collider = world_collider(world, id);
    *found = as_effect ? &as_effect->motion : as_collider ? &as_collider->motion : NULL;
    return *found ? SOOT_OK : world_refuse(world, SOOT_STALE_ID);
}

soot_result soot_move(soot_world *world, soot_id id, soot_pose pose) {
    body *moving = NULL;
    const soot_result result = find_body(world, id, is_usable_pose(pose), &moving);
    if (moving) {
        moving->target = pose;
        moving->has_target = true;
    }
    return result;
}

soot_result soot_teleport(soot_world *world, soot_id id, soot_pose pose) {
    USE_OUR_FLOAT_MODE;
    body *moving = NULL;
    const soot_result result = find_body(world, id, is_usable_pose(pose), &moving);
    if (!moving) {
        return result;
    }
    collider *solid = world_collider(world, id);
    if (solid) {
        const transform before = moving->to;
        disturb_air(world, solid);
        body_place(moving, pose);
        collider_update_bounds(solid);
        disturb_air(world, solid);
        if (!is_same_place(&before, &moving->to)) {
            disturb_gases(world);
        }
    } else {
        effect_teleport(world_effect(world, id), pose);
    }
    return SOOT_OK;
}

soot_result soot_set_velocity(soot_world *world, soot_id id, soot_vec3 velocity, soot_vec3 spin) {
    body *moving = NULL;
    const soot_result result =
        find_body(world, id, is_usable(velocity) && is_usable(spin), &moving);
    if (moving) {
        moving->velocity = velocity;
        moving->spin = spin;
    }
    return result;
}

soot_result soot_trigger(soot_world *world, soot_id effect_id, const char *name) {
    USE_OUR_FLOAT_MODE;
    if (!world || !name) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    effect *target = world_effect(world, effect_id);
    if (!target) {
        return world_refuse(world, SOOT_STALE_ID);
    }
    if (!effect_trigger(target, &world->step, name)) {
        fail(&world->problem, SOOT_NOT_FOUND, "no layer has the trigger '%.100s'", name);
        return SOOT_NOT_FOUND;
    }
    return SOOT_OK;
}

soot_result soot_set_strands(soot_world *world, soot_id effect_id, const char *layer_name,
                             const soot_strands_def *def) {
    USE_OUR_FLOAT_MODE;
    soot_strands_def given;
    if (!world || !layer_name || !sized_read(&given, sizeof given, def)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const effect *owner = world_effect(world, effect_id);
    if (!owner) {
        return world_refuse(world, SOOT_STALE_ID);
    }
    for (hair *each = owner->hairs; each < owner->hairs + owner->hair_count; each++) {
        if (words_equal(each->source->name, layer_name)) {
            return hair_import(each, &world->memory, &given, &world->problem) ? SOOT_OK
                                                                              : world->problem.code;
        }
    }
    fail(&world->problem, SOOT_NOT_FOUND, "there is no hair layer named '%.100s'", layer_name);
    return SOOT_NOT_FOUND;
}
