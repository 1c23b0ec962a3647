// The smoke close around an eye that is inside it. Billows there would each fill the screen and
// look like cards, so the library leaves them out, and the grid is marched instead.
#include "render/frame.glsl"
#include "render/lighting.glsl"
#include "render/smoke_light.glsl"

uniform sampler2D depth_texture;
uniform sampler3D light_grid;
uniform sampler3D flame_noise_texture;
uniform vec3 light_grid_corner;
uniform vec3 light_grid_size;
uniform vec3 effect_origin;
uniform vec3 fire_color;
uniform vec3 fog_albedo;
uniform vec2 fog_range_and_share;

in vec2 uv;
out vec4 result;

const int STEPS = FOG_STEPS * (1 + DETAIL);

void main() {
    float range = fog_range_and_share.x;
    vec3 ray = sight_step(uv);
    float stride = min(range, distance_from_depth(textureLod(depth_texture, gl_FragCoord.xy * per_sprite_pixel, 0.0).r)) / float(STEPS);
    float cells_per_stride = stride * length(ray) * float(textureSize(light_grid, 0).x) / light_grid_size.x;

    vec3 ambient = sky_light;
    for (int i = 0; i < soot_lamp_count; i++) {
        ambient += 0.8 * soot_light_arriving(i, soot_toward_light(i, ray * stride * 2.0));
    }

    vec4 sum = vec4(0.0);
    for (int i = 0; i < STEPS; i++) {
        float depth = stride * (float(i) + 0.5);
        vec3 point = sight_start(uv) + ray * depth;
        vec3 noise = textureLod(flame_noise_texture, ((point - effect_origin) * (3.4 / range) - time * vec3(0.125, 0.25, 0.5)) / float(FLAME_NOISE_PERIOD), 0.0).rgb - 0.5;
        vec4 light = textureLod(light_grid, (point + noise * (0.5 * range) - light_grid_corner) / light_grid_size, 0.0);

        float share = fog_range_and_share.y * fade_out(0.5 * range, range, depth);
        
        // The grid blurs a layer's edge. Noise gathers that thin smoke back into lumps with clear air between.
        float lumps = max(1.0 + mix(12.0, 4.0, smoothstep(0.2, 0.7, light.a)) * noise.x, 0.0);
        float alpha = 1.0 - exp(-4.0 * light.a * light.a * cells_per_stride * share * lumps);
        float firelight = light.b * light.b;
        vec3 color = fog_albedo * (sun_light * light.r + ambient_in_smoke(ambient, light) + fire_color * (16.0 * firelight * firelight));
#if THERMAL
        color = thermal_radiance(0.0, 6.0 * noise.y, 1.0);
#else
        color *= max(1.0 + 2.2 * noise.y, 0.0);
#endif
        sum += (1.0 - sum.a) * alpha * vec4(color, 1.0);
    }
    result = PASS == PASS_OVERDRAW ? vec4(1.0, 0.0, 0.0, 0.0) : sum;
}
