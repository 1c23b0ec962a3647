// Adjusts each billow and flame for how many neighbours it has.
#include "frame/blob.h"
#include "frame/frame.h"

// A billow with fewer overlapping neighbours than this would be seen for the ball that it is.
#define LONELY_BELOW 5.0f

#define SMOKE_OVERLAP_BEST 5.5f
#define SMOKE_OVERLAP_CHEAPEST 2.1f
#define FAINTEST 0.02f         // An optical depth that is not worth drawing.
#define THICKEST_STAND_IN 3.5f // Past this optical depth, a billow looks like a stone.

// Flames only sample the sheet in the heat grid, so more than this many at a point add nothing.
#define FLAME_OVERLAP_BEST 7.0f
#define FLAME_OVERLAP_CHEAPEST 2.2f

// In the sprites' radii. They match what the grids' cells and blurs come to.
#define SMOKE_BLUR 0.5f
#define FUEL_BLUR 0.55f
#define PRESENCE_BLUR 0.5f

// Flames bunch more than the blob that is fitted to them, and so find more around them than it
// has.
#define BUNCHING 2.4f

#define KEEP_ALL (4.0f / 3) // The share at which every sprite is at full weight.

// 1 for about this share of the sprites and 0 for the rest, with a wide fade between. A sprite
// keeps its rank for life, so none blinks as the share changes.
static float kept_weight(float rank, float share) {
    return clampf(2.5f - 2 * rank / share, 0, 1);
}

// From 0 to 1.
static float thinning_rank(const frame_layer *from, int index) {
    const layer *source = from->source;
    return (float)(random_bits(source->keys[FOR_VARIANT],
                               source->particles->id[from->first + index]) >>
                       16 &
                   1023U) /
           1024;
}

// The mean of kept_weight() over all ranks.
static float mean_weight(float share) {
    const float missing = maxf(1 - share / KEEP_ALL, 0);
    return share < 0.8f ? share : 1 - missing * missing / share;
}

static inline float read_channel(const cloud_grid *grid, const cloud_cell *cells, int channel,
                                 v3 point) {
    cloud_stencil around;
    return cloud_stencil_at(grid, point, &around)
               ? cloud_read((const float *)cells + channel, 4, &around)
               : 0;
}

static float fog_share(const frame_plan *plan, const frame_effect *owner, v3 position) {
    const soot_volume *volume = &plan->volumes[owner - plan->effects];
    const float depth = v3_dot(v3_sub(position, plan->view.eye), plan->view.forward);
    return volume->fog_share * smoothstep(volume->fog_range, volume->fog_range / 2, depth);
}

// What a sprite finds around it.
typedef struct crowd {
    float overlap;   // How many sprites there are where it is.
    float sharpness; // From 0 to 1: how well that was resolved.
    float fog;       // The share of it that is drawn as fog.
    float rank;
    float firmest; // The highest alpha that its layer gives.
} crowd;

static void adjust_billow(const frame_plan *plan, soot_sprite *sprite, soot_sprite_detail *detail,
                          crowd around) {
    const float overlap = around.overlap;
    const float lonely = (1 - smoothstep(0, LONELY_BELOW, overlap)) * around.sharpness;

    // A crowd is drawn with fewer, thicker billows. That saves fill, and keeps their relief from
    // averaging away.
    const float economy = plan->view.economy;
    const float enough = lerp(SMOKE_OVERLAP_BEST, SMOKE_OVERLAP_CHEAPEST, economy);
    const float share = minf(enough / (overlap + 1e-6f), lerp(KEEP_ALL, 0.65f, economy));
    const float kept = kept_weight(around.rank, share) * (1 - around.fog);
    const float growth = 1 + 0.5f * lonely * (1 - economy);
    const float thickness = detail->thickness * (1 - 0.7f * lonely) / (growth * growth);
    detail->thickness =
        kept * minf(thickness / mean_weight(share), maxf(thickness, THICKEST_STAND_IN));
    sprite->size *= detail->thickness * sprite_alpha(sprite) > FAINTEST ? growth : 0;

    // Smoke does not fade as a ghost does. It comes and goes as filaments.
    const float faded = smoothstep(0.85f, 0.1f, sprite_alpha(sprite) / around.firmest);
    detail->erosion = lerp(maxf(detail->erosion, 0.9f * lonely), 1, faded);
}

// A flame's thickness becomes the length of the line of sight that it stands for, in its sizes.
static void adjust_flame(const frame_plan *plan, soot_sprite *sprite, soot_sprite_detail *detail,
                         crowd around) {
    const float overlap = around.overlap;
    const float enough = lerp(FLAME_OVERLAP_BEST, FLAME_OVERLAP_CHEAPEST, plan->view.economy);
    const float share = enough / (overlap + 1e-6f);
    const float kept = kept_weight(around.rank, share);
    sprite->size = kept > 0 && overlap > 0 ? sprite->size : 0;
    detail->thickness = kept / ((overlap + 1.5f) * mean_weight(share));
}

static float firmest_alpha(const frame_layer *of) {
    const particle_params *params = of->source->params;
    float highest = 0;
    for (int i = 0; i < params->color_over_life.count; i++) {
        highest = maxf(highest, params->color_over_life.value[i].channel[3]);
    }
    return highest * params->color.channel[3] * of->owner->tint.channel[3] + 1e-6f;
}

static float volume_of(const soot_sprite *sprite) {
    return PI / 6 * sprite->size * sprite->size * sprite->size;
}

static void adjust_to_grids(const frame_plan *plan, const frame_effect *owner,
                            const frame_layer *each) {
    const soot_volume *volume = &plan->volumes[owner - plan->effects];
    const bool is_smoke = each->source->params->shading == SOOT_SMOKE;
    const float firmest = firmest_alpha(each);
    for (int i = 0; i < each->count; i++) {
        soot_sprite *sprite = &each->sprites[i];
        if (!(is_smoke ? volume->light.cells : volume->heat.cells) || sprite->size == 0) {
            sprite->size = 0;
        } else if (is_smoke) {
            // A grid much coarser than the billows cannot tell a thin trail from a few strays.
            const float across = sprite->size / owner->light_grid.cell_size;
            const float in_cell = read_channel(&owner->light_grid, owner->light_cells,
                                               SMOKE_OVERLAP, sprite->position);
            adjust_billow(plan, sprite, &each->details[i],
                          (crowd){in_cell * (PI / 6) * across * across * across,
                                  smoothstep(0.3f, 1.2f, across),
                                  fog_share(plan, owner, sprite->position), thinning_rank(each, i),
                                  firmest});
        } else {
            const float overlap =
                read_channel(&owner->heat_grid, owner->heat_cells, FLAME_OVERLAP, sprite->position);
            adjust_flame(plan, sprite, &each->details[i],
                         (crowd){.overlap = overlap, .rank = thinning_rank(each, i)});
        }
    }
}

// Returns the density of the sprites themselves: of billows by number, and of flames by volume.
static soot_blob fit_blobs(const frame_effect *owner, soot_volume *volume, int shading) {
    const bool is_smoke = shading == SOOT_SMOKE;
    blob_sums content = {0}, presence = {0};
    for (const frame_layer *each = owner->layers; each < owner->layers + owner->layer_count;
         each++) {
        for (int i = 0; each->source->params->shading == shading && i < each->count; i++) {
            const soot_sprite *sprite = &each->sprites[i];
            const soot_sprite_detail *detail = &each->details[i];
            const v3 offset = v3_sub(sprite->position, volume->origin);
            const float alpha = sprite->size > 0 ? sprite_alpha(sprite) : 0;
            const float amount = is_smoke ? BILLOW_COVER * sprite->size * sprite->size
                                          : volume_of(sprite) * detail->fuel;
            blob_add(&content, offset, sprite->size / 2,
                     alpha * amount * detail->thickness * (is_smoke ? 1 : BUNCHING));
            blob_add(&presence, offset, sprite->size / 2,
                     is_smoke ? alpha : alpha * volume_of(sprite));
        }
    }
    *(is_smoke ? &volume->smoke : &volume->fuel) =
        blob_fit(&content, volume->origin, is_smoke ? SMOKE_BLUR : FUEL_BLUR);
    return blob_fit(&presence, volume->origin, PRESENCE_BLUR);
}

static void adjust_to_blobs(const frame_plan *plan, const frame_effect *owner, int shading) {
    soot_volume *volume = &plan->volumes[owner - plan->effects];
    const soot_blob presence = fit_blobs(owner, volume, shading);
    const bool is_empty = (shading == SOOT_SMOKE ? volume->smoke.peak : volume->fuel.peak) == 0;
    for (const frame_layer *each = owner->layers; each < owner->layers + owner->layer_count;
         each++) {
        const float firmest = firmest_alpha(each);
        for (int i = 0; each->source->params->shading == shading && i < each->count; i++) {
            soot_sprite *sprite = &each->sprites[i];
            const float density = blob_density(&presence, sprite->position),
                        rank = thinning_rank(each, i);
            if (is_empty) {
                sprite->size = 0;
            } else if (shading == SOOT_SMOKE) {
                adjust_billow(plan, sprite, &each->details[i],
                              (crowd){density * volume_of(sprite), 1, 0, rank, firmest});
            } else {
                adjust_flame(plan, sprite, &each->details[i],
                             (crowd){.overlap = BUNCHING * density, .rank = rank});
            }
        }
    }
}

void frame_adjust_sprites(const frame_plan *plan, int index) {
    const frame_effect *owner = &plan->effects[index];
    if (owner->source->showing == SHOW_SMALL_SHADOW) {
        fit_blobs(owner, &plan->volumes[index], SOOT_SMOKE);
    }
    if (owner->source->showing == SHOW_SMALL) {
        frame_find_flow(plan, index, NULL);
        adjust_to_blobs(plan, owner, SOOT_SMOKE);
        adjust_to_blobs(plan, owner, SOOT_FLAME);
    }
    for (int i = 0; owner->source->showing == SHOW_WHOLE && i < owner->layer_count; i++) {
        if (is_volume(&owner->layers[i])) {
            adjust_to_grids(plan, owner, &owner->layers[i]);
        }
    }
}
