// Narkowicz's fit to the ACES curve. Applied to each channel, it turns bright orange to yellow and
// then to white, as film does.
vec3 filmic(vec3 color) {
    color = mix(color, vec3(dot(color, vec3(1.0 / 3.0))), 0.025);
    return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
}

// Within half an 8-bit level of the sRGB curve, with square roots in place of a power.
vec3 to_srgb(vec3 color) {
    vec3 root = sqrt(color);
    vec3 fourth = sqrt(root);
    vec3 curve = 0.662002687 * root + 0.684122060 * fourth - 0.323583601 * sqrt(fourth) - 0.0225411470 * color;
    return mix(curve, 12.92 * color, lessThan(color, vec3(0.0031308)));
}
