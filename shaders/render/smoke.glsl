// A billow. Its fine shading is baked into the sprite; its broad shading and most of its
// temperature come from the effect's grids, so that it matches its neighbours.

#include "render/smoke_light.glsl"

uniform sampler2DArray billow_texture; // As in image/billows.h.
uniform sampler3D light_grid;
uniform vec3 light_grid_corner;
uniform vec3 light_grid_size;
uniform vec3 fire_color;

#if GLOWING
vec3 own_glow(vec3 surface, vec2 slope, float swirl, float openness, float sky) {
    vec3 stirred = surface + vec3(slope.yx, 2.0 * swirl) * body.x;
    vec2 shared_heat = MIXED == 1 ? vec2(0.0) : textureLod(heat_grid, (stirred - heat_grid_corner) / heat_grid_size, 0.0).rg;

    // One temperature a sprite would look like polka dots.
    float coolest = body.w * mix(0.9, 0.55, smoothstep(0.1, 0.9, heat.z));
    float kelvin = mix(body.w, max(3000.0 * shared_heat.r, coolest), 0.7 * shared_heat.g);

    // Creases are hotter, and the skin that sees the sky is cooler.
    kelvin *= 1.0 + 0.3 * swirl - 0.6 * openness - 0.33 * (sky - 0.3);
    return heat.x * recolor(glow_of(kelvin), glow_tint);
}
#endif

// The cloud's broad shape is the way that its density falls; the billow's relief goes on top.
vec3 find_normal(vec3 surface, vec2 slope) {
#if PASS == PASS_NORMAL && MIXED
    return normalize(vec3(billow_axes * slope, 1.0));
#elif PASS == PASS_NORMAL
    vec3 at = (surface - light_grid_corner) / light_grid_size;
    mat3 steps = mat3(right, up, -forward) * (1.5 * light_grid_size.x / float(textureSize(light_grid, 0).x));
    vec3 outward;
    for (int axis = 0; axis < 3; axis++) {
        vec3 stride = steps[axis] / light_grid_size;
        outward[axis] = textureLod(light_grid, at - stride, 0.0).a - textureLod(light_grid, at + stride, 0.0).a;
    }
    outward /= length(outward) + 0.02;
    return normalize(vec3(outward.xy + billow_axes * slope, max(outward.z, 0.0) + 0.25));
#else
    return vec3(0.0, 0.0, 1.0);
#endif
}

// Two waves that cross, and so stir a wisp without piling it up. They loop with the frames.
vec2 stirred_corner() {
    vec2 waves = abs(2.0 * fract(0.62 * corner.yx + billow.x * vec2(2.0, -3.0) / float(BILLOW_FRAMES)) - 1.0);
    return corner + (waves * waves * (3.0 - 2.0 * waves) - 0.5) * max(0.42 - 0.54 * dot(corner, corner), 0.0);
}

// Henyey and Greenstein's lobe, for the light that smoke only deflects. It is near 0 from the side.
float forward_scattering() {
    float root = inversesqrt(1.36 - 1.2 * dot(normalize(point), sun));
    return 0.2 * root * root * root;
}

void shade_smoke() {
    float frame = floor(billow.x);
    vec2 in_frame = 0.5 + 0.5 * corner;
    vec4 baked = mix(texture(billow_texture, vec3(in_frame, frame)),
                     texture(billow_texture, vec3(in_frame, frame + 1.5 > float(BILLOW_FRAMES) ? 0.0 : frame + 1.0)), billow.x - frame);
    vec3 wisp = texture(billow_texture, vec3(0.5 + 0.5 * stirred_corner(), float(BILLOW_FRAMES) + billow.y)).rgb;
    float erosion = body.z;
    float swirl = wisp.g - 0.5;
    vec3 albedo = tint.rgb;

    float firm = baked.a * (1.0 + 1.6 * baked.a * baked.a) * max(1.0 + swirl * (0.5 + 4.0 * erosion), 0.0);
    float thickness = mix(firm, 1.3 * mix(wisp.b, wisp.r, erosion * erosion * erosion), erosion);

    // A small billow's mipmaps reach its outline, where whole pixels would blink.
    vec2 off = abs(corner);
    thickness *= clamp(10.0 * (BILLOW_REACH - max(max(off.x, off.y), 0.7071 * (off.x + off.y))), 0.0, 1.0);
    if (IS_TEXTURED) {
        vec4 texel = read_texture();
        thickness = 2.0 * texel.a;
        albedo = texel.rgb * fused_tint();
    }
    float alpha = 1.0 - exp(-thickness * body.y * soft_share());

    // The thicker it is, the nearer its front.
    vec3 surface = point - forward * (baked.a * baked.a * body.x * BILLOW_FRONT);
#if MIXED
    vec4 light = field;
    vec3 fire_hue = field_axes[0];
#else
    vec4 light = textureLod(light_grid, (surface - light_grid_corner) / light_grid_size, 0.0);
    vec3 fire_hue = fire_color;
#endif

    float relief = BILLOW_RELIEF * min(0.8 * body.y + 0.2, 1.0) * (1.0 - 0.6 * erosion);
    vec2 slope = 2.0 * baked.rg - 1.0;
    float openness = baked.b - NEUTRAL_OPENNESS;
    float upward = dot(slope, sun_and_sky.zw);
    float to_sun = max(1.0 + relief * (1.3 * dot(slope, sun_and_sky.xy) + openness), 0.05);

    // Only thin smoke passes the sun on, so a back-lit cloud is dark within a bright rim.
    float rim = forward_scattering() * light.r / (1.0 + 1.5 * thickness * body.y);
    float to_sky = max(1.0 + relief * (0.6 * upward + 1.3 * openness), 0.05);
    float to_ground = max(1.0 - relief * upward, 0.0);
    float to_fire = max(1.0 + relief * 1.2 * dot(slope, toward_fire) + 1.5 * erosion * swirl, 0.05);
    float firelight = light.b * light.b;

    vec3 emitted = albedo * fire_hue * (16.0 * firelight * firelight * to_fire);
#if GLOWING && !THERMAL
    emitted += own_glow(surface, slope, swirl, openness, light.g);
#endif
    vec3 color = albedo * (sun_light * (light.r * to_sun + vec3(GROUND_BOUNCE) * (0.3 + light.g) * to_ground) +
                           ambient_in_smoke(ambient, light) * to_sky);
    color += (albedo + 0.12 * min(8.0 * albedo, 1.0)) * sun_light * (light.r * rim) + emitted;
#if THERMAL
    // The sun warms one side a little, and the top mirrors the cold sky.
    float warming = 2.5 * sun_light.g * light.r * to_sun - 3.0 * light.g * to_sky;
    color = thermal_radiance(body.w, warming + 0.5 * swirl * max(body.w - air_temperature, 0.0), emissivity);
#endif
    result = vec4(mix(color, haze_color * coverage.y, heat.w), coverage.y) * alpha;
    result = for_pass(result, alpha, emitted * alpha, find_normal(surface, slope), 0.6 * light.r * (to_sun + rim));
}
