#include "sim/roster.h"

#include "sim/inputs.h"
#include "sim/storage.h"

#include <assert.h>

static bool refuse(soot_world *world, soot_result code) {
    return fail_plainly(&world->problem, code);
}

static bool add_record(soot_world *world, asset *target, int *line) {
    int place = world->first_free_record;
    while (place < world->record_count && world->records[place]) {
        place++;
    }
    if (place == MAX_ID_PLACES) {
        return fail(&world->problem, SOOT_OVER_LIMIT, "more than the limit of %d effects",
                    MAX_ID_PLACES);
    }
    instance **records = memory_reserve(&world->memory, world->records, sizeof(instance *),
                                        &world->record_capacity, place + 1);
    world->records = records ? records : world->records;
    instance *made = records ? storage_add_record(target, world->step.temperature) : NULL;
    if (!made) {
        return refuse(world, SOOT_NO_MEMORY);
    }
    made->id = (soot_id)place;
    records[place] = made;
    world->first_free_record = place + 1;
    world->record_count = maxi(world->record_count, place + 1);
    target->free_slots[target->free_count++] = made->slot;
    return instance_fit(made, &world->step, line, &world->problem);
}

bool roster_reserve(soot_world *world, asset *target, int count, int *line) {
    const int first_new = target->free_count;
    while (target->slot_count < count) {
        if (!add_record(world, target, line)) {
            return false;
        }
    }

    // The lowest slots are taken first, which keeps the spans that are in use side by side.
    for (int low = first_new, high = target->free_count - 1; low < high; low++, high--) {
        const int slot = target->free_slots[low];
        target->free_slots[low] = target->free_slots[high];
        target->free_slots[high] = slot;
    }
    return true;
}

bool roster_add_asset(soot_world *world, asset *added, const char *name) {
    int place = world->first_free_asset, line = 0;
    while (place < world->asset_count && world->assets[place]) {
        place++;
    }
    asset **assets = memory_reserve(&world->memory, world->assets, sizeof(asset *),
                                    &world->asset_capacity, place + 1);
    if (!assets) {
        asset_destroy(added);
        return refuse(world, SOOT_NO_MEMORY);
    }
    world->assets = assets;
    assets[place] = added;
    added->id = world_new_id(world, place);
    world->first_free_asset = place + 1;
    world->asset_count = maxi(world->asset_count, place + 1);
    asset_seed(added, world->step.seed);

    if (roster_reserve(world, added, 1, &line) &&
        (storage_fit(added, world->step.temperature) || refuse(world, SOOT_NO_MEMORY))) {
        return true;
    }
    roster_remove_asset(world, added);
    return fail_at(&world->problem, name, line);
}

void roster_remove_asset(soot_world *world, asset *old) {
    for (int slot = 0; slot < old->slot_count; slot++) {
        const int place = id_place(old->slots[slot]->id);
        world->records[place] = NULL;
        world->first_free_record = mini(place, world->first_free_record);
    }
    world->assets[id_place(old->id)] = NULL;
    world->first_free_asset = mini(id_place(old->id), world->first_free_asset);
    asset_destroy(old);
}

instance *roster_take(soot_world *world, asset *from) {
    if (from->free_count == 0 && !add_record(world, from, &(int){0})) {
        return NULL;
    }
    instance *taken = from->slots[from->free_slots[--from->free_count]];
    assert(!taken->in_use);
    *taken = (instance){.id = world_new_id(world, id_place(taken->id)),
                        .source = from,
                        .motion = taken->motion,
                        .media = taken->media,
                        .controls = taken->controls,
                        .scale = 1,
                        .time_scale = 1,
                        .slot = taken->slot,
                        .in_use = true};
    instance_set_scale(taken, 1);
    instance_set_time_scale(taken, 1, &world->step);
    return taken;
}

void roster_release(soot_world *world, instance *old) {
    asset *source = old->source;
    assert(old->in_use && source->free_count < source->slot_count);
    if (source->is_private) {
        roster_remove_asset(world, source);
        return;
    }
    instance_clear(old);
    old->in_use = old->is_tuned = false;
    source->free_slots[source->free_count++] = old->slot;
}

static bool copy_particles(instance *to, const instance *from) {
    asset *own = to->source;
    for (layer *each = own->layers; each < own->layers + own->layer_count; each++) {
        const layer *original = &from->source->layers[each->index];
        const pool_span old = from->emitters[each->index].particles;
        pool copy;
        if (!pool_create(&copy, &own->doc.memory, old.capacity, original->particles->attributes)) {
            return false;
        }
        pool_destroy(each->particles, &own->doc.memory);
        *each->particles = copy;
        each->widest_span = old.capacity;
        to->emitters[each->index].particles =
            pool_take_copy(each->particles, old.capacity, original->particles, old, NULL);
        if (each->is_turbulent) {
            each->drifts[0] = original->drifts[from->slot];
        }
    }
    return true;
}

// The two change places in all but their spans, so the old record is left with unused parts.
static void trade_state(soot_world *world, instance *to, instance *from) {
    const instance fresh = *to, kept = *from;
    *to = kept;
    to->source = fresh.source;
    to->slot = fresh.slot;
    to->source->has_upkeep = true;
    from->source->has_upkeep = true;
    from->id = fresh.id;
    from->motion = fresh.motion;
    from->media = fresh.media;
    from->controls = fresh.controls;
    world->records[id_place(to->id)] = to;
    world->records[id_place(from->id)] = from;

    for (int i = 0; i < to->source->layer_count; i++) {
        const emitter unused = to->emitters[i];
        to->emitters[i] = from->emitters[i];
        to->emitters[i].particles = unused.particles;
        from->emitters[i].firings = unused.firings;
    }
}

instance *roster_make_private(soot_world *world, instance *shared) {
    asset *copy = asset_copy(shared->source, &world->problem);
    if (!copy || !roster_add_asset(world, copy, "effect")) {
        return NULL;
    }
    instance *own = roster_take(world, copy);
    if (!copy_particles(own, shared)) {
        roster_remove_asset(world, copy);
        refuse(world, SOOT_NO_MEMORY);
        return NULL;
    }
    trade_state(world, own, shared);
    roster_release(world, shared);

    // Their media must now read the other asset's sections. No value has changed, so this needs no
    // memory.
    instance_set_scale(shared, 1);
    inputs_refresh_instance(own, NULL, &(error){0});
    instance_fit(shared, &world->step, &(int){0}, &(error){0});
    instance_fit(own, &world->step, &(int){0}, &(error){0});
    copy->is_private = true;
    return own;
}
