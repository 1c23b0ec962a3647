// Each pixel is one point of one hair: its position, and its width.
#include "render/frame.glsl"
#include "render/hair_data.glsl"

uniform usampler2D hair_texture; // A soot_hair in each texel.
uniform int records_per_wisp;
uniform float drawn_width;
uniform float spacing;
uniform float clumping;
uniform float frizz;
uniform mat3 head;
uniform sampler2D wall_texture; // A soot_hair_wall for each point of the wisps.
uniform bool has_walls;
uniform int skin_count;
uniform vec4 skin[2 * MAX_SKIN]; // From and radius; to.

out vec4 result;

vec3 along_wisp(int wisp, float place) {
    int before = min(int(place), points - 2);
    return mix(wisp_position(wisp, before), wisp_position(wisp, before + 1), place - float(before));
}

// A neighbour that has blown far away is let go, or the gap would fill with fuzz.
vec3 toward_neighbour(vec3 centre, uint neighbour, float place) {
    vec3 offset = along_wisp(int(neighbour), place) - centre;
    float excess = dot(offset, offset) / (4.0 * spacing * spacing + 1e-20);
    return offset * inversesqrt(sqrt(1.0 + excess * excess));
}

vec3 outside_skin(vec3 point) {
    for (int i = 0; i < skin_count; i++) {
        vec3 line = skin[2 * i + 1].xyz - skin[2 * i].xyz;
        vec3 offset = point - (skin[2 * i].xyz - eye);
        vec3 outward = offset - line * clamp(dot(offset, line) / (dot(line, line) + 1e-12), 0.0, 1.0);
        point += outward * max(skin[2 * i].w * inversesqrt(dot(outward, outward) + 1e-14) - 1.0, 0.0);
    }
    return point;
}

vec3 within_walls(vec3 point, int wisp, float place) {
    int before = min(int(place), points - 2);
    for (int i = before; has_walls && i <= before + 1; i++) {
        vec4 wall = texelFetch(wall_texture, texel_of(wisp * points + i), 0);
        point += wall.xyz * max(-wall.w - dot(point - wisp_position(wisp, i), wall.xyz), 0.0);
    }
    return point;
}

void main() {
    int index = int(gl_FragCoord.y) * HAIR_ROW + int(gl_FragCoord.x);
    int hair = index / points;
    int wisp = hair / hairs_per_wisp;
    float share = float(index - hair * points) / float(points - 1);
    float along = share * hair_length(hair);
    float place = along * float(points - 1);
    bool flies = is_flyaway(hair);
    vec4 traits = random_four(hair_name(hair), 2u);
    vec4 phases = random_four(hair_name(hair), 3u);

    uvec4 record = texelFetch(hair_texture, texel_of(wisp * records_per_wisp + hair % hairs_per_wisp), 0);
    vec3 centre = along_wisp(wisp, place);
    vec3 offset = (toward_neighbour(centre, record.x, place) * float(record.z) + toward_neighbour(centre, record.y, place) * float(record.w)) / 65535.0;
    if (int(record.x) == wisp && records_per_wisp > 1) {
        offset = head * (random_four(hair_name(hair), 4u).xyz - 0.5) * spacing * (1.0 + 2.0 * along);
    }
    float gathered = clumping * (1.0 - traits.x * traits.x * traits.x) * 0.55 * (smoothstep(0.0, 0.3, along) + smoothstep(0.3, 1.0, along));

    float wildness = flies ? 4.0 + 14.0 * traits.y * traits.y : 0.4 + 3.0 * pow(traits.y, 4.0);
    vec3 wander = sin(6.2831853 * phases.xyz + along * (5.0 + 12.0 * phases.w) * vec3(1.0, 0.7, 0.85));
    vec3 stray = head * wander * frizz * wildness * smoothstep(0.0, 0.2, along) * (0.6 + along * along);

    vec3 point = centre + offset * (1.0 - gathered) + stray;
    float taper = (1.0 - 0.9 * smoothstep(0.7, 1.0, share)) * smoothstep(0.0, 0.1 * phases.w * phases.w + 1e-4, share + 0.002);
    result = vec4(share > 0.0 ? within_walls(outside_skin(point), wisp, place) : point, drawn_width * (0.7 + 0.6 * traits.z) * (flies ? 0.4 : 1.0) * taper);
}
