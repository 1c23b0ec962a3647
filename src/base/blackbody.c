#include "base/blackbody.h"

#include "base/maths.h"

// Wien's law has about 25000 K here for visible light. That spans more than a screen can show:
// a flame would be black at its edge and white just inside.
#define BRIGHTNESS_SCALE 13000.0f

// Krystek's rational fit (1985) to the Planckian locus, in CIE 1960 coordinates.
chromaticity blackbody_chromaticity(float kelvin) {
    const double t = clampf(kelvin, 1000, 15000);
    const double u = (0.860117757 + t * (1.54118254e-4 + t * 1.28641212e-7)) /
                     (1 + t * (8.42420235e-4 + t * 7.08145163e-7));
    const double v = (0.317398726 + t * (4.22806245e-5 + t * 4.20481691e-8)) /
                     (1 + t * (-2.89741816e-5 + t * 1.61456053e-7));
    const double divisor = 2 * u - 8 * v + 4;
    return (chromaticity){(float)(3 * u / divisor), (float)(2 * v / divisor)};
}

// Only drawing depends on this, so the C library's exponential will do.
float blackbody_brightness(float kelvin) {
    if (kelvin <= 750) {
        return 0;
    }
    return expf(BRIGHTNESS_SCALE * (1 / 1500.0f - 1 / kelvin)) * smoothstep(750, 1400, kelvin);
}

soot_vec3 soot_glow(float kelvin) {
    const chromaticity c = blackbody_chromaticity(kelvin);
    const v3 xyz = {c.x, c.y, 1 - c.x - c.y};
    const v3 rgb = {v3_dot(xyz, (v3){3.2406f, -1.5372f, -0.4986f}),
                    v3_dot(xyz, (v3){-0.9689f, 1.8758f, 0.0415f}),
                    v3_dot(xyz, (v3){0.0557f, -0.2040f, 1.0570f})};

    // Below 1900 K the hue lies outside sRGB, and blue comes out negative.
    const v3 hue = v3_max(v3_scale(rgb, 1 / maxf(rgb.x, rgb.z)), v3_all(0));
    return v3_scale(hue, blackbody_brightness(kelvin));
}
