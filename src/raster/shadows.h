// Reads shadow maps.
#ifndef RASTER_SHADOWS_H
#define RASTER_SHADOWS_H

#include "raster/sampling.h"
#include "raster/shadow_map.h"

// The share of the depths around a place that is no nearer than `depth`. Maps of one size may
// follow one another, and `map` is then which.
WIDE wfloat read_shadow(const float *depths, int side, wint map, w2 at, wfloat depth) {
    const exactly_between x = w_exactly_between(at.x, side), y = w_exactly_between(at.y, side);
    const wint index = (map * (uint32_t)side + y.texel) * (uint32_t)side + x.texel;
    wfloat rows[2];
    for (int row = 0; row < 2; row++) {
        wint pair[2];
        wi_gather_pairs(depths + row * side, index, pair);
        rows[row] = w_select(w_less(w_from_bits(pair[0]), depth), x.share, w_all(1)) -
                    w_where(w_less(w_from_bits(pair[1]), depth), x.share);
    }
    return w_lerp(rows[0], rows[1], y.share);
}

WIDE wint may_be_shaded(const shadow_map *from, wint map, w2 at, wfloat depth) {
    if (!from->nearest) {
        return wi_all(~0U);
    }
    const int blocks = from->side / SHADOW_BLOCK;
    const wint x = w_truncate(w_clamp(at.x * (float)blocks, 0, (float)blocks - 1));
    const wint y = w_truncate(w_clamp(at.y * (float)blocks, 0, (float)blocks - 1));
    return w_less(w_gather(from->nearest, (map * (uint32_t)blocks + y) * (uint32_t)blocks + x),
                  depth);
}

// From 0 to 1, by a parallel matrix.
WIDE w3 place_in_map(const float matrix[16], w3 point) {
    return (w3){0.5f + 0.5f * w_matrix_row(matrix, 0, point),
                0.5f + 0.5f * w_matrix_row(matrix, 1, point),
                0.5f + 0.5f * w_matrix_row(matrix, 2, point)};
}

WIDE wfloat from_middle(w3 at) {
    return w_max(w_abs(at.x - 0.5f), w_abs(at.y - 0.5f));
}

// As past_objects() in shaders/common/surface.glsl.
WIDE wfloat past_sun_map(const shadow_map *map, const float matrix[16], bool is_soft, w3 point,
                         w3 normal) {
    static const float taps[4][2] = {{-0.3f, -0.7f}, {0.7f, -0.3f}, {-0.7f, 0.3f}, {0.3f, 0.7f}};
    const float texel = 1 / (float)map->side;
    const float texel_metres = 2 * texel / v3_length((v3){matrix[0], matrix[4], matrix[8]});
    const w3 at = place_in_map(matrix, w3_add_scaled(point, normal, w_all(2.5f * texel_metres)));
    const wfloat depth = w_min(at.z - 2 * texel, w_all(1));
    wint is_shaded = w_below(from_middle(at), 0.5f);
    if (!w_any(is_shaded) ||
        !w_any(is_shaded &= may_be_shaded(map, wi_all(0), (w2){at.x, at.y}, depth))) {
        return w_all(1);
    }
    const int count = is_soft ? 4 : 1;
    const float reach = is_soft ? 1.6f * texel : 0;
    wfloat lit = w_zero();
    for (int i = 0; i < count; i++) {
        lit += read_shadow(map->depths, map->side, wi_all(0),
                           (w2){at.x + reach * taps[i][0], at.y + reach * taps[i][1]}, depth);
    }
    return w_select(is_shaded, lit * (1 / (float)count), w_all(1));
}

#endif
