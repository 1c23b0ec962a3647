// A triangle of a strip, a quad or a blended mesh, as shaders/render/ribbed.frag shades it.
#include "raster/coverage.h"
#include "render/cpu/sprites.h"

typedef struct piece {
    const sprite_tile *into;
    const sprite_item *item;
    const sprite_look *look;
    const float *corners[3];
    float slide[3], seed, variant;
    bool is_quad;
} piece;

typedef struct piece_pixels {
    shares share;
    w2 at, across, upward; // From 0 to 1 along the form, and from -1 to 1 across it.
    sheet_place place;
} piece_pixels;

WIDE w2 slope_of_place(const piece *of, w3 change, w2 at, wfloat per_weight) {
    const w3 place = blend_vectors(of->corners, RIB_PLACE, change);
    return (w2){place.x, (place.y - at.y * place.z) * per_weight};
}

static sheet_texel pattern_at(const piece *of, piece_pixels *pixels, w2 at) {
    const material_texels *row = of->look->row;
    const bool is_mesh = of->item->part.is_of_mesh;
    sheet_texel texel = {{w3_of(w_all(1)), w_all(1)}, w3_of(w_zero())};
    if (!is_mesh || row->textured > 0) {
        const w2 tiled = {row->tiles > 0 ? at.x * row->tiles - of->slide[0] : w_all(0.5f),
                          0.5f - 0.5f * at.y + of->slide[1]};
        const bool wraps_along = row->tiles > 1 || !of->is_quad || of->slide[0] != 0 || is_mesh;
        const bool wraps_across = of->slide[1] != 0 || is_mesh;
        pixels->place.within = (w2){(wraps_along ? w_fraction(tiled.x) : w_saturate(tiled.x)) *
                                        (2 * of->look->half_cell[0]),
                                    (wraps_across ? w_fraction(tiled.y) : w_saturate(tiled.y)) *
                                        (2 * of->look->half_cell[1])};
        texel = KERNEL(read_sheet)(of->into->pass->shared, of->look, &pixels->place);
    }
    if (row->feather > 0) {
        const wfloat inside =
            is_mesh
                ? w_abs(w3_dot(w3_unit(blend_vectors(of->corners, RIB_FACING, pixels->share.here)),
                               w3_unit(pixels->place.point)))
            : of->is_quad ? 1.0f - w_sqrt(w_square(2.0f * at.x - 1.0f) + w_square(at.y))
                          : 1.0f - w_abs(at.y);
        texel.color.a *= w_smoothstep(0, row->feather, inside);
    }
    return texel;
}

// The noise repeats after a whole turn of a ring.
WIDE w2 erode(const piece *of, const piece_pixels *pixels) {
    const material_texels *row = of->look->row;
    const float shift = 37 * of->seed;
    const w3 cell = {
        pixels->at.x * (of->is_quad ? 4 : NOISE_PERIOD * clampf(floorf(0.5f * row->tiles), 1, 8)) +
            shift,
        pixels->at.y * (of->is_quad ? 2.0f : 3.0f) + shift,
        w_all(of->slide[2] * NOISE_PERIOD + shift)};
    return dissolved(of->into->pass->shared, cell,
                     blend_corners(of->corners, RIB_PLACE + 3, pixels->share.here),
                     row->erosion_edge > 0 ? 0.08f : 0.3f);
}

static w4 find_bending(const piece *of, piece_pixels *pixels, wfloat shown) {
    const float step = 0.06f, along = 0.5f * step / maxf(of->look->row->tiles, 1);
    const w2 at = pixels->at;
    const w2 slope = {pattern_at(of, pixels, (w2){at.x + along, at.y}).color.a -
                          pattern_at(of, pixels, (w2){at.x - along, at.y}).color.a,
                      pattern_at(of, pixels, (w2){at.x, at.y + step}).color.a -
                          pattern_at(of, pixels, (w2){at.x, at.y - step}).color.a};
    wfloat moved[2];
    for (int i = 0; i < 2; i++) {
        moved[i] = (blend_corners(of->corners, RIB_BENDING + i, pixels->share.here) * slope.x +
                    blend_corners(of->corners, RIB_BENDING + 2 + i, pixels->share.here) * slope.y) *
                   (0.5f / step * shown);
    }
    return (w4){{moved[0], moved[1], w_zero()}, w_zero()};
}

WIDE w4 shade(const piece *of, piece_pixels *pixels, wfloat soft) {
    const easel *self = of->into->pass->shared;
    const material_texels *row = of->look->row;
    const w3 place = blend_vectors(of->corners, RIB_PLACE, pixels->share.here);
    const wfloat per_weight = 1.0f / place.z;
    pixels->at = (w2){place.x, place.y * per_weight};
    pixels->across = slope_of_place(of, pixels->share.across, pixels->at, per_weight);
    pixels->upward = slope_of_place(of, pixels->share.upward, pixels->at, per_weight);
    const float width = 2 * of->look->half_cell[0] * maxf(row->tiles, 0),
                height = -of->look->half_cell[1];
    pixels->place.across = (w2){pixels->across.x * width, pixels->across.y * height};
    pixels->place.upward = (w2){pixels->upward.x * width, pixels->upward.y * height};
    pixels->place.variant = of->variant;

    const w2 left = erode(of, pixels);
    const wfloat shown =
        blend_corners(of->corners, RIB_TINT + 3, pixels->share.here) * left.x * soft;
    if (of->into->pass->bends) {
        return find_bending(of, pixels, shown);
    }
    sheet_texel texel = pattern_at(of, pixels, pixels->at);
    const texture *picture = of->item->part.picture;
    if (picture) {
        const w4 own =
            read_texture(picture, (w2){pixels->at.x, 0.5f - 0.5f * pixels->at.y},
                         footprint_in(picture, (w2){pixels->across.x, 0.5f * pixels->across.y},
                                      (w2){pixels->upward.x, 0.5f * pixels->upward.y}));
        texel.color =
            (w4){w3_mul(texel.color.rgb, w_to_linear(&self->air, own.rgb)), texel.color.a * own.a};
    }
    const float *own_light = of->corners[2] + RIB_OWN_LIGHT;
    return KERNEL(finish_unlit)(
        self, of->item->quad.sprite, texel.color.rgb,
        (w4){blend_vectors(of->corners, RIB_TINT, pixels->share.here), texel.color.a * shown},
        w3_plus(texel.glow, (v3){EMBER}, row->erosion_edge * left.y),
        (v3){own_light[0], own_light[1], own_light[2]});
}

static void scroll(piece *of) {
    const stream *routed = &of->into->pass->shared->list->sprites;
    const material_texels *row = of->look->row;
    const uint32_t sprite = of->item->quad.sprite;
    of->variant = row->ribbon > 0 ? 0 : (float)routed->sprites[sprite].variant / 65536;
    of->seed = row->animation > 0 ? 0 : of->variant;
    for (int i = 0; i < 3; i++) {
        const float speed = v3_axis(row->scroll, i),
                    start = speed == 0 ? 0 : copysignf(of->seed, speed);
        of->slide[i] = row->ribbon > 0 ? speed : speed * routed->details[sprite].age + start;
    }
}

void KERNEL(draw_ribbed)(const sprite_tile *into, const sprite_item *item, pixel_box box) {
    const sprite_pass *pass = into->pass;
    const lens *camera = &pass->shared->list->shown.camera;
    piece of = {.into = into, .item = item, .look = &pass->looks[item->quad.material]};
    projected corners[3];
    for (int i = 0; i < 3; i++) {
        of.corners[i] = pass->vertices[item->part.corners[i]];
        memcpy(&corners[i], of.corners[i], sizeof corners[i]);
    }
    triangle whole;
    local_triangle shape;
    if (!triangle_find_planes(&whole, corners, false) ||
        !triangle_near(&shape, &whole, into->where->left, into->where->bottom, TILE_SIDE)) {
        return;
    }
    of.is_quad = (soot_form)of.look->row->form == SOOT_QUAD;
    scroll(&of);

    EACH_IN_BOX(at, box) {
        const w2 middle = w_in_tile(at);
        const w3 weights = weights_at(&shape, middle);
        const wint live = is_inside(&shape, weights) &
                          w_above(plane_at(&shape, DEPTH_PLANE, middle), 0) &
                          w_above(w_load(into->light->through + at), 0);
        if (!w_any(live)) {
            continue;
        }
        piece_pixels pixels;
        pixels.share = shares_of(&shape, weights);
        pixels.place.point = blend_vectors(of.corners, RIB_POINT, pixels.share.here);
        pixels.place.point_across = blend_vectors(of.corners, RIB_POINT, pixels.share.across);
        pixels.place.point_upward = blend_vectors(of.corners, RIB_POINT, pixels.share.upward);
        wfloat depth = w3_along(pixels.place.point, camera->forward);

        // A mark and its surface differ by rounding, and by where in the pixel each was measured.
        if (of.look->row->lies_flat > 0) {
            depth -= 1.5f * (w_abs(w3_along(pixels.place.point_across, camera->forward)) +
                             w_abs(w3_along(pixels.place.point_upward, camera->forward))) +
                     w_abs(half_view_at(camera, 1, depth)) * (4 / (float)pass->view.height);
        }
        const wfloat soft =
            w_saturate((w_load(into->stage + at) - depth) * of.corners[2][RIB_PER_SOFTNESS]);
        const wint shows = live & w_above(soft, 0);
        if (w_any(shows)) {
            slip_under(into->light, at, shows, shade(&of, &pixels, soft));
        }
    }
}
