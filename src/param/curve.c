#include "base/maths.h"
#include "param/table.h"

// A sum of clamped ramps: the same form that the kernels use, where it needs no look-up.
float curve_at(const curve *keys, float time) {
    float value = keys->value[0].channel[0];
    for (int i = 1; i < keys->count; i++) {
        const float steepness = 1 / (keys->time[i] - keys->time[i - 1]);
        const float share = clampf((time - keys->time[i - 1]) * steepness, 0, 1);
        value += (keys->value[i].channel[0] - keys->value[i - 1].channel[0]) * share;
    }
    return value;
}
