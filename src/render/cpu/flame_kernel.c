// A flame, as shaders/render/flame.glsl shades it.
//
// Its sheet is sharp, but the noise and the fuel that place it are smooth. Where their texels span
// several pixels, they are read at every other pixel each way, and the sheet is found between
// those.
#include "render/cpu/sprites.h"

#define COARSE_FROM 1.5f // Pixels to a texel of the noise.

enum {
    AT_ONCE = 16, // Vectors.
    LATTICE_SIDE = TILE_SIDE / 2 + 1,
    LATTICE_POINTS = LATTICE_SIDE * LATTICE_SIDE + MAX_LANES
};

typedef struct flame {
    const sprite_tile *into;
    const billboard *quad;
    const sprite_body *body;
    const sprite_look *look;
    corner_map map;
} flame;

typedef struct flame_field {
    wfloat richness, sooting, heating; // The last two are noise.
} flame_field;

// The field at the corners of the pixels' 2 x 2 blocks, within a box.
typedef struct lattice {
    float values[3][LATTICE_POINTS];
    int left, bottom, width; // In points.
} lattice;

// Each has in its alpha how far it may move the sheet.
WIDE void find_noises(const flame *of, const w2 *corners, int count, w4 *noises) {
    const sprite_body *body = of->body;
    const noise_cube cube = of->into->pass->shared->stock.flame_noise;
    in_cube places[2][AT_ONCE];
    for (int i = 0; i < count; i++) {
        noises[i] = field_at(&body->field, corners[i]);
    }
    for (int piece = 0; piece < 2; piece++) {
        const v3 start = v3_add(body->flame.cell, body->flame.shifts[piece]);
        for (int i = 0; i < count; i++) {
            places[piece][i] = noise_place(
                &cube, w3_add_scaled(across_body(start, body->flame.cell_spans, corners[i]),
                                     noises[i].rgb, w_all(-body->flame.phases[piece])));
        }
    }
    for (int piece = 0; piece < 2; piece++) {
        for (int i = 0; i < count; i++) {
            const w3 own =
                w3_scale(noise_at(&cube, places[piece][i]), w_all(body->flame.weights[piece]));
            noises[i].rgb = piece == 0 ? own : w3_add(noises[i].rgb, own);
        }
    }
}

WIDE void find_fuels(const flame *of, const w2 *corners, const w4 *noises, int count,
                     wfloat *fuels) {
    const sprite_body *body = of->body;
    in_cube places[AT_ONCE];
    for (int i = 0; i < count; i++) {
        const w3 warp = w3_scale(noises[i].rgb, noises[i].a);
        const w3 point = w3_plus(w3_add(across_body(body->centre, body->spans, corners[i]), warp),
                                 body->flame.heading, w3_along(warp, body->flame.heading));
        if (body->grids) {
            places[i] = grid_place(&body->grids->heat, point);
        } else {
            const w3 place = place_in_blob(of->look->row, point);
            fuels[i] = w_min(of->look->row->blob_peak * w_rough_exp(-0.5f * w3_dot(place, place)),
                             w_all(16));
        }
    }
    for (int i = 0; body->grids && i < count; i++) {
        fuels[i] = 16.0f * w_square(grid_at(&body->grids->heat, places[i]).rgb.z);
    }
}

// At `total` places in the tile. As for smoke, each short step runs over many.
static void find_fields(const flame *of, const float *x, const float *y, int total, float *richness,
                        float *sooting, float *heating) {
    const float tearing = 0.9f + 0.6f * (1 - of->body->fuel);
    for (int first = 0; first < total; first += AT_ONCE * LANES) {
        const int count = mini((total - first + LANES - 1) / LANES, AT_ONCE);
        w2 corners[AT_ONCE];
        w4 noises[AT_ONCE];
        wfloat fuels[AT_ONCE];
        for (int i = 0; i < count; i++) {
            corners[i] = corner_of(
                &of->map, (w2){w_load(x + first + i * LANES), w_load(y + first + i * LANES)});
        }
        find_noises(of, corners, count, noises);
        find_fuels(of, corners, noises, count, fuels);
        for (int i = 0, at = first; i < count; i++, at += LANES) {
            w_store(richness + at,
                    w_max(w_log(fuels[i] + 1e-4f) + tearing * noises[i].rgb.y, w_all(-1.5f)));
            w_store(sooting + at, noises[i].rgb.x);
            w_store(heating + at, noises[i].rgb.z);
        }
    }
}

WIDE void shade(const flame *of, int at, flame_field field) {
    const easel *self = of->into->pass->shared;
    const sprite_body *body = of->body;
    const material_texels *row = of->look->row;
    const float burnt = 1 - body->fuel;
    const w2 corner = corner_at(&of->map, at);
    const wfloat inside = w_smoothstep(0, 0.2f, field.richness);
    const wfloat sheet =
        inside *
        (FLAME_BODY_GLOW + w_rough_exp(w_positive(field.richness) * (-1 / FLAME_SHEET_WIDTH)));
    const wfloat soot = w_smoothstep(0.02f, 0.3f, burnt + 0.14f * field.sooting);
    const wfloat window =
        row->textured > 0 ? w_where(is_in_body(corner, body),
                                    KERNEL(read_billboard)(of->into, of->quad, corner).color.a)
                          : w_positive(1.0f - 1.29f * (corner.x * corner.x + corner.y * corner.y));
    const wfloat path = window * (body->thickness * body->radius * row->flame_detail) *
                        soft_share(of->into, at, of->quad);
    const wfloat kelvin =
        (row->burn_temperature - 300 * burnt * burnt) + FLAME_KELVIN_SPREAD * field.heating;
    const wfloat alpha = 1.0f - w_rough_exp(-FLAME_ABSORPTION * inside * path * (0.08f + soot));

    w4 light = {.a = row->covers * alpha};
    if (self->air.is_thermal) {
        light.rgb =
            w3_scale(w_thermal(&self->air, kelvin, w_zero(), w_all(row->emissivity)), alpha);
    } else {
        const w3 hot = w_glow_of(self, kelvin);
        const w3 glow =
            w3_plus(w3_scale(hot, 0.07f + 0.93f * soot), (v3){BEFORE_SOOT}, hot.x * (1.0f - soot));
        light.rgb = w3_scale(
            w_recolor(w3_mul(w4_all(of->quad->tint).rgb, glow), row->tint, of->look->recoloring),
            row->glow * FLAME_EMISSION * (1 - body->haze) * sheet * path);
    }
    if (self->list->shown.def.pass <= SOOT_PASS_COLOR) {
        slip_under(of->into->light, at, w_above(inside * path, 0), light);
    } else {
        const sprite_values values = {alpha, w_all(0.5f), light.rgb, w3_all((v3){0, 0, 1})};
        slip_under(of->into->light, at, is_in_body(corner, body),
                   KERNEL(for_pass)(self, of->quad->sprite, light, &values));
    }
}

// For each pixel of some groups in turn.
static void shade_all(const flame *from, const uint16_t *groups, int count,
                      float fields[3][TILE_PIXELS]) {
    const flame of = *from;
    for (int i = 0; i < count * GROUP_VECTORS; i++) {
        shade(&of, vector_in(groups, i),
              (flame_field){w_load(fields[0] + i * LANES), w_load(fields[1] + i * LANES),
                            w_load(fields[2] + i * LANES)});
    }
}

static void read_finely(const flame *of, const live_list *live, float fields[3][TILE_PIXELS]) {
    float x[TILE_PIXELS], y[TILE_PIXELS];
    for (int i = 0; i < live->count * GROUP_VECTORS; i++) {
        const w2 at = w_in_tile(vector_in(live->groups, i));
        w_store(x + i * LANES, at.x);
        w_store(y + i * LANES, at.y);
    }
    find_fields(of, x, y, live->count * GROUP_PIXELS, fields[0], fields[1], fields[2]);
}

static void fill_lattice(lattice *made, const flame *of, const live_list *live) {
    int left = LATTICE_SIDE, right = 0;
    for (int i = 0; i < live->count; i++) {
        left = mini(left, group_left(live->groups[i]) / 2);
        right = maxi(right, group_left(live->groups[i]) / 2 + 3);
    }
    made->left = left;
    made->width = right - left;
    made->bottom = group_bottom(live->groups[0]) / 2;
    const int count =
        made->width * (group_bottom(live->groups[live->count - 1]) / 2 + 2 - made->bottom);
    float x[LATTICE_POINTS], y[LATTICE_POINTS];
    for (int i = 0; i < count; i += LANES) {
        const wfloat number = w_lane_numbers() + (float)i,
                     line = w_whole((number + 0.5f) * (1 / (float)made->width));
        w_store(x + i, 2.0f * (number - line * (float)made->width + (float)left));
        w_store(y + i, 2.0f * (line + (float)made->bottom));
    }
    find_fields(of, x, y, count, made->values[0], made->values[1], made->values[2]);
}

// From the three points below a group, and the three above.
WIDE wfloat between_points(const float *below, int width, int first_pixel) {
    static const float across[3][GROUP_PIXELS] = {
        {0.75f, 0.25f, 0, 0, 0.75f, 0.25f, 0, 0},
        {0.25f, 0.75f, 0.75f, 0.25f, 0.25f, 0.75f, 0.75f, 0.25f},
        {0, 0, 0.25f, 0.75f, 0, 0, 0.25f, 0.75f}};
    static const float upward[GROUP_PIXELS] = {0.25f, 0.25f, 0.25f, 0.25f,
                                               0.75f, 0.75f, 0.75f, 0.75f};
    const wfloat share = w_load(upward + first_pixel);
    wfloat sum = w_zero();
    for (int i = 0; i < 3; i++) {
        const wfloat weight = w_load(across[i] + first_pixel);
        // NOLINTBEGIN(*UndefinedBinaryOperatorResult): the lattice covers every live group.
        const wfloat column =
            below[i] * (weight * (1.0f - share)) + below[width + i] * (weight * share);
        // NOLINTEND(*UndefinedBinaryOperatorResult)
        sum = i == 0 ? column : sum + column;
    }
    return sum;
}

// It drops the groups in which nothing burns.
static void read_coarsely(const flame *of, live_list *live, float fields[3][TILE_PIXELS]) {
    lattice points;
    fill_lattice(&points, of, live);
    int firsts[TILE_PIXELS / GROUP_PIXELS], kept = 0;
    for (int i = 0; i < live->count; i++) {
        const uint16_t group = live->groups[kept] = live->groups[i];
        wint burns = wi_all(0);
        firsts[kept] = (group_bottom(group) / 2 - points.bottom) * points.width +
                       group_left(group) / 2 - points.left;
        for (int k = 0; k < GROUP_PIXELS; k += LANES) {
            const wfloat richness =
                between_points(points.values[0] + firsts[kept], points.width, k);
            w_store(fields[0] + kept * GROUP_PIXELS + k, richness);
            burns |= w_above(richness, 0);
        }
        kept += w_any(burns);
    }
    live->count = kept;
    for (int i = 0; i < kept * GROUP_PIXELS; i += LANES) {
        for (int k = 1; k < 3; k++) {
            w_store(fields[k] + i, between_points(points.values[k] + firsts[i / GROUP_PIXELS],
                                                  points.width, i % GROUP_PIXELS));
        }
    }
}

void KERNEL(draw_flame)(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const flame of = {into, quad, &into->pass->bodies[quad->body],
                      &into->pass->looks[quad->material], corner_map_in(quad, into->where)};
    live_list live;
    list_live(&live, into, quad, of.body, &of.map, box);
    if (live.count == 0) {
        return;
    }
    const float *to = quad->to_corner, texels_per_metre = of.look->row->flame_detail *
                                                          FLAME_NOISE_SIDE / FLAME_NOISE_PERIOD;
    const float pixel = of.body->radius * sqrtf(to[2] * to[2] + to[3] * to[3]); // In metres.
    float fields[3][TILE_PIXELS];
    if (pixel * texels_per_metre * COARSE_FROM < 1 &&
        into->pass->shared->list->shown.def.pass != SOOT_PASS_OVERDRAW) {
        read_coarsely(&of, &live, fields);
    } else {
        read_finely(&of, &live, fields);
    }
    shade_all(&of, live.groups, live.count, fields);
}
