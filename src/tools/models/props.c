// Things to hold, to burn, and to stand effects on. Each stands at its origin, unless it says so.
#include "base/memory.h"
#include "base/noise.h"
#include "tools/models/models.h"

#define STEEL ((finish){.color = RGB(0xa8adb4), .gloss = 0.85f})
#define DARK_IRON ((finish){.color = RGB(0x2c2c2e), .gloss = 0.55f})
#define BRASS ((finish){.color = RGB(0x94702c), .gloss = 0.7f})
#define WOOD ((finish){.color = RGB(0x6a4628), .gloss = 0.3f})

#define LATHE(into, from, to, steps, ...)                                 \
    do {                                                                  \
        static const float outline[][2] = {__VA_ARGS__};                  \
        builder_lathe(into, from, to, outline, COUNT_OF(outline), steps); \
    } while (0)

static v3 up_by(float height) {
    return (v3){0, height, 0};
}

// Its muzzle is at the origin, and it fires along +x.
void build_rifle(builder *into) {
    into->surface = DARK_IRON;
    LATHE(into, ((v3){-0.42f, 0, 0}), v3_all(0), 16, {0, 0.011f}, {0.86f, 0.009f}, {0.86f, 0.013f},
          {1, 0.013f}, {1, 0.005f}, {0.9f, 0.004f});
    builder_rod(into, (v3){-0.42f, 0.026f, 0}, (v3){-0.14f, 0.026f, 0}, 0.008f);
    builder_box(into, (v3){-0.14f, 0.014f, 0}, (v3){0.03f, 0.048f, 0.024f}, 0.006f);
    builder_box(into, (v3){-0.075f, 0.03f, 0}, (v3){0.012f, 0.055f, 0.01f}, 0.003f);
    builder_box(into, (v3){-0.54f, -0.002f, 0}, (v3){0.27f, 0.066f, 0.04f}, 0.012f);
    builder_box(into, (v3){-0.43f, 0.036f, 0}, (v3){0.06f, 0.016f, 0.02f}, 0.004f);
    builder_box(into, (v3){-0.565f, -0.066f, 0}, (v3){0.065f, 0.005f, 0.012f}, 0.002f);
    builder_rod(into, (v3){-0.5f, 0.012f, 0}, (v3){-0.5f, 0.012f, 0.04f}, 0.005f);
    for (int part = 0; part < 5; part++) {
        const float down = (float)part;
        builder_place(
            into, (v3){-0.485f + 0.0022f * down * down + 0.003f * down, -0.045f - 0.03f * down, 0},
            (v3){0, 0, 5 + 7 * down}, 1);
        builder_box(into, v3_all(0), (v3){0.062f, 0.045f, 0.024f}, 0.005f);
    }
    into->surface = WOOD;
    builder_place(into, (v3){-0.625f, -0.08f, 0}, (v3){0, 0, -20}, 1);
    builder_box(into, v3_all(0), (v3){0.04f, 0.115f, 0.03f}, 0.012f);
    builder_place(into, (v3){-0.79f, -0.03f, 0}, (v3){0, 0, 9}, 1);
    builder_box(into, v3_all(0), (v3){0.27f, 0.07f, 0.036f}, 0.015f);
    builder_place(into, v3_all(0), v3_all(0), 1);
    builder_box(into, (v3){-0.315f, -0.008f, 0}, (v3){0.19f, 0.045f, 0.042f}, 0.016f);
    builder_box(into, (v3){-0.3f, 0.028f, 0}, (v3){0.12f, 0.026f, 0.03f}, 0.012f);
    builder_bake_openness(into, NULL, 0.03f);
}

// One of a blade's four faces.
static v3 blade_point(const void *shape, float u, float v, finish *surface) {
    const v3 *signs = shape;
    const float width = lerp(0.03f, 0.02f, v) * sqrtf(minf((1 - v) / 0.14f, 1) + 1e-4f);
    surface->color = v3_scale(surface->color, 0.8f + 0.3f * u);
    return (v3){signs->x * width * u, 0.1f + 0.9f * v, signs->z * 0.2f * width * (1 - u)};
}

// Its grip is at the origin, and its point 1 m up.
void build_sword(builder *into) {
    into->surface = STEEL;
    for (int face = 0; face < 4; face++) {
        builder_patch(into, blade_point, &(v3){face % 2 ? -1.0f : 1.0f, 0, face / 2 ? -1.0f : 1.0f},
                      1, 28);
    }
    into->surface = BRASS;
    LATHE(into, ((v3){-0.12f, 0.1f, 0}), ((v3){0.12f, 0.1f, 0}), 10, {0, 0}, {0.04f, 0.014f},
          {0.12f, 0.007f}, {0.5f, 0.017f}, {0.88f, 0.007f}, {0.96f, 0.014f}, {1, 0});
    LATHE(into, up_by(-0.13f), up_by(-0.08f), 12, {0, 0}, {0.2f, 0.02f}, {0.55f, 0.026f},
          {1, 0.012f});
    into->surface = (finish){.color = RGB(0x3a2418), .gloss = 0.3f};
    LATHE(into, up_by(-0.08f), up_by(0.09f), 12, {0, 0.012f}, {0.5f, 0.016f}, {1, 0.013f});
}

// Its nozzle is at the origin, and its nose 1.5 m up.
void build_rocket(builder *into) {
    into->surface = DARK_IRON;
    LATHE(into, v3_all(0), up_by(0.1f), 20, {0.6f, 0}, {0, 0.055f}, {0, 0.06f}, {1, 0.04f},
          {1, 0.08f});
    into->surface = (finish){.color = RGB(0xd8d8d4), .gloss = 0.6f};
    LATHE(into, up_by(0.1f), up_by(1.15f), 20, {0, 0.07f}, {0.1f, 0.08f}, {1, 0.08f});
    into->surface.color = RGB(0xa82820);
    LATHE(into, up_by(1.15f), up_by(1.5f), 20, {0, 0.08f}, {0.25f, 0.075f}, {0.5f, 0.06f},
          {0.75f, 0.036f}, {0.92f, 0.015f}, {1, 0});
    for (int fin = 0; fin < 4; fin++) {
        builder_place(into, v3_all(0), (v3){0, 45 + 90 * (float)fin, 0}, 1);
        const v3 corners[4] = {
            {0.07f, 0.12f, 0}, {0.24f, 0.03f, 0}, {0.24f, 0.16f, 0}, {0.07f, 0.42f, 0}};
        uint32_t last = 0;
        for (int i = 0; i < 4; i++) {
            last = builder_vertex(into, corners[i], (v3){0, 0, 1}, &into->surface);
        }
        builder_triangle(into, last - 3, last - 2, last - 1);
        builder_triangle(into, last - 3, last - 1, last);
    }
}

// The wax has run, and glows near the top with the light inside it.
static v3 wax_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const v3 around = {sin_turns(u), 0, cos_turns(u)};
    const float side = minf(v / 0.8f, 1), pool = maxf((v - 0.8f) / 0.2f, 0);
    const float run = noise_space(4, v3_add(v3_scale(around, 3.2f), (v3){8, 0.9f * side, 8}), 64);
    const float rim = 0.002f * noise_space(5, v3_add(v3_scale(around, 1.3f), v3_all(8.5f)), 64);
    const float radius =
        (0.014f + 0.004f * smoothstep(0.05f, 0.4f, run - 0.5f * (1 - side))) * (1 - pool * pool);
    const float glow = expf(-4.5f * (1 - side));
    surface->color = v3_lerp(RGB(0xe0d4b8), RGB(0xffb060), glow);
    surface->emission = 0.075f + 0.17f * glow;
    return v3_add_scaled(up_by(0.02f + 0.1f * side + rim * side * (1 - pool) -
                               0.004f * smoothstep(0.35f, 0.8f, pool)),
                         around, radius);
}

// Its wick ends 0.128 m up.
void build_candle(builder *into) {
    into->surface = (finish){.gloss = 0.3f, .warmth = 0.2f};
    builder_patch(into, wax_point, NULL, 56, 40);
    into->surface = (finish){.color = RGB(0x100c08)};
    builder_rod(into, up_by(0.11f), (v3){0.001f, 0.128f, 0}, 0.0007f);
    into->surface = BRASS;
    LATHE(into, v3_all(0), up_by(0.03f), 40, {0, 0.04f}, {0.3f, 0.058f}, {0.36f, 0.057f},
          {0.12f, 0.04f}, {0.14f, 0.02f}, {0.3f, 0.016f}, {0.9f, 0.017f}, {1, 0.022f},
          {1.05f, 0.014f});
    builder_bake_openness(into, NULL, 0.015f);
}

// The top of its head is at the origin, and its bracket meets a wall 0.3 m behind that.
void build_torch(builder *into) {
    const v3 foot = {0, -0.62f, -0.22f};
    into->surface = WOOD;
    LATHE(into, foot, v3_all(0), 12, {0, 0}, {0, 0.014f}, {0.8f, 0.024f});
    into->surface = (finish){.color = RGB(0x1c1612), .warmth = 0.7f};
    LATHE(into, foot, v3_all(0), 14, {0.76f, 0.024f}, {0.78f, 0.042f}, {0.82f, 0.04f},
          {0.84f, 0.05f}, {0.88f, 0.046f}, {0.9f, 0.054f}, {0.94f, 0.048f}, {0.97f, 0.05f},
          {1, 0.035f}, {1, 0});
    into->surface = DARK_IRON;
    LATHE(into, foot, v3_all(0), 14, {0.55f, 0.02f}, {0.55f, 0.03f}, {0.61f, 0.032f},
          {0.61f, 0.02f});
    builder_rod(into, v3_lerp(foot, v3_all(0), 0.58f), (v3){0, -0.3f, -0.3f}, 0.008f);
    builder_rod(into, v3_lerp(foot, v3_all(0), 0.08f), (v3){0, -0.57f, -0.3f}, 0.008f);
    builder_box(into, (v3){0, -0.43f, -0.295f}, (v3){0.06f, 0.38f, 0.012f}, 0.005f);
}

// The coffee is 0.08 m up.
void build_mug(builder *into) {
    into->surface = (finish){.color = RGB(0xd8d2c8), .gloss = 0.8f};
    LATHE(into, v3_all(0), up_by(0.092f), 48, {0, 0.034f}, {0.04f, 0.038f}, {0.14f, 0.041f},
          {0.97f, 0.043f}, {1, 0.0415f}, {0.97f, 0.0395f}, {0.85f, 0.039f});
    for (int part = 0; part < 14; part++) {
        const float from = (float)part / 28 - 0.004f, to = (float)(part + 1) / 28 + 0.004f;
        builder_rod(
            into, (v3){0.04f + 0.028f * sin_turns(from), 0.048f + 0.027f * cos_turns(from), 0},
            (v3){0.04f + 0.028f * sin_turns(to), 0.048f + 0.027f * cos_turns(to), 0}, 0.0055f);
    }
    into->surface = (finish){.color = RGB(0x2a160a), .gloss = 0.9f, .warmth = 0.25f};
    LATHE(into, v3_all(0), up_by(0.08f), 48, {1, 0.0392f}, {1, 0});
}

void build_chair(builder *into) {
    into->surface = WOOD;
    builder_box(into, up_by(0.45f), (v3){0.44f, 0.035f, 0.42f}, 0.012f);
    for (int side = -1; side <= 1; side += 2) {
        const float x = 0.19f * (float)side;
        builder_box(into, (v3){x, 0.22f, 0.18f}, (v3){0.04f, 0.44f, 0.04f}, 0.008f);
        builder_box(into, (v3){x, 0.49f, -0.19f}, (v3){0.04f, 0.98f, 0.04f}, 0.008f);
        builder_box(into, (v3){x, 0.18f, 0}, (v3){0.02f, 0.03f, 0.36f}, 0.006f);
    }
    for (int slat = 0; slat < 3; slat++) {
        builder_box(into, (v3){0, 0.62f + 0.15f * (float)slat, -0.19f}, (v3){0.36f, 0.07f, 0.018f},
                    0.006f);
    }
    builder_box(into, (v3){0, 0.26f, 0.18f}, (v3){0.36f, 0.03f, 0.02f}, 0.006f);
    into->closed = true;
}

// Its lantern is 3.2 m up.
void build_lamp_post(builder *into) {
    into->surface = DARK_IRON;
    LATHE(into, v3_all(0), up_by(3), 16, {0, 0.15f}, {0.04f, 0.15f}, {0.06f, 0.1f}, {0.25f, 0.085f},
          {0.26f, 0.1f}, {0.28f, 0.055f}, {0.94f, 0.035f}, {0.95f, 0.06f}, {0.97f, 0.04f},
          {1, 0.11f});
    LATHE(into, up_by(3.4f), up_by(3.68f), 6, {0, 0}, {0, 0.25f}, {0.5f, 0.07f}, {0.7f, 0.025f},
          {1, 0});
    for (int bar = 0; bar < 6; bar++) {
        const v3 out = {sin_turns((float)bar / 6), 0, cos_turns((float)bar / 6)};
        builder_rod(into, v3_add_scaled(up_by(3), out, 0.11f),
                    v3_add_scaled(up_by(3.4f), out, 0.21f), 0.012f);
    }
    into->surface = (finish){.color = RGB(0xffd9a0), .emission = 0.55f, .warmth = 0.3f};
    LATHE(into, up_by(3), up_by(3.4f), 6, {0, 0.1f}, {1, 0.2f});
}
