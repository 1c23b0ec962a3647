#include "render/frame.glsl"

uniform sampler2D source_texture;
uniform sampler2D depth_texture;

in vec2 uv;
flat in vec2 depth_and_radius;
out vec4 result;

void main() {
#if CLEARING
    result = vec4(0.0);
#else
    // The effect has depth, so the stage hides it gradually.
    float stage = distance_from_depth(textureLod(depth_texture, gl_FragCoord.xy * per_sprite_pixel, 0.0).r);
    result = textureLod(source_texture, uv, 0.0) * clamp((stage - depth_and_radius.x) / depth_and_radius.y + 0.5, 0.0, 1.0);
#endif
}
