// Adding colliders, and moving and removing both those and effects.
#include "sim/roster.h"
#include "sim/storage.h"

static void disturb_media(soot_world *world, const collider *changed) {
    EACH_ASSET(source, world) {
        for (int slot = 0; media_are_needed(&source->media) && slot < source->slot_count; slot++) {
            if (source->slots[slot]->media) {
                media_disturb(source->slots[slot]->media, changed->swept);
            }
        }
    }
}

soot_result soot_add_collider(soot_world *world, const soot_collider_def *def,
                              soot_id *collider_id) {
    USE_SIMULATING_FLOAT_MODE;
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
    added->id = world_new_id(world, slot);
    slots[slot] = added;
    set->count = maxi(set->count, slot + 1);
    disturb_media(world, added);
    *collider_id = added->id;
    return SOOT_OK;
}

// Frees the particles stuck to a collider, before another takes its slot.
static void release_stuck(soot_world *world, int slot) {
    EACH_ASSET(source, world) {
        for (const layer *each = source->layers; each < source->layers + source->layer_count;
             each++) {
            float *stuck_to = each->particles->column[STUCK_TO];
            for (int i = 0; stuck_to && i < each->particles->taken; i++) {
                stuck_to[i] = stuck_to[i] == (float)(slot + 1) ? 0 : stuck_to[i];
            }
        }
    }
}

soot_result soot_remove(soot_world *world, soot_id id) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    instance *old_effect = world_effect(world, id);
    collider *old_collider = world_collider(world, id);
    asset *old_asset = world_asset_of(world, id);
    if (old_effect) {
        roster_release(world, old_effect);
    } else if (old_collider) {
        world->step.colliders.slots[id_place(id)] = NULL;
        disturb_media(world, old_collider);
        release_stuck(world, id_place(id));
        collider_destroy(old_collider, &world->memory);
    } else if (old_asset) {
        roster_remove_asset(world, old_asset);
    } else {
        return world_refuse(world, SOOT_STALE_ID);
    }
    return SOOT_OK;
}

static soot_result find_body(soot_world *world, soot_id id, bool arguments_ok, body **found) {
    if (!world || !arguments_ok) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    instance *as_effect = world_effect(world, id);
    collider *as_collider = as_effect ? NULL : world_collider(world, id);
    if (as_effect && !storage_give_body(as_effect)) {
        return world_refuse(world, SOOT_NO_MEMORY);
    }
    *found = as_effect ? as_effect->motion : as_collider ? &as_collider->motion : NULL;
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

static void teleport_collider(soot_world *world, collider *solid, soot_pose pose) {
    const collider before = *solid;
    body_place(&solid->motion, pose);
    collider_update_bounds(solid);
    if (before.motion.moved || !pose_is_same(before.motion.pose, solid->motion.pose)) {
        disturb_media(world, &before);
        disturb_media(world, solid);
    }
}

soot_result soot_teleport(soot_world *world, soot_id id, soot_pose pose) {
    USE_SIMULATING_FLOAT_MODE;
    if (!world || !is_usable_pose(pose)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    instance *as_effect = world_effect(world, id);
    collider *as_collider = world_collider(world, id);
    if (as_effect) {
        instance_teleport(as_effect, pose, &world->step);
    } else if (as_collider) {
        teleport_collider(world, as_collider, pose);
    } else {
        return world_refuse(world, SOOT_STALE_ID);
    }
    return SOOT_OK;
}

soot_result soot_set_velocity(soot_world *world, soot_id id, soot_vec3 velocity, soot_vec3 spin) {
    body *moving = NULL;
    const soot_result result =
        find_body(world, id, is_usable_vector(velocity) && is_usable_vector(spin), &moving);
    if (moving) {
        moving->velocity = velocity;
        moving->spin = spin;
    }
    return result;
}

soot_result soot_set_pivot(soot_world *world, soot_id id, soot_vec3 pivot) {
    body *moving = NULL;
    const soot_result result = find_body(world, id, is_usable_vector(pivot), &moving);
    if (moving) {
        moving->pivot = pivot;
    }
    return result;
}
