// A black body's light, as soot_glow() gives it.
uniform sampler2D glow_texture;

vec3 glow_of(float kelvin) {
    float last = float(textureSize(glow_texture, 0).x - 1);
    return texelFetch(glow_texture, ivec2(clamp(kelvin / GLOW_KELVIN_PER_TEXEL, 0.0, last), 0), 0).rgb;
}
