// Reads a gas's grid at any point, for the particles that it carries.
#ifndef SIM_GAS_GAS_FLOW_H
#define SIM_GAS_GAS_FLOW_H

#include "sim/gas/gas.h"
#include "simd/wide.h"

// Where the gas is, replaces the temperature with its own, and returns its velocity on the scene's
// clock.
WIDE w3 w_gas_flow(const gas *from, w3 point, wfloat *temperature) {
    const gas_field *field = &from->field;
    const wfloat places[3] = {point.x, point.y, point.z};
    wfloat share[3];
    wint first = wi_all(0), inside = wi_all(~0U);
    uint32_t strides[3];

    for (int axis = 0; axis < 3; axis++) {
        const float low = v3_axis(field->box.low, axis), count = (float)field->cells[axis];
        const wfloat cells =
            (places[axis] - low) * (count / (v3_axis(field->box.high, axis) - low));
        const wfloat centred = w_clamp(cells - 0.5f, 0, count - 1.001f);
        inside &= w_less(w_all(-0.5f), cells) & w_less(cells, w_all(count + 0.5f));

        strides[axis] = axis == 0 ? 4 : strides[axis - 1] * (uint32_t)field->cells[axis - 1];
        first += w_truncate(centred) * strides[axis];
        share[axis] = centred - w_from_int(w_truncate(centred));
    }

    w3 velocity = w3_all(v3_all(0));
    wfloat warming = w_zero();
    for (int corner = 0; corner < 8; corner++) {
        wint index = first;
        wfloat weight = w_where(inside, w_all(1));
        for (int axis = 0; axis < 3; axis++) {
            index += corner >> axis & 1 ? strides[axis] : 0;
            weight *= corner >> axis & 1 ? share[axis] : 1.0f - share[axis];
        }
        weight *= w_gather(field->motion + 3, index);

        const w3 own = {w_gather(field->motion, index), w_gather(field->motion + 1, index),
                        w_gather(field->motion + 2, index)};
        velocity = w3_add_scaled(velocity, own, weight);
        warming += (w_gather(&field->state->temperature, index) - *temperature) * weight;
    }

    // A gas may have no pressure, and so no temperature; the laws for particles divide by it.
    *temperature = w_clamp(*temperature + warming, 1, 1e6f);
    return w3_scale(velocity, w_all(from->shared.time_scale));
}

#endif
