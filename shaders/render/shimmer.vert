// A quad over the hot air.
#include "render/frame.glsl"
#include "render/shimmer.glsl"

out vec2 uv;

void main() {
    vec2 corner = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    uv = hot_air.xy + corner * hot_air.z / vec2(aspect, HOT_AIR_SQUEEZE);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
