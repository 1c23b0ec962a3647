// Shares out the host's buffer. One pass counts, and a second, if there is memory, lists.
#include "frame/frame.h"
#include "sim/particles/forms.h"

enum {
    LIGHT_CELLS = 40000,
    HEAT_CELLS = 80000,
    HEAT_CELLS_PER_FLOW_CELL = 24,
    MIN_CELLS = 512,
    MIN_CELLS_FOR_EACH = 8,
    CELLS_ACROSS_VIEW = 300, // No grid is finer than this.
    FEWEST_TO_HIDE = 32,     // Billows.
    SHARING_FROM = 49152     // Materials. Sprites can name 65536.
};

// From the population and not the count, so that the grid does not change as particles come and go.
static int add_to_budget(int budget, const layer *from, int cells_per_particle, int most) {
    const double cells = budget + from->population * cells_per_particle;
    return (int)fmin(fmax(cells, fmin(MIN_CELLS, MIN_CELLS_FOR_EACH * (from->population + 1))),
                     most);
}

// What all of an asset's instances would need up close.
typedef struct asset_needs {
    int light_budget, heat_budget;
    int visible_layers;
    bool has_volumes, has_flames, gives_light;
} asset_needs;

static asset_needs needs_of(const layer *layers, int count) {
    asset_needs found = {0};
    for (const layer *each = layers; each < layers + count; each++) {
        const particle_params *params = each->params;
        if (!params->visible) {
            continue;
        }
        if (params->shading == SOOT_SMOKE) {
            found.light_budget = add_to_budget(found.light_budget, each, 10, LIGHT_CELLS);
        }
        if (params->shading == SOOT_FLAME || (params->shading == SOOT_SMOKE && params->glow > 0)) {
            found.heat_budget = add_to_budget(found.heat_budget, each, 20, HEAT_CELLS);
        }
        found.visible_layers++;
        found.has_flames = found.has_flames || params->shading == SOOT_FLAME;
        found.has_volumes = found.has_volumes || params->shading != SOOT_UNLIT;
        found.gives_light = found.gives_light || params->light > 0;
    }
    return found;
}

static asset_needs own_needs(const asset_needs *usual, const instance *of) {
    return of->is_tuned ? needs_of(instance_layers(of), of->source->layer_count) : *usual;
}

static bool is_listed(const instance *each) {
    return each->showing != SHOW_NOTHING || each->stays;
}

static bool has_volume(const asset_needs *needs, const instance *each) {
    return (needs->has_volumes || needs->gives_light) && is_listed(each);
}

static bool shows_media(const instance *each) {
    return each->media && !each->hidden;
}

static void count_forms(frame_plan *plan, const layer *of, const emitter *own) {
    const form_room room = params_room(of->params);
    plan->most_formed[own->group == UNSORTED_DETAILED] +=
        room.sprites * (size_t)own->particles.count;
    plan->most_ribs += room.ribs * (size_t)own->particles.count;
    plan->longest_ribbon =
        maxi(of->params->ribbon ? own->particles.count : 0, plan->longest_ribbon);
}

static void count_particles(frame_plan *plan, const instance *of) {
    const asset *source = of->source;
    for (int i = 0; of->showing != SHOW_NOTHING && i < source->layer_count; i++) {
        const emitter *own = &of->emitters[i];
        const layer *each = &instance_layers(of)[i];
        const int shading = each->params->shading;
        if (own->group < UNDRAWN && each->form != SOOT_BILLBOARD) {
            count_forms(plan, each, own);
        }
        if (own->group != LEFT_OUT) {
            plan->counts[frame_packed_group(each, own)] += (size_t)own->particles.count;
            plan->piece_count += (own->particles.count + CHUNK_PARTICLES - 1) / CHUNK_PARTICLES;
            plan->billow_count += own->group == SORTED_DETAILED && shading == SOOT_SMOKE
                                      ? (size_t)own->particles.count
                                      : 0;
            plan->has_volumes = plan->has_volumes || shading != SOOT_UNLIT;
        }
    }
}

static void count_all(frame_plan *plan) {
    EACH_ASSET(source, plan->world) {
        const asset_needs usual = needs_of(source->layers, source->layer_count);
        EACH_INSTANCE(each, source) {
            const asset_needs needs = own_needs(&usual, each);
            plan->layer_count += is_listed(each) ? needs.visible_layers : 0;
            plan->effect_count += has_volume(&needs, each);
            plan->hair_count += shows_media(each) ? each->media->hair_count : 0;
            plan->gas_count += shows_media(each) && each->media->gas.running;
            count_particles(plan, each);
        }
    }
}

static void take_sprites(frame_plan *plan, arena *from) {
    const size_t *counts = plan->counts;
    order_take_memory(&plan->order, from, counts[SORTED_DETAILED],
                      plan->billow_count + plan->most_formed[0]);
    plan->ribs = ARENA_ARRAY(from, soot_rib, plan->most_ribs);
    plan->ribbon_order = ARENA_ARRAY(from, tied_item, plan->longest_ribbon);
    plan->plain_scattered = ARENA_ARRAY(from, soot_sprite, counts[SORTED_PLAIN]);
    plan->plain_depths = ARENA_ARRAY(from, float, counts[SORTED_PLAIN]);
    depth_sort_take_memory(&plan->plain_sort, from, counts[SORTED_PLAIN]);
    plan->sprites[UNDRAWN] = ARENA_ARRAY(from, soot_sprite, counts[UNDRAWN]);
    plan->details[UNDRAWN] = ARENA_ARRAY(from, soot_sprite_detail, counts[UNDRAWN]);

    const size_t in_front = plan->order.most + plan->most_formed[1],
                 detailed = in_front + counts[UNSORTED_DETAILED];
    soot_sprite_detail *details = ARENA_ARRAY(from, soot_sprite_detail, detailed);
    soot_sprite *sprites =
        ARENA_ARRAY(from, soot_sprite, detailed + counts[SORTED_PLAIN] + counts[UNSORTED_PLAIN]);
    if (sprites) {
        plan->details[UNSORTED_DETAILED] = details + in_front;
        plan->sprites[UNSORTED_DETAILED] = sprites + in_front;
        plan->sprites[SORTED_PLAIN] = sprites + detailed;
        plan->sprites[UNSORTED_PLAIN] = sprites + detailed + counts[SORTED_PLAIN];
        plan->sprites[SORTED_DETAILED] = plan->order.unsorted;
        plan->details[SORTED_DETAILED] = plan->order.unsorted_details;
    }

    // Batches part where the material changes, which among the unsorted is only between pieces.
    const size_t batches =
        plan->has_volumes || plan->most_ribs > 0 ? plan->order.most + (size_t)plan->piece_count : 0;
    plan->batches = ARENA_ARRAY(from, soot_batch, batches + GROUP_COUNT);
    plan->cover = plan->billow_count >= FEWEST_TO_HIDE
                      ? ARENA_ARRAY(from, float, COVER_SIDE *COVER_SIDE)
                      : NULL;
}

static int distant_budget(int budget, float share) {
    const float across = CELLS_ACROSS_VIEW * share;
    return (int)minf((float)budget, maxf(across * across * across, MIN_CELLS));
}

static frame_effect take_effect(const frame_plan *plan, const asset_needs *needs, instance *of,
                                const soot_view *view, arena *from) {
    frame_effect made = {.source = of, .layer_count = needs->visible_layers};
    if (needs->has_volumes && (of->showing == SHOW_WHOLE || of->showing == SHOW_SHADOW)) {
        const float share = survey_share_of_view(of, plan->world, view);
        made.light_budget = distant_budget(needs->light_budget, share);
        made.heat_budget =
            of->showing == SHOW_WHOLE ? distant_budget(needs->heat_budget, share) : 0;
    }
    if (made.light_budget > 0) {
        const size_t cells = cloud_room(made.light_budget);
        made.light_cells = ARENA_ARRAY(from, cloud_cell, cells);
        made.light_scratch = ARENA_ARRAY(from, float, 3 * cells);
        made.light_texels = ARENA_ARRAY(from, uint32_t, cells);
    }
    if (made.heat_budget > 0) {
        const size_t cells = cloud_room(made.heat_budget);
        made.heat_cells = ARENA_ARRAY(from, cloud_cell, cells);
        made.heat_texels = ARENA_ARRAY(from, uint32_t, cells);
    }
    if (made.heat_budget > 0 && needs->has_flames) {
        made.flow_budget = made.heat_budget / HEAT_CELLS_PER_FLOW_CELL + 16;
        const size_t cells = cloud_room(made.flow_budget);
        made.flow_cells = ARENA_ARRAY(from, cloud_cell, cells);
        made.flow_texels = ARENA_ARRAY(from, uint32_t, cells);
    }
    return made;
}

// Counts what has been listed so far, and holds the arena.
typedef struct listing {
    frame_plan *plan;
    const soot_view *view;
    arena *from;
    bool fills; // Otherwise it only measures.
    int layers, effects, hairs, gases;
} listing;

static void list_media(listing *list, const instance *of) {
    frame_plan *plan = list->plan;
    for (int i = 0; i < of->media->hair_count; i++, list->hairs++) {
        frame_hair unkept;
        frame_hair *locks = list->fills ? &plan->hairs[list->hairs] : &unkept;
        frame_take_hair(locks, &of->media->hairs[i], &plan->world->step.colliders, list->from);
        locks->owner = of;
    }
    if (of->media->gas.running) {
        frame_gas made = {.source = of};
        if (!of->media->gas.keeps_field) {
            gas_field_take_memory(&made.field, list->from, of->media->gas.count);
        }
        if (list->fills) {
            plan->gases[list->gases] = made;
        }
        list->gases++;
    }
}

// An instance that differs from its asset in nothing that a material says can share the first's.
static bool may_share_materials(const frame_plan *plan, const asset_needs *needs,
                                const instance *of) {
    return plan->shares_materials && !needs->has_volumes && frame_is_untinted(of) && !of->is_tuned;
}

static void list_layers(listing *list, const instance *of, const soot_material *usual, int volume,
                        int *shared) {
    frame_plan *plan = list->plan;
    const asset *source = of->source;
    const bool has_own = !shared || *shared < 0;
    int material = has_own ? plan->material_count : *shared;
    if (shared) {
        *shared = material;
    }
    EACH_LAYER(each, of) {
        const emitter *own = &of->emitters[each->index];
        if (!each->params->visible) {
            continue;
        }
        const int count = own->group == LEFT_OUT ? 0 : own->particles.count;
        if (list->fills) {
            plan->layers[list->layers] = (frame_layer){
                each, of, own->particles.first, count, (uint16_t)material, NULL, NULL};
        }
        if (list->fills && has_own) {
            soot_material *made = &plan->materials[material];
            *made = of->is_tuned ? frame_describe_material(source, instance_layers(of), each->index)
                                 : usual[each->index];
            made->volume = made->shading == SOOT_UNLIT ? -1 : volume;
            frame_fit_material(made, of, plan->world);
        }
        plan->material_count += has_own;
        list->layers++;
        material++;
    }
}

static void list_asset(listing *list, const asset *source) {
    frame_plan *plan = list->plan;
    const asset_needs usual_needs = needs_of(source->layers, source->layer_count);
    if (!list->fills && !usual_needs.has_volumes && !media_are_needed(&source->media)) {
        return;
    }
    soot_material usual[MAX_LAYERS];
    for (int i = 0; list->fills && i < source->layer_count; i++) {
        usual[i] = frame_describe_material(source, source->layers, i);
    }

    int shared = -1;
    EACH_INSTANCE(each, source) {
        const asset_needs needs = own_needs(&usual_needs, each);
        const int volume = has_volume(&needs, each) ? list->effects++ : -1;
        if (volume >= 0) {
            frame_effect made = take_effect(plan, &needs, each, list->view, list->from);
            if (list->fills) {
                made.layers = plan->layers + list->layers;
                plan->effects[volume] = made;
            }
        }
        if (is_listed(each)) {
            list_layers(list, each, usual, volume,
                        may_share_materials(plan, &needs, each) ? &shared : NULL);
        }
        if (shows_media(each)) {
            list_media(list, each);
        }
    }
}

void frame_lay_out(frame_plan *plan, const soot_world *world, const soot_view *view, arena *from) {
    *plan = (frame_plan){.world = world, .view = view ? *view : (soot_view){0}};
    survey_world(world, view);
    count_all(plan);
    plan->shares_materials = plan->layer_count > SHARING_FROM;

    plan->layers = ARENA_ARRAY(from, frame_layer, plan->layer_count);
    plan->materials = ARENA_ARRAY(from, soot_material, plan->layer_count);
    plan->hairs = ARENA_ARRAY(from, frame_hair, plan->hair_count);
    plan->hair_batches = ARENA_ARRAY(from, soot_hair_batch, plan->hair_count);
    plan->gases = ARENA_ARRAY(from, frame_gas, plan->gas_count);
    plan->gas_volumes = ARENA_ARRAY(from, soot_gas_volume, plan->gas_count);
    plan->pieces = ARENA_ARRAY(from, pack_piece, plan->piece_count);
    plan->chunks = ARENA_ARRAY(from, frame_chunk, plan->piece_count);
    plan->volumes = ARENA_ARRAY(from, soot_volume, plan->effect_count);
    plan->lights = ARENA_ARRAY(from, soot_light, plan->effect_count);
    take_sprites(plan, from);

    // Last, so that if there is room for this, there is for the others.
    plan->effects = ARENA_ARRAY(from, frame_effect, plan->effect_count);
    listing list = {.plan = plan, .view = view, .from = from, .fills = plan->effects != NULL};
    EACH_ASSET(source, world) {
        list_asset(&list, source);
    }
}
