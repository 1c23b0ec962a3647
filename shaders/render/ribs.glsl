// The frame's soot_ribs, three texels each.
uniform highp usampler2D rib_texture;

struct Rib {
    vec3 position; // From the eye.
    float along;
    vec3 side;
    float from;
    vec4 color;
    float erosion, kelvin;
};

uvec4 rib_texel(int index) {
    return texelFetch(rib_texture, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

Rib rib_at(float number) {
    int first = 3 * int(number);
    vec4 place = uintBitsToFloat(rib_texel(first)), line = uintBitsToFloat(rib_texel(first + 1));
    uvec4 rest = rib_texel(first + 2);
    vec4 color = vec4(rest.xxyy >> uvec4(0, 16, 0, 16) & 0xffffu) / 65535.0;
    return Rib(place.xyz - eye, place.w, line.xyz, line.w, color, uintBitsToFloat(rest.z), uintBitsToFloat(rest.w));
}

// A mesh's axes. It is as deep as it is wide.
mat3 axes_between(Rib left, Rib right) {
    vec3 x = right.position - left.position, z = cross(x, left.side);
    return mat3(x, 2.0 * left.side, z * (length(x) * inversesqrt(dot(z, z) + 1e-36)));
}

vec3 normal_in(mat3 axes, vec3 normal) {
    return normalize(axes * (normal / vec3(dot(axes[0], axes[0]), dot(axes[1], axes[1]), dot(axes[2], axes[2]))));
}
