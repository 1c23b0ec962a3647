#include "base/maths.h"
#include "param/table.h"

// A sum of clamped ramps: the same form that the kernels use, where it needs no look-up.
float curve_channel_at(const curve *keys, int channel, float time) {
    float value = keys->value[0].channel[channel];
    for (int i = 1; i < keys->count; i++) {
        const float steepness = 1 / (keys->time[i] - keys->time[i - 1]);
        const float share = clampf((time - keys->time[i - 1]) * steepness, 0, 1);
        value += (keys->value[i].channel[channel] - keys->value[i - 1].channel[channel]) * share;
    }
    return value;
}

double curve_area(const curve *keys, double time) {
    double area = keys->value[0].channel[0] * time;
    for (int i = 1; i < keys->count && time > keys->time[i - 1]; i++) {
        const double span = keys->time[i] - keys->time[i - 1], since = time - keys->time[i - 1];
        const double share = fmin(since / span, 1);
        area += (keys->value[i].channel[0] - keys->value[i - 1].channel[0]) * share *
                (since - share * span / 2);
    }
    return area;
}

float curve_peak(const curve *keys) {
    float peak = 0;
    for (int i = 0; i < keys->count; i++) {
        peak = maxf(fabsf(keys->value[i].channel[0]), peak);
    }
    return peak;
}

bool curve_is_one(const curve *keys, int channels) {
    for (int i = 0; i < keys->count * channels; i++) {
        if (keys->value[i / channels].channel[i % channels] != 1) {
            return false;
        }
    }
    return true;
}

static v3 key_vector(const curve *keys, int index) {
    const float *channel = keys->value[index].channel;
    return (v3){channel[0], channel[1], channel[2]};
}

static v3 slope_at_key(const curve *keys, int index, bool loops) {
    const int last = keys->count - 1;
    const bool is_end = index == 0 || index == last;
    if (is_end && !loops) {
        return v3_all(0);
    }
    const int before = is_end ? last : index, after = is_end ? 0 : index;
    const v3 change = v3_add(v3_sub(key_vector(keys, before), key_vector(keys, before - 1)),
                             v3_sub(key_vector(keys, after + 1), key_vector(keys, after)));
    return v3_scale(change, 1 / (keys->time[before] - keys->time[before - 1] +
                                 keys->time[after + 1] - keys->time[after]));
}

v3 keyframes_at(const curve *keys, float time, bool loops) {
    if (keys->count == 1) {
        return key_vector(keys, 0);
    }
    int key = 0;
    while (key + 2 < keys->count && time > keys->time[key + 1]) {
        key++;
    }
    const float span = keys->time[key + 1] - keys->time[key];
    const float t = clampf((time - keys->time[key]) / span, 0, 1);
    const v3 eased = v3_lerp(key_vector(keys, key), key_vector(keys, key + 1), t * t * (3 - 2 * t));
    return v3_add_scaled(
        v3_add_scaled(eased, slope_at_key(keys, key, loops), span * t * (1 - t) * (1 - t)),
        slope_at_key(keys, key + 1, loops), span * t * t * (t - 1));
}
