// From light to what the host's framebuffer holds. OUTPUT is as in render/gl/canvas.h.
#include "common/tone.glsl"

#define OUTPUT_LIGHT 0
#define OUTPUT_SRGB 1

vec3 for_host(vec3 light) {
#if OUTPUT == OUTPUT_LIGHT
    return min(light, 6e4); // Half floats hold no more.
#else
    light = clamp(light * exposure, 0.0, 6e4);
    vec3 toned = min(filmic(light), 1.0);
    return !decode_colors ? min(light, 1.0) : OUTPUT == OUTPUT_SRGB ? to_srgb(toned) : toned;
#endif
}

// What the pass wants of a mesh or of hair, which know only their colour.
vec3 solid_for_host(vec3 light) {
#if PASS == PASS_NORMAL
    return vec3(0.0, 0.0, 1.0);
#elif PASS == PASS_SUNLIGHT
    return vec3(0.5);
#elif PASS == PASS_EMISSION || PASS == PASS_MOTION
    return vec3(0.0);
#else
    return for_host(light);
#endif
}
