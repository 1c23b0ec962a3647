// Reads the air grid at any point.
#ifndef SIM_AIR_AIR_SAMPLE_H
#define SIM_AIR_AIR_SAMPLE_H

#include "sim/air/air.h"
#include "simd/wide.h"

// `at` is in cells from where the field's first value sits.
WIDE wfloat w_trilinear(const air_grid *air, const float *field, w3 at) {
    const wint x = w_truncate(at.x), y = w_truncate(at.y), z = w_truncate(at.z);
    const w3 share = w3_sub(at, (w3){w_from_int(x), w_from_int(y), w_from_int(z)});
    const wint index = x + y * (uint32_t)air->stride[1] + z * (uint32_t)air->stride[2];

    wfloat rows[4];
    for (int i = 0; i < 4; i++) {
        const float *row = field + ((i & 1) * air->stride[1] + (i >> 1) * air->stride[2]);
        wint pair[2];
        wi_gather_pairs(row, index, pair);
        rows[i] = w_lerp(w_from_bits(pair[0]), w_from_bits(pair[1]), share.x);
    }
    return w_lerp(w_lerp(rows[0], rows[1], share.y), w_lerp(rows[2], rows[3], share.y), share.z);
}

typedef struct air_sample {
    w3 disturbance; // The velocity less the wind.
    wfloat warmth;
} air_sample;

WIDE air_sample w_sample_air(const air_grid *air, w3 point) {
    const w3 wanted = w3_scale(w3_sub(point, w3_all(air->corner)), w_all(1 / air->cell_size));
    const w3 at = {w_clamp(wanted.x, 1.5f, (float)air->cells[0] - 1.5f),
                   w_clamp(wanted.y, 1.5f, (float)air->cells[1] - 1.5f),
                   w_clamp(wanted.z, 1.5f, (float)air->cells[2] - 1.5f)};
    const w3 centred = w3_sub(at, w3_all(v3_all(0.5f)));
    const w3 velocity = {w_trilinear(air, air->field[0], (w3){at.x, centred.y, centred.z}),
                         w_trilinear(air, air->field[1], (w3){centred.x, at.y, centred.z}),
                         w_trilinear(air, air->field[2], (w3){centred.x, centred.y, at.z})};

    // Past the edge, the flow dies away over some cells, so that smoke does not pile up there.
    const w3 outside = w3_sub(wanted, at);
    const wfloat fade = 1.0f / (1.0f + w3_dot(outside, outside) * (1.0f / 150));
    return (air_sample){w3_scale(w3_sub(velocity, w3_all(air->wind)), fade),
                        w_trilinear(air, air->field[AIR_WARMTH], centred) * fade};
}

#endif
