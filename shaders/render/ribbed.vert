// Spans each sprite between its two ribs; or, for a blended MESH, stands that there.
#define RIBBED 1
#define MIXED 0
#define SMOKE 0
#define FLAME 0
#define IMPOSTOR 0
#include "render/sprite_vertex.glsl"
#include "render/ribs.glsl"

#if MESH
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texture_position;
layout(location = 3) in vec4 color_and_openness;
#endif

const float QUAD = 1.0; // A soot_form.

// A thin sheet lets some light through from behind, and glints.
vec3 light_on_sheet(vec3 normal) {
    vec3 to_eye = normalize(-point);
    normal *= dot(normal, to_eye) < 0.0 ? -1.0 : 1.0;
    vec2 through = soot_smoke_shadow(point);
    float cosine = dot(normal, sun), glint = pow(max(dot(reflect(-sun, normal), to_eye), 0.0), 16.0);
    vec3 light = sky_light * (0.8 + 0.2 * normal.y) * through.y + sun_light * through.x * (0.2 + max(0.8 * cosine, -0.3 * cosine) + 0.6 * glint);
    for (int i = 0; i < soot_light_count; i++) {
        vec3 offset = soot_toward_light(i, point);
        light += soot_light_arriving(i, offset) * (0.5 + 0.5 * abs(dot(normal, normalize(offset + 1e-9))));
    }
    return light;
}

vec2 across_view(vec3 line, float depth) {
    return 0.5 * on_screen(line) / half_view_at(depth);
}

void main() {
    material = material_at(angle_variant_material_temperature.z);
    bool is_ribbon = material.ribbon > 0.0;

    Rib first = rib_at(first_detail.w), second = rib_at(first_detail.w + 1.0), own = first;
    vec3 span = second.position - first.position;
#if MESH
    mat3 axes = axes_between(first, second);
    point = first.position + 0.5 * span + axes * position;
    vec3 facing = normal_in(axes, normal);
    own.color.rgb *= color_and_openness.rgb;
    place = vec4(texture_position.x, 1.0 - 2.0 * texture_position.y, 1.0, 0.0);
    mesh_facing = facing;
    has_texture = material.textured;
#else
    float end = float(gl_VertexID & 1);
    if (end > 0.0) {
        own = second;
    }
    vec3 facing = normalize(cross(span, own.side) + cross(first.side, second.side) + 1e-20);

    // What is thinner than a pixel would twinkle. It is drawn wider and fainter.
    float pixel = 2.0 * abs(half_view_at(dot(own.position, forward)).y) * per_sprite_pixel.y;
    float widening = max(SMALLEST_RADIUS * pixel / (length(own.side) + 1e-20), 1.0);
    float across = gl_VertexID < 2 ? own.from : 1.0;
    point = own.position + own.side * (across * widening);
    own.color.a /= widening;
    if (material.form == QUAD) {
        float stretched = material.texture_aspect;
        float lengthening = max(2.0 * SMALLEST_RADIUS * pixel / (length(span) * stretched + 1e-20), 1.0);
        point += span * ((end - 0.5 - material.pivot) * (stretched - 1.0) + (end - 0.5) * stretched * (lengthening - 1.0));
        own.color.a /= lengthening;
    }

    // Weighted by the width, the place across a tapering strip does not kink at its diagonal.
    float weight = length(own.side) * widening + 1e-20;
    place = vec4(own.along, across * weight, weight, 0.0);
#endif
    place.w = own.erosion;
    float depth = dot(point, forward);
    gl_Position = projected_without_depth(point);
#if BEND
    gl_Position = material.refraction == 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : gl_Position;
    bending = material.refraction * vec4(across_view(span * (length(own.side) / (length(span) + 1e-20)), depth), across_view(own.side, depth));
#endif

    float variant = is_ribbon ? 0.0 : float(angle_variant_material_temperature.y) / 65536.0;
    float seed = material.animation > 0.0 ? 0.0 : variant;
    corner = vec2(-1.0, 1.0);
    pick_pictures(variant);
    cell_size = material.place.zw / sheet_grid();
    pattern = vec4(material.tiles, material.feather, material.erosion_edge, material.form);
    slide = vec4(is_ribbon ? material.scroll : material.scroll * second_detail.z + sign(material.scroll) * seed, seed);

    vec3 albedo = to_linear(own.color.rgb);
    if (material.lit > 0.0) {
        albedo *= mix(vec3(1.0), light_on_sheet(facing), material.lit);
    }
    pass_material_on(vec4(albedo, own.color.a), own.kelvin, material.lies_flat > 0.0 ? 0.0 : 2.0 * length(own.side), first_detail.xyz);
    shade_as_unlit(own.kelvin, haze_share(length(point)));
    lies_flat = material.lies_flat;
}
