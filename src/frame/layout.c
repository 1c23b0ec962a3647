#include "frame/frame.h"

enum {
    LIGHT_CELLS = 40000,
    HEAT_CELLS = 80000,
    MIN_CELLS = 512
};

static bool needs_details(const particle_params *params) {
    return params->shading != SOOT_UNLIT || params->stretch > 0 || params->light > 0 ||
           params->ribbon;
}

static bool is_ribbon(const particle_params *params) {
    return params->ribbon && params->shading == SOOT_UNLIT;
}

static soot_material material_of(const layer *from) {
    const particle_params *params = from->params;
    return (soot_material){
        .effect = from->owner->id,
        .layer = (int)(from - from->owner->layers),
        .texture = params->texture,
        .columns = params->columns,
        .rows = params->rows,
        .shading = (soot_shading)params->shading,
        .animation = (soot_animation)params->animation,
        .mesh = params->mesh,
        .additive = params->blend == BLEND_ADDITIVE,
        .ribbon = is_ribbon(params),
        .emissivity = params->emissivity,
        .brightness = params->brightness,
        .glow = params->glow,
        .stretch = params->stretch,
        .softness = params->softness,
        .fusion_background = params->fusion_background,
        .fusion_color = params->fusion_color,
        .flame_detail = params->flame_detail,
        .flame_speed = params->flame_speed,
        .burn_temperature = params->burn_temperature,
    };
}

// From the pool's size and not its count, so that the grid does not change as particles come and
// go.
static int add_to_budget(int budget, const layer *from, int cells_per_particle, int most) {
    const double cells = budget + from->population * cells_per_particle;
    return (int)fmin(fmax(cells, MIN_CELLS), most);
}

static void take_grids(frame_effect *made, arena *from) {
    if (made->light_budget > 0) {
        const size_t cells = cloud_max_cells(made->light_budget);
        made->light_cells = ARENA_ARRAY(from, cloud_cell, cells);
        made->light_scratch = ARENA_ARRAY(from, float, 3 * cells);
        made->light_bytes = ARENA_ARRAY(from, uint8_t, 4 * cells);
    }
    if (made->heat_budget > 0) {
        const size_t cells = cloud_max_cells(made->heat_budget);
        made->heat_cells = ARENA_ARRAY(from, cloud_cell, cells);
        made->heat_bytes = ARENA_ARRAY(from, uint8_t, 4 * cells);
    }
}

static void plan_effect(frame_plan *plan, const effect *source, arena *from) {
    frame_effect made = {
        .source = source, .first_layer = plan->layer_count, .first_copy = plan->copy_count};
    bool gives_light = false;
    for (const layer *each = source->layers; each < source->layers + source->layer_count; each++) {
        const particle_params *params = each->params;
        const int count = each->particles.count;
        if (!params->visible) {
            continue;
        }
        if (params->shading == SOOT_SMOKE) {
            made.light_budget = add_to_budget(made.light_budget, each, 10, LIGHT_CELLS);
            made.copy_count += (size_t)count;
        }
        if (params->shading == SOOT_FLAME || (params->shading == SOOT_SMOKE && params->glow > 0)) {
            made.heat_budget = add_to_budget(made.heat_budget, each, 20, HEAT_CELLS);
        }
        uint32_t *links = is_ribbon(params) ? ARENA_ARRAY(from, uint32_t, 2 * count) : NULL;
        if (plan->effects) {
            const int volume = params->shading == SOOT_UNLIT ? -1 : plan->effect_count;
            plan->layers[plan->layer_count] =
                (frame_layer){each, plan->sprite_count, (size_t)count, volume, links};
            plan->materials[plan->layer_count] = material_of(each);
        }
        gives_light = gives_light || params->light > 0;
        if (count > 0) {
            plan->sorted = plan->sorted || params->blend != BLEND_ADDITIVE;
            plan->detailed = plan->detailed || needs_details(params);
            plan->has_volumes = plan->has_volumes || params->shading != SOOT_UNLIT;
        }
        plan->chunk_count += (count + CHUNK_PARTICLES - 1) / CHUNK_PARTICLES;
        plan->sprite_count += (size_t)count;
        plan->layer_count++;
        made.layer_count++;
    }

    for (int i = 0; i < source->hair_count; i++, plan->hair_count++) {
        frame_hair unkept;
        frame_hair *locks = plan->effects ? &plan->hairs[plan->hair_count] : &unkept;
        frame_take_hair(locks, &source->hairs[i], from);
        locks->effect = source->id;
    }
    if (made.light_budget > 0 || made.heat_budget > 0 || gives_light) {
        take_grids(&made, from);
        if (plan->effects) {
            plan->effects[plan->effect_count] = made;
        }
        plan->copy_count += made.copy_count;
        plan->effect_count++;
    }
}

static void plan_gas(frame_plan *plan, const effect *source, arena *from) {
    if (!source->gas.running) {
        return;
    }
    frame_gas made = {.source = source};
    if (!source->gas.keeps_field) {
        gas_field_take_memory(&made.field, from, source->gas.count);
    }
    if (plan->effects) {
        plan->gases[plan->gas_count] = made;
    }
    plan->gas_count++;
}

void frame_lay_out(frame_plan *plan, const soot_world *world, const soot_view *view, arena *from) {
    int layers = 0, hairs = 0, gases = 0;
    for (int i = 0; i < world->effect_count; i++) {
        layers += world->effects[i] ? world->effects[i]->layer_count : 0;
        hairs += world->effects[i] ? world->effects[i]->hair_count : 0;
        gases += world->effects[i] && world->effects[i]->gas.running;
    }
    *plan = (frame_plan){.world = world, .view = *view, .detailed = view->wants_details};
    plan->layers = ARENA_ARRAY(from, frame_layer, layers);
    plan->materials = ARENA_ARRAY(from, soot_material, layers);
    plan->hairs = ARENA_ARRAY(from, frame_hair, hairs);
    plan->hair_batches = ARENA_ARRAY(from, soot_hair_batch, hairs);
    plan->gases = ARENA_ARRAY(from, frame_gas, gases);
    plan->gas_volumes = ARENA_ARRAY(from, soot_gas_volume, gases);
    // Last, so that if there is room for this, there is for the others.
    plan->effects = ARENA_ARRAY(from, frame_effect, world->effect_count);
    for (int i = 0; i < world->effect_count; i++) {
        if (world->effects[i]) {
            plan_effect(plan, world->effects[i], from);
            plan_gas(plan, world->effects[i], from);
        }
    }

    const size_t most = plan->sprite_count + plan->copy_count;
    plan->chunks = ARENA_ARRAY(from, frame_chunk, plan->chunk_count);
    plan->volumes = ARENA_ARRAY(from, soot_volume, plan->effect_count);
    plan->lights = ARENA_ARRAY(from, soot_light, plan->effect_count);
    plan->batches = ARENA_ARRAY(from, soot_batch, plan->has_volumes ? most : 1);
    plan->cover = ARENA_ARRAY(from, float, plan->has_volumes ? COVER_SIDE *COVER_SIDE : 0);
    plan->sprites = ARENA_ARRAY(from, soot_sprite, most);
    plan->details = plan->detailed ? ARENA_ARRAY(from, soot_sprite_detail, most) : NULL;
    plan->staged = plan->sprites;
    plan->staged_details = plan->details;
    if (plan->sorted) {
        plan->staged = ARENA_ARRAY(from, soot_sprite, most);
        plan->staged_details = plan->detailed ? ARENA_ARRAY(from, soot_sprite_detail, most) : NULL;
        plan->depths = ARENA_ARRAY(from, float, most);
        plan->copy_ids = ARENA_ARRAY(from, uint32_t, plan->copy_count);
        plan->seated_items = ARENA_ARRAY(from, uint32_t, plan->detailed ? most : 0);
        depth_sort_take_memory(&plan->sort, from, most);
    }
}
