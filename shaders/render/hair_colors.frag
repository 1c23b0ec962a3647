// Each pixel is one point of one hair, which is lit here once for all the pixels near it.
#include "render/frame.glsl"
#include "render/hair_data.glsl"
#include "render/hair_light.glsl"
#include "render/output.glsl"

uniform sampler2D hair_point_texture;

out vec4 result;

vec3 point_at(int index) {
    return texelFetch(hair_point_texture, texel_of(index), 0).xyz;
}

void main() {
    int index = int(gl_FragCoord.y) * HAIR_ROW + int(gl_FragCoord.x);
    int hair = index / points;
    int point = index - hair * points;
    int wisp = hair / hairs_per_wisp;
    float place = float(point) * hair_length(hair);
    vec2 sky_and_tint = wisp_sky_and_tint(wisp, int(place + 0.5));
    vec4 own = random_four(hair_name(hair), 5u) - 0.5;

    fibre here;
    here.point = point_at(index);
    here.tangent = normalize(point_at(index + int(point + 1 < points)) - point_at(index - int(point > 0)) + 1e-9);
    // A ribbon that stands for many hairs is nearer their mean.
    here.pigment = pigment_of(sky_and_tint.y + own.x * min(0.2 * float(hairs_per_wisp), 0.85), place / float(points - 1));
    here.tilt = 0.13 * (own.y + random_four(wisp, 1u).y - 0.5);
    here.glint = 1.0 + 1.2 * own.z;
    here.sky = sky_and_tint.x;

    fibre_light light = light_on(here);
    vec3 color = mix(light.diffuse + light.specular, haze_color, haze_share(length(here.point)));
    result = vec4(solid_for_host(color), hair_color.a);
}
