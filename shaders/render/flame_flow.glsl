// A flame's noise goes with the flow. It would soon be sheared to threads, so each piece lasts for
// only one cycle, and two are blended that are half a cycle apart (Neyret, "Advected textures").
#if !MIXED
uniform sampler3D flow_grid;
uniform vec3 flow_grid_corner;
uniform vec3 flow_grid_size;
#endif

// Each piece is undistorted in the middle of its cycle, when it alone is seen.
vec3 cell_in_piece(vec3 cell, vec3 travel, float cycle, float piece) {
    float number = 2.0 * mod(floor(cycle), material.flame_cycles) + piece;
    return (cell - travel * (fract(cycle) - 0.5)) / float(FLAME_NOISE_PERIOD) + fract(number * vec3(PIECE_SHIFT));
}

void carry_noise(float fineness, float speed, float kelvin) {
    vec3 flow = material.flow_mean;
    vec3 along = normalize(flow + (0.2 * speed + 1e-3) * rising + 1e-7);
    flow += along * max(0.5 * speed - length(flow), 0.0);
#if !MIXED
    if (material.flow_range > 0.0) {
        flow += material.flow_range * (2.0 * textureLod(flow_grid, (point - flow_grid_corner) / flow_grid_size, 0.0).rgb - 1.0);
    }
#endif

    mat3 lengthwise = outerProduct(along, along);
    mat3 to_cells = (mat3(1.0) - FLAME_DRAWN_OUT * lengthwise) * fineness;
    vec3 local = point - material.origin;
    vec3 cell = to_cells * local, travel = to_cells * flow * material.flame_period;
    float cycle = material.flame_cycle, calm = fade_out(0.0, 4.0, length(local) * fineness);
    first_cell = vec4(cell_in_piece(cell, travel, cycle, 0.0), FLAME_WARP / fineness * (1.0 - 0.55 * calm));
    second_cell = cell_in_piece(cell, travel, cycle + 0.5, 1.0);

    // Their squares add up to 1, so the blend is always as strong.
    cell_weights = abs(vec2(sin(3.1415927 * cycle), cos(3.1415927 * cycle))) * (2.0 * FLAME_NOISE_PEAK);
    flame = vec2(fineness, kelvin);
#if MIXED
    field_axes *= mat3(1.0) + lengthwise;
#else
    heading = along;
#endif
}
