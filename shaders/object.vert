#include "frame.glsl"

uniform mat4 to_world;
uniform vec3 tint;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 color_and_openness;
layout(location = 4) in vec4 surface_finish; // Gloss, emission, warmth, softness.

out vec3 point;
out vec3 facing;
out vec2 uv;
out vec4 albedo_and_openness;
out vec4 finish;

void main() {
    point = (to_world * vec4(position, 1.0)).xyz;
    facing = mat3(to_world) * normal;
    uv = texture_position;
    albedo_and_openness = vec4(to_linear(color_and_openness.rgb) * to_linear(tint), color_and_openness.a);
    finish = surface_finish;
#if SHADOW
    gl_Position = sun_projection * vec4(point, 1.0);
#else
    gl_Position = view_projection * vec4(point, 1.0);
#endif
}
