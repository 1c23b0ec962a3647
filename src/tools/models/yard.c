// What stands about a proving ground, in sizes that everyone knows.
#include "base/noise.h"
#include "base/random.h"
#include "tools/models/models.h"

enum {
    BARRIER_SLABS = 8,
    HEAP_BRANCHES = 60
};

// A 20-foot container along x. Its sides are corrugated.
static void add_container(builder *into, v3 place, float heading, v3 tone) {
    builder_place(into, place, (v3){0, heading, 0}, 1);
    into->surface = (finish){.color = v3_scale(tone, 0.8f)};
    builder_box(into, (v3){0, 1.3f, 0}, (v3){6, 2.56f, 2.3f}, 0);
    into->surface.color = tone;
    for (int rib = -5; rib <= 5; rib++) {
        builder_box(into, (v3){0.58f * (float)rib, 1.3f, 0}, (v3){0.3f, 2.5f, 2.42f}, 0);
    }
    builder_box(into, (v3){0, 2.55f, 0}, (v3){6.1f, 0.12f, 2.44f}, 0);
    builder_box(into, (v3){0, 0.08f, 0}, (v3){6.1f, 0.16f, 2.44f}, 0);
}

static void add_drums(builder *into, v3 place, uint32_t count) {
    static const float outline[][2] = {{0, 0}, {0, 0.29f}, {1, 0.29f}, {1, 0}};
    builder_place(into, place, v3_all(0), 1);
    for (uint32_t i = 0; i < count; i++) {
        const v3 foot = {0.68f * (float)i, 0, 1.1f * random_unit(count, i)};
        into->surface =
            (finish){.color = i % 3 == 1 ? RGB(0x2c4c74) : RGB(0x7c3422), .gloss = 0.3f};
        builder_lathe(into, foot, v3_add(foot, (v3){0, 0.88f, 0}), outline, 4, 10);
    }
}

// A flatbed lorry along x, 7 m long.
static void add_lorry(builder *into, v3 place, float heading) {
    static const float wheel[][2] = {{0, 0}, {0, 0.5f}, {1, 0.5f}, {1, 0}},
                       axles[] = {2.4f, -1.2f, -2.35f};
    builder_place(into, place, (v3){0, heading, 0}, 1);
    into->surface = (finish){.color = RGB(0xb4b0a4), .gloss = 0.4f};
    builder_box(into, (v3){2.5f, 1.75f, 0}, (v3){1.9f, 2.1f, 2.3f}, 0.2f);
    into->surface = (finish){.color = RGB(0x141c24), .gloss = 0.7f};
    builder_box(into, (v3){2.75f, 2.2f, 0}, (v3){1, 0.65f, 2.32f}, 0);
    builder_box(into, (v3){3, 2.2f, 0}, (v3){0.92f, 0.7f, 1.9f}, 0);
    into->surface = (finish){.color = RGB(0x4c5448)};
    builder_box(into, (v3){-1.05f, 1.5f, 0}, (v3){4.9f, 0.7f, 2.4f}, 0);
    into->surface = (finish){.color = RGB(0x1c1c1c)};
    builder_box(into, (v3){0, 0.9f, 0}, (v3){6.6f, 0.5f, 1.5f}, 0);
    for (int i = 0; i < 6; i++) {
        const float side = i % 2 ? 1.0f : -1.0f, axle = axles[i / 2];
        builder_lathe(into, (v3){axle, 0.5f, 0.8f * side}, (v3){axle, 0.5f, 1.2f * side}, wheel, 4,
                      12);
    }
}

// The middle 20 m are clear.
void build_yard(builder *into) {
    add_container(into, (v3){-17, 0, -7}, 24, RGB(0x84402c));
    add_container(into, (v3){-20.5f, 0, -10.5f}, 20, RGB(0x3c5c74));
    add_container(into, (v3){-19.5f, 2.62f, -10.6f}, 14, RGB(0x8c8c84));
    add_lorry(into, (v3){16, 0, -3}, 152);
    add_drums(into, (v3){-12.5f, 0, 2}, 4);
    add_drums(into, (v3){10.5f, 0, -9}, 3);
    into->closed = true;
}

// A line of wooden poles, 9 m tall and 32 m apart, that runs away along -z. Wires that thin would
// only crawl, so it has none.
void build_poles(builder *into) {
    for (uint32_t pole = 0; pole < 12; pole++) {
        builder_place(into, (v3){0, 0, -32 * (float)pole}, (v3){0, 0, 4 * random_unit(5, pole) - 2},
                      1);
        into->surface = (finish){.color = RGB(0x4c4034)};
        builder_box(into, (v3){0, 4.5f, 0}, (v3){0.26f, 9, 0.26f}, 0);
        builder_box(into, (v3){0, 8.3f, 0}, (v3){2.4f, 0.14f, 0.32f}, 0);
        builder_box(into, (v3){0, 7.5f, 0}, (v3){1.7f, 0.14f, 0.32f}, 0);
        into->surface.color = RGB(0x9ca4a4);
        for (int side = -1; side <= 1; side += 2) {
            builder_box(into, (v3){1.05f * (float)side, 8.5f, 0}, (v3){0.12f, 0.26f, 0.12f}, 0);
        }
    }
    into->closed = true;
}

// Concrete slabs on broad feet, side by side along z: 12.1 m long and 5.5 m high.
void build_barrier(builder *into) {
    const float pitch = 12.1f / BARRIER_SLABS;
    for (uint32_t i = 0; i < BARRIER_SLABS; i++) {
        const float height = 5.5f - 0.16f * random_unit(6, i);
        builder_place(into,
                      (v3){0.14f * random_unit(7, i) - 0.07f, 0, pitch * ((float)i + 0.5f) - 6.05f},
                      (v3){0, 4 * random_unit(8, i) - 2, 1.4f * random_unit(9, i) - 0.7f}, 1);
        into->surface =
            (finish){.color = v3_scale(RGB(0x86827a), 0.85f + 0.25f * random_unit(10, i))};
        builder_box(into, (v3){0, height / 2, 0}, (v3){0.62f, height, pitch - 0.07f}, 0.08f);
        builder_box(into, (v3){0, 0.24f, 0}, (v3){2.5f, 0.6f, pitch - 0.07f}, 0.1f);
        builder_box(into, (v3){0, 0.7f, 0}, (v3){1.15f, 0.9f, pitch - 0.08f}, 0.24f);
        into->surface.color = RGB(0xb08c28);
        builder_box(into, (v3){0, 4.4f, 0}, (v3){0.64f, 0.3f, pitch - 0.05f}, 0.07f);
        into->surface.color = RGB(0x40281c);
        for (int side = -1; side <= 1; side += 2) {
            builder_box(into, (v3){0, height + 0.08f, 0.4f * (float)side}, (v3){0.06f, 0.24f, 0.2f},
                        0);
        }
    }
    into->closed = true;
}

static float heap_height(float out) {
    return 1.15f * smoothstep(2.5f, 0.1f, out);
}

static v3 heap_point(const void *shape, float u, float v, finish *surface) {
    (void)shape;
    const v3 flat = {2.6f * u * sin_turns(v), 0, 2.6f * u * cos_turns(v)};
    const float lump = noise_space(3, v3_add(v3_scale(flat, 2.6f), v3_all(20.5f)), 64);
    const float glow = smoothstep(0.1f, -0.3f, lump) * smoothstep(0.7f, 0.5f, u);
    surface->color =
        v3_lerp(v3_lerp(RGB(0x1c1a18), RGB(0x5c5854), smoothstep(0.7f, 1, u)), RGB(0xff4a08), glow);
    surface->emission = 0.3f * glow;
    surface->warmth = 0.8f * glow;
    return (v3){flat.x, heap_height(2.6f * u) * (0.9f + 0.3f * lump) - 0.02f + 0.06f * (1 - u * u),
                flat.z};
}

// A smouldering heap of branches, 5 m across.
void build_heap(builder *into) {
    builder_patch(into, heap_point, NULL, 7, 24);
    for (uint32_t i = 0; i < HEAP_BRANCHES; i++) {
        const uint32_t key = random_bits(12, i);
        const float turns = random_unit(key, 0), skew = turns + 0.36f * random_unit(key, 1) - 0.18f;
        const float foot = 1.5f + 1.3f * random_unit(key, 2),
                    top = 0.3f + 0.9f * random_unit(key, 3);
        const float radius = 0.04f + 0.08f * powf(random_unit(key, 4), 3);
        into->surface =
            (finish){.color = v3_lerp(RGB(0x181412), RGB(0x6c5840), random_unit(key, 5))};
        builder_lathe(into,
                      (v3){foot * sin_turns(turns), heap_height(foot), foot * cos_turns(turns)},
                      (v3){top * sin_turns(skew), heap_height(top) + 0.7f * random_unit(key, 6),
                           top * cos_turns(skew)},
                      (const float[][2]){{0, radius}, {1, 0.6f * radius}}, 2, 3);
    }
}
