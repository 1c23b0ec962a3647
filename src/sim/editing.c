// Reading and changing the parameters of the world and of its assets.
#include "sim/inputs.h"
#include "sim/roster.h"
#include "sim/storage.h"

typedef struct change {
    soot_world *world;
    asset *target; // Null for the world itself.
} change;

// A layer that stops naming a file grows its hair again.
static void forget_unnamed_strands(asset *target, bool releases) {
    hair_import *next = target->media.imports;
    for (const section *each = target->doc.sections;
         each < target->doc.sections + target->doc.count; each++) {
        if (each->table != &hair_table) {
            continue;
        }
        hair_import *imported = next++;
        const bool names_file = ((const hair_params *)each->values)->file[0];
        imported->is_set_aside = imported->names_file && !names_file;
        if (releases && imported->is_set_aside) {
            memory_release(&target->doc.memory, imported->strands);
            *imported = (hair_import){.serial = imported->serial};
        }
        imported->names_file = releases ? names_file : imported->names_file;
    }
}

// `changed` is null if any value may have.
static bool fit_asset(soot_world *world, asset *target, const param_ref *changed, error *problem) {
    int line = 0;
    forget_unnamed_strands(target, false);
    bool ok = inputs_refresh_asset(target, changed, &line, problem) &&
              asset_derive(target, &line, problem);
    EACH_INSTANCE(each, target) {
        ok = ok && inputs_refresh_instance(each, changed, problem);
    }
    ok = ok &&
         (storage_fit(target, world->step.temperature) || fail_plainly(problem, SOOT_NO_MEMORY));
    for (int slot = 0; ok && slot < target->slot_count; slot++) {
        instance *record = target->slots[slot];
        ok = instance_fit(record, &world->step, &line, problem);
        for (int i = 0; i < target->layer_count; i++) {
            record->emitters[i].is_measured = false;
        }
    }
    if (ok) {
        forget_unnamed_strands(target, true);
    }
    return ok;
}

static bool accept_change(void *user, param_ref changed, error *problem) {
    const change *made = user;
    soot_world *world = made->world;
    if (made->target) {
        return fit_asset(world, made->target, &changed, problem);
    }
    if (changed.row->offset == offsetof(world_params, step_rate)) {
        world->rate_changed_at = world->step.end_time;
        world->steps_at_rate = 0;
    }
    world_refresh_context(world, world->step.end_time);
    if (changed.row->offset == offsetof(world_params, seed)) {
        EACH_ASSET(each, world) {
            asset_seed(each, world->step.seed);
        }
    }
    return true;
}

// Null for a stale id.
static document *document_of(const soot_world *world, soot_id owner) {
    asset *found = world_asset_of(world, owner);
    return found ? &found->doc : owner == SOOT_WORLD ? (document *)&world->settings : NULL;
}

// A played effect that is changed must not change the others.
static bool begin_change(change *made, soot_id owner) {
    instance *played = world_effect(made->world, owner);
    if (played && !played->source->is_private && !roster_make_private(made->world, played)) {
        return false;
    }
    made->target = world_asset_of(made->world, owner);
    return true;
}

// By now a refused value has been put back, but some of what follows from it may not have been.
static soot_result end_change(const change *made, bool ok) {
    if (!ok && made->target) {
        fit_asset(made->world, made->target, NULL, &(error){0});
    }
    return ok ? SOOT_OK : made->world->problem.code;
}

soot_result soot_set(soot_world *world, soot_id owner, const char *path, const char *value) {
    USE_SIMULATING_FLOAT_MODE;
    int index = 0;
    const soot_result found = value ? soot_find_param(world, owner, path, &index)
                                    : world_refuse(world, SOOT_BAD_ARGUMENT);
    if (found != SOOT_OK) {
        return found;
    }
    param_ref param;
    any_value parsed;
    document_param_at(document_of(world, owner), index, &param);
    change made = {.world = world};
    if (!value_parse(param.row, value, &parsed, &world->problem) || !begin_change(&made, owner)) {
        return world->problem.code;
    }
    return end_change(&made, document_set(document_of(world, owner), path, value, accept_change,
                                          &made, &world->problem));
}

soot_result soot_find_param(soot_world *world, soot_id owner, const char *path, int *index) {
    if (!world || !path || !index) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const document *doc = document_of(world, owner);
    param_ref found;
    if (!doc) {
        return world_refuse(world, SOOT_STALE_ID);
    }
    if (!document_find(doc, path, &found, &world->problem)) {
        return world->problem.code;
    }
    *index = document_index_of(doc, found);
    return SOOT_OK;
}

soot_result soot_set_numbers(soot_world *world, soot_id owner, int index, const float *numbers,
                             int count) {
    USE_SIMULATING_FLOAT_MODE;
    if (!world || !numbers) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    const document *doc = document_of(world, owner);
    param_ref param;
    if (!doc || !document_param_at(doc, index, &param)) {
        return world_refuse(world, doc ? SOOT_NOT_FOUND : SOOT_STALE_ID);
    }
    any_value wanted;
    if (!value_from_numbers(param.row, numbers, count, &wanted, &world->problem)) {
        return world->problem.code;
    }
    change made = {.world = world};
    if (!begin_change(&made, owner)) {
        return world->problem.code;
    }
    document_param_at(document_of(world, owner), index, &param);
    if (memcmp(&wanted, param_value(param), value_size(param.row)) == 0) {
        return SOOT_OK;
    }
    return end_change(
        &made, param_set_numbers(param, numbers, count, accept_change, &made, &world->problem));
}

// An input's value has the slider and the help that its own section gives it.
static void describe_input(const document *doc, int index, soot_param *param) {
    param_ref found;
    if (document_param_at(doc, index, &found) && found.owner->table == &input_table &&
        index == found.owner->first_index) {
        const input_params *input = found.owner->values;
        param->slider_min = input->range.low;
        param->slider_max = maxf(input->range.high, input->range.low + 0.01f);
        param->help = input->about[0] ? input->about : param->help;
    }
}

// Null, with the reason in the world, unless the owner has a layer of this name and kind.
static const section *find_layer(soot_world *world, soot_id owner, const char *name,
                                 const param_table *kind, int *index) {
    const asset *named = world_asset_of(world, owner);
    const section *found = named ? document_find_section(&named->doc, name) : NULL;
    if (!named) {
        world_refuse(world, SOOT_STALE_ID);
        return NULL;
    }
    if (!found || found->table != kind) {
        fail(&world->problem, SOOT_NOT_FOUND, "there is no %s layer named '%.100s'", kind->kind,
             name);
        return NULL;
    }
    for (const section *each = named->doc.sections; each < found; each++) {
        *index += each->table == kind;
    }
    return found;
}

soot_result soot_set_surface(soot_world *world, soot_id owner, const char *layer_name,
                             const soot_surface_def *def) {
    USE_SIMULATING_FLOAT_MODE;
    soot_surface_def given;
    if (!world || !layer_name || !sized_read(&given, sizeof given, def)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    int index = 0;
    change made = {.world = world};
    const bool ok =
        find_layer(world, owner, layer_name, &particle_table, &index) &&
        begin_change(&made, owner) &&
        surface_set(made.target->layers[index].skin, &world->memory, &given, &world->problem);
    return ok ? SOOT_OK : world->problem.code;
}

soot_result soot_get_param(const soot_world *world, soot_id owner, int index, soot_param *param) {
    if (!world) {
        return SOOT_BAD_ARGUMENT;
    }
    const document *doc = document_of(world, owner);
    soot_param found;
    if (!doc || !document_describe(doc, index, &found)) {
        return doc ? SOOT_NOT_FOUND : SOOT_STALE_ID;
    }
    describe_input(doc, index, &found);
    return sized_write(param, &found, offsetof(soot_param, value) + strlen(found.value) + 1)
               ? SOOT_OK
               : SOOT_BAD_ARGUMENT;
}

soot_result soot_set_strands(soot_world *world, soot_id owner, const char *layer_name,
                             const soot_strands_def *def) {
    USE_SIMULATING_FLOAT_MODE;
    soot_strands_def given;
    if (!world || !layer_name || !sized_read(&given, sizeof given, def)) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    int index = 0;
    if (!find_layer(world, owner, layer_name, &hair_table, &index)) {
        return world->problem.code;
    }

    change made = {.world = world};
    strand_file *strands = strand_file_create(&world->memory, &given, &world->problem);
    if (!strands || !begin_change(&made, owner)) {
        memory_release(&world->memory, strands);
        return world->problem.code;
    }
    hair_import *imported = &made.target->media.imports[index];
    const hair_import before = *imported;
    imported->strands = strands;
    imported->serial++;
    const bool ok = fit_asset(world, made.target, NULL, &world->problem);
    memory_release(&world->memory, ok ? before.strands : strands);
    *imported = ok ? *imported : before;
    return end_change(&made, ok);
}
