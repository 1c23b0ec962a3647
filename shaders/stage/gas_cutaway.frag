// A slice through a gas's charge, coloured by one quantity, over the dimmed picture.
// The cells are soot_gas_cells: density, pressure, temperature, and the share that is gas.
#include "stage/frame.glsl"
#include "common/gas.glsl"

uniform vec3 colors[COLOR_COUNT];
uniform vec2 scale; // The values at its two ends.
uniform float dimming;

float share_of(float value) {
#if LOGARITHMIC
    return log(max(value, scale.x) / scale.x) / log(scale.y / scale.x);
#else
    return (value - scale.x) / (scale.y - scale.x);
#endif
}

vec4 catmull_rom(float f) {
    return 0.5 * vec4(f * (f * (2.0 - f) - 1.0), f * f * (3.0 * f - 5.0) + 2.0,
                      f * (f * (4.0 - 3.0 * f) + 1.0), f * f * (f - 1.0));
}

// The place on the scale and the share that is gas, on a smooth curve through the slice's cells.
vec2 read_slice(vec3 point, vec3 along, vec3 across) {
    vec3 cell = gas_cell_size();
    vec3 fraction = fract((point - gas_corner) / cell - 0.5);
    vec3 first = point - (along + across) * cell * (fraction + 1.0);
    vec4 weights[2] = vec4[](catmull_rom(dot(fraction, along)), catmull_rom(dot(fraction, across)));

    vec2 sum = vec2(0.0);
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
            vec4 gas = gas_at(first + cell * (along * float(i) + across * float(j)));
            sum += weights[0][i] * weights[1][j] * vec2(share_of(gas[CHANNEL]), gas.a);
        }
    }
    return sum;
}

void main() {
    // Across whichever of the world's axes the eye looks along the most.
    vec3 facing = abs(forward);
    vec3 normal = facing.y > max(facing.x, facing.z) ? vec3(0, 1, 0)
                  : facing.x > facing.z              ? vec3(1, 0, 0)
                                                     : vec3(0, 0, 1);
    vec3 ray = view_ray(uv);
    float depth = dot(charge, normal) / dot(ray, normal);
    vec3 point = ray * depth;

    vec3 room = min(point - gas_corner, gas_corner + gas_size - point) + normal * gas_size;
    float edge = min(min(room.x, room.y), room.z);
    float pixels_inside = edge / (fwidth(edge) + 1e-20);
    vec2 found = read_slice(point, normal.yzx, normal.zxy);

    float place = clamp(found.x, 0.0, 1.0) * float(COLOR_COUNT - 1);
    int below = min(int(place), COLOR_COUNT - 2);
    vec3 color = mix(colors[below], colors[below + 1], place - float(below));

    // Contours, left out where the value is level: there any rounding would draw one.
    float level = found.x * GAS_CONTOURS, change = fwidth(level);
    float contour = fade_out(0.0, change + 1e-9, abs(fract(level) - 0.5));
    color *= 1.0 - 0.22 * contour * smoothstep(0.002, 0.02, change);

    color = mix(vec3(GAS_SOLID), color, clamp((found.y - 0.55) / (fwidth(found.y) + 1e-6) + 0.5, 0.0, 1.0));
    color = mix(vec3(0.85), color, clamp(pixels_inside - 1.0, 0.0, 1.0));
    float cover = depth > 0.0 ? clamp(pixels_inside + 0.5, 0.0, 1.0) : 0.0;
    result = cover > 0.0 ? mix(vec4(0.0, 0.0, 0.0, dimming), vec4(color, 1.0), cover)
                         : vec4(0.0, 0.0, 0.0, dimming);
}
