// One step down or up the chain of ever smaller blurs: four bilinear taps.
uniform sampler2D source_texture;
uniform vec2 reach;

in vec2 uv;
out vec4 result;

vec3 tap(vec2 at) {
    vec3 color = textureLod(source_texture, at, 0.0).rgb;
#if FIRST
    color = min(color, GLARE_CAP);
#endif
    return color;
}

void main() {
    vec2 other = vec2(reach.x, -reach.y);
    result = vec4(0.25 * (tap(uv + reach) + tap(uv - reach) + tap(uv + other) + tap(uv - other)), 1.0);
}
