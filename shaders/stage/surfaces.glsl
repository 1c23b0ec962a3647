// What an object's `surface` does to its colour, its normal and its gloss. SURFACE follows the order
// of the words in scene/sections.c.
#define PLAIN 1
#define EARTH 2
#define GRASS 3
#define SNOW 4
#define STONE 5
#define BLOCKS 6
#define WET_BLOCKS 7
#define WOOD 8
#define WATER 9

uniform sampler2D ground_texture;
uniform sampler3D noise_texture;
uniform vec3 ground_offset; // The eye's position, less whole repeats of the ground's texture.
uniform float time;

// Ground is seen at a grazing angle, where the usual choice of mipmap blurs it away.
const float GROUND_SHARPNESS = ANISOTROPIC == 1 ? 0.0 : -2.0;

// Lightness, two slopes and cloudy noise, each about 0.
vec4 tile_at(vec2 at) {
    return texture(ground_texture, at, GROUND_SHARPNESS) - 0.5;
}

// Each scale of the tile fades out where it is small enough on screen for its repeats to show.
void make_ground(inout vec3 albedo, inout vec3 normal, float range) {
    vec2 at = point.xz + ground_offset.xz;
    vec4 fine = tile_at(at / FINE_TILE) * fade_out(30.0, 90.0, range);
    vec4 broad = tile_at(at.yx / BROAD_TILE) * fade_out(200.0, 900.0, range);
#if DETAIL
    vec4 wide = texture(ground_texture, at / WIDE_TILE, 0.5 * GROUND_SHARPNESS) - 0.5;
#else
    vec4 wide = vec4(0.0);
#endif
    float patches = smoothstep(-0.15, 0.35, 0.7 * broad.a + wide.a);
#if SURFACE == SNOW
    albedo = mix(albedo, vec3(FRESH_SNOW) * (1.0 + 0.15 * fine.r), smoothstep(0.6, 0.78, normal.y + 0.25 * fine.a));
    normal = normalize(normal - 0.3 * vec3(fine.g, 0.0, fine.b) - 0.5 * vec3(fine.a, 0.0, broad.a));
#else
#if SURFACE == GRASS
    float blades = tile_at(at / 0.5).r * fade_out(8.0, 30.0, range);
    vec3 soil = mix(vec3(GREEN_GRASS), vec3(DRY_GRASS), clamp(patches + 1.5 * fine.a, 0.0, 1.0)) * (1.0 + 2.5 * blades);
#else
    vec3 soil = mix(vec3(DRY_EARTH), vec3(DARK_EARTH), patches);
#endif
    albedo *= soil * (1.0 + 1.3 * fine.r + 1.1 * broad.r + 0.9 * wide.r);
    normal = normalize(normal - 1.2 * vec3(fine.g, 0.0, fine.b) - 0.6 * vec3(broad.b, 0.0, broad.g));
#endif
}

// Two of the world's axes, that lie nearly in the surface.
mat2x3 axes_in(vec3 normal) {
    vec3 size = abs(normal);
    return size.y > max(size.x, size.z) ? mat2x3(1, 0, 0, 0, 0, 1) : size.x > size.z ? mat2x3(0, 0, 1, 0, 1, 0) : mat2x3(1, 0, 0, 0, 1, 0);
}

// Courses of slabs of one `size`, each shifted along. Gives a random number for the slab, how far in
// from its joint the place is, and the slope of its worn edge.
vec4 slab_at(vec2 at, vec2 size, float joint) {
    at /= size;
    at.x += fract(0.618 * floor(at.y));
    vec2 own = fract(at) - 0.5, inside = (0.5 - abs(own)) * size, blur = fwidth(at.yy * size.y) + joint;
    vec2 edge = (1.0 - smoothstep(vec2(0.0), 2.0 * blur, inside)) * joint / blur;
    return vec4(textureLod(noise_texture, vec3(floor(at) * 0.173, 0.3), 0.0).r - 0.5, 1.0 - max(edge.x, edge.y), edge * sign(own));
}

void make_masonry(inout vec3 albedo, inout vec3 normal) {
    mat2x3 axes = axes_in(normal);
    vec2 at = (point + ground_offset) * axes;
    vec4 grain = tile_at(at / 0.95), stain = tile_at(at.yx / 9.5);
    albedo *= 1.0 + 0.5 * grain.r + 0.9 * grain.a + 0.9 * stain.a;
    vec2 slope = -0.25 * grain.gb - (SURFACE == STONE ? 0.7 : 0.12) * stain.gb;
#if SURFACE != STONE
    vec4 slab = slab_at(at + 0.03 * vec2(grain.a, stain.r), vec2(0.5, 0.25), 0.011);
    albedo *= (1.0 + 1.3 * slab.x) * mix(0.35, 1.0, slab.y);
    slope += 0.5 * slab.zw + 0.15 * slab.x;
#endif
#if SURFACE == WET_BLOCKS
    float puddle = smoothstep(0.0, 0.08, stain.a + 0.2 * grain.a + 0.05 * (1.0 - slab.y));
    albedo *= 0.55 - 0.25 * puddle;
    slope *= 0.4 - 0.37 * puddle;
    gloss = 0.68 + 0.25 * puddle;
#endif
    normal = normalize(normal + axes * slope);
}

void make_wood(inout vec3 albedo, inout vec3 normal) {
    mat2x3 axes = axes_in(normal);
    vec2 at = (point + ground_offset) * axes;
    vec4 plank = slab_at(at, vec2(2.5, 0.15), 0.0012);
    float wander = tile_at(vec2(at.x / 4.75, at.y / 0.5) + 7.0 * plank.x).a;
    float fibres = tile_at(vec2(at.x / 2.5, at.y / 0.1 + 1.2 * wander)).r;
    albedo *= (1.0 + plank.x + 1.2 * wander + 1.8 * fibres + 0.16 * sin(90.0 * wander)) * mix(0.15, 1.0, plank.y);
    normal = normalize(normal + axes * (0.5 * plank.zw + vec2(0.0, 0.2 * fibres)));
    gloss = 0.45;
}

void make_water(inout vec3 normal, float range) {
    vec2 at = point.xz + ground_offset.xz;
    vec2 ripples = textureLod(noise_texture, vec3(at / 4.75, 0.11 * time), 0.0).rg + textureLod(noise_texture, vec3(at.yx / 1.9, 0.2 * time), 0.0).gb - 1.0;
    normal = normalize(normal + vec3(ripples.x, 0.0, ripples.y) * (0.45 / (1.0 + 0.03 * range)));
    gloss = 0.72;
}
