// A shot's camera, sky and lamps, as the stage's shaders and the effects' renderer take them.
#ifndef STAGE_SETTING_H
#define STAGE_SETTING_H

#include "stage/renderer.h"

// The layout of the block in shaders/stage/frame.glsl, which says what the fields mean.
typedef struct frame_block {
    float sun_projection[16];
    v3 right;
    float tan_half_width;
    v3 up;
    float tan_half_height;
    v3 forward;
    float stage_pixel;
    v3 sun;
    float air_temperature;
    v3 sun_light;
    float haze_density;
    v3 sky_light;
    float hills;
    v3 zenith_color;
    float clouds;
    v3 horizon_color;
    int32_t decode_colors;
    v3 haze_color;
    float stars;
} frame_block;

// Positions and matrices are measured from the eye.
typedef struct setting {
    frame_block block;
    float view[16], projection[16], view_projection[16];
    soot_lamp lamps[SOOT_MAX_LIGHTS];
    int lamp_count;
    float near_plane;
    double time;
    float moment;                  // Between the last two steps.
    bool has_casters, has_shadows; // The second is from the sun.
} setting;

// For a stage that is drawn `height` pixels high.
setting setting_of(const shot *picture, int height);

static inline bool casts_shadow(const node *object) {
    const object_params *params = object->source->values;
    return node_is(object, &object_table) && params->visible && params->shadow &&
           params->shape != SOOT_PLANE;
}

#endif
