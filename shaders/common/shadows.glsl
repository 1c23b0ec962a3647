// How much of the sun and the sky reaches a point on the stage.
uniform sampler2DShadow shadow_texture;
uniform sampler3D light_grid;
uniform vec3 light_grid_corner;
uniform vec3 light_grid_size; // Zero if there is no smoke.

float past_objects(vec3 point, vec3 normal) {
    // The first column's length is 2 over the map's width in metres.
    float texel = 1.0 / float(textureSize(shadow_texture, 0).x);
    float texel_metres = 2.0 * texel / length(vec3(sun_projection[0].x, sun_projection[1].x, sun_projection[2].x));
    vec3 at = 0.5 + 0.5 * (sun_projection * vec4(point + 2.5 * texel_metres * normal, 1.0)).xyz;
    at.z = min(at.z - 2.0 * texel, 1.0);
#if DETAIL
    float lit = 0.0;
    for (int i = 0; i < 4; i++) {
        vec2 offset = vec2(i & 1, i >> 1) - 0.5;
        lit += 0.25 * texture(shadow_texture, at + vec3(offset + 0.4 * vec2(-offset.y, offset.x), 0.0) * 1.6 * texel);
    }
    return lit;
#else
    return texture(shadow_texture, at);
#endif
}

// The grid holds what gets through from the sun, so one look-up where the ray enters is enough.
// Returns the shares of the sun and of the sky.
vec2 past_smoke(vec3 point) {
    vec3 size = max(light_grid_size, 1e-6);
    vec3 start = (point - light_grid_corner) / size;
    vec3 heading = sun / size + 1e-9;
    vec3 margin = 1.5 / vec3(textureSize(light_grid, 0));
    vec3 entries = min((margin - start) / heading, (1.0 - margin - start) / heading);
    float entry = max(max(entries.x, entries.y), max(entries.z, 0.0));
    vec3 inside = start + entry * heading;

    vec4 light = textureLod(light_grid, inside, 0.0);
    vec3 beyond = step(0.5, abs(inside - 0.5));
    float hit = 1.0 - max(max(beyond.x, beyond.y), beyond.z);
    vec2 from_side = min(inside.xz, 1.0 - inside.xz) / margin.xz;
    float nearness = smoothstep(0.7, 3.0, min(from_side.x, from_side.y)) / (1.0 + 5.0 * entry / size.y);

    // Squaring takes out most of the scattered light, which casts no shadow of its own.
    return mix(vec2(1.0), vec2(light.r * light.r, light.g), hit * vec2(1.0, nearness));
}
