// The last pass of anything but an ordinary picture: a heat map, or values for a baked sheet.
uniform sampler2D source_texture;
uniform sampler2D sprite_texture;
uniform vec3 overdraw_colors[COLOR_COUNT];

in vec2 uv;
out vec4 result;

// Debris and hair know only their colour.
vec4 solid_values(vec4 solid) {
#if PASS == PASS_NORMAL
    return vec4(0.0, 0.0, 1.0, 1.0) * solid.a;
#elif PASS == PASS_SUNLIGHT
    return vec4(0.5, 0.5, 0.5, 1.0) * solid.a;
#elif PASS == PASS_COLOR
    return solid;
#else
    return vec4(0.0, 0.0, 0.0, solid.a);
#endif
}

void main() {
    vec4 stage = textureLod(source_texture, uv, 0.0);
    vec4 sprites = textureLod(sprite_texture, uv, 0.0);

#if PASS == PASS_OVERDRAW
    float doublings = clamp(log2(max(sprites.r, 1.0)), 0.0, float(COLOR_COUNT) - 1.001);
    vec3 heat = mix(overdraw_colors[int(doublings)], overdraw_colors[int(doublings) + 1], fract(doublings));
    float grey = 0.25 * sqrt(stage.g / (stage.g + 0.5));
    result = vec4(mix(vec3(grey), heat, min(sprites.r, 1.0)), 1.0);
#else
    result = min(solid_values(stage) * (1.0 - sprites.a) + sprites, 6e4);
#endif
}
