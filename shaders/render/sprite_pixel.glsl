// What the three shadings of sprites share.
#include "render/frame.glsl"
#include "render/glow.glsl"
#define VARYING in
#include "render/sprite.glsl"

uniform sampler2D depth_texture;
uniform sampler2DArray atlas_texture;

out vec4 result;

#if RIBBED
// A texture that repeats is wrapped within its picture, which would mislead the choice of mipmap.
vec2 cell_offset;
mat2 cell_slopes;
#define SHEET(at, page, scale) textureGrad(atlas_texture, vec3(at, page), cell_slopes[0] * scale, cell_slopes[1] * scale)
#else
const vec2 cell_offset = vec2(0.0);
#define SHEET(at, page, scale) texture(atlas_texture, vec3(at, page))
#endif

#if COMPANIONS
#include "render/companions.glsl"
#endif

// 0 where the sprite is behind the host's solids, rising to 1 a little way in front of them.
float soft_share() {
#if IMPOSTOR
    return step(max(abs(in_cell.x), abs(in_cell.y)), 0.98);
#else
    float stage = distance_from_depth(textureLod(depth_texture, gl_FragCoord.xy * per_sprite_pixel, 0.0).r);
    float depth = dot(point, forward);
#if RIBBED
    // A mark and its surface differ by rounding, and by where in the pixel each was measured.
    depth -= lies_flat * (1.5 * fwidth(depth) + 4.0 * abs(half_view_at(depth).y) * per_sprite_pixel.y);
#endif
    return clamp((stage - depth) * coverage.x, 0.0, 1.0);
#endif
}

#if BAKED
// Undoes app/bake/bake_develop.c. The result is premultiplied light.
vec4 unbake(vec4 texel) {
    const float KNEE = IMAGE_BAKED_KNEE, SPILL = IMAGE_BAKED_SPILL, GREY = IMAGE_BAKED_GREY, SRGB_OVER_GREY = 2.0;
    vec3 light = to_linear(texel.rgb);
    float alpha = texel.a;
    if (baked_mark.y > 0.0 && decode_colors) {
        float covering = smoothstep(0.5, 1.0, alpha / (max(max(texel.r, texel.g), texel.b) + 1e-6));
        covering *= baked_mark.y == SRGB_OVER_GREY ? 1.0 : 0.0;
        float ground = GREY * covering;
        float median = clamp(texel.r, min(texel.g, texel.b), max(texel.g, texel.b));
        float guide = mix(min(min(texel.r, texel.g), texel.b), median, covering);
        vec3 levels = to_linear(vec3(guide + (1.0 - alpha) * vec2(ground, 1.0), alpha));
        float ground_light = to_linear(vec3(ground)).r;
        float left = min((levels.y - levels.x) / (1.0 - ground_light), 1.0 - levels.z);
        light = max(to_linear(texel.rgb + (1.0 - alpha) * ground) - left * ground_light, 0.0);
        alpha = 1.0 - left;
    }

    float reach = (baked_mark.x - KNEE) / (1.0 - KNEE);
    vec3 over = clamp((light - KNEE) / (1.0 - KNEE), 0.0, 1.0), rest = 1.0 - over;
    light = min(light, KNEE) + (1.0 - KNEE) * 2.0 * over / (rest + sqrt(rest * rest + 4.0 * over / (reach * reach)));
    light = max(light - SPILL / (1.0 + SPILL) * max(max(max(light.r, light.g), light.b) - 1.0, 0.0), 0.0);
    return vec4(light, alpha);
}
#endif

// The texture's linear colour, and its straight alpha.
vec4 read_texture() {
#if COMPANIONS
    material = material_at(uint(own_material));
#endif
    vec2 at = uv + cell_offset;
#if ANIMATED
    vec2 next_at = next_uv + cell_offset;
#if COMPANIONS
    follow_motion(at, next_at);
#endif
    vec4 next = SHEET(next_at, page, 1.0);
#endif
    vec4 texel = SHEET(at, page, 1.0);

#if COMPANIONS
    if (has_six_way()) {
        vec4 negative = read_companion(material.six_way, at);
#if ANIMATED
        texel = mix(texel, next, fade);
        negative = mix(negative, read_companion(material.six_way, next_at), fade);
#endif
        return vec4(light_six_ways(texel, negative), texel.a);
    }
#endif

#if BAKED
    if (baked_mark.x > 0.0) {
        vec4 light = unbake(texel);
#if ANIMATED
        light = mix(light, unbake(next), fade);
#endif
        // Glow covers nothing, so it gets a tiny alpha and a huge colour.
        light.a = max(light.a, 1e-4);
        return vec4(light.rgb / light.a, light.a);
    }
#endif

#if ANIMATED
    texel = mix(texel, next, fade);
#endif
    vec3 color = to_linear(min(texel.rgb / max(texel.a, 1e-4), 1.0));

    // An image with no alpha has its brightness for one. Its dark parts let only a share of the
    // background through; that stops where it is black, or its square would show.
    float veil = (1.0 - coverage.z) * (1.0 - texel.a) * smoothstep(0.0, 0.15, texel.a);
    return vec4(color, texel.a + veil);
}

// The particle's colour, with some of the texture's own white left in.
vec3 fused_tint() {
    return mix(vec3(max(max(tint.r, tint.g), tint.b)), tint.rgb, coverage.w);
}

// What the pass wants of a sprite. `light` is what a picture gets; `alpha` is how much of the
// pixel it fills, even if it is additive; `emitted` is premultiplied.
vec4 for_pass(vec4 light, float alpha, vec3 emitted, vec3 normal, float sunlit) {
#if PASS == PASS_OVERDRAW
    return vec4(1.0, 0.0, 0.0, 0.0);
#elif PASS == PASS_EMISSION
    return vec4(emitted, light.a);
#elif PASS == PASS_NORMAL
    return vec4(normal, 1.0) * light.a;
#elif PASS == PASS_MOTION
    return vec4(motion, 0.0, 1.0) * alpha;
#elif PASS == PASS_SUNLIGHT
    return vec4(vec3(sunlit), 1.0) * light.a;
#else
    return light;
#endif
}

// What has no shape of its own faces the eye, and looks the same however it is lit.
vec4 for_pass(vec4 light, float alpha, vec3 emitted) {
    return for_pass(light, alpha, emitted, vec3(0.0, 0.0, 1.0), 0.5);
}
