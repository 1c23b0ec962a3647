// For sprites drawn at half size: each texel gets the host's depth for itself and for its three
// neighbours to the right and above, so that the upsampling needs only one look-up to compare them.
#include "render/frame.glsl"

uniform sampler2D depth_texture;

out vec4 result;

float depth_at(ivec2 texel) {
    return textureLod(depth_texture, (vec2(2 * texel) + 0.5) / view_size, 0.0).r;
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    result = vec4(depth_at(here), depth_at(here + ivec2(1, 0)), depth_at(here + ivec2(0, 1)), depth_at(here + ivec2(1, 1)));
}
