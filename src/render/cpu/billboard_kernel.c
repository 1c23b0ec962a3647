// From sprites to quads on the picture, as shaders/render/sprite.vert makes those that are unlit.
#include "render/cpu/sprites.h"

#define ROW_OF(field) (offsetof(material_texels, field) / sizeof(float))

_Static_assert(ROW_OF(glow) == ROW_OF(brightness) + 1 && ROW_OF(stretch) == ROW_OF(glow) + 1 &&
                   ROW_OF(softness) == ROW_OF(stretch) + 1 && ROW_OF(rows) == ROW_OF(columns) + 1,
               "these are fetched together");

typedef struct wide_sprite {
    w3 centre;
    wfloat radius, depth, kelvin, variant, turns;
    w4 color, motion, history; // The last two are its details.
    wint index, material, row;
} wide_sprite;

typedef struct wide_shape {
    w2 axis, half_size;
    wfloat opacity;
} wide_shape;

WIDE w4 material_four(const easel *self, const wide_sprite *of, size_t field) {
    return w4_gather((const float *)self->list->materials.rows + field, of->row);
}

WIDE wfloat low_half(wfloat word) {
    return w_from_int(w_bits(word) & 0xffffU);
}
WIDE wfloat high_half(wfloat word) {
    return w_from_int(w_bits(word) >> 16);
}

WIDE wide_sprite load_sprites(const easel *self, const sprite_job *job, int first) {
    const stream *routed = &self->list->sprites;
    const lens *camera = &self->list->shown.camera;
    const wint back =
        w_truncate(w_min(w_lane_numbers() + (float)first, w_all((float)job->count - 1)));
    const wint words = wi_all(0) - (back << 3);
    const float *sprite = (const float *)(routed->sprites + job->last);
    const w4 place = w4_gather(sprite, words), rest = w4_gather(sprite + 4, words);

    wide_sprite made = {
        .centre = w3_sub(place.rgb, w3_all(camera->eye)),
        .radius = 0.5f * place.a,
        .color = {{low_half(rest.rgb.x), high_half(rest.rgb.x), low_half(rest.rgb.y)},
                  high_half(rest.rgb.y)},
        .turns = low_half(rest.rgb.z) * (1.0f / 65536),
        .variant = high_half(rest.rgb.z) * (1.0f / 65536),
        .kelvin = high_half(rest.a),
        .index = (uint32_t)job->last - back,
        .material = w_bits(rest.a) & 0xffffU};
    made.color = w4_scale(made.color, w_all(1.0f / 65535));
    made.depth = w3_along(made.centre, camera->forward);
    made.row = made.material * (4U * MATERIAL_TEXELS);
    if (job->last < routed->detail_count) {
        const float *detail = (const float *)(routed->details + job->last);
        made.motion = w4_gather(detail, words);
        made.history = w4_gather(detail + 4, words);
    }
    return made;
}

// A streak spreads the same light over its length, and trails behind the particle.
WIDE wide_shape find_shape(const lens *camera, wide_sprite *of, wfloat pixel, wfloat stretch) {
    const wfloat half = w_max(of->radius, SMALLEST_RADIUS * pixel),
                 per_half = 1.0f / (half + 1e-30f);
    wide_shape made = {{w_sin_turns(of->turns + 0.25f), w_sin_turns(of->turns)},
                       {half, half},
                       w_square(of->radius * per_half)};
    const wfloat exposure = w_min(stretch, of->history.rgb.z);
    if (!w_any(w_above(exposure, 0))) {
        return made;
    }
    const w3 velocity = of->motion.rgb;
    const w3 seen =
        w3_add_scaled(velocity, of->centre,
                      -w3_along(velocity, camera->forward) / w_max(of->depth, w_all(1e-3f)));
    const w2 streak = {w3_along(seen, camera->right) * exposure,
                       w3_along(seen, camera->up) * exposure};
    const wfloat length = w_sqrt(w_square(streak.x) + w_square(streak.y));
    const wint is_streak = w_above(length, 0) & w_above(exposure, 0);
    const wfloat per_length = 1.0f / length, longer = w_where(is_streak, 0.5f * length);
    made.axis = (w2){w_select(is_streak, streak.x * per_length, made.axis.x),
                     w_select(is_streak, streak.y * per_length, made.axis.y)};
    of->centre = w3_plus(w3_plus(of->centre, camera->right, -longer * made.axis.x), camera->up,
                         -longer * made.axis.y);
    made.opacity /= w_sqrt(1.0f + longer * per_half);
    made.half_size.x += longer;
    return made;
}

// The first pixel and the end, in the two halves of a word. `spans` are in pixels.
WIDE void find_limits(wint limits[2], wfloat middle, w2 spans, w4 used, int side) {
    const wfloat centre =
        middle + 0.5f * (spans.x * (used.rgb.x + used.rgb.z) + spans.y * (used.rgb.y + used.a));
    const wfloat reach = 0.5f * (w_abs(spans.x) * (used.rgb.z - used.rgb.x) +
                                 w_abs(spans.y) * (used.a - used.rgb.y));
    limits[0] = w_truncate(w_clamp(centre - reach + 0.5f, 0, (float)side));
    limits[1] = w_truncate(w_clamp(centre + reach + 0.5f, 0, (float)side));
}

// Words 2 to 5, and the boxes.
WIDE void project(const sprite_pass *pass, const wide_sprite *of, const wide_shape *shape,
                  w2 metres, wfloat words[16], pixel_box *boxes, int remaining) {
    const float *matrix = pass->view.matrix;
    const wfloat per_w = 1.0f / w_matrix_row(matrix, 3, of->centre);
    const w2 axis = shape->axis, per_half = {1.0f / shape->half_size.x, 1.0f / shape->half_size.y};
    words[0] = w_matrix_row(matrix, 0, of->centre) * per_w;
    words[1] = w_matrix_row(matrix, 1, of->centre) * per_w;
    words[2] = axis.x * per_half.x * metres.x;
    words[3] = axis.y * per_half.x * metres.y;
    words[4] = -axis.y * per_half.y * metres.x;
    words[5] = axis.x * per_half.y * metres.y;

    const w4 used = material_four(pass->shared, of, ROW_OF(used));
    const w2 half = shape->half_size, pixels = {1.0f / metres.x, 1.0f / metres.y};
    wint across[2], upward[2];
    find_limits(across, words[0], (w2){axis.x * half.x * pixels.x, -axis.y * half.y * pixels.x},
                used, pass->view.width);
    find_limits(upward, words[1], (w2){axis.y * half.x * pixels.y, axis.x * half.y * pixels.y},
                used, pass->view.height);
    const wint shows = w_above(of->radius, 0) & w_above(w_matrix_row(matrix, 2, of->centre), 0) &
                       w_first_lanes(remaining);
    const wint low = across[0] | upward[0] << 16, high = shows & (across[1] | upward[1] << 16);
    for (int lane = 0; lane < LANES; lane++) {
        memcpy(&boxes[lane], (const uint32_t[]){wi_lane(low, lane), wi_lane(high, lane)},
               sizeof *boxes);
    }
    words[6] = w_select(shows, of->depth, w_all(INFINITY));
}

WIDE w3 find_tint(const easel *self, const wide_sprite *of, w4 light) {
    w3 color = w3_scale(w_to_linear(&self->air, of->color.rgb), light.rgb.x);
    if (w_any(w_above(light.rgb.y, 0))) {
        const w3 tint = material_four(self, of, ROW_OF(tint)).rgb,
                 glow = w_glow_of(self, of->kelvin);
        const wfloat strongest = w3_largest(tint);
        const wfloat strength =
            w_saturate(2.0f * (strongest - w3_smallest(tint)) / (strongest + 1e-9f));
        color = w3_add_scaled(color, w3_mul(w3_lerp(glow, w3_of(w3_largest(glow)), strength), tint),
                              light.rgb.y);
    }
    const wfloat emissivity =
        self->air.is_thermal ? material_four(self, of, ROW_OF(emissivity)).rgb.x : w_zero();
    return unlit_tint(self, color, of->kelvin, emissivity,
                      material_four(self, of, ROW_OF(covers)).rgb.x,
                      w_haze_share(&self->air, w3_length(of->centre)));
}

// Words 12, 13 and 15.
WIDE void pick_picture(const easel *self, const wide_sprite *of, wfloat words[16]) {
    const w4 place = material_four(self, of, ROW_OF(place)),
             grid = material_four(self, of, ROW_OF(columns));
    const wfloat picture = w_whole(of->variant * grid.rgb.x * grid.rgb.y);
    const wfloat line = w_whole((picture + 0.5f) / grid.rgb.x);
    const w2 cell = {place.rgb.z / grid.rgb.x, place.a / grid.rgb.y};
    words[12] = place.rgb.x + cell.x * (picture - line * grid.rgb.x + 0.5f);
    words[13] = place.rgb.y + cell.y * (line + 0.5f);

    const wfloat footprint =
        footprint_in(&self->stock.pages[0], (w2){cell.x * words[2], cell.y * words[4]},
                     (w2){cell.x * words[3], cell.y * words[5]});
    words[15] = w_from_bits(of->material | w_level(0.25f * footprint, ATLAS_MAX_MIPMAP) << 16);
}

void KERNEL(set_up_billboards)(const sprite_pass *pass, const sprite_job *job) {
    const easel *self = pass->shared;
    const lens *camera = &self->list->shown.camera;
    for (int i = 0; i < job->count; i += LANES) {
        wide_sprite sprite = load_sprites(self, job, i);
        const w4 light = material_four(self, &sprite, ROW_OF(brightness));
        const w2 metres = {half_view_at(camera, 0, sprite.depth) * (2 / (float)pass->view.width),
                           half_view_at(camera, 1, sprite.depth) * (2 / (float)pass->view.height)};
        const wide_shape shape = find_shape(camera, &sprite, w_abs(metres.y), light.rgb.z);

        wfloat words[16];
        project(pass, &sprite, &shape, metres, words, pass->boxes + job->first_item + i,
                job->count - i);
        const w3 tint = find_tint(self, &sprite, light);
        words[7] = 1.0f / w_max(2.0f * sprite.radius * light.a, w_all(1e-6f));
        words[8] = tint.x;
        words[9] = tint.y;
        words[10] = tint.z;
        words[11] = sprite.color.a * shape.opacity;
        words[14] = w_from_bits(sprite.index);
        pick_picture(self, &sprite, words);

        float quarters[4][LANES][4];
        for (int quarter = 0; quarter < 4; quarter++) {
            w_store_fours((float *)quarters[quarter], words + 4 * quarter);
        }
        float *to = (float *)(pass->items + job->first_item + i);
        for (int k = 0; k < 4 * LANES; k++) {
            memcpy(to + 4 * k, quarters[k % 4][k / 4], sizeof(float[4]));
        }
    }
}
