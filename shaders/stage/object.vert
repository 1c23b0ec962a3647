#include "stage/frame.glsl"
#include "common/surface_vertex.glsl"

uniform mat4 to_world;
uniform mat4 to_clip; // The eye's, or a light's.
uniform vec3 tint;
uniform vec2 temperature_and_emissivity;

void main() {
    point = (to_world * vec4(position, 1.0)).xyz;
    facing = mat3(to_world) * normal;
    heat = temperature_and_emissivity;
    pass_surface_on(tint);
    gl_Position = to_clip * vec4(point, 1.0);
}
