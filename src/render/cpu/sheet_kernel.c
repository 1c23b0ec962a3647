// Reads a sprite's picture in full, as shaders/render/sprite_pixel.glsl and companions.glsl do.
#include "render/cpu/sprites.h"

typedef struct sheet_reader {
    const easel *shared;
    const sprite_look *look;
    wfloat footprint;
} sheet_reader;

// Of the top left of one of the sheet's pictures.
static w2 picture_start(const sprite_look *look, float picture) {
    const material_texels *row = look->row;
    const float line = floorf((picture + 0.5f) / row->columns);
    return (w2){w_all(row->place[0] + 2 * look->half_cell[0] * (picture - line * row->columns)),
                w_all(row->place[1] + 2 * look->half_cell[1] * line)};
}

static w4 read_own(const sheet_reader *from, w2 start, w2 within) {
    return read_texture(from->look->page, (w2){start.x + within.x, start.y + within.y},
                        from->footprint);
}

static w4 read_companion(const sheet_reader *from, const companion_texels *other, w2 start,
                         w2 within) {
    const float *own = from->look->row->place;
    const float wider = other->place[2] / own[2], higher = other->place[3] / own[3];
    return read_texture(&from->shared->stock.pages[(int)other->page],
                        (w2){other->place[0] + (start.x + within.x - own[0]) * wider,
                             other->place[1] + (start.y + within.y - own[1]) * higher},
                        from->footprint * (wider * higher));
}

// Looks to where a sprite's content was some frames ago, but not into its neighbours.
static w2 moved_back(const sheet_reader *from, w2 start, w2 within, float frames) {
    const companion_texels *sheet = &from->look->row->motion;
    const w3 motion = read_companion(from, sheet, start, within).rgb;
    const float width = 2 * from->look->half_cell[0], height = 2 * from->look->half_cell[1];
    const float scale = sheet->scale * frames / 127;
    return (w2){w_clamp(within.x - (255.0f * motion.x - 128.0f) * (scale * width), 0, width),
                w_clamp(within.y + (255.0f * motion.y - 128.0f) * (scale * height), 0, height)};
}

WIDE wfloat lit_from(const w3 axes[3], w3 direction, w3 positive, w3 negative) {
    const wfloat x = w3_dot(direction, axes[0]), y = w3_dot(direction, axes[1]),
                 z = w3_dot(direction, axes[2]);
    return x * x * w_select(w_below(x, 0), negative.x, positive.x) +
           y * y * w_select(w_below(y, 0), negative.y, positive.y) +
           z * z * w_select(w_below(z, 0), negative.z, positive.z);
}

static sheet_texel light_six_ways(const sheet_reader *from, const sheet_place *place, w4 positive,
                                  w4 negative) {
    const draw_list *list = from->shared->list;
    const lighting *lights = &list->lights;
    const w2 across = place->across, upward = place->upward;
    const wfloat side = w_with_sign_of(w_all(1e6f), across.x * upward.y - across.y * upward.x);
    w3 axes[3];
    axes[0] = w3_unit(w3_add_scaled(w3_scale(place->point_across, side * upward.y),
                                    place->point_upward, -side * across.y));
    axes[1] = w3_unit(w3_add_scaled(w3_scale(place->point_across, side * upward.x),
                                    place->point_upward, -side * across.x));
    axes[2] = w3_cross(axes[0], axes[1]);
    axes[2] = w3_scale(axes[2], w_with_sign_of(w_all(1), w3_dot(axes[2], place->point)));

    const w3 rising = w3_all(v3_unit(v3_scale(list->shown.world.gravity, -1)));
    w3 sum = w3_times(list->shown.def.sun_light,
                      lit_from(axes, w3_all(lights->sun), positive.rgb, negative.rgb));
    sum = w3_plus(sum, list->shown.def.ambient_light,
                  0.4f * lit_from(axes, rising, positive.rgb, negative.rgb) +
                      w3_along(w3_add(positive.rgb, negative.rgb), v3_all(0.1f)));
    for (int i = 0; i < lights->light_count; i++) {
        const w3 offset = toward_light(lights, i, place->point);
        sum = w3_add_scaled(sum, light_arriving(lights, i, offset),
                            lit_from(axes, w3_unit(offset), positive.rgb, negative.rgb));
    }

    const material_texels *row = from->look->row;
    const w3 hue = w_glow_of(from->shared, 1100.0f + 900.0f * negative.a * negative.a);
    const wfloat strength =
        row->glow * negative.a /
        ((1.2f - negative.a * negative.a) * hue.x * w_max(positive.a, w_all(0.05f)));
    return (sheet_texel){{w3_scale(sum, w_all(1 / SIX_WAY_WHITE)), positive.a},
                         w3_scale(w_recolor(hue, row->tint, from->look->recoloring), strength)};
}

static w4 unblend_srgb(w4 texel, bool is_over_grey) {
    const w3 rgb = texel.rgb;
    const wfloat clear = 1.0f - texel.a;
    const wfloat covering =
        is_over_grey ? w_smoothstep(0.5f, 1, texel.a / (w3_largest(rgb) + 1e-6f)) : w_zero();
    const wfloat ground = IMAGE_BAKED_GREY * covering, ground_light = SRGB_TO_LINEAR(ground);
    const wfloat median = w_min(w_max(rgb.x, w_min(rgb.y, rgb.z)), w_max(rgb.y, rgb.z));
    const wfloat guide = w_lerp(w3_smallest(rgb), median, covering);
    const w3 levels = {guide + clear * ground, guide + clear, texel.a},
             lifted = w3_add(rgb, w3_of(clear * ground));
    const w3 linear = W3_EACH(SRGB_TO_LINEAR, levels);
    const wfloat left = w_min((linear.y - linear.x) / (1.0f - ground_light), 1.0f - linear.z);
    const w3 light = w3_sub(W3_EACH(SRGB_TO_LINEAR, lifted), w3_of(left * ground_light));
    return (w4){W3_EACH(w_positive, light), 1.0f - left};
}

WIDE wfloat unroll(wfloat light, float reach) {
    const wfloat over = w_saturate((light - IMAGE_BAKED_KNEE) * (1 / (1 - IMAGE_BAKED_KNEE))),
                 rest = 1.0f - over;
    return w_min(light, w_all(IMAGE_BAKED_KNEE)) +
           2 * (1 - IMAGE_BAKED_KNEE) * over /
               (rest + w_sqrt(rest * rest + over * (4 / (reach * reach))));
}

// Undoes app/bake/bake_develop.c. The result is premultiplied light.
static w4 unbake(const sheet_reader *from, w4 texel) {
    const material_texels *row = from->look->row;
    const air_look *air = &from->shared->air;
    texel =
        row->baked_blend > 0 && air->decodes
            ? unblend_srgb(texel, (soot_sheet_blend)row->baked_blend == SOOT_SHEET_SRGB_OVER_GREY)
            : (w4){w_to_linear(air, texel.rgb), texel.a};
    const float reach = (row->baked_white - IMAGE_BAKED_KNEE) / (1 - IMAGE_BAKED_KNEE);
    w3 light = {unroll(texel.rgb.x, reach), unroll(texel.rgb.y, reach), unroll(texel.rgb.z, reach)};
    light = w3_sub(light, w3_of(IMAGE_BAKED_SPILL / (1 + IMAGE_BAKED_SPILL) *
                                w_positive(w3_largest(light) - 1.0f)));
    return (w4){W3_EACH(w_positive, light), texel.a};
}

sheet_texel KERNEL(read_sheet)(const easel *self, const sprite_look *look,
                               const sheet_place *place) {
    const material_texels *row = look->row;
    const sheet_reader from = {self, look, footprint_in(look->page, place->across, place->upward)};
    const float count = row->columns * row->rows;
    const float played =
        place->variant * ((soot_animation)row->animation == SOOT_ONCE ? count - 1 : count);
    const float picture = floorf(played), fade = row->animation > 0 ? played - picture : 0;

    w4 texel = {w3_of(w_zero()), w_zero()}, negative = texel;
    for (int next = 0; next <= (fade > 0); next++) {
        const w2 start =
            picture_start(look, next && picture + 1.5f > count ? 0 : picture + (float)next);
        const w2 within = row->motion.scale != 0 && fade > 0
                              ? moved_back(&from, start, place->within, fade - (float)next)
                              : place->within;
        const wfloat share = w_all(next ? fade : 1 - fade);
        const w4 own = read_own(&from, start, within);
        if (row->six_way.scale > 0) {
            negative =
                w4_add_scaled(negative, read_companion(&from, &row->six_way, start, within), share);
        }
        texel = w4_add_scaled(
            texel, row->baked_white > 0 && row->six_way.scale == 0 ? unbake(&from, own) : own,
            share);
    }
    if (row->six_way.scale > 0) {
        return light_six_ways(&from, place, texel, negative);
    }

    // Glow covers nothing, so a baked sheet's gets a tiny alpha and a huge colour.
    const wfloat alpha = w_max(texel.a, w_all(1e-4f));
    const w3 straight = w3_scale(texel.rgb, 1.0f / alpha);
    if (row->baked_white > 0) {
        return (sheet_texel){{straight, alpha}, w3_of(w_zero())};
    }
    const wfloat veil =
        (1 - row->fusion_background) * (1.0f - texel.a) * w_smoothstep(0, 0.15f, texel.a);
    return (sheet_texel){{w_to_linear(&self->air, W3_EACH(w_saturate, straight)), texel.a + veil},
                         w3_of(w_zero())};
}

sheet_texel KERNEL(read_billboard)(const sprite_tile *into, const billboard *quad, w2 corner) {
    const sprite_pass *pass = into->pass;
    const lens *camera = &pass->shared->list->shown.camera;
    const sprite_look *look = &pass->looks[quad->material];
    const float width = look->half_cell[0], height = look->half_cell[1], *to = quad->to_corner;
    sheet_place place;
    place.within = (w2){width + width * corner.x, height - height * corner.y};
    place.across = (w2){w_all(width * to[0]), w_all(-height * to[2])};
    place.upward = (w2){w_all(width * to[1]), w_all(-height * to[3])};
    place.variant = (float)pass->shared->list->sprites.sprites[quad->sprite].variant / 65536;
    if (look->row->six_way.scale > 0) {
        const float per_area = 1 / (to[0] * to[3] - to[1] * to[2]);
        const wfloat depth = w_all(quad->depth);
        const w2 pixel = {quad->x + (to[3] * corner.x - to[1] * corner.y) * per_area,
                          quad->y + (to[0] * corner.y - to[2] * corner.x) * per_area};
        const w2 at = {pixel.x / (float)pass->view.width, pixel.y / (float)pass->view.height};
        place.point = w3_add_scaled(sight_start(camera, at), sight_step(camera, at), depth);
        place.point_across =
            w3_times(camera->right, half_view_at(camera, 0, depth) / (float)pass->view.width);
        place.point_upward =
            w3_times(camera->up, half_view_at(camera, 1, depth) / (float)pass->view.height);
    }
    return KERNEL(read_sheet)(pass->shared, look, &place);
}
