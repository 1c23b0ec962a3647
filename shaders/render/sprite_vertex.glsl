// What the vertex shaders of billboards and of ribbed sprites share.
#include "render/frame.glsl"
#include "render/glow.glsl"
#include "render/lighting.glsl"
#include "render/materials.glsl"
#define VARYING out
#include "render/sprite.glsl"

// A mesh's own vertices come first.
#if MESH
layout(location = 5) in vec4 position_and_size;
layout(location = 6) in vec4 color;
layout(location = 7) in uvec4 angle_variant_material_temperature;
layout(location = 8) in vec4 first_detail;
layout(location = 9) in vec4 second_detail;
#else
layout(location = 0) in vec4 position_and_size;
layout(location = 1) in vec4 color;
layout(location = 2) in uvec4 angle_variant_material_temperature;
layout(location = 3) in vec4 first_detail;
layout(location = 4) in vec4 second_detail;
#endif

vec2 on_screen(vec3 direction) {
    return vec2(dot(direction, right), dot(direction, up));
}

// Where `corner` of one of a sheet's pictures is in the atlas.
vec2 sheet_uv(vec4 place, vec2 grid, float picture) {
    float row = floor((picture + 0.5) / grid.x);
    return place.xy + place.zw * (vec2(picture - row * grid.x, row) + 0.5 + vec2(0.5, -0.5) * corner) / grid;
}

void pick_pictures(float variant) {
    vec4 place = material.place;
    vec2 grid = sheet_grid();
    float count = grid.x * grid.y;
#if ANIMATED
    const float ONCE = 1.0;
    float played = variant * (material.animation == ONCE ? count - 1.0 : count);
    float picture = floor(played);
    uv = sheet_uv(place, grid, picture);
    next_uv = sheet_uv(place, grid, picture + 1.5 > count ? 0.0 : picture + 1.0);
    fade = material.animation > 0.0 ? played - picture : 0.0;
#else
    uv = sheet_uv(place, grid, floor(variant * count));
#endif
}

// `color` is linear. A sprite fades at a surface over a share of `size`.
void pass_material_on(vec4 color, float kelvin, float size, vec3 velocity) {
    page = material.page;
    tint = vec4(color.rgb * material.brightness, color.a);
    coverage = vec4(1.0 / max(size * material.softness, 1e-6), material.covers, material.fusion_background, material.fusion_color);

#if COMPANIONS
    own_material = float(angle_variant_material_temperature.z);
#endif
#if THERMAL
    emissivity = material.emissivity;
#endif
#if BAKED
    baked_mark = vec2(material.baked_white, material.baked_blend);
#endif
#if PASS == PASS_EMISSION
    own_light = tint.rgb * (1.0 - material.covers) + material.glow * recolor(glow_of(kelvin), material.tint);
#elif PASS == PASS_MOTION
    motion = on_screen(velocity) * (1.0 - material.ribbon);
#endif
}

void shade_as_unlit(float kelvin, float haze) {
    float covers = material.covers;
#if THERMAL
    // What covers nothing can only add what it has over the air.
    vec3 radiance = mix(thermal_radiance(kelvin, 0.0, emissivity), haze_color, haze);
    tint.rgb = max(radiance - (1.0 - covers), 0.0);
#else
    tint.rgb = mix(tint.rgb + material.glow * recolor(glow_of(kelvin), material.tint), haze_color * covers, haze);
#endif
}
