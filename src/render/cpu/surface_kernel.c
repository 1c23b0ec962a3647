// Lights solids, the host's and our own, as shaders/common/surface.glsl does. Each light is added
// to many points before the next, in loops that are short enough for the processor to overlap.
#include "render/cpu/lights.h"

typedef struct finish {
    w3 to_eye, wrap, per_wrap;
    wfloat gloss, sharpness;
} finish;

typedef struct patch {
    const easel *shared;
    const soot_surfaces *all;
    size_t first;
    int count, hair_lights; // The first is of vectors.
    w3 points[MOST_LIT], normals[MOST_LIT], albedos[MOST_LIT];
    wfloat ranges[MOST_LIT], openness[MOST_LIT];
    finish finishes[MOST_LIT];
    w2 through[MOST_LIT];  // The shares of the sun and of the sky that arrive.
    w3 unshaded[MOST_LIT]; // The most that any light gets through the hair.
    w3 colors[MOST_LIT];
} patch;

// The rest of a last vector repeats its first.
WIDE wfloat load_some(const patch *from, const float *values, int vector, float absent) {
    const size_t at = from->first + (size_t)vector * LANES, count = from->all->count;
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

WIDE w3 load_vectors(const patch *from, const float *const values[3], int vector) {
    return (w3){load_some(from, values[0], vector, 0), load_some(from, values[1], vector, 0),
                load_some(from, values[2], vector, 0)};
}

WIDE void store_some(const patch *from, float *values, int vector, wfloat value) {
    const size_t at = from->first + (size_t)vector * LANES, count = from->all->count;
    if (at + LANES <= count) {
        w_store(values + at, value);
    } else {
        memcpy(values + at, &value, sizeof(float) * (count - at));
    }
}

WIDE w3 reflected(const patch *on, int i, w3 to_light, bool shines) {
    const wfloat cosine = w3_dot(on->normals[i], to_light);
    if (!shines) {
        return w3_scale(on->albedos[i], w_positive(cosine));
    }
    const finish *own = &on->finishes[i];
    const w3 wrapped = w3_add(own->wrap, w3_of(cosine));
    const w3 diffuse = w3_mul(W3_EACH(w_positive, wrapped), own->per_wrap);
    const wfloat aligned =
        w_positive(w3_dot(on->normals[i], w3_unit(w3_add(to_light, own->to_eye))));
    const wfloat highlight = aligned / (0.6f * own->sharpness * (1.0f - aligned) + aligned);
    return w3_add(w3_mul(on->albedos[i], diffuse), w3_of(0.005f * (own->sharpness + 4.0f) *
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

static void past_casters(const patch *on, int light, wfloat *shares) {
    const lighting *lights = &on->shared->list->lights;
    int map = 0;
    while (map < SHADOWED_LIGHTS &&
           !(lights->shadow[map].strength > 0 && (int)lights->shadow[map].light == light)) {
        map++;
    }
    if (map < SHADOWED_LIGHTS) {
        KERNEL(past_light_map)(on->shared, map, on->points, on->normals, on->count, shares);
    }
    for (int i = 0; i < on->count; i++) {
        const wint has_finer =
            light + 1 < on->hair_lights ? is_near_hair(lights, on->points[i]) : wi_all(0);
        const wfloat sky = on->through[i].y;
        shares[i] = (map < SHADOWED_LIGHTS ? w_select(has_finer, w_all(1), shares[i]) : w_all(1)) *
                    on->openness[i] * (light < lights->lamp_count ? sky : 0.5f + 0.5f * sky);
    }
}

WIDE void add_light(patch *on, int light, bool shines) {
    const lighting *lights = &on->shared->list->lights;
    wfloat shares[MOST_LIT];
    w3 arriving[MOST_LIT], toward[MOST_LIT];
    past_casters(on, light, shares);
    for (int i = 0; i < on->count; i++) {
        const w3 offset = toward_light(lights, light, on->points[i]);
        arriving[i] = w3_scale(light_arriving(lights, light, offset), shares[i]);
        toward[i] = w3_unit(offset);
    }
    for (int i = 0; light + 1 < on->hair_lights && i < on->count; i++) {
        const w3 past = KERNEL(past_hair)(on->shared, light + 1, on->points[i], on->normals[i]);
        arriving[i] = w3_mul(arriving[i], past);
        on->unshaded[i] = w3_max(on->unshaded[i], past);
    }
    for (int i = 0; i < on->count; i++) {
        on->colors[i] =
            w3_add(on->colors[i], w3_mul(arriving[i], reflected(on, i, toward[i], shines)));
    }
}

WIDE void add_sky(patch *on, bool shines) {
    const soot_draw_def *def = &on->shared->list->shown.def;
    const w3 sky = w3_all(def->ambient_light), mirrored = w3_all(on->all->mirrored_sky);
    const w3 bounced =
        w3_all(v3_add_scaled(v3_scale(def->ambient_light, 0.5f), def->sun_light, 0.07f));
    const bool is_under_hair = on->hair_lights > on->shared->list->lights.light_count;
    for (int i = 0; i < on->count; i++) {
        w3 ambient = w3_lerp(bounced, sky, 0.5f + 0.5f * on->normals[i].y);
        if (is_under_hair) {
            ambient =
                w3_mul(ambient, w3_add_scaled(w3_of(w_all(0.35f)), on->unshaded[i], w_all(0.65f)));
        }
        on->colors[i] = w3_add_scaled(on->colors[i], w3_mul(on->albedos[i], ambient),
                                      on->openness[i] * (0.25f + 0.75f * on->through[i].y));
    }
    for (int i = 0; shines && i < on->count; i++) {
        const finish *own = &on->finishes[i];
        const wfloat facing = w3_dot(on->normals[i], own->to_eye);
        const wfloat mirror = w_square(own->gloss) * on->openness[i] * on->through[i].y *
                              (0.08f + 0.7f * w_square(w_square(1.0f - w_abs(facing))));
        const wfloat upward =
            w_smoothstep(-0.2f, 0.2f, 2.0f * facing * on->normals[i].y - own->to_eye.y);
        on->colors[i] = w3_lerp(on->colors[i], w3_lerp(bounced, mirrored, upward), mirror);
    }
}

WIDE void find_finishes(patch *on) {
    for (int i = 0; i < on->count; i++) {
        const wfloat gloss = load_some(on, on->all->gloss, i, 0);
        const w3 wrap = w3_times((v3){0.55f, 0.25f, 0.18f}, load_some(on, on->all->softness, i, 0));
        on->finishes[i] = (finish){
            .to_eye = w3_scale(on->points[i], -1.0f / (on->ranges[i] + 1e-20f)),
            .wrap = wrap,
            .per_wrap = {1.0f / (1.0f + wrap.x), 1.0f / (1.0f + wrap.y), 1.0f / (1.0f + wrap.z)},
            .gloss = gloss,
            .sharpness = 4.0f * w_rough_exp(8 * 0.693147f * gloss)};
    }
}

WIDE void find_colors(patch *on, bool shines) {
    const draw_list *list = on->shared->list;
    if (shines) {
        find_finishes(on);
    }
    for (int i = 0; i < on->count; i++) {
        on->colors[i] = w3_mul(w3_times(list->shown.def.sun_light, on->through[i].x),
                               reflected(on, i, w3_all(list->lights.sun), shines));
    }
    for (int i = 0; on->hair_lights > 0 && i < on->count; i++) {
        on->unshaded[i] = KERNEL(past_hair)(on->shared, 0, on->points[i], on->normals[i]);
        on->colors[i] = w3_mul(on->colors[i], on->unshaded[i]);
    }
    for (int light = 0; light < list->lights.light_count; light++) {
        add_light(on, light, shines);
    }
    add_sky(on, shines);
    for (int i = 0; on->all->glow[0] && i < on->count; i++) {
        on->colors[i] = w3_add(on->colors[i], load_vectors(on, on->all->glow, i));
    }
}

// Sunlit, dark and sheltered parts are the warmer ones.
static void find_heat(patch *on) {
    const easel *self = on->shared;
    for (int i = 0; i < on->count; i++) {
        const wfloat sunned = self->list->shown.def.sun_light.y * on->through[i].x *
                              w_positive(w3_along(on->normals[i], self->list->lights.sun)) *
                              w_max(1.0f - 3.0f * on->albedos[i].y, w_all(0.15f));
        on->colors[i] = w_thermal(&self->air, w_all(on->all->temperature),
                                  load_some(on, on->all->warmth, i, 0) + 14.0f * sunned -
                                      3.0f * on->openness[i] * on->normals[i].y,
                                  w_all(on->all->emissivity));
    }
}

WIDE void load_patch(patch *on, v3 eye) {
    const easel *self = on->shared;
    const soot_draw_def *def = &self->list->shown.def;
    const soot_surfaces *all = on->all;
    for (int i = 0; i < on->count; i++) {
        on->points[i] = w3_sub(load_vectors(on, all->position, i), w3_all(eye));
        on->normals[i] = load_vectors(on, all->normal, i);
        on->albedos[i] = load_vectors(on, all->albedo, i);
        on->openness[i] = load_some(on, all->openness, i, 1);
        on->ranges[i] = w3_length(on->points[i]);
    }
    KERNEL(past_smoke)(self, on->points, on->count, on->through);
    for (int i = 0; i < on->count; i++) {
        on->through[i].x *=
            all->sunlit || !def->shadow_depths
                ? load_some(on, all->sunlit, i, 1)
                : past_sun_map(
                      &(shadow_map){.depths = def->shadow_depths, .side = def->shadow_side},
                      self->sun_matrix, self->list->has_detail, on->points[i], on->normals[i]);
    }
}

void KERNEL(light_surfaces)(const easel *self, const soot_surfaces *surfaces, v3 eye,
                            bool is_under_hair) {
    const air_look air = self->air;
    patch on;
    on.shared = self;
    on.all = surfaces;
    on.hair_lights = is_under_hair ? self->list->lights.hair_light_count : 0;
    for (on.first = 0; on.first < surfaces->count; on.first += (size_t)MOST_LIT * LANES) {
        const size_t left = (surfaces->count - on.first + LANES - 1) / LANES;
        on.count = left < MOST_LIT ? (int)left : MOST_LIT;
        load_patch(&on, eye);
        if (air.is_thermal) {
            find_heat(&on);
        } else if (surfaces->gloss) {
            find_colors(&on, true);
        } else {
            find_colors(&on, false);
        }
        for (int i = 0; i < on.count; i++) {
            const w3 color =
                w3_lerp(on.colors[i], w3_all(air.haze_color), w_haze_share(&air, on.ranges[i]));
            store_some(&on, surfaces->light[0], i, color.x);
            store_some(&on, surfaces->light[1], i, color.y);
            store_some(&on, surfaces->light[2], i, color.z);
        }
    }
}
