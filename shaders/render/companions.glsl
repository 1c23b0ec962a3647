// The sheets that go with a texture: its motion, and its light from six sides. They are as
// docs/exporting.md has them.
#include "render/lighting.glsl"
#include "render/materials.glsl"

const int SIX_WAY = 20, MOTION = 22; // The first of each one's two rows.

vec3 sheet_glow = vec3(0.0); // Of the latest read, for the caller to add.

vec4 own_row(int row) {
    return material_row(uint(own_material), row);
}

// `at` is in the texture itself.
vec4 read_companion(int which, vec2 at) {
    vec4 own = own_row(2), other = own_row(which);
    vec2 scale = other.zw / own.zw;
    return SHEET(other.xy + (at - own.xy) * scale, own_row(which + 1).x, scale);
}

#if ANIMATED
// Looks to where a sprite's content was some frames ago, but not into its neighbours.
vec2 moved_back(vec2 at, float frames) {
    vec4 own = own_row(2);
    vec2 cell = own.zw / own_row(3).xy, first = own.xy + floor((at - own.xy) / cell) * cell;
    vec2 motion = (255.0 * read_companion(MOTION, at).rg - 128.0) / 127.0 * own_row(MOTION + 1).y;
    return clamp(at + motion * vec2(-frames, frames) * cell, first, first + cell);
}

void follow_motion(inout vec2 at, inout vec2 next_at) {
    if (own_row(MOTION + 1).y != 0.0) {
        at = moved_back(at, fade);
        next_at = moved_back(next_at, fade - 1.0);
    }
}
#endif

bool has_six_way() {
    return own_row(SIX_WAY + 1).y > 0.0;
}

// The directions of the sprite's right and top, and the one away from the eye.
mat3 sprite_axes() {
    vec3 across = dFdx(point), upward = dFdy(point);
    vec2 at = uv + cell_offset;
    mat2 slopes = mat2(dFdx(at), dFdy(at));
    float side = sign(determinant(slopes));
    vec3 x = normalize(side * (across * slopes[1].y - upward * slopes[0].y) + 1e-30);
    vec3 y = normalize(side * (across * slopes[1].x - upward * slopes[0].x) + 1e-30);
    vec3 z = cross(x, y);
    return mat3(x, y, z * sign(dot(z, point)));
}

float lit_from(vec3 direction, vec3 positive, vec3 negative) {
    return dot(direction * direction, mix(negative, positive, step(0.0, direction)));
}

vec3 light_six_ways(vec4 positive, vec4 negative) {
    mat3 axes = sprite_axes();
    vec3 sum = sun_light * lit_from(sun * axes, positive.rgb, negative.rgb);

    // Most of the sky's light comes from above, and the rest from all round.
    sum += sky_light * (0.4 * lit_from(rising * axes, positive.rgb, negative.rgb) + dot(positive.rgb + negative.rgb, vec3(0.1)));
    for (int i = 0; i < soot_light_count; i++) {
        vec3 offset = soot_toward_light(i, point);
        sum += soot_light_arriving(i, offset) * lit_from(normalize(offset + 1e-9) * axes, positive.rgb, negative.rgb);
    }

    // The sheet has only the strength of the glow. The stronger, the hotter its hue.
    vec3 hue = glow_of(1100.0 + 900.0 * negative.a * negative.a);
    float strength = negative.a / (1.2 - negative.a * negative.a);
    sheet_glow = recolor(hue / hue.r, own_row(8).rgb) * (own_row(0).y * strength / max(positive.a, 0.05));
    return sum / SIX_WAY_WHITE;
}
