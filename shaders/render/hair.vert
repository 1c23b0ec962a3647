// Each four vertices are one segment of one hair: a ribbon that faces the eye or, for the opacity
// maps, a light.
#include "render/frame.glsl"
#include "render/hair_data.glsl"
#include "render/lighting.glsl"

uniform usampler2D segment_texture; // A hair_segment in each texel.
uniform sampler2D hair_point_texture;
uniform sampler2D hair_color_texture;
uniform int segment_count;
uniform int stride; // Of points.
uniform int hairs_per_piece; // The first of the wisp's hairs, which stand for all.
uniform vec2 target_size;
uniform mat4 light_view;

centroid out vec4 color;
centroid out float across;

#if MEASURED
uniform vec3 own_centre;
out float beyond_centre;
#endif

vec4 projected(vec3 point) {
#if FROM_LIGHT
    return light_view * vec4(point, 1.0);
#else
    return view_projection * vec4(point, 1.0);
#endif
}

vec2 on_screen(int index) {
    vec4 clip = projected(texelFetch(hair_point_texture, texel_of(index), 0).xyz);
    return clip.xy / clip.w * target_size;
}

void main() {
    int quad = gl_InstanceID * QUADS_PER_INSTANCE + gl_VertexID / 4;
#if SORTED
    ivec4 piece = ivec4(texelFetch(segment_texture, texel_of(min(quad, segment_count - 1)), 0));
#else
    int number = quad / hairs_per_piece, steps = (points + stride - 2) / stride;
    int first = number % steps * stride;
    ivec4 piece = ivec4(number / steps, first, quad - number * hairs_per_piece, min(first + stride, points - 1));
#endif
    int point = (gl_VertexID & 2) == 0 ? piece.y : piece.w;
    int index = (piece.x * hairs_per_wisp + piece.z) * points + point;
    vec4 here = texelFetch(hair_point_texture, texel_of(index), 0);
    vec4 clip = projected(here.xyz);

#if FROM_LIGHT
    color = vec4(1.0);
    float per_metre = length(vec3(light_view[0].x, light_view[1].x, light_view[2].x));
#else
    color = texelFetch(hair_color_texture, texel_of(index), 0);
    float per_metre = 1.0 / abs(half_view_at(dot(here.xyz, forward)).y);
#endif
    across = 2.0 * float(gl_VertexID & 1) - 1.0;
#if MEASURED
    beyond_centre = dot(here.xyz - own_centre, forward);
#endif

#if !LINES
    // A hair finer than a pixel is drawn two pixels wide, with its true coverage in its alpha.
    float pixels = here.w * float(hairs_per_wisp) / float(hairs_per_piece) * per_metre * 0.5 * target_size.y;
    float reach = SOFT == 1 ? max(pixels, 1.0) : max(0.5 * pixels, FROM_LIGHT == 1 ? 0.6 : 0.0);
    color.a *= pixels / (SOFT == 1 ? reach : 2.0 * reach + 1e-9);
    vec2 along = normalize(on_screen(index + int(point + 1 < points)) - on_screen(index - int(point > 0)) + 1e-7);
    clip.xy += vec2(-along.y, along.x) * across * reach * 2.0 / target_size * clip.w;
#elif DIRECTIONS
    // The blur needs the hair's direction on screen. It goes in alpha, as an angle above 1.
    vec2 along = on_screen(index + int(point == piece.y)) - on_screen(index - int(point > piece.y));
    color.a = 1.0 + mod(atan(along.y, along.x + 1e-9), 3.1415927);
#endif
    gl_Position = quad < segment_count ? clip : vec4(2.0, 2.0, 2.0, 1.0);
}
