// A flame burns in a thin sheet, where fuel meets air. Each sprite is a window on that sheet: it
// reads the effect's fuel at its own depth, displaced by rising noise, and glows near the edge.

uniform sampler3D noise_texture;
uniform vec3 effect_origin;

const float WARP = 0.8;         // In noise cells.
const float SHEET_WIDTH = 0.3;  // In the logarithm of the fuel.
const float BODY_GLOW = 0.06;   // Of the fuel behind the sheet.
const float KELVIN_SPREAD = 330.0;
const float EMISSION = 4.3;     // Per noise cell of the line of sight.
const float ABSORPTION = 1.1;

vec3 noise_at(vec3 cell) {
    return 2.0 * textureLod(noise_texture, cell / float(NOISE_PERIOD), 0.0).rgb - 1.0;
}

// Drawn out along the rise. Each octave is bent by the one before, which curls it.
vec3 rising_noise(vec3 local, float height, float risen) {
    vec3 cell = local - rising * (0.52 * height + risen);
    vec3 coarse = noise_at(cell);
    vec3 medium = noise_at(2.2 * cell + 1.1 * coarse.yzx);
    vec3 noise = coarse + 0.6 * medium;
#if DETAIL
    noise += 0.3 * noise_at(4.7 * cell + 0.9 * medium.yzx);
#endif
    return noise;
}

float fuel_at(vec3 warp) {
#if MIXED
    vec3 place = field.xyz + field_axes * warp;
    return min(field.w * exp(-0.5 * dot(place, place)), 16.0);
#else
    float root = textureLod(heat_grid, (point + warp - heat_grid_corner) / heat_grid_size, 0.0).b;
    return 16.0 * root * root;
#endif
}

void shade_flame() {
    float fineness = flame.x;
#if MIXED
    vec3 local = (point - own_origin) * fineness;
#else
    vec3 local = (point - effect_origin) * fineness;
#endif
    float height = dot(local, rising);

    vec3 noise = rising_noise(local, height, flame.y);
#if LOOPING
    // The noise is blended and not the pictures, so there is one sharp flame throughout.
    vec2 weights = normalize(vec2(flame_loop.y, 1.0 - flame_loop.y));
    noise = weights.x * noise + weights.y * rising_noise(local, height, flame_loop.x);
#endif
    vec3 warp = (noise + rising * dot(noise, rising)) * (WARP / fineness) * (0.35 + 0.65 * smoothstep(0.0, 4.0, abs(height)));
    float richness = log(fuel_at(warp) + 1e-4) + 0.9 * noise.y;
    float inside = smoothstep(0.0, 0.2, richness);
    float sheet = inside * (BODY_GLOW + exp(-max(richness, 0.0) / SHEET_WIDTH));

    float window = IS_TEXTURED ? read_texture().a : max(1.0 - dot(corner, corner) * 1.29, 0.0);
    float path = window * body.y * body.x * fineness * soft_share();
    float burnt = 1.0 - heat.y;
    float kelvin = flame.z - 300.0 * burnt * burnt + KELVIN_SPREAD * noise.z;
    float alpha = 1.0 - exp(-ABSORPTION * inside * path);
#if THERMAL
    result = vec4(thermal_radiance(kelvin, 0.0, emissivity), coverage.y) * alpha;
#else
    result = vec4(recolor(tint.rgb * glow_of(kelvin), glow_tint) * (heat.x * EMISSION * sheet * path * (1.0 - heat.w)),
                  coverage.y * alpha);
#endif
    result = for_pass(result, alpha, result.rgb);
}
