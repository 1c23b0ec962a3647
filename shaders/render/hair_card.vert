// Each instance is a card: a strip along one wisp that lies flat against the head.
#include "render/frame.glsl"
#include "render/hair_data.glsl"
#include "render/lighting.glsl"

uniform float spacing;
uniform vec3 own_centre;

out vec3 point;
out vec3 tangent;
out vec2 uv;
out vec2 sky_and_tint;

// The specular pass must find exactly the depths that the solid pass left.
invariant gl_Position;

void main() {
    int wisp = gl_InstanceID;
    int index = gl_VertexID >> 1;
    float side = float(gl_VertexID & 1);
    vec3 centre = wisp_position(wisp, index);
    tangent = normalize(wisp_position(wisp, min(index + 1, points - 1)) - wisp_position(wisp, max(index - 1, 0)) + 1e-9);

    vec4 own = random_four(wisp, 6u);
    vec3 outward = normalize(centre - own_centre) + 0.5 * (own.xyz - 0.5);
    point = centre + normalize(cross(tangent, outward)) * (side - 0.5) * CARD_SPACINGS * spacing;
    uv = vec2((floor(own.w * CARD_PICTURES) + side) / CARD_PICTURES, float(index) / float(points - 1));
    sky_and_tint = wisp_sky_and_tint(wisp, index);
    gl_Position = view_projection * vec4(point, 1.0);
}
