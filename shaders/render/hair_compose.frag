// Lays hair that was drawn apart over the host's picture. With BLURRED, its alpha holds each line's direction.
uniform sampler2D source_texture;

in vec2 uv;
out vec4 result;

#if BLURRED
vec4 line_at(vec2 pixel) {
    return texelFetch(source_texture, clamp(ivec2(pixel), ivec2(0), textureSize(source_texture, 0) - 1), 0);
}

// A line's steps are smoothed by averaging along it, which leaves it sharp across.
vec4 along_hair() {
    // An empty pixel beside a line takes that line's direction.
    float angle = line_at(gl_FragCoord.xy).a;
    for (int i = 0; i < 4; i++) {
        vec2 beside = (i < 2 ? vec2(1.0, 0.0) : vec2(0.0, 1.0)) * float(2 * (i & 1) - 1);
        angle = angle > 0.0 ? angle : line_at(gl_FragCoord.xy + beside).a;
    }
    vec2 along = vec2(cos(angle - 1.0), sin(angle - 1.0));
    vec4 sum = vec4(0.0);
    for (int i = -4; i <= 4; i++) {
        vec4 texel = line_at(gl_FragCoord.xy + along * float(i));
        sum += vec4(texel.rgb, step(0.5, texel.a)) * float(5 - abs(i)) / 25.0;
    }
    return angle > 0.0 ? sum : vec4(0.0);
}
#endif

void main() {
#if BLURRED
    result = along_hair();
#else
    // From a target of twice the size, this one look-up is the mean of four pixels.
    result = textureLod(source_texture, uv, 0.0);
#endif
}
