// Moves the host's picture by the offsets that refracting sprites have added up.
uniform sampler2D source_texture;
uniform sampler2D depth_quad_texture; // The offsets, as shares of the view.

in vec2 uv;
out vec4 result;

void main() {
    vec2 offset = textureLod(depth_quad_texture, uv, 0.0).xy;
    if (offset == vec2(0.0)) {
        discard;
    }
    result = textureLod(source_texture, clamp(uv + offset, 0.0, 1.0), 0.0);
}
