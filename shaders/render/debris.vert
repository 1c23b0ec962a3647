// A mesh that stands in for each of a layer's sprites.
#include "render/frame.glsl"
#include "render/glow.glsl"
#include "render/materials.glsl"
#include "common/surface_vertex.glsl"

layout(location = 5) in vec4 position_and_size;
layout(location = 6) in vec4 sprite_color;
layout(location = 7) in uvec4 angle_variant_material_temperature;

flat out vec3 glow;

#if RIBBED
#include "render/ribs.glsl"

layout(location = 8) in vec4 first_detail;
layout(location = 9) in vec4 second_detail;

flat out vec4 cell;    // Of its picture in the atlas.
flat out vec4 pattern; // The atlas's page, or -1 for no texture; tiles; how far it has scrolled.
flat out vec3 wear;    // Erosion, the brightness of its edge, and a random number.

void stand_between_ribs() {
    Rib left = rib_at(first_detail.w), right = rib_at(first_detail.w + 1.0);
    mat3 axes = axes_between(left, right);
    point = 0.5 * (left.position + right.position) + axes * position * left.color.a;
    facing = normal_in(axes, normal);

    float variant = float(angle_variant_material_temperature.y) / 65536.0;
    vec4 sheet = material.place;
    vec2 grid = sheet_grid();
    float picture = floor(variant * grid.x * grid.y), row = floor((picture + 0.5) / grid.x);
    cell = vec4(sheet.xy + sheet.zw * vec2(picture - row * grid.x, row) / grid, sheet.zw / grid);
    pattern = vec4(material.textured > 0.0 ? material.page : -1.0, material.tiles, material.scroll.xy * second_detail.z);
    wear = vec3(left.erosion, material.erosion_edge, variant);
}
#endif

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
    material = material_at(angle_variant_material_temperature.z);

    // A solid cannot fade, so it shrinks.
#if RIBBED
    stand_between_ribs();
#else
    point = position_and_size.xyz - eye + tumbled(position) * position_and_size.w * sprite_color.a;
    facing = tumbled(normal);
#endif
    heat = vec2(angle_variant_material_temperature.w, material.emissivity);
    glow = material.glow * recolor(glow_of(heat.x), material.tint);
    pass_surface_on(sprite_color.rgb);
    gl_Position = view_projection * vec4(point, 1.0);
}
