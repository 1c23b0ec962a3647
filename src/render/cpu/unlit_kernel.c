// A textured, tinted quad; and what each pass makes of a sprite's light. It follows
// shaders/render/unlit.glsl.
#include "render/cpu/sprites.h"

w4 KERNEL(for_pass)(const easel *self, uint32_t sprite, w4 light, const sprite_values *values) {
    const draw_list *list = self->list;
    const lens *camera = &list->shown.camera;
    switch (list->shown.def.pass) {
    case SOOT_PASS_OVERDRAW:
        return (w4){w3_all((v3){1, 0, 0}), w_zero()};
    case SOOT_PASS_EMISSION:
        return (w4){values->emitted, light.a};
    case SOOT_PASS_NORMAL:
        return (w4){w3_scale(values->normal, light.a), light.a};
    case SOOT_PASS_SUNLIGHT:
        return (w4){w3_of(values->sunlit * light.a), light.a};
    case SOOT_PASS_MOTION: {
        const bool moves = sprite < list->sprites.detail_count &&
                           list->materials.rows[list->sprites.sprites[sprite].material].ribbon == 0;
        const v3 velocity = moves ? list->sprites.details[sprite].velocity : v3_all(0);
        const v3 seen = {v3_dot(velocity, camera->right), v3_dot(velocity, camera->up), 0};
        return (w4){w3_times(seen, values->alpha), values->alpha};
    }
    default:
        return light;
    }
}

// What has no shape of its own faces the eye, and looks the same however it is lit.
w4 KERNEL(finish_unlit)(const easel *self, uint32_t sprite, w3 texel, w4 tint, w3 added,
                        v3 own_light) {
    const material_texels *row =
        &self->list->materials.rows[self->list->sprites.sprites[sprite].material];
    const w3 color =
        self->air.is_thermal ? tint.rgb : w3_add(w3_mul(texel, fused_tint(row, tint.rgb)), added);
    const w4 light = w4_scale((w4){color, w_all(row->covers)}, tint.a);
    if (self->list->shown.def.pass <= SOOT_PASS_COLOR) {
        return light;
    }
    const sprite_values values = {tint.a, w_all(0.5f),
                                  w3_scale(w3_add(w3_mul(texel, w3_all(own_light)), added), tint.a),
                                  w3_all((v3){0, 0, 1})};
    return KERNEL(for_pass)(self, sprite, light, &values);
}

static void draw_in_full(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const easel *self = into->pass->shared;
    const material_texels *row = into->pass->looks[quad->material].row;
    const soot_sprite *sprite = &self->list->sprites.sprites[quad->sprite];
    const corner_map map = corner_map_in(quad, into->where);
    const v3 own_light = own_light_of(
        self, row, to_linear(self->air.decodes, color_of(sprite->color)), sprite->temperature);
    EACH_IN_BOX(at, box) {
        const w2 corner = corner_at(&map, at);
        const wint live = is_in_quad(corner, row->used) & is_in_sight(into, at, quad->depth);
        if (w_any(live)) {
            const sheet_texel texel = KERNEL(read_billboard)(into, quad, corner);
            w4 tint = w4_all(quad->tint);
            tint.a *= texel.color.a * soft_share(into, at, quad);
            slip_under(into->light, at, live,
                       KERNEL(finish_unlit)(self, quad->sprite, texel.color.rgb, tint, texel.glow,
                                            own_light));
        }
    }
}

WIDE void draw_plainly(const sprite_tile *into, const billboard *from, pixel_box box,
                       bool is_white) {
    const billboard quad = *from;
    const sprite_look *look = &into->pass->looks[quad.material];
    const corner_map map = corner_map_in(&quad, into->where);
    const air_look *air = &into->pass->shared->air;
    const texture *page = look->page;
    const uint32_t *texels = page->texels + page->starts[quad.level];
    const float side = page->widths[quad.level], covers = look->row->covers;
    const float left = quad.cell[0] * side + 0.5f, width = look->half_cell[0] * side;
    const float top = quad.cell[1] * side + 0.5f, height = look->half_cell[1] * side;
    const wint stride = wi_all((uint32_t)side + 2);
    const float *used = look->row->used;

    EACH_IN_BOX(at, box) {
        const w2 corner = corner_at(&map, at);
        const wint live = is_in_quad(corner, used) & is_in_sight(into, at, quad.depth);
        if (!w_any(live)) {
            continue;
        }
        const between x = w_between(left + width * w_where(live, corner.x));
        const between y = w_between(top - height * w_where(live, corner.y));
        const w4 texel =
            w4_from_halves(blend_square(texels, y.texel * stride + x.texel, stride, x, y));
        w3 color = w4_all(quad.tint).rgb;
        if (!is_white) {
            const w3 straight = w3_scale(texel.rgb, 1.0f / w_max(texel.a, w_all(1e-4f)));
            color = w3_mul(color, w_to_linear(air, W3_EACH(w_saturate, straight)));
        }
        const wfloat alpha = texel.a * quad.tint[3] * soft_share(into, at, &quad);
        slip_under(into->light, at, live, w4_scale((w4){color, w_all(covers)}, alpha));
    }
}

void KERNEL(draw_unlit)(const sprite_tile *into, const billboard *quad, pixel_box box) {
    const sprite_look *look = &into->pass->looks[quad->material];
    if (!look->is_plain) {
        draw_in_full(into, quad, box);
    } else if (look->is_white) {
        draw_plainly(into, quad, box, true);
    } else {
        draw_plainly(into, quad, box, false);
    }
}
