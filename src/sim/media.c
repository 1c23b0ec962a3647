#include "sim/media.h"
#include "sim/particles/shelter.h"

static gas_params scaled_gas(gas_params values, float scale) {
    // The density stays, so the pressure goes with the square of the speeds. The molar mass keeps
    // the temperature as it was.
    const float square = scale * scale;
    values.energy *= square * square * scale;
    values.pressure *= square;
    values.molar_mass /= square;
    values.extent = v3_scale(values.extent, scale);
    values.position = v3_scale(values.position, scale);
    values.charge = v3_scale(values.charge, scale);
    values.absorb *= scale;
    return values;
}

static void scale_hair(hair_params *values, float scale) {
    float *const lengths[] = {&values->length, &values->volume,     &values->scale, &values->width,
                              &values->wave,   &values->wavelength, &values->frizz};
    for (int i = 0; i < COUNT_OF(lengths); i++) {
        *lengths[i] *= scale;
    }
    values->scalp = v3_scale(values->scalp, scale);
    values->position = v3_scale(values->position, scale);
    values->stiff_length *= values->stiff_length == UNSET ? 1 : scale;
}

static media *lay_out(const media_plan *plan, arena *from) {
    media *placed = ARENA_ARRAY(from, media, 1);
    media shape = {.hair_count = plan->hair_count,
                   .gas = {.layer_count = plan->gas_count, .keeps_field = plan->has_particles}};
    shape.hairs = ARENA_ARRAY(from, hair, plan->hair_count);
    shape.hair_values = ARENA_ARRAY(from, hair_params, plan->hair_count);
    shape.gas.layers = ARENA_ARRAY(from, gas_layer, plan->gas_count);
    shape.gas_values = ARENA_ARRAY(from, gas_params, plan->gas_count);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

static void take_values(media *target, const media_plan *plan, const body *motion, float scale) {
    const document *doc = plan->doc;
    int hairs = 0, gases = 0;
    for (const section *source = doc->sections; source < doc->sections + doc->count; source++) {
        if (source->table == &hair_table) {
            hair_params *values = &target->hair_values[hairs];
            *values = *(const hair_params *)source->values;
            scale_hair(values, scale);
            hair *locks = &target->hairs[hairs++];
            locks->source = source;
            locks->params = values;
            locks->motion = motion;
        } else if (source->table == &gas_table) {
            target->gas_values[gases] = scaled_gas(*(const gas_params *)source->values, scale);
            target->gas.layers[gases].source = source;
            target->gas.layers[gases].params = &target->gas_values[gases];
            gases++;
        } else if (source->table == &air_table) {
            air_params *values = &target->air_values;
            *values = *(const air_params *)source->values;
            values->cell *= scale;
            values->extent = v3_scale(values->extent, scale);
            values->position = v3_scale(values->position, scale);
        }
    }
}

bool media_fit(media **made, const media_plan *plan, const body *motion, float scale,
               bool *outdated, int *line, error *problem) {
    const allocator *memory = &plan->doc->memory;
    if (!*made) {
        arena needed = {0};
        lay_out(plan, &needed);
        *made = lay_out(plan, &(arena){.memory = memory_allocate(memory, needed.used)});
    }
    media *target = *made;
    if (target && plan->has_shelter && !target->shelter) {
        target->shelter = memory_allocate(memory, shelter_scratch_bytes());
    }
    if (!target || (plan->has_shelter && !target->shelter)) {
        return fail_plainly(problem, SOOT_NO_MEMORY);
    }

    take_values(target, plan, motion, scale);
    for (int i = 0; i < target->hair_count; i++) {
        if (!hair_fit(&target->hairs[i], memory, &plan->imports[i], problem)) {
            *line = target->hairs[i].source->line;
            return false;
        }
    }
    if (plan->air >= 0 && !air_fit(&target->air, memory, &target->air_values, problem)) {
        *line = section_line_of(&plan->doc->sections[plan->air], "cell");
        return false;
    }
    const bool ok = gas_fit(&target->gas, memory, outdated, line, problem);
    *outdated = *outdated && target->gas.running;
    return ok;
}

void media_destroy(media *old, const allocator *memory) {
    if (!old) {
        return;
    }
    for (int i = 0; i < old->hair_count; i++) {
        memory_release(memory, old->hairs[i].strands);
    }
    memory_release(memory, old->gas.memory);
    memory_release(memory, old->air);
    memory_release(memory, old->shelter);
    memory_release(memory, old);
}

void media_seed(media *target, uint32_t key) {
    for (int i = 0; i < target->hair_count; i++) {
        target->hairs[i].key = key;
    }
}

void media_restart(media *target) {
    for (int i = 0; i < target->hair_count; i++) {
        hair_restart(&target->hairs[i]);
    }
    if (target->air) {
        air_restart(target->air);
    }
    gas_clear(&target->gas);
}

void media_teleport(media *target, const transform *from, const transform *to,
                    const step_context *step) {
    gas_carry(&target->gas, v3_sub(to->origin, from->origin), step);
    for (int i = 0; i < target->hair_count; i++) {
        hair_carry(&target->hairs[i], from, to);
    }
}

void media_begin_step(media *target, const body *motion, bounds changed, const step_context *step) {
    if (target->air) {
        air_disturb(target->air, changed);
        air_place(target->air, step, motion->pose.position,
                  body_velocity_at(motion, v3_all(0), step->length));
    }
    if (target->gas.running) {
        gas_carry(&target->gas, v3_sub(motion->pose.position, target->gas.origin), step);
        gas_step(&target->gas, step);
    }
}

void media_end_step(media *target, uint32_t key, const effect_forces *forces,
                    const step_context *step) {
    if (target->air) {
        air_step(target->air, step, key);
    }
    for (int i = 0; i < target->hair_count; i++) {
        hair_step(&target->hairs[i], forces, step);
    }
}

void media_disturb(media *target, bounds region) {
    if (target->air) {
        air_disturb(target->air, region);
    }
    target->gas.walls_changed = true;
}

bounds media_bounds(const media *from) {
    bounds box = bounds_empty();
    for (int i = 0; i < from->hair_count; i++) {
        box = from->hairs[i].strands->strands > 0 ? bounds_union(box, hair_reach(&from->hairs[i]))
                                                  : box;
    }
    if (from->gas.running) {
        box = bounds_union(box, gas_bounds(&from->gas));
    }
    return box;
}

uint64_t media_hash(const media *from, uint64_t hash) {
    for (int i = 0; i < from->hair_count; i++) {
        hash = hair_hash(&from->hairs[i], hash);
    }
    hash = gas_hash(&from->gas, hash);
    return from->air ? air_hash(from->air, hash) : hash;
}
