#include "render/frame_uniforms.h"

#include "stage/passes.h"

#include <cglm/cglm.h>

#define FAR_PLANE 20000.0f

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

// The eye is far off, and the view keeps at every depth the size that it has at the subject. The
// matrix is scaled to give that distance for w, so sizes in pixels are reckoned as in perspective.
static void make_parallel_lens(frame_uniforms *block, float distance, mat4 lens) {
    const float half_width = block->tan_half_width * distance;
    const float half_height = block->tan_half_height * distance;
    block->near_plane = 0.5f * distance;
    block->far_plane = 1.5f * distance;
    glm_ortho(-half_width, half_width, -half_height, half_height, block->near_plane,
              block->far_plane, lens);
    glm_mat4_scale(lens, distance);
}

static void set_camera(frame_uniforms *block, const shot *picture) {
    const soot_view *view = &picture->view;
    block->eye = view->eye;
    block->forward = view->forward;
    block->up = view->up;
    block->right = v3_cross(view->forward, view->up);
    block->tan_half_width = view->tan_half_fov[0];
    block->tan_half_height = view->tan_half_fov[1];
    block->near_plane = clampf(0.02f * picture->subject_distance, 0.002f, 5);
    block->far_plane = maxf(FAR_PLANE, 10 * picture->subject_distance);

    mat4 turn, lens;
    look_along(view->forward, view->up, turn);
    glm_perspective(2 * atanf(block->tan_half_height),
                    block->tan_half_width / block->tan_half_height, block->near_plane,
                    block->far_plane, lens);
    if (shows_effects_alone(picture)) {
        make_parallel_lens(block, picture->subject_distance, lens);
    }
    glm_mat4_mul(lens, turn, block->view_projection);
}

// Fits the shadow map around the objects that cast shadows. False if there are none.
static bool set_sun_projection(frame_uniforms *block, const scene *from, float moment) {
    bounds box = bounds_empty();
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        if (casts_shadow(each)) {
            const transform frame = node_transform(each, moment);
            box = bounds_union(box, transform_bounds(&frame, each->shape.box));
        }
    }
    if (box.low.x > box.high.x || v3_is_zero(block->sun_light)) {
        return false;
    }
    const float radius = 0.52f * v3_length(v3_sub(box.high, box.low)) + 1e-3f;
    const v3 offset = v3_sub(block->eye, v3_lerp(box.low, box.high, 0.5f));
    mat4 view, lens;
    look_along(v3_scale(block->sun, -1), transform_around(block->sun).x, view);
    glm_translate(view, (vec3){offset.x, offset.y, offset.z});
    glm_ortho(-radius, radius, -radius, radius, -radius, radius, lens);
    glm_mat4_mul(lens, view, block->sun_projection);
    return true;
}

static void add_lamps(frame_uniforms *block, const scene *from, float moment) {
    for (const node *each = from->nodes; each < from->nodes + from->node_count; each++) {
        if (!node_is(each, &lamp_table)) {
            continue;
        }
        const lamp_params *lamp = each->source->values;
        const transform frame = node_transform(each, moment);
        const int slot = block->lamp_count++;
        block->light_position[slot] =
            (vector_and_number){v3_sub(frame.origin, block->eye), lamp->radius};
        block->light_color[slot].vector =
            v3_scale(light_of(lamp->color, from->stage), lamp->intensity);
        block->light_axis[slot] = (vector_and_number){frame.z, lamp->length / 2};
    }
    block->light_count = block->lamp_count;
}

static float apparent_brightness(v3 intensity, v3 offset) {
    return (intensity.x + intensity.y + intensity.z) / (v3_dot(offset, offset) + 1);
}

// When there are more fires than slots, those that look brightest from the eye are kept.
static void add_fires(frame_uniforms *block, const soot_frame *frame) {
    for (const soot_light *fire = frame->lights; fire < frame->lights + frame->light_count;
         fire++) {
        const v3 offset = v3_sub(fire->position, block->eye);
        int slot = block->light_count < MAX_LIGHTS ? block->light_count++ : -1;
        float dimmest = slot < 0 ? apparent_brightness(fire->intensity, offset) : 0;
        for (int i = block->lamp_count; i < block->light_count; i++) {
            const float other =
                apparent_brightness(block->light_color[i].vector, block->light_position[i].vector);
            if (other < dimmest) {
                dimmest = other;
                slot = i;
            }
        }
        if (slot >= 0) {
            block->light_position[slot] = (vector_and_number){offset, fire->radius};
            block->light_color[slot].vector = fire->intensity;
        }
    }
}

void frame_uniforms_upload(renderer *drawer, const shot *picture) {
    const stage_params *stage = picture->scene->stage;
    const soot_world_info world = scene_info(picture->scene);
    frame_uniforms block = {
        .time = (float)fmod(world.time, 64 * NOISE_PERIOD),
        .sun = v3_unit(picture->view.sun),
        .sun_light = v3_scale(light_of(stage->sun_color, stage), stage->sunlight),
        .haze_density = shows_effects_alone(picture) ? 0 : 1 / stage->visibility,
        .zenith_color = light_of(stage->sky, stage),
        .horizon_color = light_of(stage->horizon, stage),
        .hills = sinf(stage->hills * PI / 180),
        .clouds = stage->clouds,
        .air_temperature = world.temperature,
        .rising = v3_unit(v3_scale(world.gravity, -1)),
        .decode_colors = stage->tone_map != TONE_NONE,
        .sprite_pixel = 2 * picture->view.tan_half_fov[1] / (float)drawer->sprites.height,
        .stage_pixel = 2 * picture->view.tan_half_fov[1] / (float)drawer->stage.height,
    };
    block.sky_light =
        v3_scale(v3_lerp(block.zenith_color, block.horizon_color, 0.6f), stage->skylight);
    set_camera(&block, picture);
    drawer->has_shadows =
        !shows_effects_alone(picture) && set_sun_projection(&block, picture->scene, world.moment);
    add_lamps(&block, picture->scene, world.moment);
    add_fires(&block, &picture->frame);

    glBindBufferBase(GL_UNIFORM_BUFFER, 0, drawer->frame_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof block, &block, GL_STREAM_DRAW);
}
