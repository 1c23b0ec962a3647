// The depth from a light of the round colliders that hair lies on, for a host that draws no casters.
#include "render/frame.glsl"
#include "render/lighting.glsl"

uniform int light;
uniform int own_head;
uniform int skin_count;
uniform vec4 skin[2 * MAX_SKIN]; // From and radius; to.

in vec2 uv;

void main() {
    float nearest = SOOT_BODY_REACH;
    for (int i = 0; i < skin_count; i++) {
        vec3 from = (soot_hair_views[3 * own_head + light] * vec4(skin[2 * i].xyz - eye, 1.0)).xyz;
        vec3 line = mat3(soot_hair_views[3 * own_head + light]) * (skin[2 * i + 1].xyz - skin[2 * i].xyz);
        vec2 offset = 2.0 * uv - 1.0 - from.xy;
        float along = clamp(dot(offset, line.xy) / (dot(line.xy, line.xy) + 1e-12), 0.0, 1.0);
        offset -= line.xy * along;
        float radius = SKIN_INSET * skin[2 * i].w / soot_heads[own_head].w;
        float bulge = radius * radius - dot(offset, offset);
        nearest = bulge > 0.0 ? min(nearest, from.z + line.z * along - sqrt(bulge)) : nearest;
    }
    gl_FragDepth = 0.5 + 0.5 * nearest / SOOT_BODY_REACH;
}
