// Adjusts each billow and flame for how many neighbours it has.
#include "sim/view/frame.h"

// A billow with fewer overlapping neighbours than this would be seen for the ball that it is.
#define LONELY_BELOW 5.0f

#define SMOKE_OVERLAP_BEST 7.0f
#define SMOKE_OVERLAP_CHEAPEST 2.5f
#define THICKEST_STAND_IN 3.5f // Past this optical depth, a billow looks like a stone.

// Flames only sample the sheet in the heat grid, so more than this many at a point add nothing.
#define FLAME_OVERLAP_BEST 7.0f
#define FLAME_OVERLAP_CHEAPEST 2.2f

// 1 for about this share of the sprites and 0 for the rest, with a fade between: a sprite keeps its
// rank for life, so that none blinks as the share changes.
static float kept_weight(const soot_sprite *sprite, float share) {
    const float rank = (float)(sprite->variant & 1023U) / 1024;
    return share >= 1 ? 1
                      : clampf((share - rank) / (0.4f * share * (1 - share) + 1e-6f) + 0.5f, 0, 1);
}

static float read_channel(const cloud_grid *grid, const cloud_cell *cells, int channel, v3 point) {
    cloud_stencil around;
    return cloud_stencil_at(grid, point, &around) ? cloud_read(cells, &around).channel[channel] : 0;
}

static void adjust_billow(const frame_plan *plan, const frame_effect *owner, soot_sprite *sprite,
                          soot_sprite_detail *detail) {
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
    const float share = minf(enough / (overlap + 1e-6f), 1 - 0.3f * economy);
    const float kept = kept_weight(sprite, share);
    const float growth = 1 + 0.5f * lonely * (1 - economy);
    const float thickness = detail->thickness * (1 - 0.7f * lonely) / (growth * growth);
    sprite->size *= kept > 0 ? growth : 0;
    detail->thickness = kept * minf(thickness / share, maxf(thickness, THICKEST_STAND_IN));
    detail->erosion = maxf(detail->erosion, 0.9f * lonely);
}

// A flame's thickness becomes the length of the line of sight that it stands for, in its sizes.
static void adjust_flame(const frame_plan *plan, const frame_effect *owner, soot_sprite *sprite,
                         soot_sprite_detail *detail) {
    const float overlap =
        read_channel(&owner->heat_grid, owner->heat_cells, FLAME_OVERLAP, sprite->position);
    const float enough = lerp(FLAME_OVERLAP_BEST, FLAME_OVERLAP_CHEAPEST, plan->view.economy);
    const float share = enough / (overlap + 1e-6f);
    const float kept = kept_weight(sprite, share);
    sprite->size = kept > 0 && overlap > 0 ? sprite->size : 0;
    detail->thickness = kept / ((overlap + 1.5f) * minf(share, 1));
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
                (is_smoke ? adjust_billow : adjust_flame)(plan, owner, &plan->staged[i],
                                                          &plan->staged_details[i]);
            }
        }
    }
}
