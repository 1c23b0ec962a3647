// Keeps smoke from popping as its billows pass each other.
//
// Two opaque sprites that swap places in an exact sort change a whole patch in one frame. So
// billows and flames are sorted by slab of depth, and within a slab by birth, which never changes.
// A billow near the edge of its slab is drawn in both, its smoke shared between them. The picture
// is then a continuous function of the positions. It also makes for long batches.
#include "frame/frame.h"

#define SLAB_SIZES 0.7f // A slab's depth, in typical sprites.
#define FADE_SHARE 0.4f // The part of it in which a billow is drawn twice.

// From the parameters and not the sprites, so that the slabs stay put.
static float slab_depth(const effect *from) {
    float smallest = INFINITY;
    for (const layer *each = from->layers; each < from->layers + from->layer_count; each++) {
        const particle_params *params = each->params;
        if (params->shading == SOOT_SMOKE ||
            (params->shading == SOOT_FLAME && smallest == INFINITY)) {
            const float typical = range_at(params->size, 0.5f - 0.25f * params->size_bias) *
                                  curve_at(&params->size_over_life, 0.25f);
            smallest = minf(smallest, typical);
        }
    }
    return maxf(SLAB_SIZES * smallest, 1e-3f);
}

void frame_assign_slabs(const frame_plan *plan, int index) {
    frame_effect *owner = &plan->effects[index];
    const float depth = slab_depth(owner->source);

    // Measured from the world's origin, so that the slabs do not move with the eye.
    const float origin = -v3_dot(plan->view.eye, plan->view.forward);
    size_t copy = owner->first_copy;

    for (int l = owner->first_layer; l < owner->first_layer + owner->layer_count; l++) {
        const frame_layer *each = &plan->layers[l];
        const bool fades = each->source->params->shading == SOOT_SMOKE;
        for (size_t i = each->first; each->volume >= 0 && i < each->first + each->count; i++) {
            const float place = (plan->depths[i] - origin) / depth;
            const float slab = floorf(place);

            // The thinner a billow, the less its place in the order shows.
            const float fade = FADE_SHARE * clampf(plan->staged_details[i].thickness *
                                                       sprite_alpha(&plan->staged[i]) / 2,
                                                   0.05f, 1);
            const float next_share = smoothstep(0.5f - fade / 2, 0.5f + fade / 2, place - slab);
            plan->depths[i] = origin + (slab + (next_share > 0.5f ? 1.0f : 0.0f)) * depth;

            const float lesser = minf(next_share, 1 - next_share);
            if (fades && lesser > 0.01f && plan->staged[i].size > 0) {
                const size_t at = plan->sprite_count + copy;
                plan->staged[at] = plan->staged[i];
                plan->staged_details[at] = plan->staged_details[i];
                plan->staged_details[at].share = lesser;
                plan->staged_details[i].share = 1 - lesser;
                plan->depths[at] = origin + (slab + (next_share > 0.5f ? 0.0f : 1.0f)) * depth;
                plan->copy_ids[copy++] = each->source->particles.id[i - each->first];
            }
        }
    }
    owner->copy_count = copy - owner->first_copy;
}
