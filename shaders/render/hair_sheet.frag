// Lays blended hair over a multisampled picture at its mean depth, so that each sample of a solid's
// edge hides it or not.
#include "render/frame.glsl"

uniform sampler2D source_texture;
uniform sampler2D hair_color_texture; // How far it lies beyond `own_centre`, times its alpha.
uniform vec3 own_centre;

in vec2 uv;
out vec4 result;

void main() {
    ivec2 pixel = ivec2(uv * view_size);
    result = texelFetch(source_texture, pixel, 0);
    float depth = dot(own_centre, forward) + texelFetch(hair_color_texture, pixel, 0).r / max(result.a, 1e-4);

    // A few pixels' worth nearer, for hair that lies on the skin.
    depth -= 6.0 * abs(half_view_at(depth).y) / view_size.y;
    vec4 clip = view_projection * vec4(forward * depth, 1.0);
    gl_FragDepth = clip.w > 0.0 ? clamp(0.5 + 0.5 * clip.z / clip.w, 0.0, 1.0) : 1.0 - farthest;
}
