// How a fibre scatters light. A brightness of 1 is that of a white surface facing the light.
#include "render/lighting.glsl"

uniform sampler2D sky_texture;
uniform int own_head; // -1 if it has no shadows.
uniform vec3 own_centre;
uniform vec4 hair_color;
uniform float roughness, shine;

struct fibre {
    vec3 point;
    vec3 tangent;
    vec3 pigment; // The logarithm of its colour.
    float tilt;   // Of the scales on its surface, from the usual.
    float glint;
    float sky;
};

struct fibre_light {
    vec3 diffuse;
    vec3 specular;
};

// Hairs differ in how much pigment they have, so light hair varies in hue as well as in depth.
vec3 pigment_of(float tint, float along) {
    vec3 usual = log(clamp(to_linear(hair_color.rgb), 0.002, 0.98));
    return (usual - 0.25) * exp(0.55 * (tint - 0.5)) * mix(1.16, 0.9, smoothstep(0.0, 0.7, along)) + 0.25;
}

float lobe(float angle, float spread) {
    return exp(-0.5 * angle * angle / (spread * spread)) / (2.5066 * spread);
}

float fresnel(float cosine) {
    float rest = 1.0 - cosine;
    return 0.0465 + 0.9535 * rest * rest * rest * rest * rest;
}

// Marschner's three paths, in Karis's fit: off the surface (R), through the fibre (TT), and off its
// far wall (TRT). `depth` is that of the hair in the light's way, which tints and dims it.
vec3 marschner(fibre hair, vec3 to_eye, vec3 to_light, float depth) {
    float sine_in = dot(hair.tangent, to_light), sine_out = dot(hair.tangent, to_eye);
    float cosines = sqrt(max((1.0 - sine_in * sine_in) * (1.0 - sine_out * sine_out), 1e-6));
    float cos_half_difference = sqrt(max(0.5 + 0.5 * (cosines + sine_in * sine_out), 0.01));
    float cos_around = clamp((dot(to_light, to_eye) - sine_in * sine_out) / cosines, -1.0, 1.0);
    float cos_half_around = sqrt(0.5 + 0.5 * cos_around);
    float angle = sine_in + sine_out + hair.tilt;
    float spread = roughness;

    float r = lobe(angle + 0.07, spread) * 0.25 * cos_half_around * fresnel(sqrt(max(0.5 + 0.5 * dot(to_light, to_eye), 0.0)));

    float per_index = 1.0 / (1.19 / cos_half_difference + 0.36 * cos_half_difference);
    float offset = (1.0 + per_index * (0.6 - 0.8 * cos_around)) * cos_half_around;
    float entering = 1.0 - fresnel(cos_half_difference * sqrt(max(1.0 - offset * offset, 0.0)));
    float path = sqrt(max(1.0 - offset * offset * per_index * per_index, 0.0)) / (2.0 * cos_half_difference);
    vec3 tt = lobe(angle - 0.035, 1.45 * spread) * entering * entering * exp(hair.pigment * (path + 0.15 * depth) - 3.65 * cos_around - 3.98 - 0.5 * depth);

    float mirrored = fresnel(0.5 * cos_half_difference);
    vec3 trt = lobe(angle - 0.16, 1.8 * spread) * (1.0 - mirrored) * (1.0 - mirrored) * mirrored * exp(hair.pigment * 0.8 / cos_half_difference + 4.0 * cos_around - 3.6);

    // The light that comes through is held back, or hair lit from behind would burn out to white.
    return (3.6 * r + 5.6 * trt) * hair.glint * exp(-0.9 * depth) + 2.2 * tt / (1.0 + 4.5 * tt.r);
}

// Kajiya and Kay's cone of reflection, twice: white toward the root, and coloured toward the tip.
vec3 kajiya_kay(fibre hair, vec3 to_eye, vec3 to_light, float depth) {
    float angle = dot(hair.tangent, to_light + to_eye) + hair.tilt;
    float facing = 0.55 + 0.45 * dot(to_light, to_eye);
    float spread = roughness;
    return (0.04 * lobe(angle + 0.07, spread) + 0.3 * exp(0.8 * hair.pigment) * lobe(angle - 0.16, 1.8 * spread) * facing) * facing * hair.glint * exp(-0.9 * depth);
}

void add_light(inout fibre_light sum, fibre hair, vec3 to_light, vec3 color, float depth) {
    vec3 to_eye = -normalize(hair.point);
    float sine = dot(hair.tangent, to_light);
    float exposed = 0.675 + 0.325 * dot(normalize(hair.point - own_centre), to_light);
    float scattered = depth / (1.0 + 0.12 * depth); // Light that bounces from hair to hair gets deeper.
    sum.diffuse += color * 0.62 * sqrt(max(1.0 - sine * sine, 0.0)) * exposed * exp(hair.pigment * (1.0 + 0.16 * scattered) - 0.22 * scattered);
#if MARSCHNER
    sum.specular += color * shine * marschner(hair, to_eye, to_light, depth);
#else
    sum.specular += color * shine * kajiya_kay(hair, to_eye, to_light, depth);
#endif
}

vec3 environment(vec3 direction) {
#if PANORAMA
    vec2 on_sphere = vec2(0.5 + atan(direction.x, -direction.z) / 6.2831853, acos(clamp(direction.y, -1.0, 1.0)) / 3.1415927);
    return to_linear(textureLod(sky_texture, on_sphere, 6.0).rgb);
#else
    return mix(0.5 * sky_light + 0.07 * sun_light, sky_light, 0.5 + 0.5 * direction.y);
#endif
}

// Light 0 is the sun.
vec3 toward_hair_light(int light, vec3 point) {
    return light == 0 ? sun : normalize(soot_toward_light(light - 1, point));
}

fibre_light light_on(fibre hair) {
    float buried = 1.0 - hair.sky;
    vec3 outward = normalize(hair.point - own_centre);
    fibre_light sum = fibre_light(environment(outward) * (exp(hair.pigment * (1.0 + 0.4 * buried)) + 0.02) * (0.15 + 0.85 * hair.sky), vec3(0.0));
#if DEEP_SHADOWS
    for (int light = 0; light <= soot_light_count; light++) {
        vec2 shadow = light < soot_hair_light_count && own_head >= 0 ? soot_hair_shadow(own_head, light, hair.point, 0.004, 2) : vec2(1.0, 3.0 * buried);
        vec3 color = light == 0 ? sun_light : soot_light_arriving(light - 1, soot_toward_light(light - 1, hair.point));
        add_light(sum, hair, toward_hair_light(light, hair.point), color * shadow.x, shadow.y);
    }
#else
    // One light stands for all those on this side of the head, and the environment for the rest.
    vec3 direction = vec3(0.0, 1e-6, 0.0), total = vec3(0.0);
    for (int light = 0; light <= soot_light_count; light++) {
        vec3 toward = toward_hair_light(light, hair.point);
        vec3 color = light == 0 ? sun_light : soot_light_arriving(light - 1, soot_toward_light(light - 1, hair.point));
        color *= smoothstep(-0.5, 0.4, dot(toward, outward));
        direction += toward * color.g * color.g;
        total += color;
    }
    add_light(sum, hair, normalize(direction), total, 2.0 * buried * buried + 0.3);
#endif
#if THERMAL
    sum = fibre_light(thermal_radiance(0.0, 12.0 - 9.0 * hair.sky, 1.0), vec3(0.0));
#endif
    return sum;
}
