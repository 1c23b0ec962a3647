// How much of the sky's and the lamps' light, whose sum is `ambient`, reaches a cell of a light grid.
// Lamps may be on any side, so they are kept out only by the smoke close by.
vec3 ambient_in_smoke(vec3 ambient, vec4 cell) {
    return sky_light * cell.g + (ambient - sky_light) * max(cell.g, 0.8 / (1.0 + 14.0 * cell.a * cell.a));
}
