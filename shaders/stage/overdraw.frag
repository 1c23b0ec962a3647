// A heat map of how many sprites cover each pixel, over a dim picture of the stage.
uniform sampler2D source_texture;
uniform sampler2D second_texture; // The counts.
uniform vec3 colors[COLOR_COUNT];

in vec2 uv;
out vec4 result;

void main() {
    float stage = textureLod(source_texture, uv, 0.0).g;
    float count = textureLod(second_texture, uv, 0.0).r;
    float doublings = clamp(log2(max(count, 1.0)), 0.0, float(COLOR_COUNT) - 1.001);
    vec3 heat = mix(colors[int(doublings)], colors[int(doublings) + 1], fract(doublings));
    result = vec4(mix(vec3(0.25 * sqrt(stage / (stage + 0.5))), heat, min(count, 1.0)), 1.0);
}
