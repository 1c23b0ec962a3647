// Expands each soot_sprite into a quad that faces the camera.
#include "frame.glsl"
#define VARYING out
#include "sprite.glsl"

uniform sampler2D material_texture;
uniform vec4 billow_bounds[32]; // For each billow: low x and y, high x and y; then its diagonals.
uniform vec3 fire_position;

layout(location = 0) in vec4 position_and_size;
layout(location = 1) in vec4 color;
layout(location = 2) in uvec4 angle_variant_material_temperature;
layout(location = 3) in vec4 velocity_and_thickness;
layout(location = 4) in vec4 erosion_fuel_age_share;

// The rows of material_texels in render/sprite_pass.c.
vec4 material(int row) {
    int index = int(angle_variant_material_temperature.z) * MATERIAL_TEXELS + row;
    return texelFetch(material_texture, ivec2(index % MATERIAL_TEXTURE_WIDTH, index / MATERIAL_TEXTURE_WIDTH), 0);
}

vec2 on_screen(vec3 direction) {
    return vec2(dot(direction, right), dot(direction, up));
}

// A vertex of the strip that covers what is not empty. `diagonals` holds how far that reaches toward
// each corner, as |x| + |y|, in the order of a quad's strip.
vec2 trimmed_corner(vec4 used, vec4 diagonals) {
#if OCTAGON
    // Rows of two, from the bottom up. The first and the last are cut short.
    int row = gl_VertexID >> 1;
    ivec2 side = ivec2(gl_VertexID & 1, row >> 1);
    vec2 outward = 2.0 * vec2(side) - 1.0;
    vec2 whole = mix(used.xy, used.zw, vec2(side));
    float cut = max(dot(whole, outward) - diagonals[side.x + 2 * side.y], 0.0);
    return whole - cut * outward * (row == 0 || row == 3 ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
#else
    return mix(used.xy, used.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
#endif
}

void main() {
    vec4 light = material(0);   // Brightness, glow, stretch, softness.
    vec4 blend = material(1);   // 0 if additive; the fusion factors; the burn temperature.
    vec4 sheet = material(2);   // The texture's place in the atlas.
    vec4 layout_ = material(3); // Columns, rows, flame detail, how far the flame has risen.
    vec4 used = material(4);    // The part of a sprite that is not empty.

    vec3 centre = position_and_size.xyz - eye;
    float depth = dot(centre, forward);
    float variant = float(angle_variant_material_temperature.y) / 65536.0;
    float kelvin = float(angle_variant_material_temperature.w);
    float angle = float(angle_variant_material_temperature.x) * (6.2831853 / 65536.0);
    float radius = 0.5 * position_and_size.w;

    // A sprite smaller than a pixel would twinkle. It is drawn larger and fainter.
    vec2 half_size = vec2(radius > 0.0 ? max(radius, 1.3 * sprite_pixel * depth) : 0.0);
    vec2 axis = vec2(cos(angle), sin(angle));
    float opacity = radius * radius / (half_size.x * half_size.x + 1e-30);

    // A streak spreads the same light over its length.
    vec2 streak = on_screen(velocity_and_thickness.xyz - centre * dot(velocity_and_thickness.xyz, forward) / max(depth, 1e-3)) *
                  min(light.z, erosion_fuel_age_share.z);
    float streak_length = length(streak);
    if (streak_length > 0.0 && radius > 0.0) {
        axis = streak / streak_length;
        centre -= 0.5 * (right * streak.x + up * streak.y);
        opacity *= inversesqrt(1.0 + 0.5 * streak_length / half_size.x);
        half_size.x += 0.5 * streak_length;
    }

    vec4 diagonals = vec4(2.0);
#if SHADING == SMOKE && !TEXTURED
    int billow = int(variant * 16.0);
    used = billow_bounds[2 * billow];
    diagonals = billow_bounds[2 * billow + 1];
#elif SHADING == SMOKE
    int billow = int(fract(variant * 64.0) * 16.0);
#elif SHADING == FLAME && !TEXTURED
    used = vec4(-0.88, -0.88, 0.88, 0.88);
    diagonals = vec4(1.25);
#endif
    corner = trimmed_corner(used, diagonals);
    vec2 across = vec2(-axis.y, axis.x);
    vec2 offset = axis * corner.x * half_size.x + across * corner.y * half_size.y;
    point = centre + right * offset.x + up * offset.y;
    gl_Position = view_projection * vec4(point, 1.0);

    float sprite = floor(variant * layout_.x * layout_.y);
    float row = floor((sprite + 0.5) / layout_.x);
    uv = sheet.xy + sheet.zw * (vec2(sprite - row * layout_.x, row) + 0.5 + vec2(0.5, -0.5) * corner) / layout_.xy;

    float haze = haze_share(length(centre));
    tint = vec4(to_linear(color.rgb) * light.x, color.a * opacity);
    coverage = vec4(1.0 / max(2.0 * radius * light.w, 1e-6), blend.xyz);

#if SHADING == UNLIT
    tint.rgb = mix(tint.rgb + light.y * glow_of(kelvin), haze_color() * blend.x, haze);
#else
    // Close to the eye, a billow would be seen for the card that it is.
    float thickness = velocity_and_thickness.w * erosion_fuel_age_share.w * smoothstep(0.25 * radius, 1.5 * radius, depth);
    body = vec4(radius, thickness * tint.a, erosion_fuel_age_share.x, kelvin);
    heat = vec4(light.y, erosion_fuel_age_share.yz, haze);
#endif
#if SHADING == SMOKE
    billow_uv = (vec2(billow & 3, billow >> 2) + 0.5 + 0.5 * corner) / 4.0;
    mat2 to_billow = transpose(mat2(axis, across));
    sun_and_sky = vec4(to_billow * on_screen(sun), to_billow * on_screen(vec3(0.0, 1.0, 0.0)));
    toward_fire = to_billow * on_screen(normalize(fire_position - centre + 1e-6));
    ambient = sky_light;
    for (int i = 0; i < lamp_count; i++) {
        ambient += 0.8 * light_arriving(i, toward_light(i, centre));
    }
#endif
#if SHADING == FLAME
    flame = vec4(layout_.zw, blend.w, 0.0);
#endif
}
