// Lights solids, the host's and our own, as shaders/common/surface.glsl does.
#include "render/cpu/lights.h"

typedef struct surface {
    w3 point, normal, albedo, to_eye;
    wfloat range, openness, gloss, sharpness;
    w3 wrap, per_wrap;
    w2 through; // The shares of the sun and of the sky that arrive.
} surface;

WIDE wfloat load_some(const float *values, size_t at, size_t count, float absent) {
    if (!values) {
        return w_all(absent);
    }
    if (at + LANES <= count) {
        return w_load(values + at);
    }
    float spare[LANES];
    for (size_t lane = 0; lane < LANES; lane++) {
        spare[lane] = values[at + lane < count ? at + lane : at];
    }
    return w_load(spare);
}

WIDE w3 load_vectors(const float *const values[3], size_t at, size_t count) {
    return (w3){load_some(values[0], at, count, 0), load_some(values[1], at, count, 0),
                load_some(values[2], at, count, 0)};
}

WIDE void store_some(float *values, size_t at, size_t count, wfloat value) {
    if (at + LANES <= count) {
        w_store(values + at, value);
    } else {
        memcpy(values + at, &value, sizeof(float) * (count - at));
    }
}

WIDE w3 reflected(const surface *on, w3 to_light, bool shines) {
    const wfloat cosine = w3_dot(on->normal, to_light);
    if (!shines) {
        return w3_scale(on->albedo, w_positive(cosine));
    }
    const w3 wrapped = w3_add(on->wrap, w3_of(cosine));
    const w3 diffuse = w3_mul(W3_EACH(w_positive, wrapped), on->per_wrap);
    const wfloat aligned = w_positive(w3_dot(on->normal, w3_unit(w3_add(to_light, on->to_eye))));
    const wfloat highlight = aligned / (0.6f * on->sharpness * (1.0f - aligned) + aligned);
    return w3_add(w3_mul(on->albedo, diffuse), w3_of(0.005f * (on->sharpness + 4.0f) *
                                                     w_square(highlight) * w_positive(cosine)));
}

// Near hair, its own maps have the solids too.
WIDE wint is_near_hair(const lighting *lights, w3 point) {
    wint is_near = wi_all(0);
    for (int i = 0; i < lights->head_count; i++) {
        const w3 offset = w3_sub(point, w3_all(lights->heads[i].vector));
        const float reach = 0.8f * lights->heads[i].number;
        is_near |= w_below(w3_dot(offset, offset), reach * reach);
    }
    return is_near;
}

WIDE wfloat past_casters(const easel *self, const surface *on, int light, bool has_hair_map) {
    const lighting *lights = &self->list->lights;
    for (int map = 0; map < SHADOWED_LIGHTS; map++) {
        if (lights->shadow[map].strength > 0 && (int)lights->shadow[map].light == light) {
            const wint has_finer = has_hair_map ? is_near_hair(lights, on->point) : wi_all(0);
            return w_every(has_finer)
                       ? w_all(1)
                       : w_select(has_finer, w_all(1),
                                  KERNEL(past_light_map)(self, map, on->point, on->normal));
        }
    }
    return w_all(1);
}

WIDE w3 light_surface(const easel *self, const surface *on, v3 mirrored_sky, int hair_lights,
                      bool shines) {
    const lighting *lights = &self->list->lights;
    const soot_draw_def *def = &self->list->shown.def;
    const w3 clear = w3_of(w_all(1));
    w3 unshaded = hair_lights > 0 ? KERNEL(past_hair)(self, 0, on->point, on->normal) : clear;
    w3 color = w3_mul(w3_mul(w3_times(def->sun_light, on->through.x), unshaded),
                      reflected(on, w3_all(lights->sun), shines));

    for (int i = 0; i < lights->light_count; i++) {
        const bool has_hair_map = i + 1 < hair_lights;
        const w3 offset = toward_light(lights, i, on->point);
        const w3 past =
            has_hair_map ? KERNEL(past_hair)(self, i + 1, on->point, on->normal) : clear;
        const wfloat dimmed =
            (i < lights->lamp_count ? on->through.y : 0.5f + 0.5f * on->through.y) * on->openness *
            past_casters(self, on, i, has_hair_map);
        color = w3_add_scaled(color,
                              w3_mul(w3_mul(light_arriving(lights, i, offset), past),
                                     reflected(on, w3_unit(offset), shines)),
                              dimmed);
        unshaded = w3_max(unshaded, past);
    }

    const w3 bounced =
        w3_all(v3_add_scaled(v3_scale(def->ambient_light, 0.5f), def->sun_light, 0.07f));
    const w3 ambient = w3_lerp(bounced, w3_all(def->ambient_light), 0.5f + 0.5f * on->normal.y);
    color = w3_add_scaled(color,
                          w3_mul(w3_mul(on->albedo, ambient),
                                 w3_add_scaled(w3_of(w_all(0.35f)), unshaded, w_all(0.65f))),
                          on->openness * (0.25f + 0.75f * on->through.y));
    if (!shines) {
        return color;
    }
    const wfloat facing = w3_dot(on->normal, on->to_eye);
    const wfloat mirror = w_square(on->gloss) * on->openness * on->through.y *
                          (0.08f + 0.7f * w_square(w_square(1.0f - w_abs(facing))));
    const wfloat upward = w_smoothstep(-0.2f, 0.2f, 2.0f * facing * on->normal.y - on->to_eye.y);
    return w3_lerp(color, w3_lerp(bounced, w3_all(mirrored_sky), upward), mirror);
}

// Sunlit, dark and sheltered parts are the warmer ones.
static w3 heat_of(const easel *self, const soot_surfaces *all, const surface *on, wfloat warmth) {
    const wfloat sunned = self->list->shown.def.sun_light.y * on->through.x *
                          w_positive(w3_along(on->normal, self->list->lights.sun)) *
                          w_max(1.0f - 3.0f * on->albedo.y, w_all(0.15f));
    return w_thermal(&self->air, w_all(all->temperature),
                     warmth + 14.0f * sunned - 3.0f * on->openness * on->normal.y,
                     w_all(all->emissivity));
}

WIDE void add_finish(surface *on, const soot_surfaces *all, size_t at) {
    on->to_eye = w3_scale(on->point, -1.0f / (on->range + 1e-20f));
    on->gloss = load_some(all->gloss, at, all->count, 0);
    on->sharpness = 4.0f * w_rough_exp(8 * 0.693147f * on->gloss);
    on->wrap = w3_times((v3){0.55f, 0.25f, 0.18f}, load_some(all->softness, at, all->count, 0));
    on->per_wrap =
        (w3){1.0f / (1.0f + on->wrap.x), 1.0f / (1.0f + on->wrap.y), 1.0f / (1.0f + on->wrap.z)};
}

WIDE void light_all(const easel *self, const soot_surfaces *all, v3 eye, int hair_lights,
                    bool shines) {
    const soot_draw_def *def = &self->list->shown.def;
    const size_t count = all->count;
    for (size_t at = 0; at < count; at += LANES) {
        surface on;
        on.point = w3_sub(load_vectors(all->position, at, count), w3_all(eye));
        on.normal = load_vectors(all->normal, at, count);
        on.albedo = load_vectors(all->albedo, at, count);
        on.openness = load_some(all->openness, at, count, 1);
        on.range = w3_length(on.point);
        on.through = KERNEL(past_smoke)(self, on.point);
        on.through.x *=
            all->sunlit || !def->shadow_depths
                ? load_some(all->sunlit, at, count, 1)
                : past_sun_map(
                      &(shadow_map){.depths = def->shadow_depths, .side = def->shadow_side},
                      self->sun_matrix, self->list->has_detail, on.point, on.normal);
        if (shines) {
            add_finish(&on, all, at);
        }
        w3 color = self->air.is_thermal
                       ? heat_of(self, all, &on, load_some(all->warmth, at, count, 0))
                       : w3_add(light_surface(self, &on, all->mirrored_sky, hair_lights, shines),
                                load_vectors(all->glow, at, count));
        color = w3_lerp(color, w3_all(self->air.haze_color), w_haze_share(&self->air, on.range));
        store_some(all->light[0], at, count, color.x);
        store_some(all->light[1], at, count, color.y);
        store_some(all->light[2], at, count, color.z);
    }
}

void KERNEL(light_surfaces)(const easel *self, const soot_surfaces *surfaces, v3 eye,
                            bool is_under_hair) {
    const int hair_lights = is_under_hair ? self->list->lights.hair_light_count : 0;
    if (surfaces->gloss) {
        light_all(self, surfaces, eye, hair_lights, true);
    } else {
        light_all(self, surfaces, eye, hair_lights, false);
    }
}
