// What every pass knows of the frame. It must match frame_uniforms in render/frame_uniforms.h.
// Positions in shaders are measured from the eye, which keeps them precise far from the origin.
const int MAX_LIGHTS = 8;

layout(std140) uniform Frame {
    mat4 view_projection;
    mat4 sun_projection;
    vec3 eye;
    float time;
    vec3 right;
    float tan_half_width;
    vec3 up;
    float tan_half_height;
    vec3 forward;
    float sprite_pixel; // The height of a pixel of the sprite target, 1 m from the eye.
    vec3 sun;
    float near_plane;
    vec3 sun_light;
    float far_plane;
    vec3 sky_light;
    float haze_density; // Per metre.
    vec3 zenith_color;
    float hills; // The sine of their height.
    vec3 horizon_color;
    float clouds;
    vec3 rising; // Against gravity.
    bool decode_colors;
    int lamp_count; // Lamps come first among the lights, and fires after them.
    int light_count;
    float stage_pixel;
    float air_temperature;
    vec4 light_position[MAX_LIGHTS]; // w: its radius.
    vec4 light_color[MAX_LIGHTS];
    vec4 light_axis[MAX_LIGHTS]; // A strip's direction; w: half its length.
};

// Within 0.002 of the sRGB curve, and cheaper.
vec3 to_linear(vec3 c) {
    return decode_colors ? c * (c * (c * 0.305306 + 0.682171) + 0.012523) : c;
}

// From 1 at `from` down to 0 at `to`. smoothstep() is undefined with its edges reversed.
float fade_out(float from, float to, float value) {
    return 1.0 - smoothstep(from, to, value);
}

float distance_from_depth(float depth) {
#if PASS >= PASS_COLOR
    return mix(near_plane, far_plane, depth); // The projection is parallel.
#else
    return near_plane * far_plane / (far_plane - depth * (far_plane - near_plane));
#endif
}

// From a point to the nearest part of a light.
vec3 toward_light(int index, vec3 point) {
    vec3 offset = light_position[index].xyz - point;
    vec4 axis = light_axis[index];
    return offset - axis.xyz * clamp(dot(offset, axis.xyz), -axis.w, axis.w);
}

vec3 light_arriving(int index, vec3 offset) {
    float radius = light_position[index].w;
    return light_color[index].rgb / (dot(offset, offset) + radius * radius);
}

float haze_share(float range) {
    return 1.0 - exp(-range * haze_density);
}

// What far-off ground fades to.
vec3 haze_color() {
#if THERMAL
    return vec3(0.92);
#else
    return mix(horizon_color, zenith_color, 0.1) * 0.8;
#endif
}

// What a thermal view draws in place of light: Planck's radiance at 10 um, as a multiple of the
// air's. What a surface does not emit, it mirrors. A temperature of 0 stands for the air's.
vec3 thermal_radiance(float kelvin, float warming, float emissivity) {
    const float PLANCK_KELVIN = 1438.8;
    float own = max((kelvin > 0.0 ? kelvin : air_temperature) + warming, 20.0);
    float ratio = (exp(PLANCK_KELVIN / air_temperature) - 1.0) / (exp(PLANCK_KELVIN / own) - 1.0);
    return vec3(mix(1.0, min(ratio, 1e4), emissivity));
}
