// What the two shaders of a gas share.
#include "frame.glsl"

uniform sampler3D heat_grid; // Its soot_gas_cells.
uniform vec3 gas_corner;
uniform vec3 gas_size;
uniform vec3 charge;

in vec2 uv;
out vec4 result;

// Density, pressure, temperature, and the share that is gas.
vec4 gas_at(vec3 point) {
    return textureLod(heat_grid, (point - gas_corner) / gas_size, 0.0);
}

vec3 gas_cell_size() {
    return gas_size / vec3(textureSize(heat_grid, 0));
}

// From the eye through this pixel, to a depth of 1.
vec3 view_ray() {
    vec2 across = (2.0 * uv - 1.0) * vec2(tan_half_width, tan_half_height);
    return forward + right * across.x + up * across.y;
}
