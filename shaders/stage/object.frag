#define MATT EARTH
#include "stage/frame.glsl"
#include "render/lighting.glsl"
#include "common/surface.glsl"

uniform sampler2D ground_texture;
uniform sampler3D noise_texture;
uniform vec3 ground_offset; // The eye's position, less whole repeats of the ground's texture.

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

void main() {
    vec3 normal = normal_toward_eye();
    vec3 albedo = surface_albedo();
    vec2 through = past_solids_and_smoke(normal);
#if EARTH
    make_earth(albedo, normal, length(point));
#elif DETAIL && !TEXTURED
    // Pores break up the sheen of skin.
    vec3 pores = textureLod(noise_texture, own_point * (900.0 / float(NOISE_PERIOD)), 0.0).rgb - 0.5;
    normal = normalize(normal + pores * 0.2 * smoothstep(0.5, 0.8, finish.w));
#endif
    result = vec4(lit_surface(albedo, normal, through, horizon_color + zenith_color, vec3(0.0)), 1.0);
}
