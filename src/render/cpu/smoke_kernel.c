// A billow, as shaders/render/smoke.glsl shades it.
//
// Most of what a cloud's billows cover is thin or nearly hidden. So each group of pixels is first
// looked at roughly, by the nearest texels. One that adds little keeps that look, and reads the
// grids once for all its pixels. Only the rest are shaded in full.
//
// Each short step runs over many groups before the next begins. In one long loop, the processor
// would wait on each group's chain of reads in turn.
#include "render/cpu/billow.h"

// Shares of a pixel's light.
#define FAINT_BELOW 0.12f
#define UNSEEN_BELOW 0.0007f

enum {
    AT_ONCE = 32, // Groups.
    MIDDLE_PIXEL = 1,
    ROUGH_FROM = 32 // Texels a side. In a smaller billow, one differs too much from the next.
};

// What is read once for each faint group, at one of its pixels.
typedef struct group_samples {
    float x[AT_ONCE], y[AT_ONCE], front[AT_ONCE], slope[2][AT_ONCE], swirl[AT_ONCE];
    float light[SMOKE_LIGHT_FLOATS][AT_ONCE];
} group_samples;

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
    const w3 surface = surface_of(of, pixels->corner, pixels->front);
    const v3 directions[3] = {camera->right, camera->up, v3_scale(camera->forward, -1)};
    wfloat falls[3];
    for (int axis = 0; axis < 3; axis++) {
        const w3 stride = w3_all(v3_scale(directions[axis], 1.5f / grid->per_cell));
        falls[axis] =
            read_grid(grid, w3_sub(surface, stride)).a - read_grid(grid, w3_add(surface, stride)).a;
    }
    w3 outward = {falls[0], falls[1], falls[2]};
    outward = w3_scale(outward, 1.0f / (w3_length(outward) + 0.02f));
    return w3_unit((w3){outward.x + relief.x, outward.y + relief.y, w_positive(outward.z) + 0.25f});
}

// With a texture, in a thermal view, or for a pass other than the picture.
static void shade_in_any_way(const billow *of, int at, billow_pixels *pixels,
                             const smoke_light *light) {
    const easel *self = of->shared;
    const material_texels *row = of->look->row;
    const soot_draw_def *def = &self->list->shown.def;
    w3 albedo = w4_all(of->quad->tint).rgb;
    if (row->textured > 0) {
        const w4 texel = KERNEL(read_billboard)(of->into, of->quad, pixels->corner).color;
        albedo = w3_mul(texel.rgb, fused_tint(row, albedo));
        pixels->thickness = 2 * of->body->thickness * texel.a;
        pixels->alpha = alpha_of(of, at, pixels->thickness);
    }
    smoke_palette colors = palette_of(of, albedo, 0);
    lit_billow lit = light_billow(of, &colors, pixels, light);
    if (self->air.is_thermal) {
        const wfloat warming =
            2.5f * def->sun_light.y * lit.sun - 3.0f * lit.sky +
            0.5f * maxf(of->body->kelvin - self->air.temperature, 0) * pixels->swirl;
        lit.color = w_thermal(&self->air, w_all(of->body->kelvin), warming, w_all(row->emissivity));
    }
    const w3 color = w3_lerp(lit.color, w3_all(v3_scale(self->air.haze_color, row->covers)),
                             w_all(of->body->haze));
    const sprite_values values = {pixels->alpha, 0.6f * (lit.sun + lit.rim),
                                  w3_scale(lit.emitted, pixels->alpha),
                                  def->pass == SOOT_PASS_NORMAL ? find_normal(of, pixels) : albedo};
    slip_under(of->into->light, at, is_in_body(corner_at(&of->map, at), of->body),
               KERNEL(for_pass)(self, of->quad->sprite,
                                w4_scale((w4){color, w_all(row->covers)}, pixels->alpha), &values));
}

WIDE void shade_plainly(const billow *of, const smoke_palette *colors, int at,
                        const billow_pixels *pixels, const smoke_light *light) {
    const wfloat through = w_load(of->into->light->through + at);
    add_share(of->into->light, at, light_billow(of, colors, pixels, light).color,
              w_min(pixels->alpha * share_to_take(through), through), colors->covers);
}

// With no `colors`, it is shaded in any way.
static void draw_in_full(const billow *from, const smoke_palette *colors, const uint16_t *groups,
                         int count) {
    const billow of = *from;
    billow_pixels pixels[AT_ONCE * GROUP_VECTORS];
    smoke_light lights[AT_ONCE * GROUP_VECTORS];
    halves baked[AT_ONCE * GROUP_VECTORS], wisps[AT_ONCE * GROUP_VECTORS];
    w2 stirs[AT_ONCE * GROUP_VECTORS];
    const wint fade = wi_all((uint32_t)(256 * of.fade) * 0x10001U);
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        const w2 corner = pixels[i].corner = corner_in_cell(&of, vector_in(groups, i));
        stirs[i] = stirred(&of, corner);
        baked[i] = blend_halves(read_cell(&of, of.frames[0], corner),
                                read_cell(&of, of.frames[1], corner), fade);
    }
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        wisps[i] = read_cell(&of, of.wisp, stirs[i]);
    }
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        find_shape(&of, &pixels[i], w4_from_halves(baked[i]), w4_from_halves(wisps[i]).rgb);
    }
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        pixels[i].alpha = alpha_of(&of, vector_in(groups, i), pixels[i].thickness);
    }
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        lights[i] =
            find_light(&of, pixels[i].corner, pixels[i].front, pixels[i].slope, pixels[i].swirl);
    }
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        if (colors) {
            shade_plainly(&of, colors, vector_in(groups, i), &pixels[i], &lights[i]);
        } else {
            shade_in_any_way(&of, vector_in(groups, i), &pixels[i], &lights[i]);
        }
    }
}

WIDE void sample_groups(const billow *of, const billow_pixels *pixels, const uint16_t *chosen,
                        int count, group_samples *samples) {
    for (int i = 0; i < (int)round_up((size_t)count, LANES); i++) {
        const billow_pixels *from =
            &pixels[chosen[mini(i, count - 1)] * GROUP_VECTORS + MIDDLE_PIXEL / LANES];
        const int lane = MIDDLE_PIXEL % LANES;
        samples->x[i] = w_lane(from->corner.x, lane);
        samples->y[i] = w_lane(from->corner.y, lane);
        samples->front[i] = w_lane(from->front, lane);
        samples->slope[0][i] = w_lane(from->slope.x, lane);
        samples->slope[1][i] = w_lane(from->slope.y, lane);
        samples->swirl[i] = w_lane(from->swirl, lane);
    }
    for (int i = 0; i < count; i += LANES) {
        const smoke_light light = find_light(
            of, (w2){w_load(samples->x + i), w_load(samples->y + i)}, w_load(samples->front + i),
            (w2){w_load(samples->slope[0] + i), w_load(samples->slope[1] + i)},
            w_load(samples->swirl + i));
        for (int k = 0; k < SMOKE_LIGHT_FLOATS; k++) {
            w_store(samples->light[k] + i, light.parts[k]);
        }
    }
}

WIDE void look_roughly(const billow *of, const uint16_t *groups, int vectors,
                       billow_pixels *pixels) {
    wint baked[AT_ONCE * GROUP_VECTORS], wisps[AT_ONCE * GROUP_VECTORS];
    for (int i = 0; i < vectors; i++) {
        pixels[i].corner = corner_in_cell(of, vector_in(groups, i));
        baked[i] = nearest_in_cell(of, pixels[i].corner);
    }
    for (int i = 0; i < vectors; i++) {
        wisps[i] = nearest_in_cell(of, stirred(of, pixels[i].corner));
        __builtin_prefetch(of->frames[0] + wi_lane(baked[i], 0));
        __builtin_prefetch(of->frames[0] + wi_lane(baked[i], LANES - 1));
    }
    for (int i = 0; i < vectors; i++) {
        wisps[i] = wi_gather(of->wisp, wisps[i]);
    }
    for (int i = 0; i < vectors; i++) {
        baked[i] = wi_gather(of->frames[0], baked[i]);
    }
    for (int i = 0; i < vectors; i++) {
        find_shape(of, &pixels[i], w4_from_bytes(baked[i]), w4_from_bytes(wisps[i]).rgb);
    }
    for (int i = 0; i < vectors; i++) {
        pixels[i].alpha = alpha_of(of, vector_in(groups, i), pixels[i].thickness);
    }
}

// Lists in `strong` the groups that it leaves, and returns how many they are.
static int draw_faint(const billow *from, const smoke_palette *colors, const uint16_t *groups,
                      int count, uint16_t *strong) {
    const billow of = *from;
    billow_pixels pixels[AT_ONCE * GROUP_VECTORS];
    uint16_t faint[AT_ONCE];
    int faint_count = 0, strong_count = 0;
    look_roughly(&of, groups, count * GROUP_VECTORS, pixels);
    for (int i = 0; i < count; i++) {
        wfloat most = w_zero();
        for (int k = 0; k < GROUP_VECTORS; k++) {
            // NOLINTNEXTLINE(*UndefinedBinaryOperatorResult): look_roughly() set this many.
            most = w_max(pixels[i * GROUP_VECTORS + k].alpha *
                             w_load(of.into->light->through + groups[i] + k * LANES),
                         most);
        }
        const bool is_strong = w_any(w_above(most, FAINT_BELOW));
        strong[strong_count] = groups[i];
        faint[faint_count] = (uint16_t)i;
        strong_count += is_strong;
        faint_count += w_any(w_above(most, UNSEEN_BELOW)) - is_strong;
    }

    group_samples samples;
    sample_groups(&of, pixels, faint, faint_count, &samples);
    for (int i = 0; i < faint_count * GROUP_VECTORS; i++) {
        smoke_light light;
        for (int k = 0; k < SMOKE_LIGHT_FLOATS; k++) {
            light.parts[k] = w_all(samples.light[k][i / GROUP_VECTORS]);
        }
        const int vector = faint[i / GROUP_VECTORS] * GROUP_VECTORS + i % GROUP_VECTORS;
        shade_plainly(&of, colors, vector_in(groups, vector), &pixels[vector], &light);
    }
    return strong_count;
}

void KERNEL(draw_smoke)(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const sprite_body *body = &into->pass->bodies[quad->body];
    const corner_map map = corner_map_in(quad, into->where);
    live_list live;
    list_live(&live, into, quad, body, &map, box);
    if (live.count == 0) {
        return;
    }
    const billow of = billow_of(into, quad, body, &map);
    const bool is_plain = of.look->is_plain && of.look->row->textured == 0;
    const bool is_rough = is_plain && of.side >= ROUGH_FROM;
    const smoke_palette colors = palette_of(&of, w4_all(quad->tint).rgb, body->haze);
    for (int i = 0; i < live.count; i += AT_ONCE) {
        uint16_t strong[AT_ONCE];
        const int count = mini(live.count - i, AT_ONCE);
        const int left =
            is_rough ? draw_faint(&of, &colors, live.groups + i, count, strong) : count;
        if (left > 0) {
            draw_in_full(&of, is_plain ? &colors : NULL, is_rough ? strong : live.groups + i, left);
        }
    }
}
