// Loading assets, and playing and steering their instances.
#include "sim/inputs.h"
#include "sim/roster.h"
#include "sim/step.h"
#include "sim/storage.h"

#define MAX_PREWARM 600.0f

// A name that is not found in a text is a mistake in it.
static soot_result text_failure(const soot_world *world) {
    return world->problem.code == SOOT_NOT_FOUND ? SOOT_BAD_TEXT : world->problem.code;
}

static asset *load(soot_world *world, soot_asset_def def, bool is_private) {
    def.name = def.name ? def.name : "effect";
    asset *loaded = asset_read(&world->memory, &def, &world->problem);
    if (loaded) {
        loaded->is_private = is_private;
    }
    return loaded && roster_add_asset(world, loaded, def.name) ? loaded : NULL;
}

soot_result soot_load(soot_world *world, const soot_asset_def *def, soot_id *asset_id) {
    USE_SIMULATING_FLOAT_MODE;
    soot_asset_def given;
    if (!world || !asset_id || !sized_read(&given, sizeof given, def) || !given.text) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const asset *loaded = load(world, given, false);
    if (!loaded) {
        return text_failure(world);
    }
    *asset_id = loaded->id;
    return SOOT_OK;
}

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

static bool is_tint(const float tint[4]) {
    return tint && is_within(tint[0], 0, 1) && is_within(tint[1], 0, 1) &&
           is_within(tint[2], 0, 1) && is_within(tint[3], 0, 1);
}

static bool fill_in_defaults(soot_play_def *def) {
    def->scale = def->scale == 0 ? 1 : def->scale;
    def->time_scale = def->time_scale == 0 ? 1 : def->time_scale;
    if (def->tint[0] == 0 && def->tint[1] == 0 && def->tint[2] == 0 && def->tint[3] == 0) {
        def->tint[0] = def->tint[1] = def->tint[2] = def->tint[3] = 1;
    }
    return (def->inputs || def->input_count == 0) && is_usable_pose(def->pose) &&
           is_within(def->scale, MIN_SCALE, MAX_SCALE) &&
           is_within(def->time_scale, MIN_TIME_SCALE, MAX_TIME_SCALE) && is_tint(def->tint) &&
           is_within(def->prewarm, 0, MAX_PREWARM) && def->prewarm / def->time_scale <= MAX_PREWARM;
}

static bool give_input(instance *target, soot_input input, error *problem) {
    if (!input.name || !is_within(input.value, 0, MAX_INPUT)) {
        return fail_plainly(problem, SOOT_BAD_ARGUMENT);
    }
    const int index = inputs_find(target->source, input.name, problem);
    return index >= 0 && inputs_set(target, index, input.value, problem);
}

static soot_result play(soot_world *world, asset *source, const soot_play_def *def,
                        soot_id *effect_id) {
    instance *played = roster_take(world, source);
    if (!played) {
        return world->problem.code;
    }
    played->pose = (soot_pose){def->pose.position, quat_unit(def->pose.rotation)};
    instance_set_scale(played, def->scale);
    instance_set_time_scale(played, def->time_scale, &world->step);
    memcpy(played->tint.channel, def->tint, sizeof def->tint);
    played->is_seeded = def->seed != 0;
    played->waits = def->waits;
    played->stays = def->stays;
    if (played->motion) {
        *played->motion = (body){0};
        body_place(played->motion, def->pose);
    }
    bool ok = true;
    for (int i = 0; ok && i < def->input_count; i++) {
        ok = give_input(played, def->inputs[i], &world->problem);
    }
    if (!ok || !instance_fit(played, &world->step, &(int){0}, &world->problem)) {
        roster_release(world, played);
        return world->problem.code;
    }

    played->offset = random_bits(0, def->seed ? ~def->seed : world->plays++);
    if (def->prewarm > 0) {
        step_prewarm(played, &world->step, def->prewarm);
    } else {
        instance_restart(played, &world->step);
    }
    if (effect_id) {
        *effect_id = played->id;
    }
    return SOOT_OK;
}

soot_result soot_play(soot_world *world, soot_id asset_id, const soot_play_def *def,
                      soot_id *effect_id) {
    USE_SIMULATING_FLOAT_MODE;
    soot_play_def given = {0};
    if (!world || (def && !sized_read(&given, sizeof given, def)) || !fill_in_defaults(&given)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    asset *source = world_asset_of(world, asset_id);
    if (!source || source->id != asset_id || source->is_private) {
        return world_refuse(world, SOOT_STALE_ID);
    }
    return play(world, source, &given, effect_id);
}

soot_result soot_add_effect(soot_world *world, const soot_effect_def *def, soot_id *effect_id) {
    USE_SIMULATING_FLOAT_MODE;
    soot_effect_def given;
    if (!world || !effect_id || !sized_read(&given, sizeof given, def) || !given.text ||
        !is_usable_pose(given.pose)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    asset *own = load(
        world, (soot_asset_def){.text = given.text, .length = given.length, .name = given.name},
        true);
    if (!own) {
        return text_failure(world);
    }
    own->keeps_grids = true;
    soot_play_def how = {
        .pose = given.pose, .seed = given.seed, .waits = given.waits, .stays = true};
    fill_in_defaults(&how);
    return play(world, own, &how, effect_id);
}

soot_result soot_reserve(soot_world *world, soot_id asset_id, int instances) {
    USE_SIMULATING_FLOAT_MODE;
    asset *target = world ? world_asset_of(world, asset_id) : NULL;
    if (!target || instances < 1 || instances > MAX_ID_PLACES) {
        return world_refuse(world, world && !target ? SOOT_STALE_ID : SOOT_BAD_ARGUMENT);
    }
    int line = 0;
    const bool was_reserved = target->is_reserved;
    target->is_reserved = true;
    bool ok = storage_fit(target, world->step.temperature) ||
              fail_plainly(&world->problem, SOOT_NO_MEMORY);
    for (int slot = 0; ok && slot < target->slot_count; slot++) {
        ok = instance_fit(target->slots[slot], &world->step, &line, &world->problem);
    }
    ok = ok && roster_reserve(world, target, target->is_private ? 1 : instances, &line);
    target->is_reserved = ok || was_reserved;
    return ok ? SOOT_OK : world->problem.code;
}

bool soot_is_playing(const soot_world *world, soot_id effect_id) {
    const instance *found = world ? world_effect(world, effect_id) : NULL;
    return found && !(found->stays && instance_is_finished(found, &world->step));
}

// Null, with the reason in *result, unless the id and the other arguments are good.
static instance *find_effect(soot_world *world, soot_id id, bool arguments_ok,
                             soot_result *result) {
    instance *found = world && arguments_ok ? world_effect(world, id) : NULL;
    *result = found
                  ? SOOT_OK
                  : world_refuse(world, world && arguments_ok ? SOOT_STALE_ID : SOOT_BAD_ARGUMENT);
    return found;
}

soot_result soot_trigger(soot_world *world, soot_id effect_id, const char *name) {
    USE_SIMULATING_FLOAT_MODE;
    soot_result result;
    instance *target = find_effect(world, effect_id, name != NULL, &result);
    if (target && !instance_trigger(target, &world->step, name)) {
        fail(&world->problem, SOOT_NOT_FOUND, "no layer has the trigger '%.100s'", name);
        return SOOT_NOT_FOUND;
    }
    return result;
}

soot_result soot_stop(soot_world *world, soot_id effect_id) {
    return soot_trigger(world, effect_id, "stop");
}

soot_result soot_pause(soot_world *world, soot_id effect_id, bool paused) {
    soot_result result;
    instance *target = find_effect(world, effect_id, true, &result);
    if (target) {
        target->paused = paused;
        target->source->has_upkeep = true;
    }
    return result;
}

soot_result soot_hide(soot_world *world, soot_id effect_id, bool hidden) {
    soot_result result;
    instance *target = find_effect(world, effect_id, true, &result);
    if (target) {
        target->hidden = hidden;
    }
    return result;
}

soot_result soot_set_scale(soot_world *world, soot_id effect_id, float scale) {
    USE_SIMULATING_FLOAT_MODE;
    soot_result result;
    instance *target =
        find_effect(world, effect_id, is_within(scale, MIN_SCALE, MAX_SCALE), &result);
    const float before = !target            ? scale
                         : target->controls ? target->controls->scale
                                            : target->scale;
    if (!target || before == scale) {
        return result;
    }
    instance_set_scale(target, scale);
    if (!instance_fit(target, &world->step, &(int){0}, &world->problem)) {
        instance_set_scale(target, before);
        instance_fit(target, &world->step, &(int){0}, &(error){0});
        return world->problem.code;
    }
    return SOOT_OK;
}

soot_result soot_set_time_scale(soot_world *world, soot_id effect_id, float time_scale) {
    soot_result result;
    instance *target = find_effect(world, effect_id,
                                   is_within(time_scale, MIN_TIME_SCALE, MAX_TIME_SCALE), &result);
    if (target) {
        instance_set_time_scale(target, time_scale, &world->step);
    }
    return result;
}

soot_result soot_set_tint(soot_world *world, soot_id effect_id, const float tint[4]) {
    soot_result result;
    instance *target = find_effect(world, effect_id, is_tint(tint), &result);
    if (target) {
        memcpy(target->tint.channel, tint, sizeof target->tint.channel);
    }
    return result;
}

soot_result soot_set_input(soot_world *world, soot_id owner, const char *name, float value) {
    USE_SIMULATING_FLOAT_MODE;
    const asset *source = world && name ? world_asset_of(world, owner) : NULL;
    if (!source) {
        return world_refuse(world, world && name ? SOOT_STALE_ID : SOOT_BAD_ARGUMENT);
    }
    const int index = inputs_find(source, name, &world->problem);
    instance *target = world_effect(world, owner);
    if (index < 0) {
        return world->problem.code;
    }
    if (!target || (source->is_private && !target->is_tuned)) {
        return soot_set_numbers(world, owner, source->doc.sections[index].first_index, &value, 1);
    }

    const float before = target->is_tuned ? target->controls->inputs[index] : UNSET;
    if (!give_input(target, (soot_input){name, value}, &world->problem)) {
        return world->problem.code;
    }
    if (!instance_fit(target, &world->step, &(int){0}, &world->problem)) {
        inputs_set(target, index, before, &(error){0});
        instance_fit(target, &world->step, &(int){0}, &(error){0});
        return world->problem.code;
    }
    return SOOT_OK;
}

soot_result soot_aim(soot_world *world, soot_id effect_id, soot_vec3 point) {
    soot_result result;
    instance *target = find_effect(world, effect_id, is_usable_vector(point), &result);
    if (!target || !inputs_give_controls(target)) {
        return target ? world_refuse(world, SOOT_NO_MEMORY) : result;
    }
    target->controls->aim = point;
    target->is_aimed = true;
    return SOOT_OK;
}

soot_result soot_emit(soot_world *world, soot_id effect_id, int layer_index,
                      const soot_birth *births, size_t count) {
    USE_SIMULATING_FLOAT_MODE;
    bool ok = births || count == 0;
    for (const soot_birth *each = births; ok && count > 0 && each < births + count; each++) {
        ok = is_usable_vector(each->position) && is_usable_vector(each->velocity) &&
             is_usable_vector(each->up) && is_within(each->size, 0, 1e4f);
    }
    soot_result result;
    instance *target = find_effect(world, effect_id, ok, &result);
    if (target && (layer_index < 0 || layer_index >= target->source->layer_count)) {
        return world_refuse(world, SOOT_NOT_FOUND);
    }
    if (target && count > 0) {
        instance_emit(target, layer_index, births, count, &world->step);
    }
    return result;
}
