// A flame, as shaders/render/flame.glsl shades it. It runs in stages, as smoke does.
#include "render/cpu/sprites.h"

enum {
    AT_ONCE = 16 // Vectors.
};

typedef struct flame {
    const sprite_tile *into;
    const billboard *quad;
    const sprite_body *body;
    const sprite_look *look;
    corner_map map;
} flame;

typedef struct flame_pixels {
    w2 corner;
    w3 noise;
    wfloat warp, richness;
    int at;
} flame_pixels;

WIDE void find_noise(const flame *of, flame_pixels *pixels) {
    const sprite_body *body = of->body;
    const w2 corner = corner_at(&of->map, pixels->at);
    const w4 travel = field_at(&body->field, corner);
    const w3 cell = across_body(body->flame.cell, body->flame.cell_spans, corner);
    w3 noise = w3_of(w_zero());
    for (int piece = 0; piece < 2; piece++) {
        const w3 place = w3_add_scaled(w3_add(cell, w3_all(body->flame.shifts[piece])), travel.rgb,
                                       w_all(-body->flame.phases[piece]));
        noise = w3_add_scaled(noise, read_noise(&of->into->pass->shared->stock.flame_noise, place),
                              w_all(body->flame.weights[piece]));
    }
    pixels->corner = corner;
    pixels->noise = noise;
    pixels->warp = travel.a;
}

WIDE wfloat find_richness(const flame *of, const flame_pixels *pixels) {
    const sprite_body *body = of->body;
    const w3 warp = w3_scale(pixels->noise, pixels->warp);
    const w3 point = w3_plus(w3_add(across_body(body->centre, body->spans, pixels->corner), warp),
                             body->flame.heading, w3_along(warp, body->flame.heading));
    wfloat fuel;
    if (body->grids) {
        fuel = 16.0f * w_square(read_grid(&body->grids->heat, point).rgb.z);
    } else {
        const w3 place = place_in_blob(of->look->row, point);
        fuel =
            w_min(of->look->row->blob_peak * w_rough_exp(-0.5f * w3_dot(place, place)), w_all(16));
    }
    return w_log(fuel + 1e-4f) + (0.9f + 0.6f * (1 - body->fuel)) * pixels->noise.y;
}

WIDE w4 shade(const flame *of, const flame_pixels *pixels) {
    const easel *self = of->into->pass->shared;
    const sprite_body *body = of->body;
    const material_texels *row = of->look->row;
    const float burnt = 1 - body->fuel;
    const w2 corner = pixels->corner;
    const wfloat inside = w_smoothstep(0, 0.2f, pixels->richness);
    const wfloat sheet =
        inside *
        (FLAME_BODY_GLOW + w_rough_exp(w_positive(pixels->richness) * (-1 / FLAME_SHEET_WIDTH)));
    const wfloat soot = w_smoothstep(0.02f, 0.3f, burnt + 0.14f * pixels->noise.x);
    const wfloat window =
        row->textured > 0 ? KERNEL(read_billboard)(of->into, of->quad, corner).color.a
                          : w_positive(1.0f - 1.29f * (corner.x * corner.x + corner.y * corner.y));
    const wfloat path = window * (body->thickness * body->radius * row->flame_detail) *
                        soft_share(of->into, pixels->at, of->quad);
    const wfloat kelvin =
        (row->burn_temperature - 300 * burnt * burnt) + FLAME_KELVIN_SPREAD * pixels->noise.z;
    const wfloat alpha = 1.0f - w_rough_exp(-FLAME_ABSORPTION * inside * path * (0.08f + soot));

    w4 light = {.a = row->covers * alpha};
    if (self->air.is_thermal) {
        light.rgb =
            w3_scale(w_thermal(&self->air, kelvin, w_zero(), w_all(row->emissivity)), alpha);
    } else {
        const w3 hot = w_glow_of(self, kelvin);
        const w3 glow =
            w3_lerp(w3_plus(w3_scale(hot, w_all(0.07f)), (v3){BEFORE_SOOT}, hot.x), hot, soot);
        light.rgb = w3_scale(w_recolor(w3_mul(w4_all(of->quad->tint).rgb, glow), glow_tint_of(row),
                                       of->look->recoloring),
                             row->glow * FLAME_EMISSION * (1 - body->haze) * sheet * path);
    }
    if (self->list->shown.def.pass <= SOOT_PASS_COLOR) {
        return light;
    }
    return KERNEL(for_pass)(self, of->quad->sprite, light,
                            &(sprite_values){alpha, w_all(0.5f), light.rgb, w3_all((v3){0, 0, 1})});
}

void KERNEL(draw_flame)(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const flame of = {into, quad, &into->pass->bodies[quad->body],
                      &into->pass->looks[quad->material], corner_map_in(quad, into->where)};
    const bool counts_all = into->pass->shared->list->shown.def.pass == SOOT_PASS_OVERDRAW;
    live_list live;
    list_live(&live, into, quad, of.body, &of.map, box);
    for (int first = 0; first < live.count; first += AT_ONCE) {
        const int count = mini(live.count - first, AT_ONCE);
        flame_pixels all[AT_ONCE];
        int burning[AT_ONCE], shown = 0;
        for (int i = 0; i < count; i++) {
            all[i].at = live.offsets[first + i];
            find_noise(&of, &all[i]);
        }
        for (int i = 0; i < count; i++) {
            all[i].richness = find_richness(&of, &all[i]);
            burning[shown] = i;
            shown += counts_all || w_any(w_above(all[i].richness, 0));
        }
        for (int i = 0; i < shown; i++) {
            const flame_pixels *pixels = &all[burning[i]];
            slip_under(into->light, pixels->at, is_in_body(pixels->corner, of.body),
                       shade(&of, pixels));
        }
    }
}
