#include "stage/setting.h"

#include "image/look.h"
#include "raster/tiles.h"

#include <cglm/cglm.h>
#include <string.h>

#define COPY_NUMBER(name) .name = stage->name,

#define FAR_PLANE 20000.0f
#define THERMAL_HAZE 0.92f // Far ground, as a multiple of the air's radiance.
#define WATER_REPEAT 100.0 // s, for its ripples.
#define SMALLEST_SCALE 0.25f

static const quality_settings qualities[QUALITY_COUNT] = {
    [QUALITY_LOW] = {SOOT_QUALITY_LOW, .economy = 1, .scale = 0.5f, .shadow_side = 512},
    [QUALITY_MEDIUM] = {SOOT_QUALITY_MEDIUM, .economy = 0.4f, .scale = 1, .samples = 4,
                        .shadow_side = 1024, .detail = true},
    [QUALITY_HIGH] = {SOOT_QUALITY_HIGH, .scale = 1, .samples = 4, .shadow_side = 2048,
                      .detail = true},
};

// The effects are as sparse as they can be when the stage has half its size.
float shot_economy(const shot *picture) {
    return clampf(2 * picture->thrift, qualities[picture->level].economy, 1);
}

float shot_scale(const shot *picture) {
    return minf(qualities[picture->level].scale, powf(SMALLEST_SCALE, picture->thrift));
}

static void set_size(setting *made, const shot *picture) {
    made->level = qualities[picture->level];
    made->level.scale = shot_scale(picture);
    while (made->level.scale * (float)qualities[QUALITY_HIGH].shadow_side <
           0.6f * (float)made->level.shadow_side) {
        made->level.shadow_side /= 2;
    }
    made->level.samples =
        shows_effects_alone(picture) ? 0 : made->level.samples; // A bake is supersampled.
    made->width = (int)ceilf((float)picture->width * made->level.scale);
    made->height = (int)ceilf((float)picture->height * made->level.scale);
    made->stride = TILE_SIDE * tiles_along(made->width);
}

const image *panorama_of(const scene *from) {
    const resource *named = scene_resource(from, from->path, from->stage->panorama);
    return named ? &named->picture : NULL;
}

transform place_of(const node *object, v3 origin, float moment) {
    transform frame = node_transform(object, moment);
    frame.origin = v3_sub(frame.origin, origin);
    if (((const object_params *)object->source->values)->shape == SOOT_PLANE) {
        frame.origin = v3_scale(frame.y, v3_dot(frame.origin, frame.y));
    }
    return frame;
}

static v3 light_of(color tint, const stage_params *stage) {
    float linear[3];
    for (int c = 0; c < 3; c++) {
        const float level = tint.channel[c];
        const float decoded =
            level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
        linear[c] = stage->tone_map == TONE_NONE ? level : decoded;
    }
    return (v3){linear[0], linear[1], linear[2]};
}

static void look_along(v3 forward, v3 up, mat4 view) {
    glm_look((vec3){0, 0, 0}, (vec3){forward.x, forward.y, forward.z}, (vec3){up.x, up.y, up.z},
             view);
}

static void set_camera(setting *made, const shot *picture) {
    const float *tangents = picture->view.tan_half_fov, distance = picture->subject_distance;
    mat4 view, lens, both;
    look_along(picture->view.forward, picture->view.up, view);
    if (shows_effects_alone(picture)) {
        const float half_width = tangents[0] * distance, half_height = tangents[1] * distance;
        glm_ortho(-half_width, half_width, -half_height, half_height, 0.5f * distance,
                  1.5f * distance, lens);
    } else {
        made->near_plane = clampf(0.02f * distance, 0.002f, 5);
        glm_perspective(2 * atanf(tangents[1]), tangents[0] / tangents[1], made->near_plane,
                        maxf(FAR_PLANE, 10 * distance), lens);
    }
    glm_mat4_mul(lens, view, both);
    memcpy(made->view, view, sizeof view);
    memcpy(made->projection, lens, sizeof lens);
    memcpy(made->view_projection, both, sizeof both);
}

// Fits the shadow map around the objects that cast shadows. False if there are none.
static bool set_sun_projection(setting *made, const scene *from, v3 eye, float moment) {
    frame_block *block = &made->block;
    bounds box = bounds_empty();
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        if (casts_shadow(each)) {
            const transform frame = node_transform(each, moment);
            box = bounds_union(box, transform_bounds(&frame, each->shape.box));
        }
    }
    if (box.low.x > box.high.x) {
        return false;
    }
    const float radius = 0.52f * v3_length(v3_sub(box.high, box.low)) + 1e-3f;
    made->casters_centre = v3_lerp(box.low, box.high, 0.5f);
    const v3 offset = v3_sub(eye, made->casters_centre);
    mat4 view, lens, both;
    look_along(v3_scale(block->sun, -1), transform_around(block->sun).x, view);
    glm_ortho(-radius, radius, -radius, radius, -radius, radius, lens);
    glm_mat4_mul(lens, view, both);
    memcpy(made->casters_to_sun, both, sizeof both);
    glm_translate(both, (vec3){offset.x, offset.y, offset.z});
    memcpy(block->sun_projection, both, sizeof both);
    return true;
}

static void add_lamps(setting *made, const scene *from, v3 eye, float moment) {
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        if (node_is(each, &lamp_table) && made->lamp_count < SOOT_MAX_LIGHTS) {
            const lamp_params *lamp = each->source->values;
            const transform frame = node_transform(each, moment);
            made->lamps[made->lamp_count++] = (soot_lamp){
                .position = v3_sub(frame.origin, eye),
                .radius = lamp->radius,
                .intensity = v3_scale(light_of(lamp->color, from->stage), lamp->intensity),
                .half_line = v3_scale(frame.z, lamp->length / 2),
            };
        }
    }
}

// FNV-1a.
static uint64_t hashed(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    }
    return hash;
}

#define HASHED(hash, value) hashed(hash, &(value), sizeof(value))

static void set_keys(setting *made, const shot *picture) {
    const scene *from = picture->scene;
    const uint64_t start = 0xcbf29ce484222325;
    const int choices[] = {made->width,     made->height,      (int)picture->level,
                           (int)made->simd, from->stage->view, shows_effects_alone(picture)};
    uint64_t shadow = HASHED(HASHED(start, made->casters_to_sun), made->level.shadow_side);
    frame_block sky = made->block;
    memset(sky.sun_projection, 0, sizeof sky.sun_projection);
    made->sky_key = HASHED(HASHED(start, sky), choices);
    uint64_t view = HASHED(HASHED(made->sky_key, made->view_projection), picture->view.eye);
    for (int i = 0; i < from->node_count; i++) {
        const node *object = &from->nodes[i];
        if (is_shown(object)) {
            const transform frame = node_transform(object, made->moment);
            const uint64_t own = HASHED(HASHED(HASHED(start, i), object->serial), frame);
            const object_params *params = object->source->values;
            made->has_objects = true;
            shadow = casts_shadow(object) ? HASHED(shadow, own) : shadow;
            view = HASHED(HASHED(HASHED(view, own), params->color), params->surface);
            view = params->surface == SURFACE_WATER ? HASHED(view, made->water_time) : view;
        }
    }
    made->shadow_key = shadow;
    made->view_key = HASHED(view, shadow);
}

setting setting_of(const shot *picture) {
    const stage_params *stage = picture->scene->stage;
    const soot_view *view = &picture->view;
    const soot_world_info world = scene_info(picture->scene);
    const v3 zenith = light_of(stage->sky, stage), horizon = light_of(stage->horizon, stage);
    setting made = {.moment = world.moment, .simd = world.simd};
    set_size(&made, picture);
    made.block = (frame_block){
        STAGE_NUMBERS(COPY_NUMBER).right = v3_cross(view->forward, view->up),
        .up = view->up,
        .forward = view->forward,
        .tan_half_width = view->tan_half_fov[0],
        .tan_half_height = view->tan_half_fov[1],
        .stage_pixel = 2 * view->tan_half_fov[1] / (float)made.height,
        .sun = v3_unit(view->sun),
        .sun_light = v3_scale(light_of(stage->sun_color, stage), stage->sunlight),
        .sky_light = v3_scale(v3_lerp(zenith, horizon, 0.6f), stage->skylight),
        .zenith_color = zenith,
        .horizon_color = horizon,
        .haze_color = stage->view == VIEW_VISIBLE ? v3_scale(v3_lerp(horizon, zenith, 0.1f), 0.8f)
                                                  : v3_all(THERMAL_HAZE),
        .haze_density = 1 / stage->visibility,
        .hills = sinf(stage->hills * PI / 180),
        .air_temperature = world.temperature,
        .decode_colors = stage->tone_map != TONE_NONE,
    };
    made.water_time = (float)fmod(world.time, WATER_REPEAT);
    made.ground_offset = (v3){fmodf(view->eye.x, WIDE_TILE), fmodf(view->eye.y, WIDE_TILE),
                              fmodf(view->eye.z, WIDE_TILE)};

    // A few clouds can be left out, but not an overcast.
    made.has_clouds = stage->clouds > (made.level.detail ? 0.0f : 0.5f);
    set_camera(&made, picture);
    made.has_casters = !shows_effects_alone(picture) &&
                       set_sun_projection(&made, picture->scene, view->eye, world.moment);
    made.has_shadows = made.has_casters && !v3_is_zero(made.block.sun_light);
    add_lamps(&made, picture->scene, view->eye, world.moment);
    set_keys(&made, picture);
    return made;
}
