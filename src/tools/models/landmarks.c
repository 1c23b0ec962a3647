// Large things that give a scene its scale.
#include "base/random.h"
#include "tools/models/sculpt.h"

enum {
    ARCH_STONES = 18
};

// A ring of stones on two steps. Its opening is 2.4 m across, centred 1.6 m up, and faces z.
void build_arch(builder *into) {
    for (uint32_t i = 0; i < ARCH_STONES; i++) {
        const float turns = (float)i / ARCH_STONES,
                    depth = i % 3 == 0 ? 0.5f : 0.38f + 0.04f * random_unit(2, i),
                    out = 1.2f + depth / 2;
        into->surface.color = v3_scale(RGB(0x8a8680), 0.8f + 0.3f * random_unit(1, i));
        builder_place(into, (v3){out * sin_turns(turns), 1.6f + out * cos_turns(turns), 0},
                      (v3){0, 0, -360 * turns}, 1);
        builder_box(into, v3_all(0), (v3){0.48f, depth, depth + 0.06f}, 0.045f);
    }
    builder_place(into, v3_all(0), v3_all(0), 1);
    builder_box(into, (v3){0, 0.09f, 0}, (v3){3.8f, 0.18f, 2.2f}, 0.04f);
    builder_box(into, (v3){0, 0.27f, 0}, (v3){3, 0.18f, 1.3f}, 0.04f);
    into->closed = true;
    builder_bake_openness(into, NULL, 0.25f);
}

static float statue_distance(v3 point, finish *surface) {
    (void)surface;
    static const struct {
        v3 from, to;
        float radius;
    } limbs[] = {
        {{0, 1.5f, 0}, {0, 1.62f, 0.01f}, 0.048f},
        {{0, 1.45f, -0.01f}, {0.19f, 1.44f, 0}, 0.062f},
        {{0.21f, 1.42f, 0}, {0.31f, 1.17f, -0.02f}, 0.048f},
        {{0.31f, 1.17f, -0.02f}, {0.39f, 0.97f, 0.08f}, 0.036f},
        {{0.4f, 0.94f, 0.1f}, {0.415f, 0.9f, 0.12f}, 0.04f},
        {{0.09f, 0.93f, 0}, {0.15f, 0.58f, 0.02f}, 0.078f},
        {{0.16f, 0.5f, 0.02f}, {0.185f, 0.32f, -0.02f}, 0.056f},
        {{0.185f, 0.32f, -0.01f}, {0.21f, 0.07f, -0.01f}, 0.04f},
        {{0.21f, 0.03f, -0.02f}, {0.25f, 0.02f, 0.13f}, 0.036f},
    };
    const v3 half = {fabsf(point.x), point.y, point.z};
    float distance =
        smooth_union(ellipsoid(point, (v3){0, 1.32f, 0.005f}, (v3){0.175f, 0.2f, 0.115f}),
                     ellipsoid(point, (v3){0, 1.03f, 0}, (v3){0.14f, 0.2f, 0.095f}), 0.06f);
    distance = smooth_union(
        distance, ellipsoid(point, (v3){0, 1.69f, 0.015f}, (v3){0.078f, 0.112f, 0.095f}), 0.02f);
    for (size_t i = 0; i < sizeof limbs / sizeof *limbs; i++) {
        distance = smooth_union(distance,
                                capsule(half, limbs[i].from, limbs[i].to, limbs[i].radius), 0.04f);
    }
    return distance;
}

// A figure in dark bronze, 1.8 m tall.
void build_statue(builder *into) {
    into->surface = (finish){.color = RGB(0x4c463e), .gloss = 0.55f};
    builder_solid(into, statue_distance, (bounds){{-0.52f, -0.06f, -0.18f}, {0.52f, 1.86f, 0.22f}},
                  0.02f);
    into->closed = true;
}

// Up its face from the pool, and then back over its top. The river has cut a notch at x = 0.
static v3 cliff_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const float x = 22 * (2 * u - 1) * (0.45f + 0.55f * (2 * u - 1) * (2 * u - 1)),
                banks = smoothstep(1.1f, 2.6f, fabsf(x));
    const float top = 8 + banks * (1.3f + 1.1f * noise_line(1, 0.25 * x + 20)),
                back = maxf(v - 0.85f, 0) / 0.15f;
    const float y = lerp(-0.5f, top, minf(v / 0.85f, 1));
    float rough = 0;
    for (uint32_t octave = 0; octave < 4; octave++) {
        const float scale = (float)(1U << octave);
        rough += (0.3f -
                  fabsf(noise_space(
                      octave,
                      v3_scale((v3){0.22f * x + 30, 0.2f * y + 0.03f * x + 9, 0.4f + back}, scale),
                      256))) *
                 1.9f / scale;
    }
    const float bed =
                    0.8f * y + 0.05f * x + noise_space(8, (v3){0.2f * x + 30, 0.3f * y, 0.5f}, 256),
                ledge = bed - floorf(bed);
    const float moss = smoothstep(0.1f, 0.55f,
                                  noise_space(9, (v3){0.5f * x + 30, 0.7f * y, 0.5f}, 256) +
                                      0.5f * smoothstep(0.6f, 1, ledge) + back) *
                       banks;
    surface->color = v3_scale(
        v3_lerp(v3_scale(RGB(0x847a6c), 0.8f + 0.3f * random_unit(4, (uint32_t)(bed + 50))),
                RGB(0x4a5c2c), moss),
        0.5f + 0.5f * banks);
    surface->gloss = 0.5f * (1 - banks);
    return (v3){x, y + 0.25f * back * banks * (1 + rough),
                lerp(0.25f, 1, banks) * (rough + 0.35f * ledge) - 0.3f +
                    banks * (0.8f + 0.22f * (top - y)) + 0.014f * x * x - 9 * back * back};
}

// Its lip is 8 m above the origin, and it faces z.
void build_cliff(builder *into) {
    builder_patch(into, cliff_point, NULL, 150, 76);
    builder_bake_openness(into, NULL, 0.9f);
}

static void add_house(builder *into, v3 place, float heading, v3 size, v3 tone) {
    const float slope = size.z / 2 * 1.2208f; // At 35 degrees.
    builder_place(into, place, (v3){0, heading, 0}, 1);
    into->surface = (finish){.color = tone};
    builder_box(into, (v3){0, size.y / 2, 0}, size, 0);
    for (int end = -1; end <= 1; end += 2) {
        const v3 normal = {(float)end, 0, 0};
        const uint32_t first = builder_vertex(
            into, (v3){normal.x * size.x / 2, size.y, -size.z / 2}, normal, &into->surface);
        builder_vertex(into, (v3){normal.x * size.x / 2, size.y + 0.35f * size.z, 0}, normal,
                       &into->surface);
        builder_vertex(into, (v3){normal.x * size.x / 2, size.y, size.z / 2}, normal,
                       &into->surface);
        builder_triangle(into, first, first + 1, first + 2);
    }
    for (int window = -1; window <= 1; window++) {
        const v3 middle = {0.3f * size.x * (float)window, window == 0 ? 1 : 1.6f, size.z / 2};
        into->surface = window == 0 ? (finish){.color = RGB(0x30241c)}
                                    : (finish){.color = RGB(0xffc070), .emission = 0.22f};
        builder_box(into, middle, (v3){1, window == 0 ? 2 : 1.1f, 0.08f}, 0);
        into->surface = (finish){.color = RGB(0x30241c)};
        builder_box(into, middle, (v3){0.07f, 1.1f, 0.12f}, 0);
        builder_box(into, middle, (v3){1, 0.07f, 0.12f}, 0);
    }
    into->surface = (finish){.color = RGB(0x3c3a3a), .gloss = 0.3f};
    builder_box(into, (v3){0.25f * size.x, size.y + 0.35f * size.z, -0.5f}, (v3){0.6f, 1.6f, 0.6f},
                0);
    for (int side = 0; side < 2; side++) {
        builder_place(into, v3_add(place, (v3){0, size.y + 0.35f * size.z, 0}),
                      (v3){35, heading + 180 * (float)side, 0}, 1);
        builder_box(into, (v3){0, 0.05f, slope / 2 + 0.2f},
                    (v3){size.x + 0.8f, 0.16f, slope + 0.5f}, 0);
    }
}

// A house with lit windows at the origin, a barn and a silo beside it, and a fence in front.
void build_farm(builder *into) {
    add_house(into, v3_all(0), 0, (v3){9, 3.2f, 6.5f}, RGB(0xb8b0a0));
    add_house(into, (v3){15, 0, -6}, -62, (v3){13, 4.8f, 9}, RGB(0x7a2c22));
    builder_place(into, v3_all(0), v3_all(0), 1);
    into->surface = (finish){.color = RGB(0x9a9c9c), .gloss = 0.5f};
    const float silo[][2] = {{0, 2}, {0.86f, 2}, {0.93f, 1.65f}, {0.98f, 0.9f}, {1, 0}};
    builder_lathe(into, (v3){23.5f, 0, -4}, (v3){23.5f, 12, -4}, silo, 5, 18);
    into->surface = (finish){.color = RGB(0x6a5c4c)};
    for (int post = -8; post <= 14; post++) {
        builder_box(into, (v3){2.2f * (float)post, 0.6f, 8}, (v3){0.13f, 1.2f, 0.13f}, 0);
    }
    builder_box(into, (v3){6.6f, 0.5f, 8}, (v3){48.4f, 0.1f, 0.04f}, 0);
    builder_box(into, (v3){6.6f, 1, 8}, (v3){48.4f, 0.1f, 0.04f}, 0);
}
