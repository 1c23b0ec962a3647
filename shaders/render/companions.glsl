// The sheets that go with a texture: its motion, and its light from six sides. They are as
// docs/exporting.md has them.
#include "render/lighting.glsl"
#include "render/materials.glsl"

vec3 sheet_glow = vec3(0.0); // Of the latest read, for the caller to add.

// `at` is in the texture itself. A companion is its place, and then its page and its scale.
vec4 read_companion(mat2x4 which, vec2 at) {
    vec4 own = material.place, other = which[0];
    vec2 scale = other.zw / own.zw;
    return SHEET(other.xy + (at - own.xy) * scale, which[1].x, scale);
}

#if ANIMATED
// Looks to where a sprite's content was some frames ago, but not into its neighbours.
vec2 moved_back(vec2 at, float frames) {
    vec4 own = material.place;
    vec2 cell = own.zw / sheet_grid(), first = own.xy + floor((at - own.xy) / cell) * cell;
    vec2 motion = (255.0 * read_companion(material.motion, at).rg - 128.0) / 127.0 * material.motion[1].y;
    return clamp(at + motion * vec2(-frames, frames) * cell, first, first + cell);
}

void follow_motion(inout vec2 at, inout vec2 next_at) {
    if (material.motion[1].y != 0.0) {
        at = moved_back(at, fade);
        next_at = moved_back(next_at, fade - 1.0);
    }
}
#endif

bool has_six_way() {
    return material.six_way[1].y > 0.0;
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
    sheet_glow = recolor(hue / hue.r, material.tint) * (material.glow * strength / max(positive.a, 0.05));
    return sum / SIX_WAY_WHITE;
}
