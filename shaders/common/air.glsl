// Colours, haze and heat. The Frame block comes before this.

// Within 0.002 of the sRGB curve, and cheaper.
vec3 to_linear(vec3 c) {
    return decode_colors ? c * (c * (c * 0.305306 + 0.682171) + 0.012523) : c;
}

// From 1 at `from` down to 0 at `to`. smoothstep() is undefined with its edges reversed.
float fade_out(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

float haze_share(float range) {
    return 1.0 - exp(-range * haze_density);
}

// What a thermal view draws in place of light: Planck's radiance at 10 um, as a multiple of the
// air's. What a surface does not emit, it mirrors. A temperature of 0 stands for the air's.
vec3 thermal_radiance(float kelvin, float warming, float emissivity) {
    float own = max((kelvin > 0.0 ? kelvin : air_temperature) + warming, 20.0);
    float ratio = (exp(PLANCK_KELVIN / air_temperature) - 1.0) / (exp(PLANCK_KELVIN / own) - 1.0);
    return vec3(mix(1.0, min(ratio, 1e4), emissivity));
}
