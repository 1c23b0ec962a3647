#include "stage/setting.h"

#include <cglm/cglm.h>
#include <string.h>

#define FAR_PLANE 20000.0f
#define THERMAL_HAZE 0.92f // Far ground, as a multiple of the air's radiance.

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
static bool set_sun_projection(frame_block *block, const scene *from, v3 eye, float moment) {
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
    const v3 offset = v3_sub(eye, v3_lerp(box.low, box.high, 0.5f));
    mat4 view, lens, both;
    look_along(v3_scale(block->sun, -1), transform_around(block->sun).x, view);
    glm_translate(view, (vec3){offset.x, offset.y, offset.z});
    glm_ortho(-radius, radius, -radius, radius, -radius, radius, lens);
    glm_mat4_mul(lens, view, both);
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

setting setting_of(const shot *picture, int height) {
    const stage_params *stage = picture->scene->stage;
    const soot_view *view = &picture->view;
    const soot_world_info world = scene_info(picture->scene);
    const v3 zenith = light_of(stage->sky, stage), horizon = light_of(stage->horizon, stage);
    setting made = {.moment = world.moment};
    made.block = (frame_block){
        .right = v3_cross(view->forward, view->up),
        .up = view->up,
        .forward = view->forward,
        .tan_half_width = view->tan_half_fov[0],
        .tan_half_height = view->tan_half_fov[1],
        .stage_pixel = 2 * view->tan_half_fov[1] / (float)height,
        .sun = v3_unit(view->sun),
        .sun_light = v3_scale(light_of(stage->sun_color, stage), stage->sunlight),
        .sky_light = v3_scale(v3_lerp(zenith, horizon, 0.6f), stage->skylight),
        .zenith_color = zenith,
        .horizon_color = horizon,
        .haze_color = stage->view == VIEW_VISIBLE ? v3_scale(v3_lerp(horizon, zenith, 0.1f), 0.8f)
                                                  : v3_all(THERMAL_HAZE),
        .haze_density = 1 / stage->visibility,
        .hills = sinf(stage->hills * PI / 180),
        .clouds = stage->clouds,
        .air_temperature = world.temperature,
        .decode_colors = stage->tone_map != TONE_NONE,
    };
    made.time = world.time;
    made.block.stars = picture->scene->stage->stars;
    set_camera(&made, picture);
    made.has_casters = !shows_effects_alone(picture) &&
                       set_sun_projection(&made.block, picture->scene, view->eye, world.moment);
    made.has_shadows = made.has_casters && !v3_is_zero(made.block.sun_light);
    add_lamps(&made, picture->scene, view->eye, world.moment);
    return made;
}
