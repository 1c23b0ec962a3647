// A ring of sooty stones around a bed of embers 1 m across.
#include "base/noise.h"
#include "base/random.h"
#include "tools/models/models.h"

enum {
    STONES = 19
};

typedef struct stone {
    uint32_t key;
    v3 radii;
} stone;

// Its local -z faces the fire.
static v3 stone_point(const void *shape, float u, float v, finish *surface) {
    const stone *rock = shape;
    const float down = (1 - v) / 2;
    const v3 direction = {sin_turns(down) * sin_turns(u), cos_turns(down),
                          sin_turns(down) * cos_turns(u)};

    // Flat faces, as if split, and then worn.
    float radius = 1.15f;
    for (uint32_t face = 0; face < 14; face++) {
        const v3 normal = v3_unit((v3){random_unit(rock->key, 3 * face) - 0.5f,
                                       random_unit(rock->key, 3 * face + 1) - 0.5f,
                                       random_unit(rock->key, 3 * face + 2) - 0.5f});
        radius = minf(radius, 0.8f / maxf(v3_dot(direction, normal), 0.1f));
    }
    const float grain = noise_space(rock->key, v3_scale(direction, 4), 64);
    const float soot = lerp(0.35f, 1, smoothstep(-0.5f, 0.6f, direction.z + 0.4f * grain));
    surface->color =
        v3_scale(RGB(0x7d766c), soot * (0.8f + 0.3f * random_unit(rock->key, 99) + 0.15f * grain));
    return v3_mul(v3_scale(direction, radius + 0.025f * grain), rock->radii);
}

static v3 ember_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const v3 flat = {0.6f * u * sin_turns(v), 0, 0.6f * u * cos_turns(v)};
    const float lump = noise_space(3, v3_add(v3_scale(flat, 15), v3_all(0.5f)), 64);
    const float glow = smoothstep(0.1f, -0.35f, lump) * smoothstep(0.95f, 0.7f, u);
    surface->color = v3_lerp(RGB(0x181514), RGB(0xff4a08), glow);
    surface->emission = 0.22f * glow;
    surface->warmth = 0.8f * glow;
    return (v3){flat.x, 0.02f + 0.018f * lump, flat.z};
}

void build_fire_pit(builder *into) {
    into->surface.gloss = 0.1f;
    builder_patch(into, ember_point, NULL, 16, 64);
    for (uint32_t i = 0; i < STONES; i++) {
        const uint32_t key = random_bits(11, i);
        const float turns = ((float)i + 0.3f * random_unit(key, 100)) / STONES;
        const float size = 0.85f + 0.4f * random_unit(key, 101);
        const float out = 0.62f + 0.04f * random_unit(key, 102);
        const stone rock = {key, v3_scale((v3){0.115f, 0.075f, 0.09f}, size)};
        builder_place(into, (v3){out * sin_turns(turns), 0.035f, out * cos_turns(turns)},
                      (v3){0, 360 * turns, 0}, 1);
        builder_patch(into, stone_point, &rock, 14, 8);
    }
    into->closed = true;
    builder_bake_openness(into, NULL, 0.12f);
}
