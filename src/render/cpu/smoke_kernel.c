// A billow, as shaders/render/smoke.glsl shades it. Each of its three stages runs over all the live
// pixels before the next begins, so that the processor can overlap many of their long chains of
// reads.
#include "render/cpu/sprites.h"

enum {
    AT_ONCE = 16 // Vectors.
};

typedef struct billow {
    const sprite_tile *into;
    const easel *shared;
    const billboard *quad;
    const sprite_body *body;
    const sprite_look *look;
    corner_map map;
    const texture *frames[2], *wisp;
    float fade;
} billow;

typedef struct billow_pixels {
    w2 corner, slope;
    w3 surface, albedo, glow;
    wfloat openness, swirl, thickness, alpha;
    w4 light;
} billow_pixels;

// Two waves that cross, and so stir a wisp without piling it up. They loop with the frames.
WIDE w2 stirred(w2 corner, float frame) {
    const wfloat x = 0.62f * corner.y + (8 + frame * (2.0f / BILLOW_FRAMES));
    const wfloat y = 0.62f * corner.x + (8 - frame * (3.0f / BILLOW_FRAMES));
    const w2 waves = {w_abs(2.0f * (x - w_whole(x)) - 1.0f), w_abs(2.0f * (y - w_whole(y)) - 1.0f)};
    const wfloat reach = w_positive(0.42f - 0.54f * (corner.x * corner.x + corner.y * corner.y));
    return (w2){corner.x + (waves.x * waves.x * (3.0f - 2.0f * waves.x) - 0.5f) * reach,
                corner.y + (waves.y * waves.y * (3.0f - 2.0f * waves.y) - 0.5f) * reach};
}

// All the cells have one size. Within the outline, no corner leaves them.
WIDE halves read_cell(const texture *cell, int level, w2 corner) {
    const float half = 0.5f * cell->widths[level];
    const between x = w_between(corner.x * half + (half + 0.5f)),
                  y = w_between(corner.y * half + (half + 0.5f));
    const wint stride = wi_all((BILLOW_SIDE >> level) + 2);
    return blend_square(cell->texels + cell->starts[level],
                        wi_multiply_halves(y.texel, stride) + x.texel, stride, x, y);
}

WIDE void find_shape(const billow *of, int at, billow_pixels *pixels, bool is_plain) {
    const sprite_body *body = of->body;
    const int level = body->smoke.level;
    const w2 exact = corner_at(&of->map, at),
             corner = {w_clamp(exact.x, -1, 1), w_clamp(exact.y, -1, 1)};
    const wint fade = wi_all((uint32_t)(256 * of->fade) * 0x10001U);
    const w4 baked = w4_from_halves(blend_halves(read_cell(of->frames[0], level, corner),
                                                 read_cell(of->frames[1], level, corner), fade));
    const w3 wisp =
        w4_from_halves(read_cell(of->wisp, level, stirred(corner, body->smoke.frame))).rgb;

    const float erosion = body->erosion;
    const wfloat swirl = wisp.y - 0.5f, square = baked.a * baked.a;
    const wfloat firm =
        baked.a * (1.0f + 1.6f * square) * w_positive(1.0f + swirl * (0.5f + 4 * erosion));
    const wfloat worn = 1.3f * w_lerp(wisp.z, wisp.x, w_all(erosion * erosion * erosion));
    const w2 off = {w_abs(corner.x), w_abs(corner.y)};
    pixels->thickness =
        w_lerp(firm, worn, w_all(erosion)) *
        w_saturate(10.0f * (BILLOW_REACH - w_max(w_max(off.x, off.y), 0.7071f * (off.x + off.y))));
    if (!is_plain) {
        pixels->albedo = w4_all(of->quad->tint).rgb;
    }
    if (!is_plain && of->look->row->textured > 0) {
        const w4 texel = KERNEL(read_billboard)(of->into, of->quad, corner).color;
        pixels->thickness = 2.0f * texel.a;
        pixels->albedo = w3_mul(texel.rgb, fused_tint(of->look->row, pixels->albedo));
    }
    pixels->thickness *= body->thickness;
    pixels->alpha =
        w_where(is_in_body(exact, body),
                1.0f - w_rough_exp(-pixels->thickness * soft_share(of->into, at, of->quad)));
    pixels->corner = corner;
    pixels->swirl = swirl;
    pixels->slope = (w2){2.0f * baked.rgb.x - 1.0f, 2.0f * baked.rgb.y - 1.0f};
    pixels->openness = baked.rgb.z - NEUTRAL_OPENNESS;
    pixels->surface =
        w3_plus(across_body(body->centre, body->spans, corner),
                of->shared->list->shown.camera.forward, square * (-body->radius * BILLOW_FRONT));
}

WIDE w3 own_glow(const billow *of, const billow_pixels *pixels) {
    const sprite_body *body = of->body;
    wfloat kelvin = w_all(body->kelvin);
    if (body->grids) {
        const w3 stir = {pixels->slope.y, pixels->slope.x, 2.0f * pixels->swirl};
        const w3 heat =
            read_grid(&body->grids->heat, w3_add_scaled(pixels->surface, stir, w_all(body->radius)))
                .rgb;
        const float coolest = body->kelvin * lerp(0.9f, 0.55f, smoothstep(0.1f, 0.9f, body->age));
        kelvin = w_lerp(kelvin, w_max(3000.0f * heat.x, w_all(coolest)), 0.7f * heat.y);
    }
    kelvin *= 1.0f + 0.3f * pixels->swirl - 0.6f * pixels->openness -
              0.33f * (pixels->light.rgb.y - 0.3f);
    return w_recolor(w_glow_of(of->shared, kelvin),
                     v3_scale(glow_tint_of(of->look->row), of->look->row->glow),
                     of->look->recoloring);
}

// The cloud's broad shape is the way that its density falls; the billow's relief goes on top.
static w3 find_normal(const billow *of, const billow_pixels *pixels) {
    const lens *camera = &of->shared->list->shown.camera;
    const float *axes = of->body->smoke.axes;
    const w2 relief = {axes[0] * pixels->slope.x + axes[1] * pixels->slope.y,
                       axes[2] * pixels->slope.x + axes[3] * pixels->slope.y};
    if (!of->body->grids) {
        return w3_unit((w3){relief.x, relief.y, w_all(1)});
    }
    const placed_grid *grid = &of->body->grids->light;
    const v3 directions[3] = {camera->right, camera->up, v3_scale(camera->forward, -1)};
    wfloat falls[3];
    for (int axis = 0; axis < 3; axis++) {
        const w3 stride = w3_all(v3_scale(directions[axis], 1.5f / grid->per_cell));
        falls[axis] = read_grid(grid, w3_sub(pixels->surface, stride)).a -
                      read_grid(grid, w3_add(pixels->surface, stride)).a;
    }
    w3 outward = {falls[0], falls[1], falls[2]};
    outward = w3_scale(outward, 1.0f / (w3_length(outward) + 0.02f));
    return w3_unit((w3){outward.x + relief.x, outward.y + relief.y, w_positive(outward.z) + 0.25f});
}

WIDE wfloat along_slope(w2 slope, const float direction[2], float factor) {
    return slope.x * (direction[0] * factor) + slope.y * (direction[1] * factor);
}

// Henyey and Greenstein's lobe, for the light that smoke only deflects.
WIDE wfloat forward_scattering(const billow *of, w2 corner) {
    const w3 point = across_body(of->body->centre, of->body->spans, corner);
    const wfloat rest =
        1.36f - 1.2f * w3_along(point, of->shared->list->lights.sun) / w3_length(point);
    return 0.2f / (rest * w_sqrt(rest));
}

WIDE w4 shade(const billow *of, const billow_pixels *pixels, bool glows, bool is_plain) {
    const sprite_body *body = of->body;
    const material_texels *row = of->look->row;
    const soot_draw_def *def = &of->shared->list->shown.def;
    const air_look *air = &of->shared->air;
    const w4 light = pixels->light;
    const wfloat sun = light.rgb.x, sky = light.rgb.y;
    const w3 albedo = is_plain ? w4_all(of->quad->tint).rgb : pixels->albedo;

    const float relief =
        BILLOW_RELIEF * minf(0.8f * body->thickness + 0.2f, 1) * (1 - 0.6f * body->erosion);
    const wfloat upward = along_slope(pixels->slope, body->smoke.sky, relief),
                 open = relief * pixels->openness;
    const wfloat to_sun = w_max(
        1.0f + along_slope(pixels->slope, body->smoke.sun, 1.3f * relief) + open, w_all(0.05f));
    const wfloat to_sky = w_max(1.0f + 0.6f * upward + 1.3f * open, w_all(0.05f));
    const wfloat to_fire =
        w_max(1.0f + along_slope(pixels->slope, body->smoke.fire, 1.2f * relief) +
                  1.5f * body->erosion * pixels->swirl,
              w_all(0.05f));
    const wfloat rim =
        forward_scattering(of, pixels->corner) * sun / (1.0f + 1.5f * pixels->thickness);

    w3 emitted = w3_mul(
        albedo, w3_times(row->fire_color, 16.0f * w_square(w_square(light.rgb.z)) * to_fire));
    emitted = glows ? w3_add(emitted, pixels->glow) : emitted;
    const w3 direct =
        w3_plus(w3_of(sun * to_sun), (v3){GROUND_BOUNCE}, (0.3f + sky) * w_positive(1.0f - upward));
    const w3 arriving = w3_add_scaled(
        w3_mul(w3_all(def->sun_light), direct),
        ambient_in_smoke(def->ambient_light, w3_all(body->smoke.ambient), light), to_sky);
    const w3 passing = w3_add(albedo, w3_min(w3_scale(albedo, w_all(0.96f)), w3_of(w_all(0.12f))));
    w3 color = w3_add(
        w3_add_scaled(w3_mul(albedo, arriving), w3_mul(passing, w3_all(def->sun_light)), sun * rim),
        emitted);
    if (!is_plain && air->is_thermal) {
        const wfloat warming = 2.5f * def->sun_light.y * sun * to_sun - 3.0f * sky * to_sky +
                               0.5f * maxf(body->kelvin - air->temperature, 0) * pixels->swirl;
        color = w_thermal(air, w_all(body->kelvin), warming, w_all(row->emissivity));
    }
    color = w3_lerp(color, w3_all(v3_scale(air->haze_color, row->covers)), w_all(body->haze));
    const w4 result = w4_scale((w4){color, w_all(row->covers)}, pixels->alpha);
    if (is_plain || def->pass <= SOOT_PASS_COLOR) {
        return result;
    }
    const sprite_values values = {pixels->alpha, 0.6f * sun * (to_sun + rim),
                                  w3_scale(emitted, pixels->alpha),
                                  def->pass == SOOT_PASS_NORMAL ? find_normal(of, pixels) : albedo};
    return KERNEL(for_pass)(of->shared, of->quad->sprite, result, &values);
}

WIDE void draw_some(const billow *of, const uint16_t *offsets, int count, bool is_plain) {
    const sprite_body *body = of->body;
    const bool glows = of->look->row->glow > 0 && !of->shared->air.is_thermal &&
                       (!body->grids || body->grids->has_heat);
    billow_pixels all[AT_ONCE];
    int places[AT_ONCE], shown = 0;
    for (int i = 0; i < count; i++) {
        find_shape(of, offsets[i], &all[shown], is_plain);
        places[shown] = offsets[i];
        shown += !is_plain || w_any(w_above(all[shown].alpha, 0));
    }
    for (int i = 0; i < shown; i++) {
        all[i].light = body->grids ? read_grid(&body->grids->light, all[i].surface)
                                   : field_at(&body->field, all[i].corner);
    }
    for (int i = 0; glows && i < shown; i++) {
        all[i].glow = own_glow(of, &all[i]);
    }
    for (int i = 0; i < shown; i++) {
        const wint live =
            is_plain ? w_above(all[i].alpha, 0) : is_in_body(corner_at(&of->map, places[i]), body);
        slip_under(of->into->light, places[i], live, shade(of, &all[i], glows, is_plain));
    }
}

void KERNEL(draw_smoke)(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const easel *shared = into->pass->shared;
    const sprite_body *body = &into->pass->bodies[quad->body];
    const texture *cells = shared->stock.billows;
    const int frame = (int)body->smoke.frame;
    const billow of = {.into = into,
                       .shared = shared,
                       .quad = quad,
                       .body = body,
                       .look = &into->pass->looks[quad->material],
                       .map = corner_map_in(quad, into->where),
                       .frames = {&cells[frame], &cells[(frame + 1) % BILLOW_FRAMES]},
                       .wisp = &cells[BILLOW_FRAMES + body->smoke.wisp],
                       .fade = body->smoke.frame - (float)frame};
    live_list live;
    list_live(&live, into, quad, body, &of.map, box);
    for (int i = 0; i < live.count; i += AT_ONCE) {
        if (of.look->is_plain && of.look->row->textured == 0) {
            draw_some(&of, live.offsets + i, mini(live.count - i, AT_ONCE), true);
        } else {
            draw_some(&of, live.offsets + i, mini(live.count - i, AT_ONCE), false);
        }
    }
}
