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
    memset(into->light_cells, 0, sizeof(cloud_cell) * (size_t)cloud_total(grid));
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
            cloud_add(into->light_cells, &around,
                      (cloud_cell){{[SMALL_SMOKE] = smoke * (1 - large),
                                    [LARGE_SMOKE] = smoke * large,
                                    [EMISSION] = area * minf(glow, 20),
                                    [SMOKE_OVERLAP] = present}});
        }
    }
    const float cells = mean_radius / grid->cell_size;
    cloud_blur(grid, into->light_cells,
               (cloud_cell){{[SMALL_SMOKE] = 0.25f * cells,
                             [LARGE_SMOKE] = 0.55f * cells,
                             [EMISSION] = 1 + 1.5f * cells,
                             [SMOKE_OVERLAP] = 0.6f + 0.6f * cells}});
}

// A fire that lies beside the smoke, as one does under a layer, lights only that side.
// `open` comes as the share of the sky that each cell sees, which does for a fire within.
static void open_toward_fire(const cloud_grid *grid, const soot_light *light, const float *density,
                             float *depth, float *open) {
    const v3 offset = v3_sub(light->position, grid->centre);
    const v3 side = {offset.x / grid->half_size.x, offset.y / grid->half_size.y,
                     offset.z / grid->half_size.z};
    const float beside = smoothstep(0.4f, 0.9f, v3_length(side));
    if (beside > 0 && !v3_is_zero(light->intensity)) {
        cloud_sweep(grid, density, v3_unit(side), depth);
        for (int i = 0, total = cloud_total(grid); i < total; i++) {
            open[i] = lerp(open[i], 1 / (1 + depth[i] * (0.5f + 0.25f * depth[i])), beside);
        }
    }
}

// Firelight: the effect's light from afar, where the smoke is open enough to let it in, and the
// glow of sprites close by.
static void write_firelight(const frame_effect *into, const soot_light *light, const float *density,
                            const float *open) {
    const cloud_grid *grid = &into->light_grid;
    const float intensity = v3_largest(light->intensity);
    const v3 first = v3_sub(v3_add(grid->corner, v3_all(grid->cell_size / 2)), light->position);
    for (int row = 0, i = 0; row < grid->cells[1] * grid->cells[2]; row++) {
        const int z = row / grid->cells[1], y = row % grid->cells[1];
        const v3 start = v3_add_scaled(first, (v3){0, (float)y, (float)z}, grid->cell_size);
        const float across =
            start.y * start.y + start.z * start.z + 2 * light->radius * light->radius;
        for (int x = 0; x < grid->cells[0]; x++, i++) {
            const float along = start.x + (float)x * grid->cell_size;
            const float afar = intensity * (0.05f + 0.55f * open[i]) / (along * along + across);
            const float nearby = 0.25f * into->light_cells[i].channel[EMISSION] / (1 + density[i]);
            into->light_bytes[4 * i + 2] = to_byte(sqrtf(sqrtf((afar + nearby) / 16)));
        }
    }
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
    const int total = cloud_total(grid);
    float *density = into->light_scratch, *depth = density + total, *sky = depth + total;
    uint8_t *bytes = into->light_bytes;

    gather_smoke(plan, into, mean_radius);
    for (int i = 0; i < total; i++) {
        density[i] =
            into->light_cells[i].channel[SMALL_SMOKE] + into->light_cells[i].channel[LARGE_SMOKE];
    }
    cloud_find_sky(grid, density, depth, sky);

    // Light that has scattered many times reaches far deeper than direct light.
    cloud_sweep(grid, density, plan->view.sun, depth);
    for (int i = 0; i < total; i++) {
        const float root = 1 / (1 + depth[i] * (0.35f + 0.07f * depth[i]));
        const float direct = root * root; // Close to exp(-0.7 depth).
        bytes[4 * i + 0] = to_byte(0.78f * direct + 0.22f / (1 + 0.25f * depth[i]));
        bytes[4 * i + 1] = to_byte(sky[i]);
        bytes[4 * i + 3] = to_byte(sqrtf(density[i] / 4));
    }
    open_toward_fire(grid, &plan->lights[index], density, depth, sky);
    write_firelight(into, &plan->lights[index], density, sky);
    plan->volumes[index].light = grid_for_host(grid, bytes);
    find_fog(plan, into, mean_radius, &plan->volumes[index]);
}

static void gather_heat(const frame_effect *into) {
    const cloud_grid *grid = &into->heat_grid;
    memset(into->heat_cells, 0, sizeof(cloud_cell) * (size_t)cloud_total(grid));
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
            cloud_cell amount = {{0}};
            if (is_flame) {
                amount.channel[FUEL] = volume * detail->thickness * detail->fuel;
                amount.channel[FLAME_OVERLAP] = volume;
            } else {
                amount.channel[TEMPERATURE_SUM] = volume * (float)sprite->temperature;
                amount.channel[TEMPERATURE_WEIGHT] = volume;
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
    cloud_blur(grid, into->heat_cells,
               (cloud_cell){{[TEMPERATURE_SUM] = 0.45f * cells,
                             [TEMPERATURE_WEIGHT] = 0.45f * cells,
                             [FUEL] = 0.55f * cells,
                             [FLAME_OVERLAP] = 0.9f * cells}});

    // The blur's long tails carry temperatures outward, so that no empty cell reads as cold.
    for (int i = 0, total = cloud_total(grid); i < total; i++) {
        const float *channel = into->heat_cells[i].channel;
        const float weight = channel[TEMPERATURE_WEIGHT];
        uint8_t *bytes = into->heat_bytes + 4 * (size_t)i;
        bytes[0] = to_byte(channel[TEMPERATURE_SUM] / (3000 * weight + 1e-20f));
        bytes[1] = to_byte(weight / (weight + 0.002f));
        bytes[2] = to_byte(sqrtf(channel[FUEL] / 16));
        bytes[3] = 0;
    }
    plan->volumes[index].heat = grid_for_host(grid, into->heat_bytes);
    if (into->flow_budget > 0) {
        frame_find_flow(plan, index, &extent);
    }
}
