// Reads the shadows of smoke, solids and hair, as in shaders/render/lighting.glsl.
#include "render/cpu/lights.h"

WIDE wfloat past_smoke_map(const draw_list *list, w3 point) {
    const lighting *lights = &list->lights;
    const transform map = {lights->smoke_map_across,
                           v3_cross(lights->sun, lights->smoke_map_across), lights->sun,
                           lights->smoke_map_centre};
    const w3 place = w3_scale(w3_to_local(&map, point), w_all(1 / lights->smoke_map_reach));
    const w2 at = {0.5f + 0.5f * place.x / (1.0f + w_abs(place.x)),
                   0.5f + 0.5f * place.y / (1.0f + w_abs(place.y))};
    const w3 smoke = read_floats((const float *)list->smoke_map, SMOKE_MAP_SIDE, 3, at).rgb;
    return w_rough_exp(-smoke.x *
                       w_smoothstep(-1, 1, (smoke.y - place.z * smoke.x) / (smoke.z + 1e-9f)));
}

// It is read in cells from the grid's corner, where the ray toward the sun enters it.
WIDE void past_smoke_grid(const draw_list *list, const w3 *points, int count, w2 *shares) {
    const lighting *lights = &list->lights;
    const soot_grid grid = list->shown.frame.volumes[lights->smoke_volume].light;
    const uint32_t width = (uint32_t)grid.width, height = (uint32_t)grid.height;
    const v3 sides = {(float)grid.width, (float)grid.height, (float)grid.depth};
    const v3 heading = v3_add(lights->sun, v3_all(1e-9f)),
             per_heading = {1 / heading.x, 1 / heading.y, 1 / heading.z};
    const v3 faces = {heading.x > 0 ? 1.5f : sides.x - 1.5f, heading.y > 0 ? 1.5f : sides.y - 1.5f,
                      heading.z > 0 ? 1.5f : sides.z - 1.5f};
    w4 entries[MOST_LIT];
    int hit[MOST_LIT], hits = 0;
    for (int i = 0; i < count; i++) {
        const w3 start =
            w3_scale(w3_sub(points[i], w3_all(lights->smoke_corner)), w_all(1 / grid.cell_size));
        const wfloat entry =
            w_positive(w3_largest(w3_mul(w3_sub(w3_all(faces), start), w3_all(per_heading))));
        const w3 inside = w3_plus(start, heading, entry);
        entries[i] = (w4){inside, entry};
        hit[hits] = i;
        hits += w_any(w_above(w3_smallest(w3_min(inside, w3_sub(w3_all(sides), inside))), 0));
    }
    for (int i = 0; i < hits; i++) {
        const w3 inside = entries[hit[i]].rgb, room = w3_min(inside, w3_sub(w3_all(sides), inside));
        const w3 cell =
            cell_within(w3_sub(inside, w3_of(w_all(0.5f))), v3_sub(sides, v3_all(1.002f)));
        const w3 light = blend_cube(grid.cells, cube_at(cell, width, height), width, height).rgb;
        const wfloat nearness = w_smoothstep(0.7f * 1.5f, 3 * 1.5f, w_min(room.x, room.z)) /
                                (1.0f + entries[hit[i]].a * (5 / sides.y));
        const wint is_inside = w_above(w3_smallest(room), 0);
        shares[hit[i]] = (w2){w_select(is_inside, light.x * light.x, w_all(1)),
                              w_select(is_inside, w_lerp(w_all(1), light.y, nearness), w_all(1))};
    }
}

void KERNEL(past_smoke)(const easel *self, const w3 *points, int count, w2 *shares) {
    const lighting *lights = &self->list->lights;
    for (int i = 0; i < count; i++) {
        shares[i] = (w2){w_all(1), w_all(1)};
    }
    if (lights->smoke_volume >= 0) {
        past_smoke_grid(self->list, points, count, shares);
    }
    for (int i = 0; lights->smoke_map_reach > 0 && i < count; i++) {
        shares[i].x *= past_smoke_map(self->list, points[i]);
    }
}

typedef struct in_face {
    w2 at;
    wfloat depth;
    wint face, is_shaded;
} in_face;

WIDE in_face place_in_cube(w3 offset, float near_plane) {
    const w3 size = W3_EACH(w_abs, offset);
    const wint along_x = w_less(w_max(size.y, size.z), size.x),
               along_y = ~along_x & w_less(size.z, size.y);
    const w3 turned = w3_select(along_x, (w3){offset.y, offset.z, offset.x},
                                w3_select(along_y, (w3){offset.z, offset.x, offset.y}, offset));
    const wint is_ahead = w_above(turned.z, 0);
    const wfloat per_depth = 1.0f / (w3_largest(size) + 1e-9f),
                 scale = 0.5f / CUBE_OVERLAP * per_depth;
    return (in_face){
        .at = {0.5f + w_select(is_ahead, -turned.x, turned.x) * scale, 0.5f + turned.y * scale},
        .depth = 1.0f - near_plane / 0.99f * per_depth,
        .face = (along_y & 2U) | (~(along_x | along_y) & 4U) | (~is_ahead & 1U)};
}

void KERNEL(past_light_map)(const easel *self, int map, const w3 *points, const w3 *normals,
                            int count, wfloat *shares) {
    const vector_and_number source = self->list->lights.shadow_source[map];
    const float strength = self->list->lights.shadow[map].strength;
    const shadow_map cube = {self->cubes[map].depths[0], self->cubes[map].nearest[0], CUBE_SIDE};
    w3 offsets[MOST_LIT];
    in_face places[MOST_LIT];
    int shaded[MOST_LIT], shaded_count = 0;
    for (int i = 0; i < count; i++) {
        const w3 offset = w3_sub(points[i], w3_all(source.vector));
        offsets[i] = w3_add_scaled(offset, normals[i], 0.034f * w3_length(offset));
        shares[i] = w_all(1);
    }
    for (int i = 0; i < count; i++) {
        places[i] = place_in_cube(offsets[i], source.number);
    }
    for (int i = 0; i < count; i++) {
        places[i].is_shaded = may_be_shaded(&cube, places[i].face, places[i].at, places[i].depth);
        shaded[shaded_count] = i;
        shaded_count += w_any(places[i].is_shaded);
    }
    for (int i = 0; i < shaded_count; i++) {
        const in_face *place = &places[shaded[i]];
        wfloat lit = w_zero();
        for (int side = -1; side <= 1; side += 2) {
            const w2 tap = {place->at.x + 0.0045f * (float)side,
                            place->at.y + 0.003f * (float)side};
            lit += read_shadow(cube.depths, CUBE_SIDE, place->face, tap, place->depth);
        }
        shares[shaded[i]] = 1.0f - w_where(place->is_shaded, strength * (1.0f - 0.5f * lit));
    }
}

// The cosines and sines of a spiral that turns by 2.4 for each tap.
static const float turns[6][2] = {{1, 0},
                                  {-0.7374f, 0.6755f},
                                  {0.0875f, -0.9962f},
                                  {0.6084f, 0.7937f},
                                  {-0.9847f, -0.1743f},
                                  {0.8439f, -0.5366f}};

WIDE w2 tap_at(w3 at, int tap, int taps, float blur) {
    const float reach = blur * sqrtf(((float)tap + 0.5f) / (float)taps);
    return (w2){at.x + reach * turns[tap][0], at.y + reach * turns[tap][1]};
}

WIDE wint nearest_texel(w2 at) {
    const wint x = w_truncate(w_clamp(at.x * (float)HAIR_MAP_SIDE, 0, HAIR_MAP_SIDE - 1));
    return w_truncate(w_clamp(at.y * (float)HAIR_MAP_SIDE, 0, HAIR_MAP_SIDE - 1)) *
               (uint32_t)HAIR_MAP_SIDE +
           x;
}

// Hairs are many and fine, and so are smooth enough with the nearest texels. Skin is not.
WIDE wfloat hair_in_the_way(const hair_map *map, w3 at, int taps, bool is_on_skin) {
    static const float ends[] = {0, HAIR_LAYER_ENDS};
    const float blur = is_on_skin ? 0.014f : 0.004f;
    wint texels[COUNT_OF(turns)];
    wfloat behind[COUNT_OF(turns)], deepest = w_zero(), sum = w_zero();
    for (int i = 0; i < taps; i++) {
        texels[i] = nearest_texel(tap_at(at, i, taps, blur));
    }
    for (int i = 0; i < taps; i++) {
        behind[i] = at.z - 0.0015f - w_from_bits(wi_gather(map->first, texels[i]));
        deepest = w_max(behind[i], deepest);
    }
    if (!w_any(w_above(deepest, 0))) {
        return w_zero();
    }
    w4 found[COUNT_OF(turns)];
    for (int i = 0; i < taps; i++) {
        found[i] = is_on_skin ? read_floats((const float *)map->opacity, HAIR_MAP_SIDE, 4,
                                            tap_at(at, i, taps, blur))
                              : w4_gather(map->opacity, texels[i] << 2);
    }
    for (int i = 0; i < taps; i++) {
        const wfloat layers[4] = {found[i].rgb.x, found[i].rgb.y, found[i].rgb.z, found[i].a};
        wfloat depth = w_all(1);
        for (int k = 0; k < 4; k++) {
            depth += layers[k] * w_saturate((behind[i] - ends[k]) * (1 / (ends[k + 1] - ends[k])));
        }
        sum += 1.0f / depth;
    }
    return (float)taps / sum - 1.0f;
}

WIDE wfloat past_body(const hair_map *map, w3 at, int taps, bool is_on_skin) {
    const wfloat inside = w_fade_out(0.42f, 0.5f, from_middle(at));
    if (!w_any(w_above(inside, 0))) {
        return w_all(1);
    }
    wfloat lit = w_zero();
    for (int i = 0; i < taps; i++) {
        const float bias = 0.508f + 0.018f * sqrtf(((float)i + 0.5f) / (float)taps);
        const wfloat depth = w_min(0.5f + (at.z - bias) * (1 / BODY_REACH), w_all(1));
        const w2 tap = tap_at(at, i, taps, 0.012f);
        lit += is_on_skin
                   ? read_shadow(map->body, HAIR_MAP_SIDE, wi_all(0), tap, depth)
                   : w_where(~w_less(w_from_bits(wi_gather(map->body, nearest_texel(tap))), depth),
                             w_all(1));
    }
    return w_lerp(w_all(1), lit * (1 / (float)taps), inside);
}

w2 KERNEL(hair_shadow)(const easel *self, int head, int light, w3 point) {
    const hair_map *map = &self->hair_maps[HAIR_LIGHTS * head + light];
    const w3 at = place_in_map(self->list->lights.hair_views[head][light], point);
    const wfloat lit = past_body(map, at, 4, false);
    return (w2){lit, w_any(w_above(lit, 0)) ? hair_in_the_way(map, at, 4, false) : w_zero()};
}

// The sun's other shadows are the host's.
static w2 shadow_on_skin(const easel *self, int head, int light, w3 point) {
    const hair_map *map = &self->hair_maps[HAIR_LIGHTS * head + light];
    const w3 at = place_in_map(self->list->lights.hair_views[head][light], point);
    const wfloat lit = light > 0 ? past_body(map, at, 6, true) : w_all(1);
    return (w2){lit, w_any(w_above(lit, 0)) ? hair_in_the_way(map, at, 6, true) : w_zero()};
}

// Only the head that lies most nearly in the light's way is looked at.
w3 KERNEL(past_hair)(const easel *self, int light, w3 point, w3 normal) {
    const lighting *lights = &self->list->lights;
    wint chosen = wi_all(0);
    wfloat nearest = w_all(1e30f);
    for (int head = 0; lights->head_count > 1 && head < lights->head_count; head++) {
        const w3 at =
            w3_sub(place_in_map(lights->hair_views[head][light], point), w3_of(w_all(0.5f)));
        const wfloat off =
            at.x * at.x + at.y * at.y + w_select(w_below(at.z, -0.5f), w_all(1e6f), 0.001f * at.z);
        const wint is_nearer = w_less(off, nearest);
        chosen = (is_nearer & (uint32_t)head) | (~is_nearer & chosen);
        nearest = w_min(off, nearest);
    }

    w3 past = w3_of(w_all(1));
    for (int head = 0; head < lights->head_count; head++) {
        const wint is_chosen = wi_equal(chosen, wi_all((uint32_t)head));
        if (w_any(is_chosen)) {
            const w3 lifted =
                w3_add_scaled(point, normal, w_all(0.014f * lights->heads[head].number));
            const w2 shadow = shadow_on_skin(self, head, light, lifted);
            const w3 depth = w3_times((v3){-0.62f, -0.75f, -0.85f}, shadow.y);
            past = w3_select(is_chosen, w3_scale(W3_EACH(w_rough_exp, depth), shadow.x), past);
        }
    }
    return past;
}
