// A black body's light, as soot_glow() gives it.
uniform sampler2D glow_texture;

vec3 glow_of(float kelvin) {
    int index = int(clamp(kelvin / float(GLOW_KELVIN_PER_TEXEL), 0.0, 16383.0));
    return texelFetch(glow_texture, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0).rgb;
}

// As soot_recolor().
vec3 recolor(vec3 original, vec3 tint) {
    float strongest = max(max(tint.r, tint.g), tint.b);
    float strength = min(2.0 * (strongest - min(min(tint.r, tint.g), tint.b)) / (strongest + 1e-9), 1.0);
    return mix(original, vec3(max(max(original.r, original.g), original.b)), strength) * tint;
}
