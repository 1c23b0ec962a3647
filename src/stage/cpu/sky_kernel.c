// The sky, as shaders/stage/sky.frag paints it. Clouds and hills are looked up only where they can
// be.
#include "stage/cpu/scenery.h"

#define HIGHEST_HILL 1.9f // As a multiple of `hills`.

WIDE wfloat cloudy_noise(const workshop *self, wfloat x, wfloat y) {
    return read_level(&self->ground, (w2){x, y}, 0).a - 0.5f;
}

static w3 starlight(const frame_block *view, w3 ray) {
    const w3 scaled = w3_scale(ray, w_all(STAR_CELLS)), cell = W3_EACH(w_floor, scaled);
    w3 draw = w3_mul(cell, w3_all((v3){0.1031f, 0.1137f, 0.0973f}));
    draw = W3_EACH(w_fraction, draw);
    draw =
        w3_add(draw, w3_of(w3_dot(draw, (w3){draw.y + 33.33f, draw.x + 33.33f, draw.z + 33.33f})));
    draw = (w3){w_fraction((draw.x + draw.y) * draw.z), w_fraction((draw.x + draw.x) * draw.y),
                w_fraction((draw.y + draw.x) * draw.x)};

    const float size = maxf(view->stage_pixel, 6e-4f);
    const w3 aside =
        w3_sub(w3_unit(w3_add_scaled(w3_add(cell, w3_of(w_all(0.3f))), draw, w_all(0.4f))), ray);
    const wfloat off = w3_dot(aside, aside) * (1 / (size * size));
    const wint is_near = w_below(off, 9);
    if (!w_any(is_near)) {
        return w3_of(w_zero());
    }
    const wfloat strength = 0.008f + w_rough_exp(30.0f * w_log(w_fraction(37.0f * draw.x) + 1e-9f));
    return w3_scale(w3_lerp(w3_all((v3){1, 0.85f, 0.7f}), w3_all((v3){0.7f, 0.85f, 1}), draw.y),
                    w_where(is_near, strength * w_rough_exp(-1.5f * off) * (6e-4f / size) *
                                         w_smoothstep(0, 0.25f, ray.y)));
}

WIDE w3 open_sky(const workshop *self, w3 ray) {
    const frame_block *view = &self->set.block;
    const wfloat height = w_positive(ray.y), toward_sun = w_positive(w3_along(ray, view->sun));
    w3 rgb = w3_lerp(w3_all(view->zenith_color), w3_all(view->horizon_color),
                     w_rough_exp(-4.5f * height));
    rgb = w3_plus(rgb, view->sun_light,
                  0.05f * w_square(w_square(w_square(toward_sun))) +
                      20.0f * w_smoothstep(0.99993f, 0.99997f, toward_sun));
    if (!w_any(w_above(height, 0))) {
        return rgb;
    }
    if (view->stars > 0) {
        rgb = w3_add_scaled(rgb, starlight(view, ray), w_all(view->stars));
    }
    if (self->set.has_clouds) {
        const wfloat per_height = 1.0f / (height + 0.14f), x = ray.x * per_height,
                     z = ray.z * per_height;
        const wfloat streaks = cloudy_noise(self, 0.045f * x + 0.3f, 0.1f * z + 0.3f) +
                               0.35f * cloudy_noise(self, 0.27f * x, 0.27f * z);
        const wfloat cover =
            w_smoothstep(0.15f - 0.6f * view->clouds, 0.65f - 0.6f * view->clouds, streaks);
        rgb = w3_lerp(
            rgb, w3_all(v3_add_scaled(v3_scale(view->horizon_color, 1.1f), view->sun_light, 0.2f)),
            0.8f * minf(8 * view->clouds, 1) * cover * w_smoothstep(0, 0.12f, height));
    }
    return rgb;
}

WIDE w3 add_hills(const workshop *self, w3 rgb, w3 ray) {
    const frame_block *view = &self->set.block;
    const float pixel = view->stage_pixel;
    if (!w_any(w_below(ray.y, HIGHEST_HILL * view->hills + pixel))) {
        return rgb;
    }
    const w3 around = w3_unit((w3){ray.x + 1e-6f, w_zero(), ray.z + 1e-6f});
    const wfloat far_top =
        view->hills *
        w_max(0.8f + 2.2f * cloudy_noise(self, 0.5f * around.x, 0.5f * around.z), w_all(0.1f));
    const wfloat near_top =
        self->set.level.detail
            ? view->hills * w_positive(0.35f + 1.3f * cloudy_noise(self, 0.71f * around.x + 0.5f,
                                                                   0.71f * around.z + 0.5f))
            : 0.35f * (1.7f * view->hills - far_top);
    const w3 far_color =
        w3_lerp(w3_all(view->haze_color), self->air.is_thermal ? rgb : w3_all(view->horizon_color),
                w_all(0.3f));
    const w3 near_color =
        w3_times(view->haze_color, 1.0f - (self->air.is_thermal ? -0.03f : 0.3f) *
                                              w_smoothstep(0, 0.5f * view->hills, ray.y));
    const wfloat far_share = w_fade_out(-pixel, pixel, ray.y - far_top),
                 near_share = w_fade_out(-pixel, pixel, ray.y - near_top);
    return w3_lerp(w3_lerp(rgb, far_color, far_share), near_color, near_share);
}

WIDE w3 sky_along(const workshop *self, w3 ray) {
    const bool is_thermal = self->air.is_thermal;
    if (self->panorama.texels && !is_thermal) {
        const w2 at = w_on_sphere(ray);
        const float margin = 0.5f / self->panorama.heights[0];
        return w_to_linear(
            &self->air,
            read_level(&self->panorama, (w2){at.x, w_clamp(at.y, margin, 1 - margin)}, 0).rgb);
    }
    const w3 rgb =
        is_thermal ? w_thermal(&self->air, w_zero(),
                               -46.0f + 38.0f * w_rough_exp(-3.0f * w_positive(ray.y)), w_all(1))
                   : open_sky(self, ray);
    return self->set.block.hills > 0
               ? add_hills(self, rgb, ray)
               : w3_lerp(rgb, w3_all(self->air.haze_color),
                         w_fade_out(is_thermal ? -0.1f : -0.25f, is_thermal ? 0.05f : 0.1f, ray.y));
}

void KERNEL(paint_sky)(const workshop *self, const tile *where, const float *open,
                       float (*rows)[TILE_PIXELS]) {
    const float per_width = 1 / (float)self->set.width, per_height = 1 / (float)self->set.height;
    for (int at = 0; at < TILE_PIXELS; at += LANES) {
        const wfloat share = w_load(open + at);
        const int row = at / TILE_SIDE;
        w3 rgb = w3_of(w_zero());
        if (row < where->height && w_any(w_above(share, 0))) {
            const w2 place = {(w_lane_numbers() + ((float)(where->left + at % TILE_SIDE) + 0.5f)) *
                                  per_width,
                              w_all(((float)(where->bottom + row) + 0.5f) * per_height)};
            rgb = w3_scale(sky_along(self, w3_unit(view_ray(&self->set.block, place))), share);
        }
        w3_store_planes(rows[0] + at, TILE_PIXELS, rgb);
    }
}
