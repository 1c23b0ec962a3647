// Lays the blended sprites over the host's picture.
#include "render/frame.glsl"
#include "render/output.glsl"
#include "render/shimmer.glsl"

uniform sampler2D source_texture;
uniform sampler2D depth_texture;
uniform sampler2D depth_quad_texture;

in vec2 uv;
out vec4 result;

// Where the four coarse texels around this pixel lie at different depths, only the one most like
// it is used. Otherwise smoke behind an object would smear over its edge.
vec2 upsampled(vec2 at) {
    vec2 size = vec2(textureSize(source_texture, 0));
    vec2 place = at * view_size * 0.5;
    ivec2 first = ivec2(clamp(place - 0.5, vec2(0.0), size - 1.0));
    float own = abs(farthest - textureLod(depth_texture, at, 0.0).r);
    vec4 misfit = abs(abs(farthest - texelFetch(depth_quad_texture, first, 0)) - own);

    float best = min(min(misfit.x, misfit.y), min(misfit.z, misfit.w));
    float worst = max(max(misfit.x, misfit.y), max(misfit.z, misfit.w));
    vec2 nearest = misfit.x == best ? vec2(0, 0) : misfit.y == best ? vec2(1, 0) : misfit.z == best ? vec2(0, 1) : vec2(1, 1);
    bool is_edge = worst > 0.15 * own + 3e-3; // The second part lets level ground pass.
    return (is_edge ? vec2(first) + nearest + 0.5 : place) / size;
}

// A display's picture has been through a curve, so light cannot be added to it. What is left of it
// is right over black and over the sprites' own colour; for pure glow, it is a "screen" blend.
vec3 share_left(vec4 sprites) {
    const float NEAR_BLACK = 1e-3;
    vec3 own_color = sprites.rgb / max(sprites.a, 1e-4) + NEAR_BLACK;
    return 1.0 - min(for_host(sprites.rgb + sprites.a * NEAR_BLACK) / for_host(own_color), 1.0);
}

void main() {
    vec2 at = uv;
#if SHIMMER
    at = shimmered(at, distance_from_depth(textureLod(depth_texture, at, 0.0).r));
#endif
#if UPSAMPLE
    at = upsampled(at);
#endif
#if SHIMMER || UPSAMPLE
    vec4 sprites = clamp(textureLod(source_texture, at, 0.0), -6e4, 6e4);
#else
    vec4 sprites = clamp(texelFetch(source_texture, ivec2(at * view_size), 0), -6e4, 6e4);
#endif
#if FROM_FRONT
    // It held the share that gets through, which stopped falling where the pixel was closed.
    sprites.a = 1.0 - sprites.a * smoothstep(0.0, 2.0 * OVERREACH, sprites.a);
#endif
#if DIMMING
    result = vec4(share_left(sprites), 1.0 - sprites.a);
#else
    result = vec4(for_host(sprites.rgb), sprites.a);
#endif
}
