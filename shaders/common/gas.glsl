// A gas's cells, for a shader that covers the picture.
uniform sampler3D heat_grid;
uniform vec3 gas_corner;
uniform vec3 gas_size;
uniform vec3 charge;

in vec2 uv;
out vec4 result;

vec4 gas_at(vec3 point) {
    return textureLod(heat_grid, (point - gas_corner) / gas_size, 0.0);
}

vec3 gas_cell_size() {
    return gas_size / vec3(textureSize(heat_grid, 0));
}
