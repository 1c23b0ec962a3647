#include "sim/particles/particle_warnings.h"

#include "sim/particles/forms.h"
#include "sim/particles/layer.h"

static bool is_zero(range span) {
    return span.low == 0 && span.high == 0;
}

static const char *why_child_is_barren(const particle_params *own, const particle_params *parent) {
    const int when = params_when(own);
    if (when == WHEN_PATH && !params_flow(own)) {
        return "'when = path' needs a rate; for a burst, use birth, age, contact or death";
    }
    if (when != WHEN_PATH && own->burst.high < 0.5f) {
        return "its 'when' needs a burst; for a rate, use 'when = path'";
    }
    if ((when == WHEN_PATH || when == WHEN_AGE) && own->start >= params_longest_life(parent)) {
        return "its parents die before its start";
    }
    if (when == WHEN_CONTACT && !parent->collide) {
        return "its parent has 'collide = off'";
    }
    return own->chance == 0 ? "its chance is 0" : NULL;
}

// Null if it can emit.
static const char *why_barren(const particle_params *own, const section *parent) {
    if (own->when == WHEN_HOST) {
        return NULL;
    }
    if (!params_flow(own) && own->burst.high < 0.5f) {
        return "it has no rate and no burst";
    }
    if (own->shape == SHAPE_MESH && !own->shape_file[0]) {
        return "its shape is a mesh, and it has no shape_file";
    }
    if (own->max == 0) {
        return "its max is 0";
    }
    if (own->duration == 0 && own->burst.high < 0.5f) {
        return "its duration is 0";
    }
    return parent ? why_child_is_barren(own, parent->values) : NULL;
}

static void warn_of_births(const warning_sink *to, const section *source, bool is_child) {
    const particle_params *own = source->values;
    const int when = params_when(own);
    const bool is_round = own->shape == SHAPE_SPHERE || own->shape == SHAPE_DISC;
    const idle_rule rules[] = {
        {!is_child && own->when != WHEN_HOST, "when|inherit_color|inherit_size",
         "without a parent"},
        {!is_child, "chance|follow_parent", "without a parent"},
        {own->rate.high == 0, "rate_over_time", "without a rate"},
        {!is_child && own->duration == UNSET && own->repeat == UNSET, "rate_over_time",
         "without a duration or a repeat"},
        {own->shape != SHAPE_MESH, "shape_file", "unless the shape is a mesh"},
        {own->shape == SHAPE_MESH, "lumps|planar", "on a mesh"},
        {is_child, "repeat", "with a parent"},
        {is_child && when == WHEN_PATH, "burst",
         "along a path; set when to birth, age, contact or death"},
        {is_child && when != WHEN_PATH, "rate|rate_per_meter|rate_over_time|duration",
         "unless when is path"},
        {is_child && when != WHEN_PATH && when != WHEN_AGE, "start", "unless when is path or age"},
        {!params_flow(own), "duration", "without a rate"},
        {!is_round && own->shape != SHAPE_MESH, "radius",
         "unless the shape is a sphere, a disc or a mesh"},
        {!is_round, "hollow", "unless the shape is a sphere or a disc"},
        {own->shape != SHAPE_BOX && own->shape != SHAPE_LINE, "extent",
         "unless the shape is a box or a line"},
        {own->shape == SHAPE_POINT, "lumps|radial_speed", "while the shape is a point"},
        {own->lumps == 0, "lump_size", "without lumps"},
        {is_zero(own->speed), "spread|fan|speed_law", "without a speed"},
        {is_zero(own->speed) && own->shape != SHAPE_DISC, "direction", "without a speed"},
        {own->burst.high < 1.5f, "fan", "without a burst of several"},
        {own->speed.low == own->speed.high && own->speed_law == SPEED_UNIFORM, "life_bonus",
         "while all have one speed"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

static bool has_temperature(const particle_params *own) {
    return own->temperature.low != UNSET || own->burn_time.high > 0 || own->contact_heating > 0 ||
           params_are_grains(own);
}

static void warn_of_physics(const warning_sink *to, const section *source, bool has_air) {
    const particle_params *own = source->values;
    const bool grains = params_are_grains(own), burns = own->burn_time.high > 0;
    const idle_rule rules[] = {
        {own->drag.high == 0 && !grains, "turbulence", "without drag, through which the air acts"},
        {own->turbulence == 0 && !has_air, "turbulence_size|turbulence_rate", "without turbulence"},
        {!has_air, "heat", "without an [air] section to heat"},
        {own->heat == 0, "heat_time|heat_radius", "without heat"},
        {!has_temperature(own), "buoyancy|cooling|radiation|shelter|burn_patchiness",
         "without a temperature or a burn_time"},
        {grains, "buoyancy|cooling|radiation", "for a grain, whose diameter decides that"},
        {!burns, "burn_core", "without a burn_time"},
        {!burns && own->shading != SOOT_FLAME, "burn_temperature", "without a burn_time"},
        {!grains, "density|lift", "without a diameter"},
        {!grains && own->contact_heating == 0, "heat_capacity",
         "without a diameter or contact_heating"},
        {!own->collide,
         "collision_radius|bounce|friction|on_contact|contact_heating|report_contacts",
         "with 'collide = off'"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

static void warn_of_form(const warning_sink *to, const section *source) {
    const particle_params *own = source->values;
    const bool is_mesh = own->mesh[0],
               is_solid = is_mesh && own->solid && own->blend != BLEND_ADDITIVE;
    const bool is_ring = params_are(own, FORM_RING), is_cylinder = params_are(own, FORM_CYLINDER),
               is_beam = params_are(own, FORM_BEAM);
    const bool is_turned = own->facing == FACING_VELOCITY || own->facing == FACING_AXIS;
    const idle_rule rules[] = {
        {own->shading != SOOT_UNLIT,
         "mesh|ribbon|form|facing|axis|tumble|aspect|width_over_life|pivot|tiles|scroll|feather|"
         "erosion_edge|refraction|lit",
         "unless the shading is unlit"},
        {is_mesh, "form|ribbon|stretch", "on a mesh"},
        {is_solid, "softness|feather|refraction|lit", "on a solid mesh"},
        {!is_mesh, "solid", "without a mesh"},
        {params_are_ribbon(own), "form|stretch|rotation|spin|tumble|aspect|width_over_life",
         "in a ribbon"},
        {is_beam, "facing|axis|stretch|rotation|spin|tumble|aspect|width_over_life|pivot",
         "in a beam"},
        {is_ring || is_cylinder, "stretch", "in a ring or a cylinder"},
        {params_are(own, FORM_QUAD) && is_turned && !params_tumble(own), "rotation|spin",
         "while the quad's height follows its velocity or its axis"},
        {!params_keep_frame(own), "axis", "unless the facing is axis or fixed"},
        {own->facing == FACING_FIXED && !is_cylinder && !is_mesh, "softness",
         "on what is fixed, which may lie on a surface"},
        {!is_ring, "band", "unless the form is a ring"},
        {!is_ring && !is_cylinder, "arc", "unless the form is a ring or a cylinder"},
        {!is_beam && !is_cylinder, "flare", "unless the form is a beam or a cylinder"},
        {!is_beam, "target|target_radius|jitter|jitter_rate|branches", "unless the form is a beam"},
        {curve_peak(&own->erosion_over_life) == 0, "erosion_edge", "without erosion_over_life"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

static void warn_of_looks(const warning_sink *to, const section *source) {
    const particle_params *own = source->values;
    const bool unlit = own->shading == SOOT_UNLIT, flame = own->shading == SOOT_FLAME;
    const idle_rule rules[] = {
        {own->speed_range.low == own->speed_range.high, "size_by_speed|color_by_speed",
         "while the speed_range is one speed"},
        {curve_is_one(&own->size_by_speed, 1) && curve_is_one(&own->color_by_speed, 4),
         "speed_range", "without size_by_speed or color_by_speed"},
        {!own->texture[0], "columns|rows|animation|six_way|fusion_background|fusion_color",
         "without a texture"},
        {own->columns * own->rows == 1, "animation", "without columns or rows"},
        {own->animation == SOOT_STILL, "motion", "without an animation"},
        {!own->motion[0], "motion_scale", "without a motion sheet"},
        {!unlit, "six_way", "with the shading of smoke or flame, which has its own light"},
        {unlit || flame, "roll", "unless the shading is smoke"},
        {own->animation != SOOT_LOOP, "frame_rate", "unless the animation is a loop"},
        {own->size.low == own->size.high, "size_bias", "unless the size is a range"},
        {is_zero(own->spin), "spin_over_life", "without a spin"},
        {!has_temperature(own) && !flame && !own->six_way[0], "glow",
         "without a temperature or a burn_time"},
        {!unlit && own->glow == 0, "light", "without a glow"},
        {own->light == 0, "haze", "without a light"},
        {unlit && own->shelter == 0, "thickness", "unless the shading is smoke or flame"},
        {flame, "erosion_over_life", "in a flame"},
        {!flame, "flame_detail|flame_speed", "unless the shading is flame"},
    };
    warn_of_idle_keys(to, source, rules, COUNT_OF(rules));
}

void particles_warn(const warning_sink *to, const document *doc, const section *source) {
    const particle_params *own = source->values;
    const section *parent = document_find_section(doc, own->parent);
    const section *air = document_find_section(doc, "air");
    const char *reason = why_barren(own, parent);
    if (reason) {
        warn(to, source, NULL, "'%s' can never emit: %s", source->name, reason);
    }
    if (!reason || to->wants_defaults) {
        warn_of_births(to, source, parent != NULL);
    }
    warn_of_physics(to, source, air && air->table == &air_table);
    warn_of_form(to, source);
    warn_of_looks(to, source);
}
