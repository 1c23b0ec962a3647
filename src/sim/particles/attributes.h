// The attributes that are worked out from a particle's id and age, and not stored.
#ifndef SIM_PARTICLES_ATTRIBUTES_H
#define SIM_PARTICLES_ATTRIBUTES_H

#include "sim/kernels.h"
#include "simd/wide.h"

// A curve as a sum of clamped ramps, which needs no look-up for each lane.
typedef struct ramps {
    int count;
    float start[CURVE_MAX_KEYS], steepness[CURVE_MAX_KEYS];
    color first, rise[CURVE_MAX_KEYS];
} ramps;

static inline void ramps_from_curve(ramps *made, const curve *keys) {
    made->count = keys->count - 1;
    made->first = keys->value[0];
    for (int i = 0; i < made->count; i++) {
        made->start[i] = keys->time[i];
        made->steepness[i] = 1 / (keys->time[i + 1] - keys->time[i]);
        for (int c = 0; c < 4; c++) {
            made->rise[i].channel[c] = keys->value[i + 1].channel[c] - keys->value[i].channel[c];
        }
    }
}

WIDE wfloat w_ramp_share(const ramps *from, int ramp, wfloat time) {
    return w_clamp((time - from->start[ramp]) * from->steepness[ramp], 0, 1);
}

WIDE wfloat w_curve(const ramps *from, wfloat time) {
    wfloat value = w_all(from->first.channel[0]);
    for (int i = 0; i < from->count; i++) {
        value += from->rise[i].channel[0] * w_ramp_share(from, i, time);
    }
    return value;
}

WIDE void w_gradient(const ramps *from, wfloat time, wfloat level[4]) {
    for (int c = 0; c < 4; c++) {
        level[c] = w_all(from->first.channel[c]);
    }
    for (int ramp = 0; ramp < from->count; ramp++) {
        const wfloat share = w_ramp_share(from, ramp, time);
        for (int c = 0; c < 4; c++) {
            level[c] += from->rise[ramp].channel[c] * share;
        }
    }
}

// The area under the curve from 0 to `time`.
WIDE wfloat w_curve_area(const ramps *from, wfloat time) {
    wfloat area = from->first.channel[0] * time;
    for (int i = 0; i < from->count; i++) {
        const wfloat share = w_ramp_share(from, i, time);
        const wfloat since = time - from->start[i];
        area += from->rise[i].channel[0] * share * (since - share * (0.5f / from->steepness[i]));
    }
    return area;
}

WIDE wfloat w_draw(range span, uint32_t key, wint id) {
    if (span.low == span.high) {
        return w_all(span.low);
    }
    return span.low + (span.high - span.low) * w_random_unit(key, id);
}

// The size before its curve is applied.
WIDE wfloat w_draw_size(range span, float bias, uint32_t key, wint id) {
    if (span.low == span.high) {
        return w_all(span.low);
    }
    const wfloat draw = w_random_unit(key, id);
    return span.low + (span.high - span.low) * w_lerp(draw, draw * draw * draw, w_all(bias));
}

WIDE w3 w_carried(const carriage *by, w3 point) {
    const w3 arm = w3_sub(point, w3_all(by->turn.origin));
    const w3 swing =
        by->turns ? w3_sub(w3_direction_to_world(&by->turn, arm), arm) : w3_all(v3_all(0));
    return w3_add(point, w3_add(swing, w3_all(by->shift)));
}

// The quad's angle, in turns.
WIDE wfloat w_angle(const layer *from, const ramps *spin_curve, wint id, wfloat life_share,
                    wfloat life) {
    const particle_params *params = from->params;
    wfloat degrees = w_draw(params->rotation, from->keys[FOR_ROTATION], id);
    if (params->spin.low != 0 || params->spin.high != 0) {
        degrees += w_draw(params->spin, from->keys[FOR_SPIN], id) * life *
                   w_curve_area(spin_curve, life_share);
    }
    return degrees * (1.0f / 360);
}

#endif
