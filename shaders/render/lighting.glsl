// The light that Sootlight's effects cast, and their shadows.
#ifdef GL_ES
precision highp float;
precision highp int;
#endif

// A shader that is never used with several heads of hair is faster if it defines this as 1.
#ifndef SOOT_MOST_HEADS
#define SOOT_MOST_HEADS 8
#endif

layout(std140) uniform SootLighting {
    vec3 soot_sun; // Toward it.
    int soot_light_count;
    vec3 soot_smoke_corner;
    int soot_lamp_count; // The host's lamps come first among the lights, and fires after them.
    vec3 soot_smoke_size; // Zero if there is no smoke.
    int soot_hair_light_count; // That have shadows in hair. The sun is the first.
    vec3 soot_smoke_map_centre;
    float soot_smoke_map_reach; // Zero if there is no map.
    vec3 soot_smoke_map_across;
    int soot_head_count;
    vec4 soot_light_position[8]; // w: its radius.
    vec4 soot_light_color[8];    // At a distance of 1 m.
    vec4 soot_light_axis[8];     // A strip's direction; w: half its length.
    vec4 soot_shadow_source[2];  // Of each light that has a map: its position; w: the near plane.
    vec4 soot_shadow_share[2];   // How much of it a shadow takes, and its index.
    vec4 soot_heads[8];          // Spheres around hair.
    mat4 soot_hair_views[24];    // Three for each: from -1 to 1 across it; z grows away from the light.
};

// The largest smoke has a grid. All the rest is in a map from the sun, as in render/smoke_map.h.
uniform highp sampler3D soot_smoke_grid;
uniform highp sampler2D soot_smoke_map;

// The six faces of a cube side by side, for two lights.
uniform highp sampler2DShadow soot_light_map;

// Deep opacity maps (Yuksel and Keyser), for three lights in a row for each head: the depth of the first
// hair, and how much hair lies in each of four layers behind that. The third has the depth of the solids.
uniform highp sampler2D soot_hair_depth_map;
uniform highp sampler2D soot_hair_opacity_map;
uniform highp sampler2DShadow soot_hair_body_map;

const vec4 SOOT_HAIR_LAYER_ENDS = vec4(0.004, 0.014, 0.04, 0.13); // As shares of the sphere's width.
const float SOOT_BODY_REACH = 256.0; // How much deeper than the sphere the solids' map is.
const float SOOT_CUBE_OVERLAP = 1.04; // Leaves each face room to be blurred.

// From a point to the nearest part of a light.
vec3 soot_toward_light(int index, vec3 point) {
    vec3 offset = soot_light_position[index].xyz - point;
    vec4 axis = soot_light_axis[index];
    return offset - axis.xyz * clamp(dot(offset, axis.xyz), -axis.w, axis.w);
}

vec3 soot_light_arriving(int index, vec3 offset) {
    float radius = soot_light_position[index].w;
    return soot_light_color[index].rgb / (dot(offset, offset) + radius * radius);
}

float soot_past_light_map(int map, vec3 point, vec3 normal) {
    vec4 source = soot_shadow_source[map];
    vec3 offset = point - source.xyz;
    offset += normal * (0.034 * length(offset));
    vec3 size = abs(offset);
    vec4 turned = size.x > max(size.y, size.z) ? vec4(offset.yzx, 0.0) : size.y > size.z ? vec4(offset.zxy, 2.0) : vec4(offset, 4.0);
    float depth = abs(turned.z) + 1e-9;
    vec2 in_face = 0.5 + vec2(-turned.x * sign(turned.z), turned.y) * (0.5 / SOOT_CUBE_OVERLAP / depth);
    vec3 at = vec3((in_face + vec2(turned.w + step(turned.z, 0.0), map)) / vec2(6.0, 2.0), 1.0 - source.w / (0.99 * depth));

    const vec3 BLUR = vec3(0.0045 / 6.0, 0.003 / 2.0, 0.0);
    float lit = textureLod(soot_light_map, at + BLUR, 0.0) + textureLod(soot_light_map, at - BLUR, 0.0);
    return 1.0 - soot_shadow_share[map].x * (1.0 - 0.5 * lit);
}

bool soot_is_map_of(int map, int light) {
    return soot_shadow_share[map].x > 0.0 && int(soot_shadow_share[map].y) == light;
}

float soot_light_shadow(int light, vec3 point, vec3 normal) {
    int map = soot_is_map_of(0, light) ? 0 : 1;
    return soot_is_map_of(map, light) ? soot_past_light_map(map, point, normal) : 1.0;
}

vec3 soot_firelight(vec3 point, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = soot_lamp_count; i < soot_light_count; i++) {
        vec3 offset = soot_toward_light(i, point);
        sum += soot_light_arriving(i, offset) * max(dot(normal, normalize(offset + 1e-9)), 0.0) * soot_light_shadow(i, point, normal);
    }
    return sum;
}

float soot_past_smoke_map(vec3 point) {
    if (soot_smoke_map_reach == 0.0) {
        return 1.0;
    }
    vec3 place = (point - soot_smoke_map_centre) * mat3(soot_smoke_map_across, cross(soot_sun, soot_smoke_map_across), soot_sun) / soot_smoke_map_reach;
    vec3 smoke = textureLod(soot_smoke_map, 0.5 + 0.5 * place.xy / (1.0 + abs(place.xy)), 0.0).rgb;
    return exp(-smoke.r * smoothstep(-1.0, 1.0, (smoke.g - place.z * smoke.r) / (smoke.b + 1e-9)));
}

// The grid holds what gets through from the sun, so one look-up where the ray enters is enough.
vec2 soot_past_smoke_grid(vec3 point) {
    if (soot_smoke_size.x == 0.0) {
        return vec2(1.0);
    }
    vec3 start = (point - soot_smoke_corner) / soot_smoke_size;
    vec3 heading = soot_sun / soot_smoke_size + 1e-9;
    vec3 margin = 1.5 / vec3(textureSize(soot_smoke_grid, 0));
    vec3 entries = min((margin - start) / heading, (1.0 - margin - start) / heading);
    float entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
    vec3 inside = start + entry * heading;

    vec4 light = textureLod(soot_smoke_grid, inside, 0.0);
    vec3 beyond = step(0.5, abs(inside - 0.5));
    float hit = 1.0 - max(max(beyond.x, beyond.y), beyond.z);
    vec2 from_side = min(inside.xz, 1.0 - inside.xz) / margin.xz;
    float nearness = smoothstep(0.7, 3.0, min(from_side.x, from_side.y)) / (1.0 + 5.0 * entry / soot_smoke_size.y);

    // Squaring takes out most of the scattered light, which casts no shadow of its own.
    return mix(vec2(1.0), vec2(light.r * light.r, light.g), hit * vec2(1.0, nearness));
}

vec2 soot_smoke_shadow(vec3 point) {
    return soot_past_smoke_grid(point) * vec2(soot_past_smoke_map(point), 1.0);
}

vec2 soot_in_hair_maps(int head, int light, vec2 at) {
    return (clamp(at, 0.002, 0.998) + vec2(light, head)) / vec2(3, soot_head_count);
}

float soot_hair_before(int head, int light, vec3 at) {
    vec2 place = soot_in_hair_maps(head, light, at.xy);
    float behind = at.z - textureLod(soot_hair_depth_map, place, 0.0).r;
    vec4 starts = vec4(0.0, SOOT_HAIR_LAYER_ENDS.xyz);
    vec4 crossed = clamp((behind - starts) / (SOOT_HAIR_LAYER_ENDS - starts), 0.0, 1.0);
    return dot(textureLod(soot_hair_opacity_map, place, 0.0), crossed);
}

// The share of a light that gets past the solids, and the optical depth of the hair in its way.
// `blur` is a share of the sphere's width.
vec2 soot_hair_shadow(int head, int light, vec3 point, float blur, int taps) {
    vec3 at = 0.5 + 0.5 * (soot_hair_views[3 * head + light] * vec4(point, 1.0)).xyz;
    vec2 sum = vec2(0.0);
    for (int i = 0; i < taps; i++) {
        float reach = sqrt((float(i) + 0.5) / float(taps));
        vec2 offset = reach * vec2(cos(2.4 * float(i)), sin(2.4 * float(i)));
        float depth = min(0.5 + (at.z - 0.508 - 0.018 * reach) / SOOT_BODY_REACH, 1.0);
        sum.x += textureLod(soot_hair_body_map, vec3(soot_in_hair_maps(head, light, at.xy + 0.012 * offset), depth), 0.0);
        sum.y += 1.0 / (1.0 + soot_hair_before(head, light, at + vec3(blur * offset, -0.0015)));
    }
    sum /= float(taps);
    float inside = 1.0 - smoothstep(0.42, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return vec2(mix(1.0, sum.x, inside), 1.0 / sum.y - 1.0);
}

// Hair reddens what it lets through. Light 0 is the sun, whose other shadows are left to the host;
// light i + 1 is number i of those above.
vec3 soot_hair_shade(int light, vec3 point, vec3 normal) {
    if (light >= soot_hair_light_count) {
        return vec3(1.0);
    }
    // Only the head that lies most nearly in the light's way is looked at.
    int head = 0;
    float nearest = 1e30;
    for (int i = 0; SOOT_MOST_HEADS > 1 && i < soot_head_count; i++) {
        vec3 at = (soot_hair_views[3 * i + light] * vec4(point, 1.0)).xyz;
        float off = dot(at.xy, at.xy) + (at.z < -1.0 ? 1e6 : 0.002 * at.z);
        head = off < nearest ? i : head;
        nearest = min(off, nearest);
    }
    vec2 shadow = soot_hair_shadow(head, light, point + normal * 0.014 * soot_heads[head].w, 0.014, 6);
    return (light == 0 ? 1.0 : shadow.x) * exp(-shadow.y * vec3(0.62, 0.75, 0.85));
}
