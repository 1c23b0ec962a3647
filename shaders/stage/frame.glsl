// What the stage's shaders know of the frame. It must match frame_block in stage/setting.h.
// Positions are measured from the eye, which keeps them precise far from the origin.
layout(std140) uniform Frame {
    mat4 sun_projection;
    vec3 right;
    float tan_half_width;
    vec3 up;
    float tan_half_height;
    vec3 forward;
    float stage_pixel; // The height of a pixel, 1 m from the eye.
    vec3 sun;
    float air_temperature;
    vec3 sun_light;
    float haze_density; // Per metre.
    vec3 sky_light;
    float hills; // The sine of their height.
    vec3 zenith_color;
    float unused;
    vec3 horizon_color;
    bool decode_colors;
    vec3 haze_color; // What far-off ground fades to.
    STAGE_NUMBER_FIELDS // The parameters that scene/sections.h lists, such as `clouds`.
};

#include "common/air.glsl"

// From the eye through a place from 0 to 1 across the picture, to a depth of 1.
vec3 view_ray(vec2 place) {
    vec2 across = (2.0 * place - 1.0) * vec2(tan_half_width, tan_half_height);
    return forward + right * across.x + up * across.y;
}
