#include "sprite_pixel.glsl"

void main() {
    vec4 texel = read_texture();
    float alpha = texel.a * tint.a * soft_share();
    result = vec4(texel.rgb * fused_tint(), coverage.y) * alpha;
}
