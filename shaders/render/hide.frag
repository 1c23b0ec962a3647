// Sets the depths that sprites are tested against: the host's solids', or the nearest of all where
// the sprites so far let nothing through.
#include "render/frame.glsl"

uniform sampler2D source_texture;
uniform sampler2D depth_texture;

void main() {
    float stage = distance_from_depth(textureLod(depth_texture, gl_FragCoord.xy * per_sprite_pixel, 0.0).r);
    float through = texelFetch(source_texture, ivec2(gl_FragCoord.xy), 0).a;

    // As projected_without_depth() has it, and a little farther.
    gl_FragDepth = through < OVERREACH ? 0.0 : 0.7501 - 0.75 * near_plane / max(stage, near_plane + 1e-9);
}
