// How each layer is to be drawn.
#include "frame/frame.h"
#include "sim/particles/forms.h"

#define SLAB_SIZES 0.7f // A slab's depth, in typical sprites.

// From the parameters and not the sprites, so that the slabs stay put. An asset's layers share
// them.
static float slab_depth(const layer *layers, int count) {
    float smallest = INFINITY;
    for (const layer *each = layers; each < layers + count; each++) {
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

soot_material frame_describe_material(const asset *of, const layer *layers, int index) {
    const layer *from = &layers[index];
    const particle_params *params = from->params;
    const bool is_quad = from->form == SOOT_QUAD;
    return (soot_material){
        .layer = from->index,
        .texture = params->texture,
        .columns = params->columns,
        .rows = params->rows,
        .shading = (soot_shading)params->shading,
        .animation = params->texture[0] ? (soot_animation)params->animation : SOOT_STILL,
        .mesh = params->mesh,
        .additive = params->blend == BLEND_ADDITIVE,
        .ribbon = params_are_ribbon(params),
        .tint = {1, 1, 1},
        .slab_depth = params->shading == SOOT_UNLIT ? 0 : slab_depth(layers, of->layer_count),
        .volume = -1,
        .asset_name = of->name,
        .six_way = params->texture[0] && params->shading == SOOT_UNLIT ? params->six_way : "",
        .motion = params->texture[0] && params->animation != SOOT_STILL ? params->motion : "",
        .form = from->form,
        .lies_flat = (params->facing == FACING_FIXED || params_lie_down(params)) &&
                     (params_are(params, FORM_QUAD) || params_are(params, FORM_RING) ||
                      params_are_ribbon(params)),
        .fits_texture = params_are(params, FORM_QUAD) && params->aspect == UNSET,
        .solid = params->solid && params->blend != BLEND_ADDITIVE,
        .pivot = params->pivot,
        .scroll = params->scroll,
        .tiles = params->tiles != UNSET ? params->tiles
                 : is_quad              ? 1.0f
                                        : 0.0f,
        SOOT_MATERIAL_NUMBERS(COPY_NUMBER)};
}

void frame_fit_material(soot_material *made, const instance *to, const soot_world *world) {
    made->effect = to->id;
    made->time = instance_time(to, to->paused ? world->step.end_time : world->shown_time);
    if (to->scale != 1) {
        made->flame_detail /= to->scale;
        made->flame_speed *= to->scale;
        made->slab_depth *= to->scale;
    }
    if (!frame_is_untinted(to)) {
        const v3 tint =
            linear_from_srgb((v3){to->tint.channel[0], to->tint.channel[1], to->tint.channel[2]});
        memcpy(made->tint, &tint, sizeof made->tint);
    }
}
