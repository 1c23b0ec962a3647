// A broad tree in autumn, and a wood of pines.
#include "base/random.h"
#include "tools/models/models.h"

enum {
    FORKS = 5,
    LEAVES_PER_TWIG = 26,
    PINES = 46,
    BOUGHS = 56
};

static v3 random_offset(uint32_t key, uint32_t first) {
    return (v3){2 * random_unit(key, first) - 1, 2 * random_unit(key, first + 1) - 1,
                2 * random_unit(key, first + 2) - 1};
}

// A diamond from `root` to `tip`, with its widest part `side` away.
static void add_blade(builder *into, v3 root, v3 tip, v3 side, v3 normal, v3 tone) {
    const v3 middle = v3_lerp(root, tip, 0.45f),
             corners[4] = {root, v3_add(middle, side), tip, v3_sub(middle, side)};
    uint32_t last = 0;
    for (int i = 0; i < 4; i++) {
        last =
            builder_vertex(into, corners[i], normal, &(finish){.color = tone, .softness = 0.45f});
        into->vertices[last].openness = i == 0 ? 153 : 255;
    }
    builder_triangle(into, last - 3, last - 2, last - 1);
    builder_triangle(into, last - 3, last - 1, last);
}

static void add_leaves(builder *into, v3 from, v3 to, uint32_t key) {
    for (uint32_t i = 0; i < LEAVES_PER_TWIG; i++) {
        const uint32_t own = random_bits(key, 100 + i);
        const v3 root = v3_add_scaled(v3_lerp(from, to, 1.2f * random_unit(own, 0)),
                                      random_offset(own, 1), 0.36f);
        const v3 line = v3_scale(v3_unit(v3_add(random_offset(own, 4), (v3){0, -0.5f, 0})), 0.23f);
        const v3 side = v3_scale(v3_unit(v3_cross(line, random_offset(own, 7))), 0.08f);
        const v3 tone = v3_lerp(RGB(0xb8481a), RGB(0xe0a830),
                                0.5f * (random_unit(key, 20) + random_unit(own, 10)));
        add_blade(into, root, v3_add(root, line), side, v3_cross(side, line), tone);
    }
}

static void grow(builder *into, v3 from, v3 heading, float length, float radius, int forks,
                 uint32_t key) {
    const v3 to = v3_add_scaled(from, heading, length);
    const float outline[][2] = {
        {0, radius * (forks == FORKS ? 1.45f : 1)}, {0.2f, radius}, {1.04f, 0.72f * radius}};
    builder_lathe(into, from, to, outline, 3, 3 + 2 * forks);
    if (forks <= 1) {
        add_leaves(into, from, to, key);
    }
    const transform axes = transform_around(heading);
    const uint32_t count = forks == 0 ? 0 : forks % 2 == 1 ? 3 : 2;
    for (uint32_t i = 0; i < count; i++) {
        const float turns = ((float)i + 0.4f * random_unit(key, i)) / (float)count +
                            random_unit(key, 9),
                    lean = 0.45f + 0.5f * random_unit(key, 4 + i);
        const v3 next = v3_unit(v3_add(
            transform_direction(&axes, (v3){lean * sin_turns(turns), 1, lean * cos_turns(turns)}),
            (v3){0, 0.08f, 0}));
        grow(into, to, next, length * (0.6f + 0.22f * random_unit(key, 12 + i)), 0.62f * radius,
             forks - 1, random_bits(key, 30 + i));
    }
}

// About 6 m tall.
void build_tree(builder *into) {
    into->surface = (finish){.color = RGB(0x4a3c30)};
    grow(into, v3_all(0), v3_unit((v3){0.04f, 1, 0}), 2.1f, 0.2f, FORKS, 7);
}

static void add_pine(builder *into, v3 foot, float height, uint32_t key) {
    const float trunk[][2] = {{0, 0.018f * height}, {1, 0}};
    builder_lathe(into, foot, v3_add(foot, (v3){0, height, 0}), trunk, 2, 3);
    for (uint32_t i = 0; i < BOUGHS; i++) {
        const uint32_t own = random_bits(key, i);
        const float share = (float)i / BOUGHS,
                    turns = 0.382f * (float)i + 0.1f * random_unit(own, 0);
        const float reach =
            height * (0.25f * (1 - share) + 0.025f) * (0.75f + 0.45f * random_unit(own, 1));
        const v3 out = {sin_turns(turns), 0, cos_turns(turns)},
                 root = v3_add(foot, (v3){0, height * (0.24f + 0.76f * share), 0});
        const v3 line =
            v3_scale(v3_add(out, (v3){0, -0.5f - 0.35f * random_unit(own, 2), 0}), reach);
        const v3 side =
            v3_scale((v3){out.z, 0.55f + 0.5f * random_unit(own, 3), -out.x}, 0.3f * reach);
        const v3 corners[3] = {v3_add(root, side), v3_add(root, line), v3_sub(root, side)};
        const finish needles = {.color =
                                    v3_scale(RGB(0x2c4428), 0.75f + 0.5f * random_unit(own, 4)),
                                .softness = 0.45f};
        uint32_t last = 0;
        for (int corner = 0; corner < 3; corner++) {
            last = builder_vertex(into, corners[corner], v3_cross(line, side), &needles);
            into->vertices[last].openness =
                (uint8_t)((corner == 1 ? 255.0f : 180.0f) * (0.6f + 0.4f * share));
        }
        builder_triangle(into, last - 2, last - 1, last);
    }
}

// They stand from 14 to 34 m away, in the half of the ring that is toward -z.
void build_pines(builder *into) {
    into->surface = (finish){.color = RGB(0x3a2e24)};
    for (uint32_t i = 0; i < PINES; i++) {
        const uint32_t key = random_bits(3, i);
        const float turns = 0.28f + 0.44f * ((float)i + random_unit(key, 200)) / PINES,
                    out = 14 + 20 * random_unit(key, 201);
        add_pine(into, (v3){out * sin_turns(turns), 0, out * cos_turns(turns)},
                 5 + 5 * random_unit(key, 202), key);
    }
}
