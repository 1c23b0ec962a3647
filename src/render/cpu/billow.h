// The three steps of shaders/render/smoke.glsl: a billow's shape, the light around it, and its
// colour.
#ifndef RENDER_CPU_BILLOW_H
#define RENDER_CPU_BILLOW_H

#include "render/cpu/sprites.h"

typedef struct billow {
    const sprite_tile *into;
    const easel *shared;
    const billboard *quad;
    const sprite_body *body;
    const sprite_look *look;
    corner_map map;
    const uint32_t *frames[2], *wisp; // The nearer frame comes first.
    int side;                         // Of those, in texels.
    float fade, waves[2];
    float depth, per_softness, firm, stirring, worn, filaments;
    bool glows;
} billow;

typedef struct billow_pixels {
    w2 corner, slope;
    wfloat front; // How far toward the eye its surface is, from 0 to 1.
    wfloat openness, swirl, thickness, alpha;
} billow_pixels;

enum {
    BY_SUN,
    BY_SKY,
    BY_LAMPS,
    BY_FIRE,
    BY_RIM,
    AT_KELVIN,
    SMOKE_LIGHT_FLOATS
};

// The broad light, which the grids give.
typedef struct smoke_light {
    wfloat parts[SMOKE_LIGHT_FLOATS];
} smoke_light;

// What each kind of light makes of a billow's colour, and how its relief turns toward each.
typedef struct smoke_palette {
    w3 sun, ground, sky, lamps, fire, rim, glow, haze;
    w2 to_sun, to_sky, to_fire;
    wfloat relief, fire_swirl, covers;
    bool has_lamps;
} smoke_palette;

typedef struct lit_billow {
    w3 color, emitted;
    wfloat sun, sky, rim;
} lit_billow;

static inline billow billow_of(const sprite_tile *into, const billboard *quad,
                               const sprite_body *body, const corner_map *map) {
    const easel *shared = into->pass->shared;
    const sprite_look *look = &into->pass->looks[quad->material];
    const texture *cells = shared->stock.billows;
    const int frame = (int)body->smoke.frame, level = body->smoke.level;
    const float fade = body->smoke.frame - (float)frame, erosion = body->erosion;
    const int is_late = fade > 0.5f;
    const uint32_t start = cells->starts[level];
    const float worn = 1.3f * erosion * body->thickness, filaments = erosion * erosion * erosion;
    return (billow){.into = into,
                    .shared = shared,
                    .quad = quad,
                    .body = body,
                    .look = look,
                    .map = *map,
                    .frames = {cells[(frame + is_late) % BILLOW_FRAMES].texels + start,
                               cells[(frame + 1 - is_late) % BILLOW_FRAMES].texels + start},
                    .wisp = cells[BILLOW_FRAMES + body->smoke.wisp].texels + start,
                    .side = BILLOW_SIDE >> level,
                    .fade = is_late ? 1 - fade : fade,
                    .waves = {body->smoke.frame * (2.0f / BILLOW_FRAMES),
                              body->smoke.frame * (-3.0f / BILLOW_FRAMES)},
                    .depth = quad->depth,
                    .per_softness = quad->per_softness,
                    .firm = (1 - erosion) * body->thickness,
                    .stirring = 0.5f + 4 * erosion,
                    .worn = worn * (1 - filaments),
                    .filaments = worn * filaments,
                    .glows = look->row->glow > 0 && !shared->air.is_thermal &&
                             (!body->grids || body->grids->has_heat)};
}

// An eased triangle wave, from -0.5 to 0.5.
WIDE wfloat stirring_wave(wfloat place) {
    const wfloat off = w_abs(place - w_round(place)) - 0.25f;
    return off * (16.0f * off * off - 3.0f);
}

// Two waves that cross, and so stir a wisp without piling it up. They loop with the frames.
WIDE w2 stirred(const billow *of, w2 corner) {
    const wfloat reach = w_positive(0.42f - 0.54f * (corner.x * corner.x + corner.y * corner.y));
    return (w2){corner.x + stirring_wave(0.62f * corner.y + of->waves[0]) * reach,
                corner.y + stirring_wave(0.62f * corner.x + of->waves[1]) * reach};
}

// No corner leaves a cell and its border.
WIDE halves read_cell(const billow *of, const uint32_t *texels, w2 corner) {
    const float half = 0.5f * (float)of->side;
    const between x = w_between(corner.x * half + (half + 0.5f)),
                  y = w_between(corner.y * half + (half + 0.5f));
    const wint stride = wi_all((uint32_t)of->side + 2);
    return blend_square(texels, wi_multiply_halves(y.texel, stride) + x.texel, stride, x, y);
}

WIDE wint nearest_in_cell(const billow *of, w2 corner) {
    const float half = 0.5f * (float)of->side;
    const wint x = w_truncate(corner.x * half + (half + 1)),
               y = w_truncate(corner.y * half + (half + 1));
    return wi_multiply_halves(y, wi_all((uint32_t)of->side + 2)) + x;
}

WIDE w2 corner_in_cell(const billow *of, int at) {
    const w2 exact = corner_at(&of->map, at);
    return (w2){w_clamp(exact.x, -1, 1), w_clamp(exact.y, -1, 1)};
}

// From its texels. Beyond its outline, its thickness is 0.
WIDE void find_shape(const billow *of, billow_pixels *pixels, w4 baked, w3 wisp) {
    const w2 corner = pixels->corner;
    const wfloat swirl = wisp.y - 0.5f, front = baked.a * baked.a;
    const wfloat firm =
        baked.a * (of->firm + 1.6f * of->firm * front) * w_positive(1.0f + swirl * of->stirring);
    const w2 off = {w_abs(corner.x), w_abs(corner.y)};
    const wfloat outline =
        w_saturate(10.0f * (BILLOW_REACH - w_max(w_max(off.x, off.y), 0.7071f * (off.x + off.y))));
    pixels->thickness = (firm + of->worn * wisp.z + of->filaments * wisp.x) * outline;
    pixels->slope = (w2){2.0f * baked.rgb.x - 1.0f, 2.0f * baked.rgb.y - 1.0f};
    pixels->front = front;
    pixels->openness = baked.rgb.z - NEUTRAL_OPENNESS;
    pixels->swirl = swirl;
}

WIDE wfloat alpha_of(const billow *of, int at, wfloat thickness) {
    return 1.0f - w_rough_exp(thickness *
                              w_clamp((of->depth - w_load(of->into->stage + at)) * of->per_softness,
                                      -1, 0));
}

// The thicker it is, the nearer its front.
WIDE w3 surface_of(const billow *of, w2 corner, wfloat front) {
    return w3_plus(across_body(of->body->centre, of->body->spans, corner),
                   of->shared->list->shown.camera.forward,
                   front * (-of->body->radius * BILLOW_FRONT));
}

WIDE smoke_light find_light(const billow *of, w2 corner, wfloat front, w2 slope, wfloat swirl) {
    const sprite_body *body = of->body;
    const w3 surface = surface_of(of, corner, front),
             point = across_body(body->centre, body->spans, corner);
    const w4 cell =
        body->grids ? read_grid(&body->grids->light, surface) : field_at(&body->field, corner);

    // Henyey and Greenstein's lobe, for the light that smoke only deflects.
    const wfloat rest =
        1.36f - 1.2f * w3_along(point, of->shared->list->lights.sun) / w3_length(point);
    smoke_light made = {{[BY_SUN] = cell.rgb.x,
                         [BY_SKY] = cell.rgb.y,
                         [BY_LAMPS] = lamps_in_smoke(cell),
                         [BY_FIRE] = 16.0f * w_square(w_square(cell.rgb.z)),
                         [BY_RIM] = 0.2f * w_square(cell.rgb.x) / (rest * w_sqrt(rest)),
                         [AT_KELVIN] = w_all(body->kelvin)}};
    if (of->glows && body->grids) {
        const w3 stir = {slope.y, slope.x, 2.0f * swirl};
        const w3 heat =
            read_grid(&body->grids->heat, w3_add_scaled(surface, stir, w_all(body->radius))).rgb;
        const float coolest = body->kelvin * lerp(0.9f, 0.55f, smoothstep(0.1f, 0.9f, body->age));
        made.parts[AT_KELVIN] =
            w_lerp(made.parts[AT_KELVIN], w_max(3000.0f * heat.x, w_all(coolest)), 0.7f * heat.y);
    }
    return made;
}

WIDE w2 w2_all(const float pair[2], float factor) {
    return (w2){w_all(pair[0] * factor), w_all(pair[1] * factor)};
}

WIDE smoke_palette palette_of(const billow *of, w3 albedo, float haze) {
    const sprite_body *body = of->body;
    const material_texels *row = of->look->row;
    const soot_draw_def *def = &of->shared->list->shown.def;
    const float relief =
        BILLOW_RELIEF * minf(0.8f * body->thickness + 0.2f, 1) * (1 - 0.6f * body->erosion);
    const w3 passing = w3_add(albedo, w3_min(w3_scale(albedo, w_all(0.96f)), w3_of(w_all(0.12f))));
    const w3 clear = w3_scale(albedo, w_all(1 - haze)), sun = w3_mul(clear, w3_all(def->sun_light));
    return (smoke_palette){
        .sun = sun,
        .ground = w3_mul(sun, w3_all((v3){GROUND_BOUNCE})),
        .sky = w3_mul(clear, w3_all(def->ambient_light)),
        .lamps = w3_mul(clear, w3_all(v3_sub(body->smoke.ambient, def->ambient_light))),
        .fire = w3_mul(clear, w3_all(row->fire_color)),
        .rim = w3_mul(passing, w3_all(v3_scale(def->sun_light, 1 - haze))),
        .glow = w3_all(v3_scale(row->tint, row->glow * (1 - haze))),
        .haze = w3_all(v3_scale(of->shared->air.haze_color, row->covers * haze)),
        .to_sun = w2_all(body->smoke.sun, 1.3f * relief),
        .to_sky = w2_all(body->smoke.sky, relief),
        .to_fire = w2_all(body->smoke.fire, 1.2f * relief),
        .relief = w_all(relief),
        .fire_swirl = w_all(1.5f * body->erosion),
        .covers = w_all(row->covers),
        .has_lamps = of->shared->list->lights.lamp_count > 0};
}

WIDE wfloat w2_dot(w2 a, w2 b) {
    return a.x * b.x + a.y * b.y;
}

WIDE lit_billow light_billow(const billow *of, const smoke_palette *colors,
                             const billow_pixels *pixels, const smoke_light *light) {
    const wfloat *by = light->parts, least = w_all(0.05f);
    const wfloat upward = w2_dot(pixels->slope, colors->to_sky),
                 open = colors->relief * pixels->openness;
    const wfloat to_sky = w_max(1.0f + 0.6f * upward + 1.3f * open, least);
    const wfloat to_fire = w_max(
        1.0f + w2_dot(pixels->slope, colors->to_fire) + colors->fire_swirl * pixels->swirl, least);
    lit_billow lit = {.emitted = w3_scale(colors->fire, by[BY_FIRE] * to_fire),
                      .sun = by[BY_SUN] *
                             w_max(1.0f + w2_dot(pixels->slope, colors->to_sun) + open, least),
                      .sky = by[BY_SKY] * to_sky,
                      .rim = by[BY_RIM] / (1.0f + 1.5f * pixels->thickness)};
    if (of->glows) {
        const wfloat warmth =
            1.099f + 0.3f * pixels->swirl - 0.6f * pixels->openness - 0.33f * by[BY_SKY];
        const w3 glow = w_recolor(w_glow_of(of->shared, by[AT_KELVIN] * warmth), v3_all(1),
                                  of->look->recoloring);
        lit.emitted = w3_add(lit.emitted, w3_mul(glow, colors->glow));
    }
    const w3 direct =
        w3_add_scaled(w3_add_scaled(colors->haze, colors->sun, lit.sun), colors->rim, lit.rim);
    const w3 around =
        w3_add_scaled(w3_add_scaled(lit.emitted, colors->sky, lit.sky), colors->ground,
                      (0.3f + by[BY_SKY]) * w_positive(1.0f - upward));
    lit.color = w3_add(direct, colors->has_lamps
                                   ? w3_add_scaled(around, colors->lamps, by[BY_LAMPS] * to_sky)
                                   : around);
    return lit;
}

#endif
