uniform vec2 target_size;

layout(location = 0) in vec4 position_and_uv; // Pixels from the top left.
layout(location = 1) in vec4 vertex_color;

out vec2 uv;
out vec4 color;

void main() {
    uv = position_and_uv.zw;
    color = vertex_color;
    gl_Position = vec4(vec2(2.0, -2.0) * position_and_uv.xy / target_size + vec2(-1.0, 1.0), 0.0, 1.0);
}
