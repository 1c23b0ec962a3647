#define MATT 0
#define SHINES DETAIL
#define HAIR 0
#define HAIR_BY_VERTEX 0
#define LIGHTS soot_light_count
#define LIGHT_MAPS (2 * DETAIL)
#include "render/frame.glsl"
#include "render/lighting.glsl"
#include "render/output.glsl"
#include "common/surface.glsl"

flat in vec3 glow;
out vec4 result;

#if RIBBED
#include "render/dissolve.glsl"

uniform sampler2DArray atlas_texture;

flat in vec4 cell;
flat in vec4 pattern;
flat in vec3 wear;

// It is cut away where its layer's texture is clear, and where it has dissolved.
void apply_pattern(inout vec3 albedo, inout vec3 own_light) {
    vec2 tile = vec2(uv.x * pattern.y - pattern.z, uv.y + pattern.w);
    vec4 texel = textureGrad(atlas_texture, vec3(cell.xy + fract(tile) * cell.zw, max(pattern.x, 0.0)), dFdx(tile) * cell.zw, dFdy(tile) * cell.zw);
    texel = pattern.x < 0.0 ? vec4(1.0) : texel;
    vec2 left = dissolved(4.0 * own_point + 37.0 * wear.z, wear.x, 0.08);
    if (texel.a < 0.02 || left.x < 0.5) {
        discard;
    }
    albedo *= to_linear(min(texel.rgb, 1.0));
    own_light += wear.y * left.y * vec3(EMBER);
}
#endif

void main() {
    vec3 normal = normal_toward_eye(), albedo = surface_albedo(), own_light = glow;
#if RIBBED
    apply_pattern(albedo, own_light);
#endif
    vec3 color = lit_surface(albedo, normal, past_solids_and_smoke(normal), 2.0 * sky_light, own_light);
    result = vec4(solid_for_host(color), 1.0);
}
