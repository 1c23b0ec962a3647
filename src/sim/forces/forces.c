#include "sim/forces/forces.h"

#include "param/words.h"
#include "sim/world.h"

// `metre` is the length of the force's own in the world.
static void add_field(field_list *to, const soot_force *force, float metre,
                      const step_context *step) {
    const bool orbits = force->kind == SOOT_FORCE_ORBIT;
    const float strength = force->strength * (orbits ? 1 : step->scale);
    const float throw = fabsf(strength) * step->length * step->length / metre;
    const bool has_core = force->falloff > 0 && throw > 0 && !orbits;
    to->items[to->count++] = (force_field){
        .kind = force->kind,
        .position = force->position,
        .direction = v3_unit(force->direction),
        .strength = strength,
        .falloff = force->falloff,
        .per_metre = 1 / metre,
        .reach = force->radius > 0 ? force->radius * metre : 1e18f,
        .kill_radius = force->kill_radius * metre,
        .core = metre * maxf(has_core ? power(throw, 1 / (force->falloff + 1)) : 0, 1e-4f),
    };
    to->pushes = to->pushes || !orbits;
    to->orbits = to->orbits || orbits;
    to->kills = to->kills || force->kill_radius > 0;
}

static const force_params *own_force(const effect_forces *own, int index) {
    return own->values->sections[own->sections[index]].values;
}

void fields_gather(field_list *found, const effect_forces *own, const char *layer_name,
                   const step_context *step) {
    found->count = 0;
    found->pushes = found->orbits = found->kills = false;
    for (int i = 0; i < own->count; i++) {
        const force_params *params = own_force(own, i);
        if (words_include(params->force.layers, layer_name)) {
            const transform frame = transform_from_unit_pose(own->pose);
            const soot_force force = force_from_values(
                &params->force, transform_point(&frame, v3_scale(params->position, step->scale)),
                transform_direction(&frame, params->force.direction));
            add_field(found, &force, step->scale, step);
        }
    }
    for (int i = 0; i < step->force_count; i++) {
        if (words_include(step->forces[i].layers, layer_name)) {
            add_field(found, &step->forces[i].force, 1, step);
        }
    }
}

unsigned forces_kinds_on(const effect_forces *own, const char *layer_name) {
    unsigned kinds = 0;
    for (int i = 0; i < own->count; i++) {
        const force_values *force = &own_force(own, i)->force;
        kinds |= words_include(force->layers, layer_name) ? 1U << force->kind : 0;
    }
    return kinds;
}

static bool is_usable_force(const soot_force *force) {
    return (unsigned)force->kind <= SOOT_FORCE_ORBIT && is_usable_vector(force->position) &&
           is_usable_vector(force->direction) && fabsf(force->strength) <= 1e6f &&
           force->falloff >= -2 && force->falloff <= 4 && force->radius >= 0 &&
           force->radius <= 1e9f && force->kill_radius >= 0 && force->kill_radius <= 1e9f &&
           (!force->layers || strlen(force->layers) < PATH_MAX_BYTES);
}

soot_result soot_set_forces(soot_world *world, const soot_force *forces, int count) {
    bool ok = world && count >= 0 && (forces || count == 0);
    if (ok && count > SOOT_MAX_FORCES) {
        fail(&world->problem, SOOT_OVER_LIMIT, "more than the limit of %d forces", SOOT_MAX_FORCES);
        return SOOT_OVER_LIMIT;
    }
    for (int i = 0; ok && i < count; i++) {
        ok = is_usable_force(&forces[i]);
    }
    if (!ok) {
        return world_refuse(world, SOOT_BAD_ARGUMENT);
    }
    step_context *step = &world->step;
    world_force *kept = count > 0 ? memory_reserve(&world->memory, step->forces, sizeof *kept,
                                                   &world->force_capacity, count)
                                  : step->forces;
    if (count > 0 && !kept) {
        return world_refuse(world, SOOT_NO_MEMORY);
    }
    step->forces = kept;
    step->force_count = count;
    for (int i = 0; i < count; i++) {
        const char *layers = forces[i].layers ? forces[i].layers : "all";
        kept[i].force = forces[i];
        memcpy(kept[i].layers, layers, strlen(layers) + 1);
    }
    return SOOT_OK;
}
