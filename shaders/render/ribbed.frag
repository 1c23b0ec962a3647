// A part of a strip, a quad or a blended mesh: its texture may tile, scroll, dissolve and bend the view.
#define RIBBED 1
#define MIXED 0
#define SMOKE 0
#define FLAME 0
#define IMPOSTOR 0
#include "render/sprite_pixel.glsl"
#include "render/dissolve.glsl"
#include "render/unlit.glsl"

#if TEXTURED
uniform sampler2D surface_texture;
#endif

// `at` runs from 0 to 1 along the form, and from -1 to 1 across it.
vec4 pattern_at(vec2 at) {
    vec2 tile = vec2(pattern.x > 0.0 ? at.x * pattern.x - slide.x : 0.5, 0.5 - 0.5 * at.y + slide.y);
    cell_slopes = mat2(dFdx(tile) * cell_size, dFdy(tile) * cell_size);
    bvec2 wraps = bvec2(pattern.x > 1.0 || pattern.w != 1.0 || slide.x != 0.0 || MESH == 1, slide.y != 0.0 || MESH == 1);
    cell_offset = mix(clamp(tile, 0.0, 1.0), fract(tile), wraps) * cell_size;
    vec4 texel = read_texture();

#if MESH
    texel = mix(vec4(1.0), texel, has_texture);
    float inside = abs(dot(normalize(mesh_facing), normalize(point)));
#else
    float inside = 1.0 - (pattern.w == 1.0 ? length(vec2(2.0 * at.x - 1.0, at.y)) : abs(at.y));
#endif
    texel.a *= pattern.y > 0.0 ? smoothstep(0.0, pattern.y, inside) : 1.0;
    return texel;
}

void main() {
    vec2 at = vec2(place.x, place.y / place.z);
    vec4 texel = pattern_at(at);
#if TEXTURED
    vec4 own = texture(surface_texture, vec2(at.x, 0.5 - 0.5 * at.y));
    texel *= vec4(to_linear(own.rgb), own.a);
#endif

    // The noise repeats after a whole turn of a ring.
    vec2 cell = pattern.w == 1.0 ? vec2(4.0 * at.x, 2.0 * at.y) : vec2(at.x * float(NOISE_PERIOD) * clamp(floor(0.5 * pattern.x), 1.0, 8.0), 3.0 * at.y);
    vec2 left = dissolved(vec3(cell, slide.z * float(NOISE_PERIOD)) + 37.0 * slide.w, place.w, pattern.z > 0.0 ? 0.08 : 0.3);
    float shown = tint.a * left.x * soft_share(), alpha = texel.a * shown;

#if BEND
    const float STEP = 0.06;
    vec2 along = vec2(0.5 * STEP / max(pattern.x, 1.0), 0.0);
    vec2 slope = vec2(pattern_at(at + along).a - pattern_at(at - along).a, pattern_at(at + vec2(0.0, STEP)).a - pattern_at(at - vec2(0.0, STEP)).a);
    result = vec4((bending.xy * slope.x + bending.zw * slope.y) * (0.5 / STEP * shown), 0.0, 0.0);
#else
    finish_unlit(texel.rgb, alpha, pattern.z * left.y * vec3(EMBER));
#endif
}
