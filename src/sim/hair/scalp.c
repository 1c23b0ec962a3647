#include "sim/hair/scalp.h"

#include "param/table.h"

#define SCALP_AREA 7.0f // Of the unit sphere's 12.6.

v3 scalp_parting(float parting, float back) {
    // It starts 30 degrees up the forehead, and is central again by the nape.
    const float turns = lerp(0.085f, 0.635f, back);
    const float x = parting * smoothstep(0.85f, 0.3f, back);
    const float across = sqrtf(1 - x * x);
    return (v3){x, across * sin_turns(turns), across * cos_turns(turns)};
}

static v3 hairline(float parting, float side, float back) {
    // Turns from the nose, and height: the forehead, a temple, round the ear, and the nape.
    static const curve line = {
        .count = 8,
        .time = {0, 0.14f, 0.28f, 0.38f, 0.48f, 0.6f, 0.75f, 1},
        .value = {{{0, 0.51f}},
                  {{0.105f, 0.4f}},
                  {{0.168f, -0.02f}},
                  {{0.208f, -0.3f}},
                  {{0.255f, -0.15f}},
                  {{0.315f, -0.46f}},
                  {{0.38f, -0.68f}},
                  {{0.5f, -0.75f}}},
    };
    const v3 start = scalp_parting(parting, 0);
    const v3 key = keyframes_at(&line, back, false);
    const float across = sqrtf(1 - key.y * key.y);
    const v3 centred = {side * across * sin_turns(key.x), key.y, across * cos_turns(key.x)};
    const v3 to_start = v3_sub(start, scalp_parting(0, 0));
    return v3_unit(v3_add_scaled(centred, to_start, smoothstep(0.25f, 0, back)));
}

// Nearly even along the great circle, for rows up to a third of a turn long.
static v3 along_row(v3 from, v3 to, float share) {
    const v3 middle = v3_unit(v3_add(from, to));
    return share < 0.5f ? v3_unit(v3_lerp(from, middle, 2 * share))
                        : v3_unit(v3_lerp(middle, to, 2 * share - 1));
}

typedef struct row {
    v3 from, to;
    float side, length;
} row;

static row row_at(float parting, int index, int rows_a_side) {
    const float side = index < rows_a_side ? -1.0f : 1.0f;
    const float back = (float)(index % rows_a_side) / (float)(rows_a_side - 1);
    const v3 from = scalp_parting(parting, back), to = hairline(parting, side, back);
    return (row){from, to, side, 2 * v3_length(v3_sub(along_row(from, to, 0.5f), from))};
}

// Zips two rows together, always taking a step along the one that is behind.
static void join_rows(scalp *made, int upper, int lower, int end) {
    for (int a = upper, b = lower; a + 1 < lower || b + 1 < end;) {
        const bool steps_upper =
            b + 1 == end || (a + 1 < lower && made->roots[a + 1].down < made->roots[b + 1].down);
        uint16_t *corners = made->triangles[made->triangle_count++];
        corners[0] = (uint16_t)a;
        corners[1] = (uint16_t)b;
        corners[2] = (uint16_t)(steps_upper ? ++a : ++b);
    }
}

static void fill(scalp *made, int roots, float parting) {
    made->parting = parting;
    made->spacing = sqrtf(SCALP_AREA / (float)roots);
    const int rows_a_side = clampi((int)(3 / made->spacing), 3, roots / 4);
    float total = 0, so_far = 0;
    for (int i = 0; i < 2 * rows_a_side; i++) {
        total += row_at(parting, i, rows_a_side).length;
    }

    // Each row has one vertex, and a share of the rest by its length.
    for (int i = 0, previous = 0; i < 2 * rows_a_side; i++) {
        const row line = row_at(parting, i, rows_a_side);
        so_far += line.length;
        const int first = made->root_count;
        made->root_count = i + 1 + (int)((float)(roots - 2 * rows_a_side) * so_far / total + 0.5f);
        for (int root = first; root < made->root_count; root++) {
            const float down = (float)(root - first) / (float)maxi(made->root_count - first - 1, 1);
            made->roots[root] = (scalp_root){along_row(line.from, line.to, down), line.side, down};
        }
        if (i % rows_a_side > 0) {
            join_rows(made, previous, first, made->root_count);
        }
        previous = first;
    }
}

static scalp *lay_out(int roots, arena *from) {
    scalp *placed = ARENA_ARRAY(from, scalp, 1);
    scalp shape = {.roots = ARENA_ARRAY(from, scalp_root, roots)};
    shape.triangles = arena_take(from, sizeof *shape.triangles * 2 * (size_t)roots);
    if (placed) {
        *placed = shape;
    }
    return placed;
}

scalp *scalp_create(const allocator *memory, int roots, float parting) {
    arena needed = {0};
    lay_out(roots, &needed);
    scalp *made = lay_out(roots, &(arena){.memory = memory_allocate(memory, needed.used)});
    if (made) {
        fill(made, roots, parting);
    }
    return made;
}
