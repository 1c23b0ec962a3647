#include "frame.glsl"
#include "shadows.glsl"
#if HAIR
#include "hair_shadows.glsl"
#endif

uniform sampler2D ground_texture;
uniform sampler2D surface_texture;
uniform sampler3D noise_texture;
uniform vec3 ground_offset; // The eye's position, less whole repeats of the ground's texture.

in vec3 point;
in vec3 own_point;
in vec3 facing;
in vec2 uv;
in vec4 albedo_and_openness;
in vec4 finish;
flat in vec2 heat;
#if DEBRIS
flat in vec3 glow;
#endif
out vec4 result;

// Ground is seen at a grazing angle, where the usual choice of mipmap blurs it away.
const float GROUND_SHARPNESS = ANISOTROPIC == 1 ? 0.0 : -2.0;

// The same tile at scales that share no factor. Each fades out where it is small enough on screen
// for its repeats to show.
void make_earth(inout vec3 albedo, inout vec3 normal, float range) {
    vec2 at = point.xz + ground_offset.xz;
    vec4 fine = (texture(ground_texture, at / 2.5, GROUND_SHARPNESS) - 0.5) * fade_out(30.0, 90.0, range);
    vec4 broad = (texture(ground_texture, at.yx / 47.5, GROUND_SHARPNESS) - 0.5) * fade_out(200.0, 900.0, range);
#if DETAIL
    vec4 wide = texture(ground_texture, at / 1282.5, 0.5 * GROUND_SHARPNESS) - 0.5;
#else
    vec4 wide = vec4(0.0);
#endif
    vec3 soil = mix(vec3(0.155, 0.125, 0.088), vec3(0.085, 0.08, 0.05), smoothstep(-0.15, 0.35, 0.7 * broad.a + wide.a));
    albedo *= soil * (1.0 + 1.3 * fine.r + 1.1 * broad.r + 0.9 * wide.r);
    normal = normalize(normal - 1.2 * vec3(fine.g, 0.0, fine.b) - 0.6 * vec3(broad.b, 0.0, broad.g));
}

vec3 reflected(vec3 albedo, vec3 normal, vec3 to_eye, vec3 to_light) {
    float cosine = dot(normal, to_light);
#if EARTH || !DETAIL
    return albedo * max(cosine, 0.0);
#else
    // Light that wraps round a soft surface has travelled through it, and comes out redder.
    vec3 wrap = finish.w * vec3(0.55, 0.25, 0.18);
    vec3 diffuse = max(cosine + wrap, 0.0) / (1.0 + wrap);
    float sharpness = exp2(2.0 + 8.0 * finish.x);

    // Schlick's stand-in for a power, which is much cheaper.
    float aligned = max(dot(normal, normalize(to_light + to_eye)), 0.0);
    float highlight = aligned / (0.6 * sharpness * (1.0 - aligned) + aligned);
    return albedo * diffuse + 0.005 * (sharpness + 4.0) * highlight * highlight * max(cosine, 0.0);
#endif
}

// The share of a light that gets past any hair, which reddens it. Light 0 is the sun.
vec3 past_hair(int light, vec3 normal) {
#if HAIR
    if (light < HAIR_LIGHTS) {
        vec2 shadow = hair_shadow(light, point + normal * 0.008 * hair_sphere.w, 0.014, 10);
        return (light == 0 ? 1.0 : shadow.x) * exp(-shadow.y * vec3(0.62, 0.75, 0.85));
    }
#endif
    return vec3(1.0);
}

void main() {
    float range = length(point);
    vec3 to_eye = -point / range;
    vec3 normal = normalize(facing);
    vec3 albedo = albedo_and_openness.rgb;
    float openness = albedo_and_openness.a;

    // Users' meshes are seen from either side, and wound either way.
    vec3 flat_normal = cross(dFdx(point), dFdy(point));
    normal = dot(normal, flat_normal) < 0.0 ? -normal : normal;

#if SMOKE
    vec2 through = past_smoke(point);
#else
    vec2 through = vec2(1.0);
#endif
#if SHADOWS
    through.x *= past_objects(point, normal);
#endif
#if EARTH
    make_earth(albedo, normal, range);
#elif DETAIL && !TEXTURED && !DEBRIS
    // Pores break up the sheen of skin.
    vec3 pores = textureLod(noise_texture, own_point * (900.0 / NOISE_PERIOD), 0.0).rgb - 0.5;
    normal = normalize(normal + pores * 0.2 * smoothstep(0.5, 0.8, finish.w));
#elif TEXTURED
    albedo *= to_linear(texture(surface_texture, uv).rgb);
#endif

    vec3 bounced = 0.5 * sky_light + 0.07 * sun_light;
    vec3 ambient = mix(bounced, sky_light, 0.5 + 0.5 * normal.y) * openness * (0.25 + 0.75 * through.y);
    vec3 unshaded = past_hair(0, normal);
    vec3 color = sun_light * through.x * unshaded * reflected(albedo, normal, to_eye, sun);
    for (int i = 0; i < light_count; i++) {
        vec3 offset = toward_light(i, point);
        float dimmed = i < lamp_count ? through.y : 0.5 + 0.5 * through.y;
        vec3 past = past_hair(i + 1, normal);
        color += light_arriving(i, offset) * dimmed * openness * past * reflected(albedo, normal, to_eye, normalize(offset));
        unshaded = max(unshaded, past);
    }

    // Skin that no light reaches through the hair sees little of the sky either.
    color += albedo * ambient * (0.35 + 0.65 * unshaded);

#if !EARTH && DETAIL
    float grazing = 1.0 - abs(dot(normal, to_eye));
    grazing *= grazing;
    float mirror = finish.x * finish.x * (0.08 + 0.7 * grazing * grazing) * openness * through.y;
    color = mix(color, mix(bounced, horizon_color + zenith_color, smoothstep(-0.2, 0.2, reflect(-to_eye, normal).y)), mirror);
#endif
#if !EARTH
    color += albedo * 16.0 * finish.y * finish.y;
#endif
#if DEBRIS
    color += glow;
#endif
#if THERMAL
    // Sunlit, dark and sheltered parts are the warmer ones.
    float sunned = sun_light.g * through.x * max(dot(normal, sun), 0.0) * max(1.0 - 3.0 * albedo.g, 0.15);
    float warming = 1000.0 * finish.z * finish.z + 14.0 * sunned - 3.0 * openness * normal.y;
    color = thermal_radiance(heat.x, warming, heat.y);
#endif
    result = vec4(mix(color, haze_color(), haze_share(range)), 1.0);
}
