// What every pass knows of the frame. It must match frame_block in render/gl/painter.c.
// Positions in shaders are measured from the eye, which keeps them precise far from the origin.
#define PASS_PICTURE 0
#define PASS_COLOR 1
#define PASS_OVERDRAW 2
#define PASS_EMISSION 3
#define PASS_NORMAL 4
#define PASS_MOTION 5
#define PASS_SUNLIGHT 6

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 sun_projection;
    vec4 ray_start; // These three are as in render/lens.h.
    vec4 ray_slope;
    vec4 depth_from_buffer;
    vec4 hot_air; // Its centre on screen, its radius and its strength.
    vec3 eye;
    float time;
    vec3 right;
    float near_plane; // 0 in a parallel view.
    vec3 up;
    float farthest; // In the depth buffer: 1, or 0 if it is reversed.
    vec3 forward;
    float haze_density; // Per metre.
    vec3 sun;
    float air_temperature;
    vec3 sun_light;
    float exposure;
    vec3 sky_light;
    float hot_air_depth;
    vec3 haze_color;
    float aspect;
    vec3 rising; // Against gravity.
    bool decode_colors;
    vec2 per_sprite_pixel; // 1 over the size of the target that sprites are drawn into.
    vec2 view_size;
};

#include "common/air.glsl"

float distance_from_depth(float depth) {
    vec2 ratio = depth_from_buffer.xz + depth_from_buffer.yw * depth;

    // Without a far plane, the farthest depth divides by 0.
    return near_plane > 0.0 ? abs(ratio.x) / max(abs(ratio.y), 1e-20) : ratio.x / ratio.y;
}

// Half of the view's width and height, in metres, at a depth. A mirrored axis is negative.
vec2 half_view_at(float depth) {
    return ray_start.xy + depth * ray_slope.xy;
}

// What is seen at a place from 0 to 1 across the view is at sight_start() + depth * sight_step().
vec3 sight_start(vec2 place) {
    vec2 across = (2.0 * place - 1.0) * ray_start.xy + ray_start.zw;
    return right * across.x + up * across.y;
}

vec3 sight_step(vec2 place) {
    vec2 across = (2.0 * place - 1.0) * ray_slope.xy + ray_slope.zw;
    return forward + right * across.x + up * across.y;
}

// For what compares its own depth with the host's: the near plane cuts it, and the far one does not.
vec4 projected_without_depth(vec3 point) {
    vec4 clip = view_projection * vec4(point, 1.0);
    return vec4(clip.xy, 0.5 * clip.w - 1.5 * near_plane, clip.w);
}
