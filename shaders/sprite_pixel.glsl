// What the three fragment shaders of sprites share.
#include "frame.glsl"
#include "glow.glsl"
#define VARYING in
#include "sprite.glsl"

uniform sampler2D depth_texture;
uniform sampler2D atlas_texture;

out vec4 result;

// 0 where the sprite is behind the stage, rising to 1 a little way in front of it.
float soft_share() {
#if IMPOSTOR
    return step(max(abs(in_cell.x), abs(in_cell.y)), 0.98);
#else
    float stage = distance_from_depth(texelFetch(depth_texture, ivec2(gl_FragCoord.xy), 0).r);
    return clamp((stage - dot(point, forward)) * coverage.x, 0.0, 1.0);
#endif
}

// The texture's linear colour, and its straight alpha.
vec4 read_texture() {
    vec4 texel = texture(atlas_texture, uv);
#if ANIMATED
    texel = mix(texel, texture(atlas_texture, next_uv), fade);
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
