// Adjusts each billow and flame for how many neighbours it has.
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

#define KEEP_ALL (4.0f / 3) // The share at which every sprite is at full weight.

// 1 for about this share of the sprites and 0 for the rest, with a wide fade between. A sprite
// keeps its rank for life, so none blinks as the share changes.
static float kept_weight(float rank, float share) {
    return clampf(2.5f - 2 * rank / share, 0, 1);
}

// From 0 to 1.
static float thinning_rank(const layer *from, size_t index) {
    return (float)(random_bits(from->keys[FOR_VARIANT], from->particles.id[index]) >> 16 & 1023U) /
           1024;
}

// The mean of kept_weight() over all ranks.
static float mean_weight(float share) {
    const float missing = maxf(1 - share / KEEP_ALL, 0);
    return share < 0.8f ? share : 1 - missing * missing / share;
}

static float read_channel(const cloud_grid *grid, const cloud_cell *cells, int channel, v3 point) {
    cloud_stencil around;
    return cloud_stencil_at(grid, point, &around) ? cloud_read(cells, &around).channel[channel] : 0;
}

static float fog_share(const frame_plan *plan, const frame_effect *owner, v3 position) {
    const soot_volume *volume = &plan->volumes[owner - plan->effects];
    const float depth = v3_dot(v3_sub(position, plan->view.eye), plan->view.forward);
    return volume->fog_share * smoothstep(volume->fog_range, volume->fog_range / 2, depth);
}

static void adjust_billow(const frame_plan *plan, const frame_effect *owner, soot_sprite *sprite,
                          soot_sprite_detail *detail, float rank) {
    const float across = sprite->size / owner->light_grid.cell_size;
    const float overlap =
        read_channel(&owner->light_grid, owner->light_cells, SMOKE_OVERLAP, sprite->position) *
        (PI / 6) * across * across * across;

    // A grid much coarser than the billows cannot tell a thin trail from a few strays.
    const float lonely =
        (1 - smoothstep(0, LONELY_BELOW, overlap)) * smoothstep(0.3f, 1.2f, across);

    // A crowd is drawn with fewer, thicker billows. That saves fill, and keeps their relief from
    // averaging away.
    const float economy = plan->view.economy;
    const float enough = lerp(SMOKE_OVERLAP_BEST, SMOKE_OVERLAP_CHEAPEST, economy);
    const float share = minf(enough / (overlap + 1e-6f), lerp(KEEP_ALL, 0.65f, economy));
    const float kept = kept_weight(rank, share) * (1 - fog_share(plan, owner, sprite->position));
    const float growth = 1 + 0.5f * lonely * (1 - economy);
    const float thickness = detail->thickness * (1 - 0.7f * lonely) / (growth * growth);
    detail->thickness =
        kept * minf(thickness / mean_weight(share), maxf(thickness, THICKEST_STAND_IN));
    sprite->size *= detail->thickness * sprite_alpha(sprite) > FAINTEST ? growth : 0;
    detail->erosion = maxf(detail->erosion, 0.9f * lonely);
}

// A flame's thickness becomes the length of the line of sight that it stands for, in its sizes.
static void adjust_flame(const frame_plan *plan, const frame_effect *owner, soot_sprite *sprite,
                         soot_sprite_detail *detail, float rank) {
    const float overlap =
        read_channel(&owner->heat_grid, owner->heat_cells, FLAME_OVERLAP, sprite->position);
    const float enough = lerp(FLAME_OVERLAP_BEST, FLAME_OVERLAP_CHEAPEST, plan->view.economy);
    const float share = enough / (overlap + 1e-6f);
    const float kept = kept_weight(rank, share);
    sprite->size = kept > 0 && overlap > 0 ? sprite->size : 0;
    detail->thickness = kept / ((overlap + 1.5f) * mean_weight(share));
}

void frame_adjust_sprites(const frame_plan *plan, int index) {
    const frame_effect *owner = &plan->effects[index];
    const soot_volume *volume = &plan->volumes[index];
    for (int l = owner->first_layer; l < owner->first_layer + owner->layer_count; l++) {
        const frame_layer *each = &plan->layers[l];
        const bool is_smoke = each->source->params->shading == SOOT_SMOKE;
        for (size_t i = each->first; each->volume >= 0 && i < each->first + each->count; i++) {
            if (!(is_smoke ? volume->light.cells : volume->heat.cells)) {
                plan->staged[i].size = 0;
            } else if (plan->staged[i].size > 0) {
                (is_smoke ? adjust_billow
                          : adjust_flame)(plan, owner, &plan->staged[i], &plan->staged_details[i],
                                          thinning_rank(each->source, i - each->first));
            }
        }
    }
}
