#include "stage/frame.glsl"
#include "common/surface_vertex.glsl"

#if HAIR_BY_VERTEX
#define SOOT_MOST_HEADS HAIR
#include "render/lighting.glsl"

centroid out mat3 hair_shades; // A column for each light.
#endif

uniform mat4 to_world;
uniform mat4 to_clip; // The eye's, or a light's.
uniform vec3 tint;
uniform vec2 temperature_and_emissivity;

void main() {
    point = (to_world * vec4(position, 1.0)).xyz;
    facing = mat3(to_world) * normal;
    heat = temperature_and_emissivity;
    pass_surface_on(tint);
#if HAIR_BY_VERTEX
    vec3 outward = normalize(facing) * (dot(normalize(facing), normalize(point)) > 0.5 ? -1.0 : 1.0);
    hair_shades = mat3(soot_hair_shade(0, point, outward), soot_hair_shade(1, point, outward), soot_hair_shade(2, point, outward));
#endif
    gl_Position = to_clip * vec4(point, 1.0);
}
