#define MATT (SURFACE >= 2 && SURFACE <= 4)
#define SHINES (DETAIL == 1 || SURFACE > 4)
#define SOOT_MOST_HEADS HAIR
#include "stage/frame.glsl"
#include "render/lighting.glsl"
#include "common/surface.glsl"
#include "stage/surfaces.glsl"

out vec4 result;

void main() {
    vec3 normal = normal_toward_eye();
    vec3 albedo = surface_albedo();
    vec2 through = past_solids_and_smoke(normal);
#if MATT
    make_ground(albedo, normal, length(point));
#elif SURFACE == WATER
    make_water(normal, length(point));
#elif SURFACE == WOOD
    make_wood(albedo, normal);
#elif SURFACE != PLAIN
    make_masonry(albedo, normal);
#elif DETAIL && !TEXTURED
    // Pores break up the sheen of skin.
    vec3 pores = textureLod(noise_texture, own_point * (900.0 / float(NOISE_PERIOD)), 0.0).rgb - 0.5;
    normal = normalize(normal + pores * 0.2 * smoothstep(0.5, 0.8, finish.w));
#endif
    result = vec4(lit_surface(albedo, normal, through, horizon_color + zenith_color, vec3(0.0)), 1.0);
}
