uniform sampler3D noise_texture;

// How much is left where noise, at `cell`, has been eaten to the depth `erosion`; and how near that
// is to the eaten edge, which is `blur` deep.
vec2 dissolved(vec3 cell, float erosion, float blur) {
    cell /= float(NOISE_PERIOD);
    float noise = 0.5 + 1.05 * (textureLod(noise_texture, cell, 0.0).r - 0.5) + 0.55 * (textureLod(noise_texture, 3.0 * cell, 0.0).g - 0.5);
    float spare = clamp(noise, 0.1, 0.9) - erosion;
    return erosion > 0.0 ? vec2(smoothstep(0.0, blur * min(4.0 * erosion, 1.0), spare), fade_out(0.04, 0.16, spare) * min(10.0 * erosion, 1.0)) : vec2(1.0, 0.0);
}
