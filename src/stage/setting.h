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
    float unused;
    v3 horizon_color;
    int32_t decode_colors;
    v3 haze_color;
    STAGE_NUMBERS(SOOT_NUMBER_FIELD)
    float padding[3]; // OpenGL rounds a block up to whole vectors.
} frame_block;

#define GROUND_TILE_FILE BUILTIN "sprites/ground.png"

enum {
    BLOOM_LEVELS = 5
};

typedef struct quality_settings {
    soot_quality of_effects;
    float economy;
    float scale; // Of the stage, as a share of the output's size.
    int samples;
    int shadow_side;
    bool detail; // Clouds, soft shadows and the finest noise.
} quality_settings;

// Positions and matrices are measured from the eye.
typedef struct setting {
    quality_settings level;
    int width, height; // Of the stage.
    int stride;        // The width, in whole tiles.
    soot_simd simd;
    frame_block block;
    float view[16], projection[16], view_projection[16];
    soot_lamp lamps[SOOT_MAX_LIGHTS];
    int lamp_count;
    float near_plane;
    float water_time;
    v3 ground_offset;              // The eye, less whole repeats of the ground.
    float moment;                  // Between the last two steps.
    bool has_casters, has_shadows; // The second is from the sun.
    bool has_clouds, has_objects;

    // The sun's map is drawn around its casters, so that it stays the same as the eye moves.
    v3 casters_centre; // In the world.
    float casters_to_sun[16];

    // Hashes of all that decides the sun's map, the sky, and what each pixel sees before it is lit.
    uint64_t shadow_key, sky_key, view_key;
} setting;

setting setting_of(const shot *picture);

// Null if it has none.
const image *panorama_of(const scene *from);

// Measured from `origin`. A plane follows that, so that it never ends.
transform place_of(const node *object, v3 origin, float moment);

static inline bool is_shown(const node *object) {
    return node_is(object, &object_table) &&
           ((const object_params *)object->source->values)->visible;
}

static inline bool casts_shadow(const node *object) {
    const object_params *params = object->source->values;
    return is_shown(object) && params->shadow && params->shape != SOOT_PLANE;
}

static inline int surface_of(const node *object) {
    const object_params *params = object->source->values;
    return params->surface != SURFACE_AUTO ? params->surface
           : params->shape == SOOT_PLANE   ? SURFACE_EARTH
                                           : SURFACE_PLAIN;
}

static inline bool surface_is_ground(int surface) {
    return surface >= SURFACE_EARTH && surface <= SURFACE_SNOW;
}

static inline bool surface_shines(int surface, bool with_detail) {
    return !surface_is_ground(surface) && (with_detail || surface != SURFACE_PLAIN);
}

#endif
