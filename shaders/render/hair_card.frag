// Cards in three passes. The solid part is alpha-tested and matt, as in a G-buffer; its highlights are
// added where the depth is equal; and the fringe is blended, with its alpha stretched to fill 0 to 1.
#include "render/frame.glsl"
#include "render/hair_light.glsl"
#include "render/output.glsl"

uniform sampler2D surface_texture; // Each hair's tint and tilt; alpha.

in vec3 point;
in vec3 tangent;
in vec2 uv;
in vec2 sky_and_tint;
out vec4 result;

#define SOLID 0
#define SPECULAR 1
#define FRINGE 2

void main() {
    vec4 texel = texture(surface_texture, uv);
    float alpha = texel.a * hair_color.a;
    if ((alpha >= CARD_SOLID_ALPHA) == (CARD_PASS == FRINGE) || alpha < 0.01) {
        discard;
    }

    fibre here = fibre(point, normalize(tangent), pigment_of(sky_and_tint.y + 0.7 * (texel.r - 0.5), uv.y), 0.25 * (texel.g - 0.5), 1.0, sky_and_tint.x);
    fibre_light light = light_on(here);
#if CARD_PASS == SOLID
    result = vec4(solid_for_host(light.diffuse), 1.0);
#elif CARD_PASS == SPECULAR
    result = vec4(solid_for_host(light.diffuse + light.specular) - solid_for_host(light.diffuse), 0.0);
#else
    result = vec4(solid_for_host(light.diffuse + light.specular), 1.0) * alpha / CARD_SOLID_ALPHA;
#endif
}
