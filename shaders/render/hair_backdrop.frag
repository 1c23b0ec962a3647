// The farthest of the host's depths around a pixel, so that hair reaches under the edges of solids.
#include "render/frame.glsl"

uniform sampler2D depth_texture;

in vec2 uv;

void main() {
    float gap = abs(farthest - textureLod(depth_texture, uv, 0.0).r);
    for (int i = 0; i < 4; i++) {
        vec2 aside = (2.0 * vec2(i & 1, i >> 1) - 1.0) / view_size;
        gap = min(gap, abs(farthest - textureLod(depth_texture, uv + aside, 0.0).r));
    }
    gl_FragDepth = abs(farthest - gap);
}
