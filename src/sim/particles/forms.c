#include "sim/particles/forms.h"

// A lone billow is drawn half as large again, and a mesh is taken to lie within 8 units of its
// origin.
#define QUAD_REACH 0.71f
#define BILLOW_REACH 1.07f
#define MESH_REACH 8.0f
#define WIDEST_TEXTURE 8.0f // In its heights.

static bool is_reshaped(const particle_params *params) {
    return params->facing != FACING_CAMERA || params->aspect != 1 || !v3_is_zero(params->pivot) ||
           params_tumble(params) || !curve_is_one(&params->width_over_life, 1);
}

static bool has_plain_surface(const particle_params *params) {
    return params->tiles == UNSET && v3_is_zero(params->scroll) && params->feather == 0 &&
           curve_peak(&params->erosion_over_life) == 0 && params->refraction == 0 &&
           params->lit == 0;
}

soot_form params_form(const particle_params *params) {
    if (params->shading != SOOT_UNLIT) {
        return SOOT_BILLBOARD;
    }
    if (params_are_ribbon(params) || params_are(params, FORM_BEAM)) {
        return SOOT_STRIP;
    }
    if (params_are(params, FORM_RING) || params_are(params, FORM_CYLINDER)) {
        return SOOT_BAND;
    }
    const bool is_plain_mesh =
        params->solid && params->blend != BLEND_ADDITIVE && !params->texture[0];
    return is_reshaped(params) || !has_plain_surface(params) || (params->mesh[0] && !is_plain_mesh)
               ? SOOT_QUAD
               : SOOT_BILLBOARD;
}

bool params_keep_frame(const particle_params *params) {
    return params->shading == SOOT_UNLIT &&
           (params->facing == FACING_AXIS || params->facing == FACING_FIXED ||
            params_lie_down(params) || params_are(params, FORM_CYLINDER));
}

float params_reach(const particle_params *params) {
    if (params->shading != SOOT_UNLIT) {
        return params->shading == SOOT_SMOKE ? BILLOW_REACH : QUAD_REACH;
    }
    const float aspect = params->aspect == UNSET ? WIDEST_TEXTURE : params->aspect;
    const float flare = params_are(params, FORM_CYLINDER) || params_are(params, FORM_BEAM)
                            ? maxf(params->flare, 1)
                            : 1;
    const float widest = maxf(aspect * curve_peak(&params->width_over_life) * flare, 1);
    return widest * ((params->mesh[0] ? MESH_REACH : QUAD_REACH) + v3_length(params->pivot));
}

form_room params_room(const particle_params *params) {
    const soot_form form = params_form(params);
    if (params_are(params, FORM_BEAM)) {
        const size_t segments = BEAM_SEGMENTS + BRANCH_SEGMENTS * (size_t)params->branches;
        return (form_room){segments, segments + 1 + (size_t)params->branches};
    }
    return form == SOOT_STRIP  ? (form_room){RIBBON_SPRITES, RIBBON_RIBS}
           : form == SOOT_BAND ? (form_room){BAND_SEGMENTS, BAND_SEGMENTS + 1}
                               : (form_room){1, 2};
}
