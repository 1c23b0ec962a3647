#include "render/frame.glsl"
#include "render/shimmer.glsl"

uniform sampler2D source_texture;
uniform sampler2D depth_texture;

in vec2 uv;
out vec4 result;

void main() {
    vec2 at = shimmered(uv, distance_from_depth(textureLod(depth_texture, uv, 0.0).r));
    if (at == uv) {
        discard;
    }
    result = textureLod(source_texture, at, 0.0);
}
