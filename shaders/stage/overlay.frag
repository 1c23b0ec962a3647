uniform sampler2D source_texture;

in vec2 uv;
in vec4 color;
out vec4 result;

void main() {
    vec4 straight = color * texture(source_texture, uv);
    result = vec4(straight.rgb, 1.0) * straight.a;
}
