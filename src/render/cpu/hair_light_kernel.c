// How a fibre scatters light, as in shaders/render/hair_light.glsl.
#include "render/cpu/hair.h"

typedef struct lit_fibre {
    const fibre *hair;
    const soot_hair_batch *batch;
    w3 to_eye, outward, sum;
    bool is_marschner;
} lit_fibre;

w3 KERNEL(pigment_of)(const easel *self, const drawn_hair *layer, wfloat tint, wfloat along) {
    const float *own = layer->batch->color;
    const w3 linear =
        w3_min(w3_max(w3_all(to_linear(self->air.decodes, (v3){own[0], own[1], own[2]})),
                      w3_of(w_all(0.002f))),
               w3_of(w_all(0.98f)));
    const w3 quarter = w3_of(w_all(0.25f));
    return w3_add_scaled(quarter, w3_sub(W3_EACH(w_log, linear), quarter),
                         w_rough_exp(0.55f * (tint - 0.5f)) *
                             w_mix(1.16f, 0.9f, w_smoothstep(0, 0.7f, along)));
}

// The exponential of the pigment times a path, and of something more.
WIDE w3 absorbed(const fibre *hair, wfloat path, wfloat more) {
    const w3 power = w3_add_scaled(w3_of(more), hair->pigment, path);
    return W3_EACH(w_rough_exp, power);
}

WIDE wfloat lobe(wfloat angle, float spread) {
    return w_rough_exp(angle * angle * (-0.5f / (spread * spread))) * (1 / (2.5066f * spread));
}

WIDE wfloat fresnel(wfloat cosine) {
    const wfloat rest = 1.0f - cosine;
    return 0.0465f + 0.9535f * w_square(rest * rest) * rest;
}

WIDE wfloat root_of(wfloat value, float least) {
    return w_sqrt(w_max(value, w_all(least)));
}

WIDE w3 marschner(const lit_fibre *on, w3 to_light, wfloat depth) {
    const fibre *hair = on->hair;
    const float spread = on->batch->roughness;
    const wfloat sine_in = w3_dot(hair->tangent, to_light),
                 sine_out = w3_dot(hair->tangent, on->to_eye);
    const wfloat cosines =
        root_of((1.0f - sine_in * sine_in) * (1.0f - sine_out * sine_out), 1e-6f);
    const wfloat apart = w3_dot(to_light, on->to_eye);
    const wfloat half_difference = root_of(0.5f + 0.5f * (cosines + sine_in * sine_out), 0.01f);
    const wfloat around = w_clamp((apart - sine_in * sine_out) / cosines, -1, 1);
    const wfloat half_around = w_sqrt(0.5f + 0.5f * around),
                 angle = sine_in + sine_out + hair->tilt;
    const wfloat r = lobe(angle + 0.07f, spread) * 0.25f * half_around *
                     fresnel(root_of(0.5f + 0.5f * apart, 0));

    const wfloat per_difference = 1.0f / half_difference;
    const wfloat per_index = 1.0f / (1.19f * per_difference + 0.36f * half_difference);
    const wfloat offset = (1.0f + per_index * (0.6f - 0.8f * around)) * half_around;
    const wfloat entering = 1.0f - fresnel(half_difference * root_of(1.0f - offset * offset, 0));
    const wfloat path = root_of(1.0f - w_square(offset * per_index), 0) * 0.5f * per_difference;
    const w3 tt =
        w3_scale(absorbed(hair, path + 0.15f * depth, -3.65f * around - 3.98f - 0.5f * depth),
                 lobe(angle - 0.035f, 1.45f * spread) * entering * entering);

    const wfloat mirrored = fresnel(0.5f * half_difference);
    const w3 trt =
        w3_scale(absorbed(hair, 0.8f * per_difference, 4.0f * around - 3.6f),
                 lobe(angle - 0.16f, 1.8f * spread) * w_square(1.0f - mirrored) * mirrored);
    return w3_add_scaled(w3_scale(w3_add_scaled(w3_of(3.6f * r), trt, w_all(5.6f)),
                                  hair->glint * w_rough_exp(-0.9f * depth)),
                         tt, 2.2f / (1.0f + 4.5f * tt.x));
}

WIDE w3 kajiya_kay(const lit_fibre *on, w3 to_light, wfloat depth) {
    const fibre *hair = on->hair;
    const float spread = on->batch->roughness;
    const wfloat angle = w3_dot(hair->tangent, w3_add(to_light, on->to_eye)) + hair->tilt;
    const wfloat facing = 0.55f + 0.45f * w3_dot(to_light, on->to_eye);
    return w3_scale(w3_add_scaled(w3_of(0.04f * lobe(angle + 0.07f, spread)),
                                  absorbed(hair, w_all(0.8f), w_zero()),
                                  0.3f * lobe(angle - 0.16f, 1.8f * spread) * facing),
                    facing * hair->glint * w_rough_exp(-0.9f * depth));
}

static void add_light(lit_fibre *on, w3 to_light, w3 color, wfloat depth) {
    const wfloat sine = w3_dot(on->hair->tangent, to_light),
                 scattered = depth / (1.0f + 0.12f * depth);
    const w3 diffuse = w3_scale(absorbed(on->hair, 1.0f + 0.16f * scattered, -0.22f * scattered),
                                0.62f * root_of(1.0f - sine * sine, 0) *
                                    (0.675f + 0.325f * w3_dot(on->outward, to_light)));
    const w3 specular =
        on->is_marschner ? marschner(on, to_light, depth) : kajiya_kay(on, to_light, depth);
    on->sum =
        w3_add(on->sum, w3_mul(color, w3_add_scaled(diffuse, specular, w_all(on->batch->shine))));
}

WIDE w3 environment(const easel *self, w3 direction) {
    const texture *sky = &self->stock.sky;
    const soot_draw_def *def = &self->list->shown.def;
    if (sky->texels) {
        const w2 at = w_on_sphere(direction);
        const float margin = 0.5f / sky->heights[sky->last_level];
        return w_to_linear(
            &self->air,
            read_level(sky, (w2){at.x, w_clamp(at.y, margin, 1 - margin)}, sky->last_level).rgb);
    }
    return w3_lerp(w3_all(v3_add_scaled(v3_scale(def->ambient_light, 0.5f), def->sun_light, 0.07f)),
                   w3_all(def->ambient_light), 0.5f + 0.5f * direction.y);
}

w3 KERNEL(light_on_fibre)(const easel *self, const drawn_hair *layer, const fibre *hair) {
    const lighting *lights = &self->list->lights;
    if (self->air.is_thermal) {
        return w_thermal(&self->air, w_zero(), 12.0f - 9.0f * hair->sky, w_all(1));
    }
    const bool is_deep = lights->hair_light_count > 0;
    const wfloat buried = 1.0f - hair->sky;
    lit_fibre on = {.hair = hair,
                    .batch = layer->batch,
                    .to_eye = w3_scale(w3_unit(hair->point), w_all(-1)),
                    .outward = w3_unit(w3_sub(hair->point, w3_all(hair_centre_of(self, layer)))),
                    .is_marschner = is_deep && layer->batch->shading == SOOT_MARSCHNER};
    on.sum = w3_mul(w3_scale(environment(self, on.outward), 0.15f + 0.85f * hair->sky),
                    w3_add(absorbed(hair, 1.0f + 0.4f * buried, w_zero()), w3_of(w_all(0.02f))));

    // Without shadows, one light stands for all those on this side of the head.
    w3 direction = w3_all((v3){0, 1e-6f, 0}), total = w3_of(w_zero());
    for (int light = 0; light <= lights->light_count; light++) {
        const w3 offset = light == 0 ? w3_all(lights->sun)
                                     : toward_light(lights, light - 1, hair->point),
                 toward = w3_unit(offset);
        w3 color = light == 0 ? w3_all(self->list->shown.def.sun_light)
                              : light_arriving(lights, light - 1, offset);
        if (is_deep) {
            const w2 shadow = light < lights->hair_light_count && layer->head >= 0
                                  ? KERNEL(hair_shadow)(self, layer->head, light, hair->point)
                                  : (w2){w_all(1), 3.0f * buried};
            if (w_any(w_above(shadow.x, 0))) {
                add_light(&on, toward, w3_scale(color, shadow.x), shadow.y);
            }
        } else {
            color = w3_scale(color, w_smoothstep(-0.5f, 0.4f, w3_dot(toward, on.outward)));
            direction = w3_add_scaled(direction, toward, color.y * color.y);
            total = w3_add(total, color);
        }
    }
    if (!is_deep) {
        add_light(&on, w3_unit(direction), total, 2.0f * buried * buried + 0.3f);
    }
    return on.sum;
}
