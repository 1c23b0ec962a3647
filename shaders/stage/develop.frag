// The last pass: lays the sprites over the stage, then adds heat haze, glare, the tone curve and
// dither.
#include "frame.glsl"

uniform sampler2D source_texture;
uniform sampler2D sprite_texture;
uniform sampler2D bloom_texture;
uniform sampler2D depth_texture;
uniform sampler2D depth_quad_texture;
uniform sampler3D noise_texture;
uniform vec2 bloom_mix; // The weights of the picture and of the glare, with the exposure in both.
uniform vec4 haze;      // The centre of the hot air on screen, its radius and its strength.

in vec2 uv;
out vec4 result;

#if HAZE
vec2 shimmer() {
    vec2 aspect = vec2(tan_half_width / tan_half_height, 1.0);
    vec2 offset = (uv - haze.xy) * aspect / haze.z;
    float within = max(1.0 - dot(offset * vec2(1.0, 0.55), offset * vec2(1.0, 0.55)), 0.0);
    vec3 cell = vec3(offset.x * 9.0, offset.y * 7.0 - time * 12.0, time * 3.0);
    vec2 noise = textureLod(noise_texture, cell / NOISE_PERIOD, 0.0).rg - 0.5;
    return noise / aspect * (within * within * haze.z * haze.w * 0.04);
}
#endif

// Where the four coarse texels around this pixel lie at different depths, only the one most like
// it is used. Otherwise smoke behind an object would smear over its edge.
vec4 read_sprites(vec2 at) {
#if UPSAMPLE
    vec2 size = vec2(textureSize(sprite_texture, 0));
    vec2 place = at * vec2(textureSize(depth_texture, 0)) * 0.5;
    ivec2 first = ivec2(clamp(place - 0.5, vec2(0.0), size - 1.0));
    float own = 1.0 - textureLod(depth_texture, at, 0.0).r;
    vec4 misfit = abs(1.0 - texelFetch(depth_quad_texture, first, 0) - own);

    float best = min(min(misfit.x, misfit.y), min(misfit.z, misfit.w));
    float worst = max(max(misfit.x, misfit.y), max(misfit.z, misfit.w));
    vec2 nearest = misfit.x == best ? vec2(0, 0) : misfit.y == best ? vec2(1, 0) : misfit.z == best ? vec2(0, 1) : vec2(1, 1);
    bool is_edge = worst > 0.15 * own + 3e-3; // The second part lets level ground pass.
    at = (is_edge ? vec2(first) + nearest + 0.5 : place) / size;
#endif
    return textureLod(sprite_texture, at, 0.0);
}

// Narkowicz's fit to the ACES curve. Applied to each channel, it turns bright orange to yellow and
// then to white, as film does.
vec3 filmic(vec3 color) {
    color = mix(color, vec3(dot(color, vec3(1.0 / 3.0))), 0.025);
    return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

// Within half an 8-bit level of the sRGB curve, with square roots in place of a power.
vec3 to_srgb(vec3 color) {
    vec3 root = sqrt(color);
    vec3 fourth = sqrt(root);
    vec3 curve = 0.662002687 * root + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) - 0.0225411470 * color;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}

// The air is a dark grey. Near it, a few degrees show; far above, an engine and a flare still differ.
vec3 thermal_grey(vec3 radiance) {
    float grey = clamp(0.34 + 0.185 * asinh(3.0 * log(max(radiance.g, 1e-4))), 0.0, 1.0);
    return vec3(BLACK_HOT == 1 ? 1.0 - grey : grey);
}

void main() {
    vec2 at = uv;
#if HAZE
    at += shimmer();
#endif
    vec4 sprites = read_sprites(at);
    vec3 color = textureLod(source_texture, at, 0.0).rgb * (1.0 - sprites.a) + sprites.rgb;
    color = min(color, 6e4) * bloom_mix.x + textureLod(bloom_texture, uv, 0.0).rgb * bloom_mix.y;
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
