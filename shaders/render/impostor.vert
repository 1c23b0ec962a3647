// One quad for each impostor: in the scene or, to clear it for redrawing, over its cell.
#include "render/frame.glsl"

uniform int impostors_across;

layout(location = 0) in vec4 centre_and_radius;
layout(location = 1) in float cell;
layout(location = 2) in float redraw;

out vec2 uv;
flat out vec2 depth_and_radius;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 home = vec2(int(cell) % impostors_across, int(cell) / impostors_across);
    vec3 centre = centre_and_radius.xyz - eye;
    vec2 offset = (2.0 * corner - 1.0) * centre_and_radius.w;
    uv = (home + corner) / float(impostors_across);
    depth_and_radius = vec2(dot(centre, forward), centre_and_radius.w);
#if CLEARING
    gl_Position = vec4((2.0 * uv - 1.0) * redraw, 0.0, 1.0);
#else
    gl_Position = projected_without_depth(centre + right * offset.x + up * offset.y);
#endif
}
