// The last pass: glare, the tone curve and dither.
#include "stage/frame.glsl"
#include "common/tone.glsl"

uniform sampler2D source_texture;
uniform sampler2D second_texture; // The glare.
uniform vec2 bloom_mix; // The weights of the picture and of the glare, with the exposure in both.

in vec2 uv;
out vec4 result;

// The air is a dark grey. Near it, a few degrees show; far above, an engine and a flare still differ.
vec3 thermal_grey(vec3 radiance) {
    float grey = clamp(0.34 + 0.185 * asinh(3.0 * log(max(radiance.g, 1e-4))), 0.0, 1.0);
    return vec3(BLACK_HOT == 1 ? 1.0 - grey : grey);
}

void main() {
    vec3 color = texelFetch(source_texture, ivec2(gl_FragCoord.xy), 0).rgb;
    color = min(color, 6e4) * bloom_mix.x + textureLod(second_texture, uv, 0.0).rgb * bloom_mix.y;
#if THERMAL
    color = thermal_grey(color);
#else
#if FILMIC
    color = filmic(color);
#endif
    color = clamp(color, 0.0, 1.0);
    color = decode_colors ? to_srgb(color) : color;
#endif

    // Less than one level of noise, fixed to the pixel, hides the bands in a smooth sky.
    float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    result = vec4(color + (dither - 0.5) * (0.98 / 255.0), 1.0);
}
