#include "stage/frame.glsl"

uniform sampler2D ground_texture;
uniform sampler2D source_texture; // The panorama.

in vec2 uv;
out vec4 result;

const float PI = 3.14159265;

float cloudy_noise(vec2 at) {
    return textureLod(ground_texture, at, 0.0).a - 0.5;
}

// One in each cell of a lattice that the sky's sphere cuts. Most are faint.
vec3 starlight(vec3 ray) {
    vec3 cell = floor(ray * STAR_CELLS), draw = fract(cell * vec3(0.1031, 0.1137, 0.0973));
    draw += dot(draw, draw.yxz + 33.33);
    draw = fract((draw.xxy + draw.yxx) * draw.zyx);
    float size = max(stage_pixel, 6e-4), off = length(normalize(cell + 0.3 + 0.4 * draw) - ray) / size;
    float strength = 0.008 + pow(fract(37.0 * draw.x), 30.0);
    return mix(vec3(1.0, 0.85, 0.7), vec3(0.7, 0.85, 1.0), draw.y) * (strength * exp(-1.5 * off * off) * 6e-4 / size * smoothstep(0.0, 0.25, ray.y));
}

vec3 open_sky(vec3 ray) {
    float height = max(ray.y, 0.0);
    vec3 color = mix(zenith_color, horizon_color, exp(-4.5 * height));
    float toward_sun = max(dot(ray, sun), 0.0);
    float glare = toward_sun * toward_sun;
    glare *= glare;
    color += sun_light * (0.05 * glare * glare + 20.0 * smoothstep(0.99993, 0.99997, toward_sun));
#if STARS
    color += stars * starlight(ray);
#endif

#if CLOUDS
    vec2 overhead = ray.xz / (height + 0.14);
    float streaks = cloudy_noise(overhead * vec2(0.045, 0.1) + 0.3) + 0.35 * cloudy_noise(overhead * 0.27);
    float cover = smoothstep(0.15 - 0.6 * clouds, 0.65 - 0.6 * clouds, streaks) * min(8.0 * clouds, 1.0);
    color = mix(color, 1.1 * horizon_color + 0.2 * sun_light, 0.8 * cover * smoothstep(0.0, 0.12, height));
#endif
    return color;
}

// Two ranges, the farther one paler, each fading into the haze at its foot.
vec3 add_hills(vec3 color, vec3 ray) {
    vec2 around = normalize(ray.xz + 1e-6);
    float far_top = hills * max(0.8 + 2.2 * cloudy_noise(around * 0.5), 0.1);
    color = mix(color, mix(haze_color, THERMAL == 1 ? color : horizon_color, 0.3), fade_out(-stage_pixel, stage_pixel, ray.y - far_top));
#if DETAIL
    float near_top = hills * max(0.35 + 1.3 * cloudy_noise(around * 0.71 + 0.5), 0.0);
#else
    float near_top = 0.35 * (1.7 * hills - far_top);
#endif
    vec3 near_color = haze_color * (1.0 - (THERMAL == 1 ? -0.03 : 0.3) * smoothstep(0.0, 0.5 * hills, ray.y));
    return mix(color, near_color, fade_out(-stage_pixel, stage_pixel, ray.y - near_top));
}

void main() {
    vec3 ray = normalize(view_ray(uv));
#if THERMAL
    // A clear sky is coldest overhead, where there is least air to look through.
    vec3 sky = thermal_radiance(0.0, -8.0 - 38.0 * (1.0 - exp(-3.0 * max(ray.y, 0.0))), 1.0);
    result = vec4(hills > 0.0 ? add_hills(sky, ray) : mix(sky, haze_color, fade_out(-0.1, 0.05, ray.y)), 1.0);
#elif PANORAMA
    // Longitude and latitude, with the middle of the image straight ahead along -z.
    vec2 on_sphere = vec2(0.5 + atan(ray.x, -ray.z) / (2.0 * PI), acos(clamp(ray.y, -1.0, 1.0)) / PI);
    result = vec4(to_linear(textureLod(source_texture, on_sphere, 0.0).rgb), 1.0);
#else
    vec3 color = open_sky(ray);
    result = vec4(hills > 0.0 ? add_hills(color, ray) : mix(color, haze_color, fade_out(-0.25, 0.1, ray.y)), 1.0);
#endif
}
