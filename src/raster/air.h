// What shaders/common/air.glsl knows of a frame.
#ifndef RASTER_AIR_H
#define RASTER_AIR_H

#include "base/maths.h"

typedef struct air_look {
    bool decodes, is_thermal;
    float haze_density, temperature;
    v3 haze_color;
} air_look;

#define SRGB_TO_LINEAR(c) ((c) * ((c) * ((c)*0.305306f + 0.682171f) + 0.012523f))

static inline v3 to_linear(bool decodes, v3 c) {
    return decodes ? (v3){SRGB_TO_LINEAR(c.x), SRGB_TO_LINEAR(c.y), SRGB_TO_LINEAR(c.z)} : c;
}

#endif
