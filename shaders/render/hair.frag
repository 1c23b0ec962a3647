#include "render/frame.glsl"
#include "render/lighting.glsl"

uniform sampler2D depth_texture;  // The host's, when the target is not the host's.
uniform sampler2D source_texture; // The depth of the layer that was peeled before.
uniform vec2 target_size;

centroid in vec4 color;
centroid in float across;
layout(location = 0) out vec4 result;

#if MEASURED
in float beyond_centre;
layout(location = 1) out vec4 measure;
#endif

void main() {
    float away = 2.0 * farthest - 1.0;
#if APART
    if (away * (gl_FragCoord.z - textureLod(depth_texture, gl_FragCoord.xy / target_size, 0.0).r) > 0.0) {
        discard;
    }
#endif
#if PEELED
    if (away * (gl_FragCoord.z - texelFetch(source_texture, ivec2(gl_FragCoord.xy), 0).r) < 1e-7) {
        discard;
    }
#endif

#if FROM_LIGHT
    float behind = gl_FragCoord.z - texelFetch(soot_hair_depth_map, ivec2(gl_FragCoord.xy), 0).r;
    vec3 past = step(SOOT_HAIR_LAYER_ENDS.xyz, vec3(behind));
    result = color.a * (vec4(1.0, past) - vec4(past, 0.0));
#elif SOFT
    result = vec4(color.rgb, 1.0) * clamp(color.a * (1.0 - abs(across)), 0.0, 1.0);
#if MEASURED
    measure = vec4(beyond_centre, 0.0, 0.0, 1.0) * result.a;
#endif
#else
    result = vec4(color.rgb, DIRECTIONS == 1 ? color.a : 1.0);
#endif
}
