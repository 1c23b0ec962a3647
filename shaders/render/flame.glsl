// A flame burns in a thin sheet, where fuel meets air. Each sprite is a window on that sheet: it
// reads the effect's fuel at its own depth, displaced by noise, and glows near the edge.

uniform sampler3D flame_noise_texture;

float fuel_at(vec3 warp) {
#if MIXED
    vec3 place = field.xyz + field_axes * warp;
    return min(field.w * exp(-0.5 * dot(place, place)), 16.0);
#else
    float root = textureLod(heat_grid, (point + warp + heading * dot(warp, heading) - heat_grid_corner) / heat_grid_size, 0.0).b;
    return 16.0 * root * root;
#endif
}

void shade_flame() {
    vec3 noise = cell_weights.x * (textureLod(flame_noise_texture, first_cell.xyz, 0.0).rgb - 0.5) +
                 cell_weights.y * (textureLod(flame_noise_texture, second_cell, 0.0).rgb - 0.5);

    // The less fuel is left, the more easily a tongue is torn off.
    float burnt = 1.0 - heat.y;
    float richness = log(fuel_at(noise * first_cell.w) + 1e-4) + (0.9 + 0.6 * burnt) * noise.y;
    float inside = smoothstep(0.0, 0.2, richness);
    float sheet = inside * (FLAME_BODY_GLOW + exp(-max(richness, 0.0) / FLAME_SHEET_WIDTH));

    // Soot takes a moment to form, so the foot is thin and clear, between streaks that come early.
    float soot = smoothstep(0.02, 0.3, burnt + 0.14 * noise.x);
    float window = IS_TEXTURED ? read_texture().a : max(1.0 - dot(corner, corner) * 1.29, 0.0);
    float path = window * body.y * body.x * flame.x * soft_share();
    float kelvin = flame.y - 300.0 * burnt * burnt + FLAME_KELVIN_SPREAD * noise.z;
    float alpha = 1.0 - exp(-FLAME_ABSORPTION * inside * path * (0.08 + soot));
#if THERMAL
    result = vec4(thermal_radiance(kelvin, 0.0, emissivity), coverage.y) * alpha;
#else
    vec3 glow = glow_of(kelvin);
    glow = mix(0.07 * glow + glow.r * vec3(BEFORE_SOOT), glow, soot);
    result = vec4(recolor(tint.rgb * glow, glow_tint) * (heat.x * FLAME_EMISSION * sheet * path * (1.0 - heat.w)),
                  coverage.y * alpha);
#endif
    result = for_pass(result, alpha, result.rgb);
}
