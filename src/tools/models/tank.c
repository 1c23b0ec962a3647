// A battle tank with a cast turret, facing +z: 6.8 m long without its gun, and 3.4 m wide.
#include "base/noise.h"
#include "param/table.h"
#include "tools/models/models.h"

enum {
    WHEELS = 6,
    LINKS = 72
};

#define TRACK_X 1.4f

static const finish paint = {.color = {0.4f, 0.41f, 0.3f}, .gloss = 0.25f, .warmth = 0.14f};
static const finish steel = {.color = {0.2f, 0.19f, 0.17f}, .gloss = 0.3f, .warmth = 0.2f};

static float squared_off(float value, float sharpness) {
    return copysignf(powf(fabsf(value), sharpness), value);
}

static void camouflage(v3 point, finish *surface) {
    const float patch = noise_space(8, v3_add(v3_scale(point, 0.9f), v3_all(20.3f)), 64);
    surface->color = v3_lerp(surface->color, RGB(0x8c7c5a), smoothstep(0.12f, 0.2f, patch));
    surface->color = v3_lerp(surface->color, RGB(0x3a3d32), smoothstep(-0.2f, -0.28f, patch));
}

// From the sloping front plate to the engine deck, which is the warm part.
static v3 hull_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    static const curve top = {.count = 5,
                              .time = {0, 0.24f, 0.66f, 0.96f, 1},
                              .value = {{{0.98f}}, {{1.48f}}, {{1.5f}}, {{1.56f}}, {{1.3f}}}};
    static const curve bottom = {.count = 4,
                                 .time = {0, 0.12f, 0.92f, 1},
                                 .value = {{{0.92f}}, {{0.45f}}, {{0.45f}}, {{0.95f}}}};
    const float closing = smoothstep(0, 0.01f, minf(v, 1 - v));
    const float high = curve_at(&top, v), low = curve_at(&bottom, v);
    const v3 point = {1.15f * squared_off(sin_turns(u), 0.25f),
                      (high + low) / 2 +
                          closing * (high - low) / 2 * squared_off(cos_turns(u), 0.25f),
                      3.3f - 6.6f * v};
    camouflage(point, surface);
    surface->warmth += 0.16f * smoothstep(0.7f, 0.85f, v);
    return point;
}

static v3 turret_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const float across = squared_off(cos_turns(v / 4), 0.45f),
                height = squared_off(sin_turns(v / 4), 0.75f);
    const float ahead = squared_off(cos_turns(u), 0.72f);
    const v3 point = {(1.28f - 0.2f * ahead) * across * squared_off(sin_turns(u), 0.72f),
                      1.5f + (0.8f - 0.06f * ahead) * height, 1.75f * across * ahead - 0.1f};
    camouflage(point, surface);
    return point;
}

static void add_track(builder *into, float side) {
    // Round the wheels: each key is a height and a distance forward.
    static const curve loop = {
        .count = 11,
        .time = {0, 0.17f, 0.35f, 0.42f, 0.46f, 0.5f, 0.7f, 0.88f, 0.915f, 0.95f, 1},
        .value = {{{0, 0.04f, -2.3f}},
                  {{0, 0.04f, 0}},
                  {{0, 0.04f, 2.3f}},
                  {{0, 0.45f, 3.15f}},
                  {{0, 0.85f, 3.32f}},
                  {{0, 1.1f, 2.9f}},
                  {{0, 1.05f, 0}},
                  {{0, 1.1f, -2.85f}},
                  {{0, 0.85f, -3.25f}},
                  {{0, 0.45f, -3.05f}},
                  {{0, 0.04f, -2.3f}}}};
    into->surface = steel;
    for (int link = 0; link < LINKS; link++) {
        const v3 from = keyframes_at(&loop, (float)link / LINKS, true),
                 to = keyframes_at(&loop, (float)(link + 1) / LINKS, true);
        const v3 along = v3_sub(to, from);
        builder_place(into, v3_add(v3_lerp(from, to, 0.5f), (v3){TRACK_X, 0.02f, 0}),
                      (v3){-atan2f(along.y, along.z) * 180 / PI, 0, 0}, side);
        builder_box(into, v3_all(0), (v3){0.56f, 0.07f, 0.88f * v3_length(along)}, 0);
    }
}

static void add_wheel(builder *into, float height, float forward, float radius) {
    const float tyre[][2] = {{0, 0}, {0, radius}, {1, radius}, {1, 0.84f * radius}};
    const float disc[][2] = {{1, 0.84f * radius},
                             {0.85f, 0.72f * radius},
                             {0.85f, 0.3f * radius},
                             {1.05f, 0.22f * radius},
                             {1.05f, 0}};
    const v3 inner = {TRACK_X - 0.22f, height, forward}, outer = {TRACK_X + 0.24f, height, forward};
    into->surface = (finish){.color = RGB(0x1c1c1c), .warmth = 0.22f};
    builder_lathe(into, inner, outer, tyre, 4, 18);
    into->surface = paint;
    builder_lathe(into, inner, outer, disc, 5, 18);
}

static void add_side(builder *into, float side) {
    add_track(into, side);
    builder_place(into, v3_all(0), v3_all(0), side);
    for (int wheel = 0; wheel < WHEELS; wheel++) {
        add_wheel(into, 0.47f, -2.15f + 0.86f * (float)wheel, 0.38f);
    }
    add_wheel(into, 0.78f, 2.95f, 0.28f);
    add_wheel(into, 0.78f, -2.9f, 0.3f);

    // Fenders, stowage, a lamp, and a cluster of grenade launchers.
    builder_box(into, (v3){TRACK_X, 1.22f, 0}, (v3){0.68f, 0.1f, 6.7f}, 0.045f);
    for (int panel = 0; panel < 5; panel++) {
        builder_box(into, (v3){1.72f, 1.02f, -2.3f + 1.15f * (float)panel},
                    (v3){0.05f, 0.42f, 1.11f}, 0.02f);
    }
    builder_box(into, (v3){TRACK_X, 1.39f, -2.2f}, (v3){0.52f, 0.26f, 1.5f}, 0.06f);
    builder_box(into, (v3){TRACK_X, 1.37f, 1.3f}, (v3){0.48f, 0.2f, 1}, 0.06f);
    builder_rod(into, (v3){0.9f, 1.33f, 2.45f}, (v3){0.9f, 1.33f, 2.62f}, 0.09f);
    builder_rod(into, (v3){0.08f, 1.6f, -3.5f}, (v3){1.05f, 1.6f, -3.5f}, 0.29f);
    for (int tube = 0; tube < 4; tube++) {
        const v3 foot = {0.88f + 0.07f * (float)tube, 1.92f, 0.95f - 0.17f * (float)tube};
        builder_rod(into, foot, v3_add(foot, (v3){0.05f + 0.05f * (float)tube, 0.24f, 0.26f}),
                    0.055f);
    }
}

void build_tank(builder *into) {
    static const float gun[][2] = {{0, 0.27f},    {0.1f, 0.22f},  {0.11f, 0.125f}, {0.48f, 0.105f},
                                   {0.5f, 0.15f}, {0.63f, 0.15f}, {0.65f, 0.095f}, {1, 0.08f},
                                   {1, 0.05f},    {0.95f, 0}};
    static const float hatch[][2] = {{0, 0.38f}, {0.6f, 0.36f}, {0.65f, 0.3f}, {1, 0.2f}, {1, 0}};
    into->surface = paint;
    builder_patch(into, hull_point, NULL, 48, 50);
    builder_patch(into, turret_point, NULL, 56, 16);
    builder_lathe(into, (v3){0, 1.86f, 1.25f}, (v3){0, 2.05f, 6.3f}, gun, 10, 14);
    builder_lathe(into, (v3){0.5f, 2.2f, -0.3f}, (v3){0.5f, 2.56f, -0.3f}, hatch, 5, 16);
    builder_lathe(into, (v3){-0.5f, 2.15f, -0.2f}, (v3){-0.5f, 2.4f, -0.2f}, hatch, 5, 16);
    add_side(into, -1);
    add_side(into, 1);
    into->surface = steel;
    builder_rod(into, (v3){0.5f, 2.66f, -0.4f}, (v3){0.5f, 2.74f, 0.9f}, 0.028f);
    builder_box(into, (v3){0.5f, 2.63f, -0.2f}, (v3){0.12f, 0.16f, 0.5f}, 0.02f);
    builder_rod(into, (v3){-0.8f, 2.1f, -1.2f}, (v3){-0.85f, 4.2f, -1.4f}, 0.012f);
    builder_bake_openness(into, NULL, 0.8f);
}
