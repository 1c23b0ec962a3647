// An object's vertices or, with DEBRIS, those of a model that stands in for each of a layer's sprites.
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 color_and_openness;
layout(location = 4) in vec4 surface_finish; // Gloss, emission, warmth, softness.

out vec3 point;
out vec3 own_point;
out vec3 facing;
out vec2 uv;
out vec4 albedo_and_openness;
out vec4 finish;
flat out vec2 heat; // Temperature and emissivity.

#if DEBRIS
#include "glow.glsl"
#include "materials.glsl"

layout(location = 5) in vec4 position_and_size;
layout(location = 6) in vec4 sprite_color;
layout(location = 7) in uvec4 angle_variant_material_temperature;

flat out vec3 glow;

vec3 turned(vec3 v, vec3 axis, float angle) {
    return mix(axis * dot(axis, v), v, cos(angle)) + cross(axis, v) * sin(angle);
}

// Each piece has its own axis, and its own tilt from that, so it wobbles as it turns.
vec3 tumbled(vec3 v) {
    vec2 turns = vec2(angle_variant_material_temperature.xy) * (6.2831853 / 65536.0);
    vec3 axis = normalize(sin(turns.y * vec3(7.0, 23.0, 61.0) + vec3(0.0, 1.0, 2.0)) + 1e-4);
    return turned(turned(v, vec3(1.0, 0.0, 0.0), 13.0 * turns.y), axis, turns.x);
}
#else
uniform mat4 to_world;
uniform vec3 tint;
uniform vec2 temperature_and_emissivity;
#endif

#if SHADOW && HAIR
#include "hair_shadows.glsl"

uniform int light;
#endif

void main() {
#if DEBRIS
    // A solid cannot fade, so it shrinks.
    uint material = angle_variant_material_temperature.z;
    vec4 light = material_row(material, 0);
    vec3 tint = sprite_color.rgb;
    point = position_and_size.xyz - eye + tumbled(position) * position_and_size.w * sprite_color.a;
    facing = tumbled(normal);
    heat = vec2(angle_variant_material_temperature.w, material_row(material, 5).z);
    glow = light.y * glow_of(heat.x);
#else
    point = (to_world * vec4(position, 1.0)).xyz;
    facing = mat3(to_world) * normal;
    heat = temperature_and_emissivity;
#endif
    own_point = position;
    uv = texture_position;
    albedo_and_openness = vec4(to_linear(color_and_openness.rgb) * to_linear(tint), color_and_openness.a);
    finish = surface_finish;
#if SHADOW && HAIR
    gl_Position = vec4(seen_from_light(light, point), 1.0);
#elif SHADOW
    gl_Position = sun_projection * vec4(point, 1.0);
#else
    gl_Position = view_projection * vec4(point, 1.0);
#endif
}
