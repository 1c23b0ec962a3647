// A box around a span's particles, as they fly through the latest step.
#include "sim/kernels.h"
#include "simd/wide.h"

bounds KERNEL(measure_particles)(const layer *from, pool_span part, float stretch) {
    float *column[AGE];
    memcpy(column, from->particles->column, sizeof column);
    w3 low = w3_all(bounds_empty().low), high = w3_all(bounds_empty().high);
    for (int i = part.first, end = span_end(part); i < end; i += LANES) {
        const w3 now = w3_load(column + POSITION, i),
                 before = w3_load(column + PREVIOUS_POSITION, i);
        w3 least = w3_min(now, before), most = w3_max(now, before);
        if (stretch > 0) {
            const w3 tail = w3_add_scaled(before, w3_load(column + VELOCITY, i), w_all(-stretch));
            least = w3_min(least, tail);
            most = w3_max(most, tail);
        }
        if (end - i < LANES) {
            least = w3_select(w_first_lanes(end - i), least, low);
            most = w3_select(w_first_lanes(end - i), most, high);
        }
        low = w3_min(least, low);
        high = w3_max(most, high);
    }
    return (bounds){{w_least(low.x), w_least(low.y), w_least(low.z)},
                    {w_greatest(high.x), w_greatest(high.y), w_greatest(high.z)}};
}
