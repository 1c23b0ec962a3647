// Deep opacity maps (Yuksel and Keyser) for the sun and the first two lights, side by side.
//
// For each light there is the depth of the first hair, and how much hair lies in each of four layers
// behind that. The layers follow the hair's own shape, so few are needed. A third map holds the depth
// of the objects.
uniform sampler2D hair_depth_texture;
uniform sampler2D hair_opacity_texture;
uniform sampler2DShadow hair_body_texture;
uniform vec4 hair_sphere; // Around all the hair.

const int HAIR_LIGHTS = 3;
const vec4 LAYER_ENDS = vec4(0.004, 0.014, 0.04, 0.13); // As shares of the sphere's width.

// Light 0 is the sun.
vec3 toward_hair_light(int light, vec3 point) {
    return light == 0 ? sun : normalize(toward_light(light - 1, point));
}

// From -1 to 1 across the sphere; z grows away from the light.
vec3 seen_from_light(int light, vec3 point) {
    vec3 toward = toward_hair_light(light, hair_sphere.xyz);
    vec3 across = normalize(cross(toward, abs(toward.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    vec3 offset = (point - hair_sphere.xyz) / hair_sphere.w;
    return vec3(dot(offset, across), dot(offset, cross(toward, across)), -dot(offset, toward));
}

vec2 in_atlas(int light, vec2 at) {
    return vec2((clamp(at.x, 0.002, 0.998) + float(light)) / float(HAIR_LIGHTS), clamp(at.y, 0.002, 0.998));
}

float opacity_before(int light, vec3 at) {
    vec2 place = in_atlas(light, at.xy);
    float behind = at.z - textureLod(hair_depth_texture, place, 0.0).r;
    vec4 starts = vec4(0.0, LAYER_ENDS.xyz);
    return dot(textureLod(hair_opacity_texture, place, 0.0), clamp((behind - starts) / (LAYER_ENDS - starts), 0.0, 1.0));
}

// The share of a light that gets past the objects, and the optical depth of the hair in its way.
// `blur` is a share of the sphere's width.
vec2 hair_shadow(int light, vec3 point, float blur, int taps) {
    vec3 at = 0.5 + 0.5 * seen_from_light(light, point);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < taps; i++) {
        float reach = sqrt((float(i) + 0.5) / float(taps));
        vec2 offset = reach * vec2(cos(2.4 * float(i)), sin(2.4 * float(i)));
        sum.x += textureLod(hair_body_texture, vec3(in_atlas(light, at.xy + 0.012 * offset), min(at.z - 0.008 - 0.018 * reach, 1.0)), 0.0);
        sum.y += 1.0 / (1.0 + opacity_before(light, at + vec3(blur * offset, -0.0015)));
    }
    sum /= float(taps);
    float inside = fade_out(0.42, 0.5, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    return vec2(mix(1.0, sum.x, inside), 1.0 / sum.y - 1.0);
}
