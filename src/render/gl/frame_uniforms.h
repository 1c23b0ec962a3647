// The layout of the uniform block in shaders/frame.glsl, which says what the fields mean.
#ifndef RENDER_FRAME_UNIFORMS_H
#define RENDER_FRAME_UNIFORMS_H

#include "base/maths.h"

enum {
    MAX_LIGHTS = 8
};

typedef struct vector_and_number {
    v3 vector;
    float number;
} vector_and_number;

typedef struct frame_uniforms {
    float view_projection[4][4], sun_projection[4][4];
    v3 eye;
    float time;
    v3 right;
    float tan_half_width;
    v3 up;
    float tan_half_height;
    v3 forward;
    float sprite_pixel;
    v3 sun;
    float near_plane;
    v3 sun_light;
    float far_plane;
    v3 sky_light;
    float haze_density;
    v3 zenith_color;
    float hills;
    v3 horizon_color;
    float clouds;
    v3 rising;
    int32_t decode_colors;
    int32_t lamp_count, light_count;
    float stage_pixel, air_temperature;
    vector_and_number light_position[MAX_LIGHTS], light_color[MAX_LIGHTS], light_axis[MAX_LIGHTS];
} frame_uniforms;

#endif
