// A batch of hair: the library's wisps, and what is random about each hair. Every array is a texture
// that is read row by row.
uniform usampler2D wisp_texture; // A soot_wisp_point in each texel.
uniform int points;              // Along a hair.
uniform int hairs_per_wisp;      // That are drawn.
uniform float flyaways;

ivec2 texel_of(int index) {
    return ivec2(index % HAIR_ROW, index / HAIR_ROW);
}

vec4 random_four(int number, uint purpose) {
    uint bits = (uint(number) + purpose * 0x01000193u) * 0x9e3779b9u;
    bits = (bits ^ (bits >> 16)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15)) * 0x846ca68bu;
    return (vec4(uvec4(bits ^ (bits >> 16)) >> uvec4(0u, 8u, 16u, 24u) & 255u) + 0.5) / 256.0;
}

vec3 wisp_position(int wisp, int point) {
    return uintBitsToFloat(texelFetch(wisp_texture, texel_of(wisp * points + point), 0).xyz) - eye;
}

vec2 wisp_sky_and_tint(int wisp, int point) {
    uint pair = texelFetch(wisp_texture, texel_of(wisp * points + point), 0).w;
    return vec2(pair & 0xffffu, pair >> 16) / 65535.0;
}

// A hair keeps its name when fewer are drawn. The first of each wisp is never a fly-away.
int hair_name(int hair) {
    return hair / hairs_per_wisp + hair % hairs_per_wisp * 65536;
}

bool is_flyaway(int hair) {
    return hair % hairs_per_wisp > 0 && random_four(hair_name(hair), 0u).x < flyaways;
}

// As a share of its wisp's. Level ends would look cut with a knife.
float hair_length(int hair) {
    float draw = random_four(hair_name(hair), 0u).y;
    float wisp = 1.0 - 0.07 * random_four(hair / hairs_per_wisp, 1u).x;
    return wisp * (is_flyaway(hair) ? 0.25 + 0.75 * draw : 1.0 - 0.2 * draw * draw);
}
