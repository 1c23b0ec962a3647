uniform sampler2D source_texture;

in vec2 uv;
in vec4 color;
out vec4 result;

void main() {
    result = vec4(color.rgb, 1.0) * color.a * texture(source_texture, uv).r;
}
