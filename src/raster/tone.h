// Colours, haze, heat and the tone curve, as shaders/common/air.glsl and tone.glsl explain them.
#ifndef RASTER_TONE_H
#define RASTER_TONE_H

#include "raster/air.h"
#include "raster/shading.h"

WIDE w3 w_to_linear(const air_look *air, w3 c) {
    return air->decodes ? W3_EACH(SRGB_TO_LINEAR, c) : c;
}

WIDE wfloat w_haze_share(const air_look *air, wfloat range) {
    return 1.0f - w_rough_exp(range * -air->haze_density);
}

WIDE w3 w_thermal(const air_look *air, wfloat kelvin, wfloat warming, wfloat emissivity) {
    const wfloat base = w_select(w_above(kelvin, 0), kelvin, w_all(air->temperature));
    const wfloat ratio = (w_exp(w_all(PLANCK_KELVIN / air->temperature)) - 1.0f) /
                         (w_exp(PLANCK_KELVIN / w_max(base + warming, w_all(20))) - 1.0f);
    return w3_of(w_lerp(w_all(1), w_min(ratio, w_all(1e4f)), emissivity));
}

WIDE wfloat w_film_curve(wfloat c) {
    return w_saturate(c * (2.51f * c + 0.03f) / (c * (2.43f * c + 0.59f) + 0.14f));
}

WIDE w3 w_filmic(w3 color) {
    color =
        w3_add(w3_scale(color, w_all(0.975f)), w3_of((color.x + color.y + color.z) * (0.025f / 3)));
    return W3_EACH(w_film_curve, color);
}

// Of a value from 0 to 1, within a tenth of an 8-bit level.
WIDE wfloat w_to_srgb(wfloat c) {
    const wfloat root = w_sqrt(c);
    const wfloat curve =
        (-0.040111f + 1.517976f * root) +
        c * ((-1.402857f + 2.031819f * root) + c * (-1.623878f + 0.517374f * root));
    return w_select(w_below(c, 0.0031308f), 12.92f * c, curve);
}

WIDE wint w_to_byte(wfloat value) {
    return w_truncate(w_clamp(value * 255.0f + 0.5f, 0, 255));
}

WIDE wfloat w_from_byte(wint word, int which) {
    return w_from_int(word >> 8 * which & 255U) * (1.0f / 255);
}

#endif
