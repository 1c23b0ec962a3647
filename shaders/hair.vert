// Each instance is one hair: a ribbon that faces the camera, lit at its vertices.
#include "frame.glsl"

uniform usampler2D hair_texture; // A soot_hair_vertex in each texel.
uniform int points;
uniform float width;
uniform vec3 tint;

centroid out vec3 color;

uvec4 vertex_at(int point) {
    int index = gl_InstanceID * points + clamp(point, 0, points - 1);
    int row_length = textureSize(hair_texture, 0).x;
    return texelFetch(hair_texture, ivec2(index % row_length, index / row_length), 0);
}

// Kajiya and Kay's cone of reflection around a fibre, tipped by the scales on its surface.
float highlight(float sine_sum, float shift, float spread) {
    float off = (sine_sum - shift) / spread;
    return exp(-0.5 * off * off);
}

vec3 scattered(vec3 pigment, vec3 tangent, vec3 to_eye, vec3 to_light, float jitter) {
    float along_light = dot(tangent, to_light);
    float sine_sum = along_light + dot(tangent, to_eye) + jitter;
    float facing = 0.5 + 0.5 * dot(to_light, to_eye);
    vec3 off_the_surface = vec3(0.1 * highlight(sine_sum, -0.07, 0.1) * (0.3 + facing));
    vec3 from_inside = 0.9 * pigment * highlight(sine_sum, 0.16, 0.22) * facing;
    vec3 through = 1.2 * sqrt(pigment) * highlight(sine_sum, 0.04, 0.25) * pow(1.0 - facing, 6.0);
    return 0.55 * pigment * sqrt(max(1.0 - along_light * along_light, 0.0)) + off_the_surface + from_inside + through;
}

void main() {
    int index = gl_VertexID >> 1;
    uvec4 here = vertex_at(index);
    vec3 point = uintBitsToFloat(here.xyz) - eye;
    vec3 tangent = normalize(uintBitsToFloat(vertex_at(index + 1).xyz) - uintBitsToFloat(vertex_at(index - 1).xyz) + 1e-9);
    vec4 bytes = vec4(uvec4(here.w) >> uvec4(0, 8, 16, 24) & 255u) / 255.0; // Along, sun, sky, tint.
    float half_width = width * (float(gl_VertexID & 1) - 0.5) * (1.0 - 0.8 * smoothstep(0.7, 1.0, bytes.x));

#if SHADOW
    gl_Position = sun_projection * vec4(point + normalize(cross(tangent, sun)) * half_width, 1.0);
#else
    vec3 to_eye = normalize(-point);
    gl_Position = view_projection * vec4(point + normalize(cross(tangent, to_eye)) * half_width, 1.0);

    vec3 pigment = to_linear(tint) * (0.45 + 1.1 * bytes.w) * (0.7 + 0.45 * bytes.x);
    float jitter = 0.25 * (bytes.w - 0.5);
    color = sun_light * bytes.y * scattered(pigment, tangent, to_eye, sun, jitter) + (sky_light + 0.1 * sun_light) * pigment * bytes.z;
    for (int i = 0; i < light_count; i++) {
        vec3 offset = toward_light(i, point);
        color += light_arriving(i, offset) * bytes.z * bytes.z * scattered(pigment, tangent, to_eye, normalize(offset), jitter);
    }
#if THERMAL
    color = thermal_radiance(0.0, 12.0 - 9.0 * bytes.z, 1.0);
#endif
#endif
}
