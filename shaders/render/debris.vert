// A mesh that stands in for each of a layer's sprites.
#include "render/frame.glsl"
#include "render/glow.glsl"
#include "render/materials.glsl"
#include "common/surface_vertex.glsl"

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

void main() {
    uint material = angle_variant_material_temperature.z;

    // A solid cannot fade, so it shrinks.
    point = position_and_size.xyz - eye + tumbled(position) * position_and_size.w * sprite_color.a;
    facing = tumbled(normal);
    heat = vec2(angle_variant_material_temperature.w, material_row(material, 5).z);
    glow = material_row(material, 0).y * recolor(glow_of(heat.x), material_row(material, 8).rgb);
    pass_surface_on(sprite_color.rgb);
    gl_Position = view_projection * vec4(point, 1.0);
}
