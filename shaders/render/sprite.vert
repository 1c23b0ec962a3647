// Expands each soot_sprite into a quad that faces the camera.
#define RIBBED 0
#define MESH 0
#include "render/sprite_vertex.glsl"

uniform bool has_details;
uniform int impostors_across;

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

#if IMPOSTOR
// The effect as the eye sees it now, squeezed into its cell.
void project_into_cell(float cell) {
    vec3 centre = material.impostor_centre - eye;
    float nearness = dot(centre, forward) / dot(point, forward);
    in_cell = on_screen(point * nearness - centre) / material.impostor_radius;
    vec2 home = vec2(int(cell) % impostors_across, int(cell) / impostors_across);
    gl_Position = vec4((2.0 * home + 1.0 + in_cell) / float(impostors_across) - 1.0, 0.0, 1.0);
}
#endif

#if MIXED
// The optical depth from a point out of a blob. `start` and `stride`, a metre's worth, are in its axes.
float depth_through(vec3 start, vec3 stride, float peak) {
    float per_metre = inversesqrt(dot(stride, stride) + 1e-30), past = dot(start, stride) * per_metre;
    return peak * per_metre * 2.5066 * exp(0.5 * (past * past - dot(start, start))) / (1.0 + exp(min(1.702 * past, 60.0)));
}

float sky_through(float depth) {
    return 1.0 / (1.0 + depth * (0.6 + 0.12 * depth));
}

// The same rules as frame/volumes.c has for a grid.
vec4 light_in_blob(vec3 surface, vec3 start, float peak) {
    float depth = depth_through(start, field_axes * sun, peak), root = 1.0 / (1.0 + depth * (0.35 + 0.07 * depth));
    float sky = (sky_through(depth_through(start, field_axes * vec3(0.0, 1.0, 0.0), peak)) +
                 sky_through(depth_through(start, field_axes * vec3(0.5, 0.55, 0.67), peak)) +
                 sky_through(depth_through(start, field_axes * vec3(-0.5, 0.55, -0.67), peak))) / 3.0;
    vec3 offset = surface - material.fire_position;
    float firelight = material.fire_intensity * (0.05 + 0.55 * sky) / (dot(offset, offset) + 2.0 * material.fire_radius * material.fire_radius);
    return vec4(0.78 * root * root + 0.22 / (1.0 + 0.25 * depth), sky, min(sqrt(sqrt(firelight / 16.0)), 1.0), 1.0 - sky);
}

void read_blob(vec3 centre, float radius) {
    vec4 x = material.blob[0], y = material.blob[1], z = material.blob[2];
    vec3 blob_centre = vec3(x.w, y.w, z.w);
    field_axes = transpose(mat3(x.xyz, y.xyz, z.xyz));
    field = vec4(field_axes * (point - blob_centre), material.blob_peak);
    if (IS_SMOKE) {
        // A corner lies outside the billow, so the light is taken from nearer its front.
        vec3 surface = mix(centre, point, 0.6) - forward * (0.3 * radius);
        field = light_in_blob(surface, field_axes * (surface - blob_centre), field.w);
        field_axes[0] = material.fire_color;
    }
}
#endif

#if SMOKE
// Eddies grow with age, and turn over more slowly.
float billow_frame(float start, float age) {
    float turns = material.roll * (0.25 * age + 1.125 * log(1.0 + max(age, 0.0) / 1.5));
    return min(fract(start + turns / float(BILLOW_TURNS)), 0.99999) * float(BILLOW_FRAMES);
}
#endif

#if FLAME
#include "render/flame_flow.glsl"
#endif

void main() {
    material = material_at(angle_variant_material_temperature.z);
#if MIXED
    own_shading = material.shading;
    has_texture = material.textured;
#endif
    vec4 used = material.used;

    vec4 velocity_and_thickness = has_details ? first_detail : vec4(0.0, 0.0, 0.0, 1.0);
    vec4 erosion_fuel_age_share = has_details ? second_detail : vec4(0.0, 0.0, 0.0, 1.0);

    vec3 centre = position_and_size.xyz - eye;
    float depth = dot(centre, forward);
    float variant = float(angle_variant_material_temperature.y) / 65536.0;
    float kelvin = float(angle_variant_material_temperature.w);
    float angle = float(angle_variant_material_temperature.x) * (6.2831853 / 65536.0);
    float radius = 0.5 * position_and_size.w;

    float pixel = 2.0 * abs(half_view_at(depth).y) * per_sprite_pixel.y;
    vec2 half_size = vec2(radius > 0.0 ? max(radius, SMALLEST_RADIUS * pixel) : 0.0);
    vec2 axis = vec2(cos(angle), sin(angle));
    float opacity = radius * radius / (half_size.x * half_size.x + 1e-30);

    // A streak spreads the same light over its length.
    vec2 streak = on_screen(velocity_and_thickness.xyz - centre * dot(velocity_and_thickness.xyz, forward) / max(depth, 1e-3)) *
                  min(material.stretch, erosion_fuel_age_share.z);
    float streak_length = length(streak);
    if (streak_length > 0.0 && radius > 0.0) {
        axis = streak / streak_length;
        centre -= 0.5 * (right * streak.x + up * streak.y);
        opacity *= inversesqrt(1.0 + 0.5 * streak_length / half_size.x);
        half_size.x += 0.5 * streak_length;
    }

    vec2 across = vec2(-axis.y, axis.x);
    vec4 diagonals = vec4(2.0);
#if SMOKE
    // An animated sprite's variant is its place in the sheet, which must not change its relief.
    uint seed = material.animation > 0.0 ? 0u : angle_variant_material_temperature.y * 40503u;
    billow = vec2(billow_frame(float(seed & 1023u) / 1024.0, erosion_fuel_age_share.z), seed >> 12 & uint(WISP_COUNT - 1));
    if (IS_SMOKE && !IS_TEXTURED) {
        used = BILLOW_REACH * vec4(-1.0, -1.0, 1.0, 1.0);
        diagonals = vec4(1.4142 * BILLOW_REACH);
        half_size *= BILLOW_SWELL;
        across *= (seed & 1024u) == 0u ? 1.0 : -1.0;
    }
#endif
    if (IS_FLAME && !IS_TEXTURED) {
        used = FLAME_REACH * vec4(-1.0, -1.0, 1.0, 1.0);
        diagonals = vec4(FLAME_DIAGONAL);
    }
    corner = trimmed_corner(used, diagonals);
    vec2 offset = axis * corner.x * half_size.x + across * corner.y * half_size.y;
    point = centre + right * offset.x + up * offset.y;
    pick_pictures(variant);
#if IMPOSTOR
    project_into_cell(material.impostor_cell);
#else
    gl_Position = projected_without_depth(point);
#endif

    float haze = haze_share(length(centre));
    pass_material_on(vec4(to_linear(color.rgb), color.a * opacity), kelvin, 2.0 * radius, velocity_and_thickness.xyz);
    if (!IS_SMOKE && !IS_FLAME) {
        shade_as_unlit(kelvin, haze);
    }
#if MIXED
    read_blob(centre, radius);
#endif
#if SMOKE || FLAME
    glow_tint = material.tint;

    // Close to the eye, a billow would be seen for the card that it is.
    float thickness = velocity_and_thickness.w * erosion_fuel_age_share.w * smoothstep(0.25 * radius, 1.5 * radius, depth);
    body = vec4(radius, thickness * tint.a, erosion_fuel_age_share.x, kelvin);
    heat = vec4(material.glow, erosion_fuel_age_share.yz, haze);
#endif
#if SMOKE
    mat2 to_billow = transpose(mat2(axis, across));
    toward_fire = to_billow * on_screen(normalize(material.fire_position - centre + 1e-6));
#if PASS == PASS_NORMAL
    billow_axes = mat2(axis, across);
#endif
    ambient = sky_light;
    vec3 toward_ambient = vec3(0.0, sky_light.g + 1e-9, 0.0);
    for (int i = 0; i < soot_lamp_count; i++) {
        vec3 offset = soot_toward_light(i, centre), arriving = 0.8 * soot_light_arriving(i, offset);
        ambient += arriving;
        toward_ambient += normalize(offset + 1e-9) * arriving.g;
    }
    sun_and_sky = vec4(to_billow * on_screen(sun), to_billow * on_screen(toward_ambient / (ambient.g + 1e-9)));
#endif
#if FLAME
    if (IS_FLAME) {
        carry_noise(material.flame_detail, material.flame_speed, material.burn_temperature);
    }
#endif
}
