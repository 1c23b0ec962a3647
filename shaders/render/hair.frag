#include "frame.glsl"
#include "hair_shadows.glsl"

uniform sampler2D depth_texture;  // The stage's, when the target is not the stage.
uniform sampler2D source_texture; // The depth of the layer that was peeled before.
uniform vec2 target_size;

centroid in vec4 color;
centroid in float across;
out vec4 result;

void main() {
#if APART
    if (gl_FragCoord.z > textureLod(depth_texture, gl_FragCoord.xy / target_size, 0.0).r) {
        discard;
    }
#endif
#if PEELED
    if (gl_FragCoord.z < texelFetch(source_texture, ivec2(gl_FragCoord.xy), 0).r + 1e-7) {
        discard;
    }
#endif

#if FROM_LIGHT
    float behind = gl_FragCoord.z - texelFetch(hair_depth_texture, ivec2(gl_FragCoord.xy), 0).r;
    vec3 past = step(LAYER_ENDS.xyz, vec3(behind));
    result = color.a * (vec4(1.0, past) - vec4(past, 0.0));
#elif SOFT
    result = vec4(color.rgb, 1.0) * clamp(color.a * (1.0 - abs(across)), 0.0, 1.0);
#else
    result = vec4(color.rgb, DIRECTIONS == 1 ? color.a : 1.0);
#endif
}
