// The grids that smoke and flames read for each pixel. Because neighbouring sprites share them,
// a few thousand quads look like one body of smoke or fire.
#include "frame/frame.h"

#define SPHERE_SHARE (PI / 6) // Of the cube around it.

#define FOG_RADII 3.0f // Billows nearer than this many of their radii are drawn as fog.

// How much a sprite counts toward a grid's extent; 0 leaves it out of the grid altogether.
typedef float sprite_weight(const particle_params *params, const soot_sprite *sprite,
                            const soot_sprite_detail *detail);

static float smoke_weight(const particle_params *params, const soot_sprite *sprite,
                          const soot_sprite_detail *detail) {
    if (params->shading != SOOT_SMOKE) {
        return 0;
    }
    return BILLOW_COVER * detail->thickness * sprite_alpha(sprite) * sprite->size * sprite->size;
}

static float heat_weight(const particle_params *params, const soot_sprite *sprite,
                         const soot_sprite_detail *detail) {
    if (sprite->size == 0 || params->shading == SOOT_UNLIT) {
        return 0;
    }
    if (params->shading == SOOT_FLAME) {
        return detail->fuel * sprite_alpha(sprite);
    }
    return params->glow > 0
               ? sprite_alpha(sprite) * (0.002f + smoothstep(700, 1200, sprite->temperature))
               : 0;
}

static bool fit_grid(const frame_plan *plan, const frame_effect *from, sprite_weight *weigh,
                     int budget, cloud_grid *grid, cloud_extent *extent) {
    *extent = (cloud_extent){0};
    for (int pass = 0; budget > 0 && pass < 2; pass++) {
        for (const frame_layer *each = from->layers; each < from->layers + from->layer_count;
             each++) {
            for (int i = 0; is_volume(each) && i < each->count; i++) {
                const soot_sprite *sprite = &each->sprites[i];
                const float weight = weigh(each->source->params, sprite, &each->details[i]);
                if (weight > 0 && pass == 0) {
                    cloud_weigh(extent, sprite->position, sprite->size / 2, weight);
                } else if (weight > 0) {
                    cloud_measure(extent, sprite->position, weight);
                }
            }
        }
    }
    if (budget == 0 || !(extent->weight > 1e-12)) {
        return false;
    }
    *grid = cloud_fit(extent, (int)((float)budget * (1 - 0.65f * plan->view.economy)));
    return v3_is_finite(grid->corner);
}

static void gather_smoke(const frame_plan *plan, const frame_effect *into, float mean_radius) {
    const cloud_grid *grid = &into->light_grid;
    const float per_area = 1 / (grid->cell_size * grid->cell_size);
    cloud_clear(grid, into->light_cells);
    for (const frame_layer *each = into->layers; each < into->layers + into->layer_count; each++) {
        const particle_params *params = each->source->params;
        for (int i = 0; is_volume(each) && i < each->count; i++) {
            const soot_sprite *sprite = &each->sprites[i];
            const soot_sprite_detail *detail = &each->details[i];
            cloud_stencil around;
            if (!cloud_stencil_at(grid, sprite->position, &around)) {
                continue;
            }
            const float smoke = smoke_weight(params, sprite, detail) * per_area;
            const float large = smoothstep(mean_radius, 3 * mean_radius, sprite->size);
            const float area = BILLOW_COVER * sprite->size * sprite->size * per_area;
            const float glow =
                params->light > 0 ? params->light * frame_radiance(&plan->materials[each->material],
                                                                   sprite, detail)
                                  : 0;
            const float present =
                params->shading == SOOT_SMOKE && sprite->size > 0 ? sprite_alpha(sprite) : 0;
            cloud_cell amount = {0};
            amount[SMALL_SMOKE] = smoke * (1 - large);
            amount[LARGE_SMOKE] = smoke * large;
            amount[EMISSION] = area * minf(glow, 20);
            amount[SMOKE_OVERLAP] = present;
            cloud_add(into->light_cells, &around, amount);
        }
    }
    const float cells = mean_radius / grid->cell_size;
    plan->world->step.kernels->cloud_blur(
        grid, into->light_cells,
        (cloud_cell){0.25f * cells, 0.55f * cells, 1 + 1.5f * cells, 0.6f + 0.6f * cells});
}

static void find_fog(const frame_plan *plan, const frame_effect *from, float mean_radius,
                     soot_volume *volume) {
    const float outside = cloud_distance_outside(&from->light_grid, plan->view.eye);
    volume->fog_range = FOG_RADII * mean_radius;
    volume->fog_share =
        from->source->showing == SHOW_WHOLE ? smoothstep(2 * mean_radius, 0, outside) : 0;

    v3 albedo = {0};
    float total = 1e-20f;
    for (const frame_layer *each = from->layers;
         volume->fog_share > 0 && each < from->layers + from->layer_count; each++) {
        for (int i = 0; is_volume(each) && i < each->count; i++) {
            const float weight =
                smoke_weight(each->source->params, &each->sprites[i], &each->details[i]);
            albedo = v3_add_scaled(albedo, sprite_color(&each->sprites[i]),
                                   weight * each->source->params->brightness);
            total += weight;
        }
    }
    volume->fog_albedo = v3_scale(albedo, 1 / total);
}

void frame_build_light_grid(const frame_plan *plan, int index) {
    frame_effect *into = &plan->effects[index];
    cloud_extent extent;
    if (!fit_grid(plan, into, smoke_weight, into->light_budget, &into->light_grid, &extent)) {
        return;
    }
    const float mean_radius = cloud_mean_radius(&extent);
    const cloud_grid *grid = &into->light_grid;
    gather_smoke(plan, into, mean_radius);
    plan->world->step.kernels->frame->write_light_grid(
        &(light_grid_job){grid, into->light_cells, into->light_scratch, plan->view.sun,
                          &plan->lights[index], into->light_texels});
    plan->volumes[index].light = grid_for_host(grid, into->light_texels);
    find_fog(plan, into, mean_radius, &plan->volumes[index]);
}

static void gather_heat(const frame_effect *into) {
    const cloud_grid *grid = &into->heat_grid;
    cloud_clear(grid, into->heat_cells);
    for (const frame_layer *each = into->layers; each < into->layers + into->layer_count; each++) {
        const particle_params *params = each->source->params;
        const bool is_flame = params->shading == SOOT_FLAME;
        for (int i = 0; is_volume(each) && i < each->count; i++) {
            const soot_sprite *sprite = &each->sprites[i];
            const soot_sprite_detail *detail = &each->details[i];
            cloud_stencil around;
            if (sprite->size == 0 || !(is_flame || params->glow > 0) ||
                !cloud_stencil_at(grid, sprite->position, &around)) {
                continue;
            }
            const float across = sprite->size / grid->cell_size;
            const float volume = SPHERE_SHARE * across * across * across * sprite_alpha(sprite);
            cloud_cell amount = {0};
            if (is_flame) {
                amount[FUEL] = volume * detail->thickness * detail->fuel;
                amount[FLAME_OVERLAP] = volume;
            } else {
                amount[TEMPERATURE_SUM] = volume * (float)sprite->temperature;
                amount[TEMPERATURE_WEIGHT] = volume;
            }
            cloud_add(into->heat_cells, &around, amount);
        }
    }
}

void frame_build_heat_grid(const frame_plan *plan, int index) {
    frame_effect *into = &plan->effects[index];
    cloud_extent extent;
    if (!fit_grid(plan, into, heat_weight, into->heat_budget, &into->heat_grid, &extent)) {
        return;
    }
    const float mean_radius = cloud_mean_radius(&extent);
    const cloud_grid *grid = &into->heat_grid;
    gather_heat(into);
    const float cells = mean_radius / grid->cell_size;
    plan->world->step.kernels->cloud_blur(
        grid, into->heat_cells,
        (cloud_cell){0.45f * cells, 0.45f * cells, 0.55f * cells, 0.9f * cells});
    plan->world->step.kernels->frame->write_heat_grid(into->heat_cells, cloud_total(grid),
                                                      into->heat_texels);
    plan->volumes[index].heat = grid_for_host(grid, into->heat_texels);
    if (into->flow_budget > 0) {
        frame_find_flow(plan, index, &extent);
    }
}
